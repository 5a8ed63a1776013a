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
 * Says what setting up would change, makes the changes, and gives the service's settings.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */

use local_quizmark\local\setup;

require(__DIR__ . '/../../config.php');
require_once($CFG->libdir . '/adminlib.php');

admin_externalpage_setup('local_quizmark_setup');
$text = fn($name) => get_string($name, 'local_quizmark');
$rotate = optional_param('rotate', false, PARAM_BOOL);
$setup = new setup(rotate: $rotate);
$settings = data_submitted() && confirm_sesskey() ? $setup->apply() : null;

echo $OUTPUT->header(), $OUTPUT->heading($text('setup'));
if ($settings) {
    echo html_writer::tag('p', $text('setup_done')), html_writer::tag('pre', s($settings), ['id' => 'quizmark-settings']);
    echo $OUTPUT->single_button(new moodle_url('/local/quizmark/status.php', ['test' => 1]), $text('test'));
} else if ($plan = $setup->plan()) {
    echo html_writer::tag('p', $text('setup_plan')), html_writer::alist(array_map('s', $plan));
    echo $OUTPUT->single_button(new moodle_url($PAGE->url, ['rotate' => (int) $rotate]), $text('setup_apply'), 'post', [
        'type' => single_button::BUTTON_PRIMARY,
    ]);
} else {
    echo html_writer::tag('p', $text('setup_nothing'));
    echo $OUTPUT->single_button($PAGE->url, $text('setup_show'));
    echo $OUTPUT->single_button(new moodle_url($PAGE->url, ['rotate' => 1]), $text('setup_rotate'), 'get');
}
echo $OUTPUT->footer();
