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
 * Sends a teacher on to the service's pages.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */

use local_quizmark\local\launch;

require(__DIR__ . '/../../config.php');

if ($cmid = optional_param('cmid', 0, PARAM_INT)) {
    [$course, $cm] = get_course_and_cm_from_cmid($cmid, 'quiz');
    $PAGE->set_url('/local/quizmark/launch.php', ['cmid' => $cmid]);
    require_login($course, false, $cm);
    require_all_capabilities(launch::FOR_QUIZ, $cm->context);
    redirect(launch::address('quiz', $cm->instance, optional_param('attempt', 0, PARAM_INT)));
}
$course = get_course(required_param('courseid', PARAM_INT));
$PAGE->set_url('/local/quizmark/launch.php', ['courseid' => $course->id]);
require_login($course, false);
require_all_capabilities(launch::FOR_COURSE, context_course::instance($course->id));
redirect(launch::address('course', $course->id, 0));
