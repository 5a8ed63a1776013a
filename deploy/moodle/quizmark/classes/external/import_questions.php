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
use local_quizmark\local\bank_category;
use local_quizmark\local\question_importer;
use local_quizmark\local\teacher;

/**
 * Import a batch of questions into a course's bank.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class import_questions extends external_api {
    /** @var int The most questions in one call. */
    private const BATCH = 500;

    /**
     * Describe the parameters.
     *
     * @return external_function_parameters
     */
    public static function execute_parameters(): external_function_parameters {
        return new external_function_parameters([
            'course' => new external_value(PARAM_INT, 'Course id'),
            'batch' => new external_value(PARAM_RAW, 'JSON: as form fields, max_input_vars would cut it short'),
            'teacher' => new external_value(PARAM_INT, 'Import as this user', VALUE_DEFAULT, 0),
        ]);
    }

    /**
     * Import.
     *
     * @param int $course
     * @param string $batch
     * @param int $teacher
     * @return array
     */
    public static function execute(int $course, string $batch, int $teacher): array {
        global $CFG, $DB;
        require_once($CFG->libdir . '/questionlib.php');
        require_once($CFG->dirroot . '/course/modlib.php');
        $params = self::validate_parameters(self::execute_parameters(), compact('course', 'batch', 'teacher'));
        $course = $DB->get_record('course', ['id' => $params['course']])
            ?: throw new \moodle_exception('coursegone', 'local_quizmark');
        $context = \context_course::instance($course->id);
        $params['teacher'] ? teacher::of_course($params['teacher'], $course->id) : self::validate_context($context);
        if (!has_all_capabilities(['moodle/question:add', 'moodle/question:managecategory'], $context)) {
            throw new \moodle_exception('cannotimport', 'local_quizmark');
        }
        $batch = self::checked(json_decode($params['batch'], true));
        // A retry may arrive while the first call is still at work.
        $lock = \core\lock\lock_config::get_lock_factory('local_quizmark')->get_lock("import$course->id", 50)
            ?: throw new \moodle_exception('locktimeout');
        try {
            $importer = new question_importer($course, bank_category::open($course, $batch['category']), $batch['format']);
            return ['results' => $importer->import($batch['items'])];
        } finally {
            $lock->release();
        }
    }

    /**
     * Check a batch's form.
     *
     * @param mixed $batch
     * @return array
     */
    private static function checked(mixed $batch): array {
        $value = fn($type) => new external_value($type, '', VALUE_REQUIRED, null, NULL_NOT_ALLOWED);
        $batch = self::validate_parameters(new external_single_structure([
            'category' => new external_multiple_structure($value(PARAM_RAW_TRIMMED)),
            'format' => $value(PARAM_ALPHA),
            'items' => new external_multiple_structure(new external_single_structure([
                'key' => $value(PARAM_RAW),
                'hash' => $value(PARAM_ALPHANUM),
                'text' => $value(PARAM_RAW),
                'draft' => $value(PARAM_BOOL),
            ])),
        ]), $batch);
        $batch['category'] = array_filter(clean_param_array($batch['category'], PARAM_TEXT), 'strlen');
        $count = count($batch['items']);
        if (!$batch['category'] || !in_array($batch['format'], ['xml', 'gift']) || !$count || $count > self::BATCH) {
            throw new \invalid_parameter_exception('A batch has a category, xml or gift, and 1 to ' . self::BATCH . ' items');
        }
        return $batch;
    }

    /**
     * Describe the result.
     *
     * @return external_single_structure
     */
    public static function execute_returns(): external_single_structure {
        return new external_single_structure([
            'results' => new external_multiple_structure(new external_single_structure([
                'status' => new external_value(PARAM_ALPHA, 'added, exists, changed, refused, or again: undone with its batch'),
                'reason' => new external_value(PARAM_RAW, 'Why it was refused', VALUE_DEFAULT, ''),
            ])),
        ]);
    }
}
