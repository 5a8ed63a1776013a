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
use core_external\external_single_structure;
use core_external\external_value;
use local_quizmark\local\quiz;
use local_quizmark\local\quiz_settings;

/**
 * Pauses or resumes a quiz for a teacher, or has its earlier attempts marked.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class change_quiz extends external_api {
    /**
     * What the function takes.
     *
     * @return external_function_parameters
     */
    public static function execute_parameters(): external_function_parameters {
        return new external_function_parameters([
            'quiz' => new external_value(PARAM_INT, 'Quiz id'),
            'teacher' => new external_value(PARAM_INT, 'User id'),
            'change' => new external_value(PARAM_ALPHA, 'pause, resume or earlier'),
        ]);
    }

    /**
     * Make the change as the teacher.
     *
     * @param int $quiz
     * @param int $teacher
     * @param string $change
     * @return array
     */
    public static function execute(int $quiz, int $teacher, string $change): array {
        $params = self::validate_parameters(self::execute_parameters(), compact('quiz', 'teacher', 'change'));
        $quiz = quiz::open($params['quiz'], $params['teacher']);
        $changes = ['pause' => ['paused' => 1], 'resume' => ['paused' => 0], 'earlier' => ['earlier' => 1]][$params['change']]
            ?? throw new \invalid_parameter_exception('The change must be pause, resume or earlier');
        if (isset($changes['earlier']) && !has_capability('mod/quiz:manage', $quiz->context)) {
            throw new \moodle_exception('teacherrefused', 'local_quizmark');
        }
        return ['changed' => quiz_settings::change($quiz->cm->id, $quiz->record->id, $changes)];
    }

    /**
     * What the function returns.
     *
     * @return external_single_structure
     */
    public static function execute_returns(): external_single_structure {
        return new external_single_structure(['changed' => new external_value(PARAM_BOOL, 'Whether it was otherwise before')]);
    }
}
