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

use core_external\external_function_parameters;
use core_external\external_value;
use local_quizmark\local\approval_writer;
use local_quizmark\local\quiz;

/**
 * Saves what a teacher marked, accepted or withdrew on the service's pages.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class save_approvals extends mark_batch {
    /**
     * What the function takes.
     *
     * @return external_function_parameters
     */
    public static function execute_parameters(): external_function_parameters {
        return new external_function_parameters([
            'quiz' => new external_value(PARAM_INT, 'Quiz id'),
            'teacher' => new external_value(PARAM_INT, 'User id'),
            'marks' => new external_value(PARAM_RAW, 'A JSON list, with each answer at most once'),
        ]);
    }

    /**
     * Save them as the teacher.
     *
     * @param int $quiz
     * @param int $teacher
     * @param string $marks
     * @return array
     */
    public static function execute(int $quiz, int $teacher, string $marks): array {
        $params = self::validate_parameters(self::execute_parameters(), compact('quiz', 'teacher', 'marks'));
        $writer = new approval_writer(quiz::open($params['quiz'], $params['teacher']));
        $types = ['kind' => PARAM_ALPHA, 'comment' => PARAM_RAW, 'replaces' => PARAM_ALPHANUM];
        return self::save($writer, $params['marks'], $types);
    }
}
