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
 * The site's settings.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */

defined('MOODLE_INTERNAL') || die();

if ($hassiteconfig) {
    $settings = new admin_settingpage('local_quizmark', get_string('pluginname', 'local_quizmark'));
    foreach (['url', 'pagesurl'] as $name) {
        $settings->add(new admin_setting_configtext(
            "local_quizmark/$name",
            get_string($name, 'local_quizmark'),
            get_string("{$name}_desc", 'local_quizmark'),
            '',
            '/^(https?:\/\/[^\s?#]+)?$/'
        ));
    }
    $settings->add(new \local_quizmark\admin\secret_setting(
        'local_quizmark/secret',
        get_string('secret', 'local_quizmark'),
        get_string('secret_desc', 'local_quizmark'),
        ''
    ));
    $settings->add(new admin_setting_configcheckbox(
        'local_quizmark/stopped',
        get_string('stopped', 'local_quizmark'),
        get_string('stopped_desc', 'local_quizmark'),
        0
    ));
    $ADMIN->add('localplugins', $settings);
}
