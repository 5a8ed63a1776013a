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
 * Events on their way to the service. A row stays until the service has accepted it.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class outbox {
    /** @var string */
    private const TABLE = 'local_quizmark_outbox';

    /** @var int Events in one request. */
    private const BATCH = 500;

    /**
     * Note an event. This runs in a student's request, so it must not touch the network.
     *
     * @param string $type
     * @param int $quizid
     * @param int|null $attemptid
     */
    public static function add(string $type, int $quizid, ?int $attemptid = null): void {
        global $DB;
        $event = ['type' => $type, 'quizid' => $quizid, 'attemptid' => $attemptid, 'timecreated' => time()];
        $DB->insert_record(self::TABLE, $event, false);
        \core\task\manager::queue_adhoc_task(new \local_quizmark\task\deliver_soon(), true);
    }

    /**
     * Send all that waits. A failure is logged, not thrown: cron would put a failed task off for up to a day.
     */
    public static function deliver(): void {
        global $DB;
        while ($rows = $DB->get_records(self::TABLE, null, 'id', '*', 0, self::BATCH)) {
            if ($error = self::post($rows)) {
                mtrace(get_string('undelivered', 'local_quizmark', $error));
                return;
            }
            $DB->delete_records_list(self::TABLE, 'id', array_keys($rows));
        }
    }

    /**
     * Send one signed batch.
     *
     * @param \stdClass[] $rows
     * @return string|null Why it was not accepted.
     */
    private static function post(array $rows): ?string {
        global $CFG;
        require_once($CFG->libdir . '/filelib.php');
        $url = get_config('local_quizmark', 'url');
        $key = signature::key((string) get_config('local_quizmark', 'secret'));
        if (!$url || $key === null) {
            return get_string('unconfigured', 'local_quizmark');
        }
        $events = [];
        foreach ($rows as $row) {
            $attempt = $row->attemptid ? ['attempt' => (int) $row->attemptid] : [];
            $events[] = ['type' => $row->type, 'quiz' => (int) $row->quizid] + $attempt;
        }
        $body = json_encode(['site' => $CFG->wwwroot, 'events' => $events]);

        // The block on private addresses is lifted for the admin's URL alone, so no redirect is followed.
        $curl = new \curl(['ignoresecurity' => true]);
        $curl->setHeader(['Content-Type: application/json', ...signature::headers($key, $body)]);
        $reply = $curl->post(preg_replace('~(/webhook)?/*$~', '', $url) . '/webhook', $body, [
            'CURLOPT_FOLLOWLOCATION' => false,
            'CURLOPT_SSL_VERIFYPEER' => true,
            'CURLOPT_CONNECTTIMEOUT' => 5,
            'CURLOPT_TIMEOUT' => 15,
        ]);
        $status = $curl->get_info()['http_code'] ?? 0;
        if ($curl->get_errno()) {
            return $curl->error;
        }
        return $status >= 200 && $status < 300 ? null : trim("HTTP $status " . (json_decode($reply)->error ?? ''));
    }
}
