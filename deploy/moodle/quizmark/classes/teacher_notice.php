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

namespace local_quizmark;

use local_quizmark\local\launch;
use local_quizmark\local\quiz_settings;

/**
 * Tells a teacher on Moodle's own marking pages that Quizmark is at work, and leads to its pages.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class teacher_notice {
    /**
     * Put the notice on the manual grading report and on an attempt's review.
     *
     * @param \core\hook\output\before_http_headers $hook
     */
    public static function add(\core\hook\output\before_http_headers $hook): void {
        global $PAGE;
        if (during_initial_install() || !str_starts_with($PAGE->pagetype, 'mod-quiz-') || !$PAGE->cm) {
            return;
        }
        $grading = str_starts_with($PAGE->pagetype, 'mod-quiz-report') && optional_param('mode', '', PARAM_ALPHA) === 'grading';
        if (!$grading && $PAGE->pagetype !== 'mod-quiz-review') {
            return;
        }
        $settings = quiz_settings::get($PAGE->cm->id);
        if ($settings->markingmode === 'off' || !has_all_capabilities(launch::FOR_QUIZ, $PAGE->cm->context)) {
            return;
        }
        $text = fn($name) => get_string($name, 'local_quizmark');
        $pages = launch::link($PAGE->cm->context);
        if ($grading) {
            $switch = ['cmid' => $PAGE->cm->id, 'paused' => (int) !$settings->paused, 'sesskey' => sesskey()];
            \core\notification::info(implode(' ', [
                $text($settings->paused ? 'report_paused' : 'report_running'),
                $pages ? \html_writer::link($pages, $text('review')) . ' ·' : '',
                \html_writer::link(
                    new \moodle_url('/local/quizmark/pause.php', $switch),
                    $text($settings->paused ? 'resume' : 'pause')
                ),
            ]));
        } else if ($pages) {
            $pages->param('attempt', optional_param('attempt', 0, PARAM_INT));
            \core\notification::info(\html_writer::link($pages, $text('review_attempt')));
        }
    }
}
