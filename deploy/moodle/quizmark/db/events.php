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

/**
 * Event observers.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */

defined('MOODLE_INTERNAL') || die();

// From Moodle 5.0 an attempt is submitted first, and finished only once it is graded.
$finished = class_exists(\mod_quiz\event\attempt_graded::class) ? 'attempt_graded' : 'attempt_submitted';

$callbacks = [
    "\\mod_quiz\\event\\$finished" => 'submitted',
    '\mod_quiz\event\attempt_regraded' => 'regraded',
    '\mod_quiz\event\attempt_deleted' => 'deleted',
    '\mod_quiz\event\question_manually_graded' => 'marked',
    '\mod_quiz\event\report_viewed' => 'report_viewed',
    '\core\event\course_module_deleted' => 'module_deleted',
    '\core\event\course_reset_ended' => 'course_reset',
    '\core\event\course_deleted' => 'course_deleted',
    '\core\event\user_deleted' => 'user_deleted',
];

$observers = [];
foreach ($callbacks as $eventname => $callback) {
    // Not internal: run after the commit, outside the student's transaction.
    $observers[] = ['eventname' => $eventname, 'callback' => "\\local_quizmark\\observer::$callback", 'internal' => false];
}
