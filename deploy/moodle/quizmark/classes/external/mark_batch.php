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
use core_external\external_multiple_structure;
use core_external\external_single_structure;
use core_external\external_value;
use local_quizmark\local\step_writer;

/**
 * What the two functions that save marks share: a batch in JSON, and a result for each of its marks.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
abstract class mark_batch extends external_api {
    /** @var int The most marks in a call. */
    private const BATCH = 1000;

    /**
     * Write the marks that are well formed: a bad one must not cost the others theirs.
     *
     * @param step_writer $writer
     * @param string $json
     * @param string[] $types Of the fields that only this function's marks have.
     * @return array
     */
    protected static function save(step_writer $writer, string $json, array $types): array {
        $marks = json_decode($json, true);
        if (!is_array($marks) || !array_is_list($marks) || count($marks) > self::BATCH) {
            throw new \invalid_parameter_exception('Marks must be a JSON list of at most ' . self::BATCH);
        }
        $value = fn($type) => new external_value($type, '', VALUE_REQUIRED, null, NULL_NOT_ALLOWED);
        $types += ['attempt' => PARAM_INT, 'slot' => PARAM_INT, 'question' => PARAM_INT, 'fraction' => PARAM_FLOAT];
        $types += ['hash' => PARAM_ALPHANUM, 'marker' => PARAM_ALPHANUM];
        $points = new external_multiple_structure($value(PARAM_RAW));
        $form = new external_single_structure(array_map($value, $types) + ['found' => $points, 'missing' => $points]);
        $checked = [];
        foreach ($marks as $key => $mark) {
            try {
                $checked[$key] = self::validate_parameters($form, $mark);
            } catch (\invalid_parameter_exception $error) {
                continue;
            }
        }
        $written = $writer->write($checked);
        return [
            'results' => array_map(fn($key) => $written[$key] ?? 'invalid', array_keys($marks)),
            'gradebooklocked' => $writer->gradebooklocked,
        ];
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
                'saved, already, marked, changed, gone, notdue, busy, forbidden, invalid or failed'
            )),
            'gradebooklocked' => new external_value(PARAM_BOOL, 'Whether the gradebook refused the grades'),
        ]);
    }
}
