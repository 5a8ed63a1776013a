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

use local_quizmark\local\answer_reader;

/**
 * Tells a student that marks were automatic, also where the quiz's review options hide our comments.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class student_notice {
    /**
     * Put the notice on a quiz's front page and review page.
     *
     * @param \core\hook\output\before_http_headers $hook
     */
    public static function add(\core\hook\output\before_http_headers $hook): void {
        global $DB, $PAGE, $USER;
        if (during_initial_install() || !in_array($PAGE->pagetype, ['mod-quiz-view', 'mod-quiz-review']) || !$PAGE->cm) {
            return;
        }
        $attempts = $DB->get_records('quiz_attempts', ['quiz' => $PAGE->cm->instance, 'userid' => $USER->id], '', 'uniqueid');
        foreach ($attempts ? answer_reader::answers($attempts) : [] as $answers) {
            if (array_filter(array_column($answers, 'marker'))) {
                \core\notification::info(get_string('notice', 'local_quizmark'));
                return;
            }
        }
    }
}
