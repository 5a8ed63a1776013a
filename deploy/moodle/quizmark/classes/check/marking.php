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

namespace local_quizmark\check;

use core\check\result;
use local_quizmark\local\health;
use local_quizmark\local\service;

/**
 * Feeds Moodle's own status report, and whatever monitors that.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class marking extends \core\check\check {
    #[\Override]
    public function get_name(): string {
        return get_string('pluginname', 'local_quizmark');
    }

    #[\Override]
    public function get_action_link(): ?\action_link {
        return new \action_link(new \moodle_url('/local/quizmark/status.php'), get_string('status', 'local_quizmark'));
    }

    #[\Override]
    public function get_result(): result {
        if (!get_config('local_quizmark', 'url')) {
            return new result(result::NA, get_string('unconfigured', 'local_quizmark'));
        }
        $plugin = health::of_plugin();
        if ($problems = health::problems($plugin, service::attempt('status', [], 5))) {
            return new result(result::ERROR, s($problems[0]), \html_writer::alist(array_map('s', $problems)));
        }
        return $plugin['stopped']
            ? new result(result::WARNING, get_string('isstopped', 'local_quizmark'))
            : new result(result::OK, get_string('healthy', 'local_quizmark'));
    }
}
