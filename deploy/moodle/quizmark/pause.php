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
 * Pauses or resumes a quiz's automatic marking, from the manual grading report.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */

use local_quizmark\local\launch;
use local_quizmark\local\quiz_settings;

require(__DIR__ . '/../../config.php');

[$course, $cm] = get_course_and_cm_from_cmid(required_param('cmid', PARAM_INT), 'quiz');
$PAGE->set_url('/local/quizmark/pause.php', ['cmid' => $cm->id]);
require_login($course, false, $cm);
require_sesskey();
require_all_capabilities(launch::FOR_QUIZ, $cm->context);
quiz_settings::change($cm->id, $cm->instance, ['paused' => required_param('paused', PARAM_BOOL)]);
redirect(new moodle_url('/mod/quiz/report.php', ['id' => $cm->id, 'mode' => 'grading']));
