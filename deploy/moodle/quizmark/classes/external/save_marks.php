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
use local_quizmark\local\mark_writer;
use local_quizmark\local\quiz;

/**
 * Saves a batch of automatic marks, with a result for each.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class save_marks extends external_api {
    /** @var int The most marks in a call. */
    private const BATCH = 1000;

    /**
     * What the function takes.
     *
     * @return external_function_parameters
     */
    public static function execute_parameters(): external_function_parameters {
        return new external_function_parameters([
            'quiz' => new external_value(PARAM_INT, 'Quiz id'),
            'marks' => new external_value(PARAM_RAW, 'A JSON list: as form fields, max_input_vars would cut it short'),
        ]);
    }

    /**
     * Save the marks.
     *
     * @param int $quiz
     * @param string $marks
     * @return array
     */
    public static function execute(int $quiz, string $marks): array {
        $params = self::validate_parameters(self::execute_parameters(), compact('quiz', 'marks'));
        $writer = new mark_writer(quiz::open($params['quiz']));
        $marks = json_decode($params['marks'], true);
        if (!is_array($marks) || !array_is_list($marks) || count($marks) > self::BATCH) {
            throw new \invalid_parameter_exception('Marks must be a JSON list of at most ' . self::BATCH);
        }
        $written = $writer->write(array_filter(array_map([self::class, 'checked'], $marks)));
        return [
            'results' => array_map(fn($key) => $written[$key] ?? 'invalid', array_keys($marks)),
            'gradebooklocked' => $writer->gradebooklocked,
        ];
    }

    /**
     * One mark with its types checked, or null: a bad one must not cost the others theirs.
     *
     * @param mixed $mark
     * @return array|null
     */
    private static function checked(mixed $mark): ?array {
        $value = fn($type) => new external_value($type, '', VALUE_REQUIRED, null, NULL_NOT_ALLOWED);
        try {
            return self::validate_parameters(new external_single_structure([
                'attempt' => $value(PARAM_INT),
                'slot' => $value(PARAM_INT),
                'question' => $value(PARAM_INT),
                'sequence' => $value(PARAM_INT),
                'hash' => $value(PARAM_ALPHANUM),
                'marker' => $value(PARAM_ALPHANUM),
                'fraction' => $value(PARAM_FLOAT),
                'found' => new external_multiple_structure($value(PARAM_RAW)),
                'missing' => new external_multiple_structure($value(PARAM_RAW)),
            ]), $mark);
        } catch (\invalid_parameter_exception $error) {
            return null;
        }
    }

    /**
     * What the function returns.
     *
     * @return external_single_structure
     */
    public static function execute_returns(): external_single_structure {
        return new external_single_structure([
            'results' => new external_multiple_structure(new external_value(
                PARAM_ALPHA,
                'saved, already, marked, changed, gone, notdue, busy, invalid or failed'
            )),
            'gradebooklocked' => new external_value(PARAM_BOOL, 'Whether the gradebook refused the grades'),
        ]);
    }
}
