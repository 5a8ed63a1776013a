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
     * @param int[] $ids Some of quiz, attempt, course and user.
     */
    public static function add(string $type, array $ids): void {
        global $DB;
        $event = json_encode(['type' => $type] + array_map('intval', $ids));
        $DB->insert_record(self::TABLE, ['event' => $event, 'timecreated' => time()], false);
        \core\task\manager::queue_adhoc_task(new \local_quizmark\task\deliver_soon(), true);
    }

    /**
     * Note that something is erased, on a site that has a service to tell.
     *
     * @param string $kind user or course
     * @param int $id
     */
    public static function erased(string $kind, int $id): void {
        if (get_config('local_quizmark', 'url')) {
            self::add("$kind.erased", [$kind => $id]);
        }
    }

    /**
     * Send all that waits. A failure is kept, not thrown: cron would put a failed task off for up to a day.
     *
     * @return string Why some were not accepted, or nothing.
     */
    public static function deliver(): string {
        global $DB;
        $failure = '';
        while (!$failure && $rows = $DB->get_records(self::TABLE, null, 'id', '*', 0, self::BATCH)) {
            $events = array_map(fn($row) => json_decode($row->event), array_values($rows));
            if (!$failure = service::attempt('webhook', ['events' => $events])['failure'] ?? '') {
                $DB->delete_records_list(self::TABLE, 'id', array_keys($rows));
            }
        }
        set_config('lasterror', $failure, 'local_quizmark');
        return $failure;
    }

    /**
     * How many events wait, and for how many seconds the oldest has.
     *
     * @return int[]
     */
    public static function backlog(): array {
        global $DB;
        $row = $DB->get_record_sql('SELECT COUNT(1) AS waiting, MIN(timecreated) AS oldest FROM {local_quizmark_outbox}');
        return ['waiting' => (int) $row->waiting, 'age' => $row->oldest ? time() - $row->oldest : 0];
    }
}
