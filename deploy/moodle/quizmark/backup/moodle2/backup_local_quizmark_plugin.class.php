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
 * Puts a quiz's settings into its backup.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class backup_local_quizmark_plugin extends backup_local_plugin {
    /**
     * The settings, under the course module.
     *
     * @return backup_plugin_element
     */
    protected function define_module_plugin_structure() {
        $settings = new backup_nested_element($this->get_recommended_name(), null, ['markingmode', 'moment', 'feedback']);
        $settings->set_source_table('local_quizmark_quiz', ['cmid' => backup::VAR_MODID]);
        $plugin = $this->get_plugin_element();
        $plugin->add_child($settings);
        return $plugin;
    }
}
