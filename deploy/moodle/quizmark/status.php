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
 * Shows what waits and what failed on both sides, tests the connection, and retries.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */

use local_quizmark\local\health;
use local_quizmark\local\outbox;
use local_quizmark\local\service;

require(__DIR__ . '/../../config.php');
require_once($CFG->libdir . '/adminlib.php');

admin_externalpage_setup('local_quizmark_status');
$text = fn($name, $about = null) => get_string($name, 'local_quizmark', $about);
$pressed = fn($name) => optional_param($name, false, PARAM_BOOL) && confirm_sesskey();
\core\session\manager::write_close();
if ($pressed('retry')) {
    outbox::deliver();
    service::attempt('retry');
}
$plugin = health::of_plugin();
$service = service::attempt('status');
$findings = $pressed('test') && !isset($service['failure']) ? service::attempt('doctor', [], 60) : [];
$problems = [...health::problems($plugin, $service), ...$findings['faults'] ?? array_values($findings)];

echo $OUTPUT->header(), $OUTPUT->heading($text('status'));
foreach (array_unique($problems) as $problem) {
    echo $OUTPUT->notification(s($problem), 'error', false);
}
if ($plugin['stopped']) {
    echo $OUTPUT->notification($text('isstopped'), 'warning', false);
} else if (!$problems) {
    echo $OUTPUT->notification($text($findings ? 'connected' : 'healthy'), 'success', false);
}

$backlog = fn($side) => [$side['waiting'], $side['waiting'] ? format_time(max($side['age'], 1)) : '-'];
$table = new html_table();
$table->head = ['', $text('backlog'), $text('oldest'), $text('lasterror')];
$table->data[] = [$text('inmoodle'), ...$backlog($plugin), s($plugin['lasterror'] ?: '-')];
if (!isset($service['failure'])) {
    $table->data[] = [$text('inservice'), ...array_map('s', $backlog($service)), s($service['last_error'] ?: '-')];
}
echo html_writer::table($table);

if ($service['failed'] ?? []) {
    $table = new html_table();
    $table->head = [$text('attempt'), get_string('question'), $text('lasterror')];
    foreach ($service['failed'] as $item) {
        $review = new moodle_url('/mod/quiz/review.php', ['attempt' => $item['attempt']]);
        $table->data[] = [html_writer::link($review, (int) $item['attempt']), (int) $item['slot'] ?: '-', s($item['reason'])];
    }
    echo $OUTPUT->heading($text('failed'), 3), html_writer::table($table);
}
foreach (['test', 'retry'] as $name) {
    echo $OUTPUT->single_button(new moodle_url($PAGE->url, [$name => 1]), $text($name));
}
echo $OUTPUT->footer();
