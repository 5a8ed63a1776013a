<?php
// This file is part of Moodle - https://moodle.org/
//
// Moodle is free software: you can redistribute it and/or modify
// it under the terms of the GNU General Public License as published by
// the Free Software Foundation, either version 3 of the License, or
// (at your option) any later version.
//
// Moodle is distributed in the hope that it will be useful,
// but WITHOUT ANY WARRANTY; without even the implied warranty of
// MERCHANTABILITY or FITNESS FOR A PARTICULAR PURPOSE.  See the
// GNU General Public License for more details.
//
// You should have received a copy of the GNU General Public License
// along with Moodle.  If not, see <https://www.gnu.org/licenses/>.

namespace local_quizmark\local;

/**
 * Sets Moodle up for the service. It changes only what is missing, so running it again is harmless.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class setup {
    /** @var string[] All that the service's account may do. */
    public const CAPABILITIES = [
        'webservice/rest:use',
        'moodle/course:view',
        'moodle/course:viewhiddenactivities',
        'moodle/site:accessallgroups',
        'mod/quiz:view',
        'mod/quiz:grade',
        'moodle/question:add',
        'moodle/question:managecategory',
        'local/quizmark:serve',
    ];

    /** @var string Where `quizmark serve` listens by default. */
    public const DEFAULT_URL = 'http://127.0.0.1:8350';

    /** @var string The form of either address. */
    public const ADDRESS = '/^(https?:\/\/[^\s?#]+)?$/';

    /** @var int How long the old token and secret go on working after a rotation. */
    private const OVERLAP = DAYSECS;

    /**
     * Constructor.
     *
     * @param string $url Where Moodle reaches the service; empty to keep it.
     * @param string $pagesurl Where browsers do; empty to keep it.
     * @param bool $rotate Whether to replace the token and the secret.
     */
    public function __construct(
        /** @var string Where Moodle reaches the service. */
        private string $url = '',
        /** @var string Where browsers do. */
        private string $pagesurl = '',
        /** @var bool Whether to replace the token and the secret. */
        private bool $rotate = false,
    ) {
        global $CFG;
        if (!preg_match(self::ADDRESS, $url) || !preg_match(self::ADDRESS, $pagesurl)) {
            throw new \moodle_exception('badaddress', 'local_quizmark');
        }
        $this->url = $url ?: get_config('local_quizmark', 'url') ?: self::DEFAULT_URL;
        $local = in_array(parse_url($CFG->wwwroot, PHP_URL_HOST), ['localhost', '127.0.0.1']);
        $this->pagesurl = $pagesurl ?: get_config('local_quizmark', 'pagesurl') ?: ($local ? $this->url : '');
    }

    /**
     * What would change, in words.
     *
     * @return string[]
     */
    public function plan(): array {
        $about = (object) ['url' => $this->url, 'pagesurl' => $this->pagesurl, 'capabilities' => implode(', ', self::CAPABILITIES)];
        return array_map(fn($name) => get_string("step_$name", 'local_quizmark', $about), array_keys($this->missing_steps()));
    }

    /**
     * Make the changes, all or none.
     *
     * @return string The service's settings.
     */
    public function apply(): string {
        global $CFG, $DB;
        $transaction = $DB->start_delegated_transaction();
        foreach ($this->missing_steps() as $step) {
            $step();
        }
        $transaction->allow_commit();
        return implode("\n", [
            "QUIZMARK_MOODLE_URL=$CFG->wwwroot",
            'QUIZMARK_MOODLE_TOKEN=' . account::token(),
            'QUIZMARK_WEBHOOK_SECRET=' . get_config('local_quizmark', 'secret'),
        ]);
    }

    /**
     * The steps that are still to be taken, in order.
     *
     * @return callable[] By name.
     */
    private function missing_steps(): array {
        global $CFG, $DB;
        $config = get_config('local_quizmark');
        $protocols = array_filter(explode(',', $CFG->webserviceprotocols ?? ''));
        $service = account::service();
        $steps = [
            'webservices' => [!empty($CFG->enablewebservices), fn() => set_config('enablewebservices', 1)],
            'rest' => [in_array('rest', $protocols), fn() => \core\plugininfo\webservice::enable_plugin('rest', 1)],
            'service' => [$service->enabled, fn() => $DB->set_field('external_services', 'enabled', 1, ['id' => $service->id])],
            'account' => [account::is_authorised(), account::authorise(...)],
            'role' => [account::user() && !account::lacking(account::user()->id), account::give_role(...)],
            'token' => [account::token() && !$this->rotate, fn() => account::new_token(self::OVERLAP)],
            'secret' => [signature::key($config->secret ?? '') && !$this->rotate, self::new_secret(...)],
            'url' => [($config->url ?? '') === $this->url, fn() => set_config('url', $this->url, 'local_quizmark')],
            'pagesurl' => [
                ($config->pagesurl ?? '') === $this->pagesurl,
                fn() => set_config('pagesurl', $this->pagesurl, 'local_quizmark'),
            ],
        ];
        return array_map(fn($step) => $step[1], array_filter($steps, fn($step) => !$step[0]));
    }

    /**
     * Replace the secret. The old one goes on signing for a while, beside the new.
     */
    private static function new_secret(): void {
        set_config('oldsecret', (string) get_config('local_quizmark', 'secret'), 'local_quizmark');
        set_config('oldsecretuntil', time() + self::OVERLAP, 'local_quizmark');
        set_config('secret', base64_encode(random_bytes(33)), 'local_quizmark');
    }
}
