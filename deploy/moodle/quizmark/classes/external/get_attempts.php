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
 * Lists a quiz's finished attempts with their revisions, so that only changed ones need be read.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class get_attempts extends external_api {
    /** @var int Attempts in a page. */
    private const PAGE = 1000;

    /**
     * What the function takes.
     *
     * @return external_function_parameters
     */
    public static function execute_parameters(): external_function_parameters {
        return new external_function_parameters([
            'quiz' => new external_value(PARAM_INT, 'Quiz id'),
            'after' => new external_value(PARAM_INT, 'Start after this attempt id', VALUE_DEFAULT, 0),
        ]);
    }

    /**
     * List a page of attempts.
     *
     * @param int $quiz
     * @param int $after
     * @return array
     */
    public static function execute(int $quiz, int $after): array {
        ['quiz' => $quiz, 'after' => $after] = self::validate_parameters(self::execute_parameters(), compact('quiz', 'after'));
        $attempts = quiz::open($quiz)->attempts(null, $after, self::PAGE);
        return ['attempts' => array_values($attempts), 'next' => count($attempts) < self::PAGE ? 0 : array_key_last($attempts)];
    }

    /**
     * What the function returns.
     *
     * @return external_single_structure
     */
    public static function execute_returns(): external_single_structure {
        return new external_single_structure([
            'attempts' => new external_multiple_structure(new external_single_structure([
                'id' => new external_value(PARAM_INT, 'Attempt id'),
                'revision' => new external_value(PARAM_ALPHANUM, 'Changes when the attempt does'),
            ])),
            'next' => new external_value(PARAM_INT, 'Where the next page starts; 0 after the last'),
        ]);
    }
}
