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
use local_quizmark\local\quiz_settings;

/**
 * Lists the quizzes that are switched on, or tells what became of given ones.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class get_quizzes extends external_api {
    /** @var int Quizzes in a page. */
    private const PAGE = 200;

    /**
     * What the function takes.
     *
     * @return external_function_parameters
     */
    public static function execute_parameters(): external_function_parameters {
        return new external_function_parameters([
            'ids' => new external_value(PARAM_SEQUENCE, 'Only these quizzes, whether on or not', VALUE_DEFAULT, ''),
            'after' => new external_value(PARAM_INT, 'Start after this quiz id', VALUE_DEFAULT, 0),
        ]);
    }

    /**
     * List a page of quizzes.
     *
     * @param string $ids
     * @param int $after
     * @return array
     */
    public static function execute(string $ids, int $after): array {
        global $DB;
        ['ids' => $ids, 'after' => $after] = self::validate_parameters(self::execute_parameters(), compact('ids', 'after'));
        self::validate_context(\context_system::instance());
        if ($ids === '') {
            $sql = 'SELECT q.id FROM ' . quiz_settings::join() . " WHERE s.markingmode <> 'off' AND q.id > ? ORDER BY q.id";
            $page = array_keys($DB->get_records_sql($sql, [$after], 0, self::PAGE));
        } else {
            $page = array_filter(array_map('intval', explode(',', $ids)), fn($id) => $id > $after);
            sort($page);
            $page = array_slice($page, 0, self::PAGE);
        }
        $reply = ['quizzes' => [], 'gone' => [], 'refused' => [], 'next' => count($page) < self::PAGE ? 0 : end($page)];
        foreach ($page as $id) {
            try {
                $quiz = quiz::open($id);
            } catch (\moodle_exception $error) {
                $reply[$error->errorcode === 'quizgone' ? 'gone' : 'refused'][] = $id;
                continue;
            }
            $reply['quizzes'][] = [
                'id' => $id,
                'course' => $quiz->record->course,
                'mode' => $quiz->mode(),
                'revision' => $quiz->revision(),
            ];
        }
        return $reply;
    }

    /**
     * What the function returns.
     *
     * @return external_single_structure
     */
    public static function execute_returns(): external_single_structure {
        return new external_single_structure([
            'quizzes' => new external_multiple_structure(new external_single_structure([
                'id' => new external_value(PARAM_INT, 'Quiz id'),
                'course' => new external_value(PARAM_INT, 'Course id'),
                'mode' => new external_value(PARAM_ALPHA, 'off, suggest, confident or everything'),
                'revision' => new external_value(PARAM_ALPHANUM, 'Changes when there may be something new to read'),
            ])),
            'gone' => new external_multiple_structure(new external_value(PARAM_INT, 'A quiz that does not exist')),
            'refused' => new external_multiple_structure(new external_value(PARAM_INT, 'A quiz that the user may not grade')),
            'next' => new external_value(PARAM_INT, 'Where the next page starts; 0 after the last'),
        ]);
    }
}
