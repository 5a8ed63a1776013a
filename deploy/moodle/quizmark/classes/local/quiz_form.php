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

/**
 * Quizmark's section of a quiz's settings form.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class quiz_form {
    /**
     * Add the fields, for people who may use them.
     *
     * @param \moodleform_mod $form
     * @param \MoodleQuickForm $fields
     */
    public static function define(\moodleform_mod $form, \MoodleQuickForm $fields): void {
        if (($form->get_current()->modulename ?? '') !== 'quiz') {
            return;
        }
        if (!has_capability('local/quizmark:configure', $form->get_context())) {
            return;
        }
        $settings = quiz_settings::get($form->get_coursemodule()->id ?? 0);
        $fields->addElement('header', 'quizmark', get_string('pluginname', 'local_quizmark'));
        foreach (quiz_settings::CHOICES as $name => $values) {
            $labels = array_map(fn($value) => get_string("{$name}_$value", 'local_quizmark'), $values);
            $field = "quizmark_$name";
            $fields->addElement('select', $field, get_string($name, 'local_quizmark'), array_combine($values, $labels));
            $fields->addHelpButton($field, $name, 'local_quizmark');
            $fields->setDefault($field, $settings->$name);
        }
        $fields->addElement('advcheckbox', 'quizmark_earlier', get_string('earlier', 'local_quizmark'));
        $fields->addHelpButton('quizmark_earlier', 'earlier', 'local_quizmark');
        $fields->setDefault('quizmark_earlier', $settings->markingmode !== 'off' && $settings->earlier);
        foreach (['moment', 'feedback', 'earlier'] as $name) {
            $fields->hideIf("quizmark_$name", 'quizmark_markingmode', 'eq', 'off');
        }
    }

    /**
     * Refuse marking at close without a close date, also from someone who cannot see the section.
     *
     * @param \moodleform_mod $form
     * @param array $data
     * @return string[] Errors by field.
     */
    public static function validate(\moodleform_mod $form, array $data): array {
        if (($data['modulename'] ?? '') !== 'quiz' || !empty($data['timeclose'])) {
            return [];
        }
        $saved = quiz_settings::get($form->get_coursemodule()->id ?? 0);
        $mode = $data['quizmark_markingmode'] ?? $saved->markingmode;
        $moment = $data['quizmark_moment'] ?? $saved->moment;
        return $mode !== 'off' && $moment === 'close' ? ['timeclose' => get_string('needsclose', 'local_quizmark')] : [];
    }

    /**
     * Store what was submitted.
     *
     * @param \stdClass $module
     */
    public static function save(\stdClass $module): void {
        if ($module->modulename !== 'quiz' || !isset($module->quizmark_markingmode)) {
            return;
        }
        if (!has_capability('local/quizmark:configure', \context_module::instance($module->coursemodule))) {
            return;
        }
        $changes = [];
        foreach ([...array_keys(quiz_settings::CHOICES), 'earlier'] as $name) {
            if (isset($module->{"quizmark_$name"})) {
                $changes[$name] = $module->{"quizmark_$name"};
            }
        }
        quiz_settings::change($module->coursemodule, $module->instance, $changes);
    }
}
