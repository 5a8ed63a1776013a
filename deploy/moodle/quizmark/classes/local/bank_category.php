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

namespace local_quizmark\local;

use core_question\local\bank\question_bank_helper;

/**
 * Finds or makes a category in a course's question bank.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class bank_category {
    /**
     * The category at the end of a path.
     *
     * @param \stdClass $course
     * @param string[] $path names, from the top down
     * @return \stdClass
     */
    public static function open(\stdClass $course, array $path): \stdClass {
        global $DB;
        // From Moodle 5.0 questions live in an activity, not in the course itself.
        $context = class_exists(question_bank_helper::class)
            ? question_bank_helper::get_default_open_instance_system_type($course, true)->context
            : \context_course::instance($course->id);
        require_capability('moodle/question:add', $context);
        $category = question_get_top_category($context->id, true);
        foreach ($path as $name) {
            $place = ['contextid' => $context->id, 'parent' => $category->id, 'name' => shorten_text($name, 255)];
            if (!$category = $DB->get_record('question_categories', $place, '*', IGNORE_MULTIPLE)) {
                require_capability('moodle/question:managecategory', $context);
                $category = (object) ($place + ['info' => '', 'sortorder' => 999, 'stamp' => make_unique_id_code()]);
                $category->id = $DB->insert_record('question_categories', $category);
                \core\event\question_category_created::create_from_question_category_instance($category, $context)->trigger();
            }
        }
        return $category;
    }
}
