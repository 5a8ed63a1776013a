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

namespace local_quizmark;

use core\event\base;
use local_quizmark\local\grading_page;
use local_quizmark\local\outbox;
use local_quizmark\local\quiz_settings;
use local_quizmark\local\step_writer;
use local_quizmark\local\totals;

/**
 * Turns Moodle's events into rows of the outbox.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class observer {
    /**
     * An attempt is finished and Moodle has graded what it can.
     *
     * @param base $event
     */
    public static function submitted(base $event): void {
        self::note('attempt.submitted', $event, $event->objectid);
    }

    /**
     * An attempt was regraded.
     *
     * @param base $event
     */
    public static function regraded(base $event): void {
        self::note('attempt.regraded', $event, $event->objectid);
    }

    /**
     * An attempt was deleted.
     *
     * @param base $event
     */
    public static function deleted(base $event): void {
        self::note('attempt.deleted', $event, $event->objectid);
    }

    /**
     * Somebody marked an answer.
     *
     * @param base $event
     */
    public static function marked(base $event): void {
        if (!step_writer::$writing && self::note('answer.marked', $event, $event->other['attemptid'])) {
            totals::mend($event->other['attemptid']);
        }
    }

    /**
     * A teacher opened a quiz report.
     *
     * @param base $event
     */
    public static function report_viewed(base $event): void {
        if ($event->other['reportname'] === 'grading' && ($slot = optional_param('slot', 0, PARAM_INT))) {
            grading_page::opened($event->contextinstanceid, $slot);
        }
    }

    /**
     * An activity was deleted.
     *
     * @param base $event
     */
    public static function module_deleted(base $event): void {
        global $DB;
        if ($DB->record_exists(quiz_settings::TABLE, ['cmid' => $event->objectid])) {
            $DB->delete_records(quiz_settings::TABLE, ['cmid' => $event->objectid]);
            outbox::add('quiz.deleted', ['quiz' => $event->other['instanceid']]);
        }
    }

    /**
     * A course was reset, which deletes attempts without an event for each.
     *
     * @param base $event
     */
    public static function course_reset(base $event): void {
        global $DB;
        $sql = 'SELECT q.id FROM ' . quiz_settings::join() . ' WHERE q.course = ?';
        foreach ($DB->get_fieldset_sql($sql, [$event->courseid]) as $quizid) {
            outbox::add('quiz.changed', ['quiz' => $quizid]);
        }
    }

    /**
     * A course was deleted, which fires no event for its activities.
     *
     * @param base $event
     */
    public static function course_deleted(base $event): void {
        outbox::erased('course', $event->objectid);
    }

    /**
     * A user was deleted. Moodle keeps their attempts, but the service is no longer shown them.
     *
     * @param base $event
     */
    public static function user_deleted(base $event): void {
        outbox::erased('user', $event->objectid);
    }

    /**
     * Note an event about an attempt, if its quiz is switched on.
     *
     * @param string $type
     * @param base $event
     * @param int $attemptid
     * @return bool Whether it is.
     */
    private static function note(string $type, base $event, int $attemptid): bool {
        if (quiz_settings::get($event->contextinstanceid)->markingmode === 'off') {
            return false;
        }
        outbox::add($type, ['quiz' => $event->other['quizid'], 'attempt' => $attemptid]);
        return true;
    }
}
