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
 * Callbacks that put Quizmark into a quiz's settings form, the navigation and the status report.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */

use local_quizmark\local\launch;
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

/**
 * Link to a quiz's pages.
 *
 * @param settings_navigation $navigation
 * @param context|null $context
 */
function local_quizmark_extend_settings_navigation($navigation, $context): void {
    $cm = $navigation->get_page()->cm;
    $node = $navigation->get('modulesettings');
    if ($node && $cm?->modname === 'quiz' && ($link = launch::link($cm->context))) {
        $node->add(get_string('pluginname', 'local_quizmark'), $link, navigation_node::TYPE_SETTING, null, 'quizmark');
    }
}

/**
 * Link to a course's pages.
 *
 * @param navigation_node $node
 * @param stdClass $course
 * @param context_course $context
 */
function local_quizmark_extend_navigation_course($node, $course, $context): void {
    if ($link = launch::link($context)) {
        $node->add(get_string('banks', 'local_quizmark'), $link, navigation_node::TYPE_SETTING, null, 'quizmarkbanks');
    }
}

/**
 * The plugin's part in Moodle's status report.
 *
 * @return \core\check\check[]
 */
function local_quizmark_status_checks(): array {
    return [new \local_quizmark\check\marking()];
}
