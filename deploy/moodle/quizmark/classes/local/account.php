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
 * The service's account, with its role and its token. Both are known by id, never by a name that another could take.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class account {
    /**
     * The plugin's web service.
     *
     * @return \stdClass
     */
    public static function service(): \stdClass {
        global $DB;
        return $DB->get_record('external_services', ['shortname' => 'local_quizmark'], '*', MUST_EXIST);
    }

    /**
     * The account, if there is one.
     *
     * @return \stdClass|false
     */
    public static function user(): \stdClass|false {
        global $DB;
        return $DB->get_record('user', ['id' => (int) get_config('local_quizmark', 'userid'), 'deleted' => 0]);
    }

    /**
     * Whether the account exists and may call the web service. Moodle refuses one with any "valid until" date.
     *
     * @return bool
     */
    public static function is_authorised(): bool {
        global $DB;
        $user = self::user();
        return $user && !$user->suspended && $DB->record_exists_select(
            'external_services_users',
            'externalserviceid = ? AND userid = ? AND validuntil IS NULL',
            [self::service()->id, $user->id]
        );
    }

    /**
     * Make the account if need be, and let it call the web service. It has no password, so nobody can log in with it.
     */
    public static function authorise(): void {
        global $CFG, $DB;
        require_once($CFG->dirroot . '/user/lib.php');
        if (!self::user()) {
            $name = 'quizmark-' . strtolower(random_string(6));
            $user = ['username' => $name, 'auth' => 'webservice', 'password' => AUTH_PASSWORD_NOT_CACHED];
            $user += ['firstname' => 'Quizmark', 'lastname' => get_string('accountname', 'local_quizmark')];
            $user += ['email' => "$name@quizmark.invalid", 'emailstop' => 1, 'confirmed' => 1, 'policyagreed' => 1];
            set_config('userid', user_create_user($user + ['mnethostid' => $CFG->mnet_localhost_id], false), 'local_quizmark');
        }
        $entry = ['externalserviceid' => self::service()->id, 'userid' => self::user()->id];
        $DB->set_field('user', 'suspended', 0, ['id' => $entry['userid']]);
        $DB->delete_records('external_services_users', $entry);
        $DB->insert_record('external_services_users', $entry + ['timecreated' => time()]);
    }

    /**
     * The capabilities that the service needs and a user lacks.
     *
     * @param int $userid
     * @return string[]
     */
    public static function lacking(int $userid): array {
        $lacks = fn($capability) => !has_capability($capability, \context_system::instance(), $userid);
        return array_values(array_filter(setup::CAPABILITIES, $lacks));
    }

    /**
     * Make the role if need be, and give it to the account.
     */
    public static function give_role(): void {
        global $DB;
        $system = \context_system::instance();
        $role = (int) get_config('local_quizmark', 'roleid');
        if (!$DB->record_exists('role', ['id' => $role])) {
            $role = create_role(get_string('rolename', 'local_quizmark'), 'quizmark' . strtolower(random_string(6)), '');
            set_role_contextlevels($role, [CONTEXT_SYSTEM]);
            set_config('roleid', $role, 'local_quizmark');
        }
        foreach (setup::CAPABILITIES as $capability) {
            assign_capability($capability, CAP_ALLOW, $role, $system->id, true);
        }
        role_assign($role, self::user()->id, $system->id);
    }

    /**
     * The token that does not expire, if there is one.
     *
     * @return string|null
     */
    public static function token(): ?string {
        global $DB;
        $tokens = $DB->get_fieldset_select('external_tokens', 'token', ...self::lasting_tokens());
        return $tokens[0] ?? null;
    }

    /**
     * Make a token, and let the one before it run out.
     *
     * @param int $overlap Seconds for which that one still works.
     */
    public static function new_token(int $overlap): void {
        global $DB;
        $DB->set_field_select('external_tokens', 'validuntil', time() + $overlap, ...self::lasting_tokens());
        $system = \context_system::instance();
        $token = \core_external\util::generate_token(EXTERNAL_TOKEN_PERMANENT, self::service(), self::user()->id, $system);
        // Moodle derives its tokens from the clock and rand().
        $DB->set_field('external_tokens', 'token', bin2hex(random_bytes(16)), ['token' => $token]);
    }

    /**
     * Selects the account's tokens that do not expire.
     *
     * @return array The condition and its parameters.
     */
    private static function lasting_tokens(): array {
        $whose = [self::service()->id, self::user()->id ?? 0];
        return ['externalserviceid = ? AND userid = ? AND COALESCE(validuntil, 0) = 0', $whose];
    }
}
