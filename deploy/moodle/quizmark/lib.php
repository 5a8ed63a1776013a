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

/**
 * Callbacks that put Quizmark's section into a quiz's settings form.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */

use local_quizmark\local\quiz_form;

/**
 * Add the section.
 *
 * @param moodleform_mod $form
 * @param MoodleQuickForm $fields
 */
function local_quizmark_coursemodule_standard_elements($form, $fields): void {
    quiz_form::define($form, $fields);
}

/**
 * Check the section.
 *
 * @param moodleform_mod $form
 * @param array $data
 * @return string[] Errors by field.
 */
function local_quizmark_coursemodule_validation($form, $data): array {
    return quiz_form::validate($form, $data);
}

/**
 * Save the section.
 *
 * @param stdClass $module
 * @param stdClass $course
 * @return stdClass
 */
function local_quizmark_coursemodule_edit_post_actions($module, $course) {
    quiz_form::save($module);
    return $module;
}
