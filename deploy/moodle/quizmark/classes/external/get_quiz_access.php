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

namespace local_quizmark\external;

use core_external\external_api;
use core_external\external_function_parameters;
use core_external\external_multiple_structure;
use core_external\external_single_structure;
use core_external\external_value;
use local_quizmark\local\quiz;

/**
 * Tells what a teacher may see and do in a quiz just now, and how the quiz is set.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class get_quiz_access extends external_api {
    /**
     * What the function takes.
     *
     * @return external_function_parameters
     */
    public static function execute_parameters(): external_function_parameters {
        return new external_function_parameters([
            'quiz' => new external_value(PARAM_INT, 'Quiz id'),
            'teacher' => new external_value(PARAM_INT, 'User id'),
        ]);
    }

    /**
     * Look as the teacher.
     *
     * @param int $quiz
     * @param int $teacher
     * @return array
     */
    public static function execute(int $quiz, int $teacher): array {
        $params = self::validate_parameters(self::execute_parameters(), compact('quiz', 'teacher'));
        $quiz = quiz::open($params['quiz'], $params['teacher']);
        $open = \mod_quiz\question\display_options::IMMEDIATELY_AFTER | \mod_quiz\question\display_options::LATER_WHILE_OPEN;
        return [
            'name' => html_entity_decode(format_string($quiz->record->name, true, ['context' => $quiz->context])),
            'course' => $quiz->record->course,
            'cmid' => $quiz->cm->id,
            'manage' => has_capability('mod/quiz:manage', $quiz->context),
            'restricted' => $quiz->students !== null,
            'students' => array_keys($quiz->students ?? []),
            'mode' => $quiz->mode(),
            'closes' => $quiz->record->timeclose > time(),
            'earlymarks' => (bool) ($quiz->record->reviewmarks & $open),
            'earlycomments' => (bool) ($quiz->record->reviewspecificfeedback & $open),
            'stopped' => (bool) get_config('local_quizmark', 'stopped'),
        ] + (array) $quiz->settings;
    }

    /**
     * What the function returns.
     *
     * @return external_single_structure
     */
    public static function execute_returns(): external_single_structure {
        return new external_single_structure([
            'name' => new external_value(PARAM_RAW, 'The quiz\'s name, as plain text'),
            'course' => new external_value(PARAM_INT, 'Course id'),
            'cmid' => new external_value(PARAM_INT, 'Course module id'),
            'manage' => new external_value(PARAM_BOOL, 'Whether the teacher may manage the quiz'),
            'restricted' => new external_value(PARAM_BOOL, 'Whether the teacher sees only their own groups'),
            'students' => new external_multiple_structure(new external_value(PARAM_INT, 'A member of those groups')),
            'mode' => new external_value(PARAM_ALPHA, 'The mode in force'),
            'moment' => new external_value(PARAM_ALPHA, 'submission or close'),
            'feedback' => new external_value(PARAM_ALPHA, 'mark, found or missing'),
            'paused' => new external_value(PARAM_BOOL, 'Whether a teacher has paused the quiz'),
            'stopped' => new external_value(PARAM_BOOL, 'Whether an admin has stopped all automatic marking'),
            'earlier' => new external_value(PARAM_BOOL, 'Whether earlier attempts are marked'),
            'closes' => new external_value(PARAM_BOOL, 'Whether a close date lies ahead'),
            'earlymarks' => new external_value(PARAM_BOOL, 'Whether students see marks before the close'),
            'earlycomments' => new external_value(PARAM_BOOL, 'Whether students see comments before the close'),
        ]);
    }
}
