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

use local_quizmark\local\quiz_settings;

/**
 * Restores a quiz's settings.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class restore_local_quizmark_plugin extends restore_local_plugin {
    /**
     * Where the settings are.
     *
     * @return restore_path_element[]
     */
    protected function define_module_plugin_structure() {
        return [new restore_path_element('local_quizmark_settings', $this->get_pathfor('/'))];
    }

    /**
     * Save them, switched on from after the restore, so that restored attempts are not marked.
     *
     * @param array $data
     */
    public function process_local_quizmark_settings($data): void {
        quiz_settings::save($this->task->get_moduleid(), array_intersect_key($data, quiz_settings::CHOICES), time() + 1);
    }
}
