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
 * The site's settings, and the pages for setting up and for status.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */

defined('MOODLE_INTERNAL') || die();

if ($hassiteconfig) {
    $text = fn($name, $about = null) => new lang_string($name, 'local_quizmark', $about);
    $settings = new admin_settingpage('local_quizmark', $text('settings'));
    $settings->add(new admin_setting_heading('local_quizmark/intro', '', $text('intro', "$CFG->wwwroot/local/quizmark")));
    foreach (['url', 'pagesurl'] as $name) {
        $form = \local_quizmark\local\setup::ADDRESS;
        $settings->add(new admin_setting_configtext("local_quizmark/$name", $text($name), $text("{$name}_desc"), '', $form));
    }
    $settings->add(new \local_quizmark\admin\secret_setting('local_quizmark/secret', $text('secret'), $text('secret_desc'), ''));
    $settings->add(new admin_setting_configcheckbox('local_quizmark/stopped', $text('stopped'), $text('stopped_desc'), 0));

    $ADMIN->add('localplugins', new admin_category('local_quizmark_pages', $text('pluginname')));
    $ADMIN->add('local_quizmark_pages', $settings);
    foreach (['setup', 'status'] as $name) {
        $address = new moodle_url("/local/quizmark/$name.php");
        $ADMIN->add('local_quizmark_pages', new admin_externalpage("local_quizmark_$name", $text($name), $address));
    }
}
