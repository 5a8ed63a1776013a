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
use local_quizmark\local\answer_reader;
use local_quizmark\local\quiz;

/**
 * Reads a page of attempts: their answers, people's marks and questions. No names leave Moodle.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class get_answers extends external_api {
    /** @var int The most attempts in a call. */
    private const PAGE = 200;

    /**
     * What the function takes.
     *
     * @return external_function_parameters
     */
    public static function execute_parameters(): external_function_parameters {
        return new external_function_parameters([
            'quiz' => new external_value(PARAM_INT, 'Quiz id'),
            'attempts' => new external_value(PARAM_SEQUENCE, 'Attempt ids, at most ' . self::PAGE),
            'teacher' => new external_value(PARAM_INT, 'Read with this user\'s rights', VALUE_DEFAULT, 0),
        ]);
    }

    /**
     * Read the attempts. Of a quiz that is switched off, tell only which are gone, unless a teacher asks.
     *
     * @param int $quiz
     * @param string $attempts
     * @param int $teacher
     * @return array
     */
    public static function execute(int $quiz, string $attempts, int $teacher): array {
        $params = self::validate_parameters(self::execute_parameters(), compact('quiz', 'attempts', 'teacher'));
        $ids = array_map('intval', array_filter(explode(',', $params['attempts'])));
        if (count($ids) > self::PAGE) {
            throw new \invalid_parameter_exception('At most ' . self::PAGE . ' attempts in a call');
        }
        $quiz = quiz::open($params['quiz'], $params['teacher'] ?: null);
        $found = $quiz->attempts($ids);
        $readable = $params['teacher'] || $quiz->mode() !== 'off';
        $shown = array_values(array_filter($found, fn($attempt) => $readable && $quiz->shows($attempt->userid)));
        $answers = answer_reader::answers($shown);
        foreach ($shown as $attempt) {
            $attempt->student = $attempt->userid;
            $attempt->answers = array_values($answers[$attempt->uniqueid] ?? []);
        }
        return [
            'attempts' => $shown,
            'questions' => answer_reader::questions(array_column(array_merge(...array_values($answers)), 'question')),
            'gone' => array_values(array_diff($ids, array_keys($found))),
        ];
    }

    /**
     * What the function returns.
     *
     * @return external_single_structure
     */
    public static function execute_returns(): external_single_structure {
        $answer = new external_single_structure([
            'slot' => new external_value(PARAM_INT, 'Slot number'),
            'question' => new external_value(PARAM_INT, 'Question id'),
            'sequence' => new external_value(PARAM_INT, 'Number of steps'),
            'maxmark' => new external_value(PARAM_FLOAT, 'What the slot is worth'),
            'needsgrading' => new external_value(PARAM_BOOL, 'Whether Moodle waits for a mark'),
            'text' => new external_value(PARAM_RAW, 'The answer, as HTML'),
            'attachments' => new external_value(PARAM_BOOL, 'Whether files are attached'),
            'hash' => new external_value(PARAM_ALPHANUM, 'Identifies the answer when a mark is saved'),
            'fraction' => new external_value(PARAM_FLOAT, 'The present mark over the maximum'),
            'marker' => new external_value(PARAM_RAW, 'Set if the present mark is Quizmark\'s'),
            'receipt' => new external_value(PARAM_RAW, 'Set if the last grading step came through Quizmark'),
            'grader' => new external_value(PARAM_INT, 'Set if a person marked or commented last'),
        ]);
        return new external_single_structure([
            'attempts' => new external_multiple_structure(new external_single_structure([
                'id' => new external_value(PARAM_INT, 'Attempt id'),
                'revision' => new external_value(PARAM_ALPHANUM, 'Changes when the attempt does'),
                'student' => new external_value(PARAM_INT, 'User id'),
                'timefinish' => new external_value(PARAM_INT, 'When it was submitted'),
                'due' => new external_value(PARAM_BOOL, 'Whether it may be marked now'),
                'answers' => new external_multiple_structure($answer),
            ])),
            'questions' => new external_multiple_structure(new external_single_structure([
                'id' => new external_value(PARAM_INT, 'Question id'),
                'type' => new external_value(PARAM_ALPHA, 'essay or shortanswer'),
                'text' => new external_value(PARAM_RAW, 'Question text, as HTML'),
                'graderinfo' => new external_value(PARAM_RAW, 'An essay\'s information for graders, as HTML'),
                'template' => new external_value(PARAM_RAW, 'An essay\'s response template, as HTML'),
                'accepted' => new external_multiple_structure(new external_value(PARAM_RAW, 'A fully right short answer')),
            ])),
            'gone' => new external_multiple_structure(new external_value(PARAM_INT, 'No finished attempt of this quiz')),
        ]);
    }
}
