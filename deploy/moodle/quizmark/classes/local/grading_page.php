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
 * Remembers open pages of Moodle's manual grading report: one write to an answer on
 * such a page would make the teacher's whole page of marks fail on save.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class grading_page {
    /** @var string */
    private const TABLE = 'local_quizmark_page';

    /** @var int How long a page is taken to stay open. */
    private const OPEN_FOR = HOURSECS;

    /**
     * Note that a teacher has opened a page of answers.
     *
     * @param int $cmid
     * @param int $slot
     */
    public static function opened(int $cmid, int $slot): void {
        global $DB;
        $DB->insert_record(self::TABLE, ['cmid' => $cmid, 'slot' => $slot, 'timeopened' => time()], false);
    }

    /**
     * When a slot's latest page was opened, if it may still be open.
     *
     * @param int $cmid
     * @param int $slot
     * @return int 0 if none may be.
     */
    public static function last_opened(int $cmid, int $slot): int {
        global $DB;
        return (int) $DB->get_field_sql(
            'SELECT MAX(timeopened) FROM {local_quizmark_page} WHERE cmid = ? AND slot = ? AND timeopened > ?',
            [$cmid, $slot, time() - self::OPEN_FOR]
        );
    }

    /**
     * Remove the notes that no longer matter.
     */
    public static function forget_old(): void {
        global $DB;
        $DB->delete_records_select(self::TABLE, 'timeopened <= ?', [time() - self::OPEN_FOR]);
    }
}
