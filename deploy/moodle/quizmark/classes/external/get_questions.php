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
use core_question\local\bank\random_question_loader;
use local_quizmark\local\answer_reader;
use local_quizmark\local\quiz;
use mod_quiz\question\bank\qbank_helper;

/**
 * Lists the written questions that a quiz would ask now, for a teacher to try before anybody has answered.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class get_questions extends external_api {
    /** @var int The most questions taken from one random slot's pool. */
    private const POOL = 200;

    /**
     * What the function takes.
     *
     * @return external_function_parameters
     */
    public static function execute_parameters(): external_function_parameters {
        return get_quiz_access::execute_parameters();
    }

    /**
     * List the questions, in the quiz's order.
     *
     * @param int $quiz
     * @param int $teacher
     * @return array
     */
    public static function execute(int $quiz, int $teacher): array {
        global $CFG;
        require_once($CFG->dirroot . '/mod/quiz/locallib.php');
        $params = self::validate_parameters(self::execute_parameters(), compact('quiz', 'teacher'));
        $quiz = quiz::open($params['quiz'], $params['teacher']);
        $loader = new random_question_loader(new \qubaid_list([]));
        $ids = [];
        foreach (qbank_helper::get_question_structure($quiz->record->id, $quiz->context) as $slot) {
            $pool = empty($slot->filtercondition)
                ? [$slot->questionid]
                : array_keys($loader->get_filtered_questions($slot->filtercondition['filter'] ?? [], self::POOL, 0, ['id']));
            $ids = [...$ids, ...array_map('intval', $pool)];
        }
        $found = array_column(answer_reader::questions($ids), null, 'id');
        return ['questions' => array_values(array_filter(array_map(fn($id) => $found[$id] ?? null, array_unique($ids))))];
    }

    /**
     * What the function returns.
     *
     * @return external_single_structure
     */
    public static function execute_returns(): external_single_structure {
        return new external_single_structure(['questions' => get_answers::execute_returns()->keys['questions']]);
    }
}
