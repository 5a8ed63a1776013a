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
 * Carries saved marks on to the attempt's total, the quiz grade and the gradebook.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class totals {
    /**
     * Sum an attempt from the database, where a teacher's marks of a moment ago are too.
     *
     * @param \mod_quiz\quiz_settings $quiz
     * @param \stdClass $attempt
     * @return bool False if the gradebook refused, because the quiz's item is locked.
     */
    public static function refresh(\mod_quiz\quiz_settings $quiz, \stdClass $attempt): bool {
        global $DB;
        // Takes the row's lock first, so that the sum sees whatever was committed while we waited.
        $DB->set_field('quiz_attempts', 'timemodified', time(), ['id' => $attempt->id]);
        $DB->set_field('quiz_attempts', 'sumgrades', self::sum($attempt), ['id' => $attempt->id]);
        // For a locked item Moodle prints a page's worth of HTML, which would spoil the reply.
        ob_start();
        try {
            $quiz->get_grade_calculator()->recompute_final_grade($attempt->userid);
        } finally {
            $printed = ob_get_clean();
        }
        return !str_contains($printed, 'confirm_regrade');
    }

    /**
     * Mend the total after a teacher's mark: their page sums what it loaded, which may predate a mark of ours.
     *
     * @param int $attemptid
     */
    public static function mend(int $attemptid): void {
        global $DB;
        $attempt = $DB->get_record('quiz_attempts', ['id' => $attemptid, 'state' => 'finished', 'preview' => 0]);
        if ($attempt && grade_floats_different(self::sum($attempt), $attempt->sumgrades)) {
            self::refresh(\mod_quiz\quiz_settings::create($attempt->quiz), $attempt);
        }
    }

    /**
     * An attempt's total; null while an answer needs grading.
     *
     * @param \stdClass $attempt
     * @return float|null
     */
    private static function sum(\stdClass $attempt): ?float {
        global $CFG, $DB;
        require_once($CFG->dirroot . '/mod/quiz/locallib.php');
        require_once($CFG->libdir . '/gradelib.php');
        $sum = $DB->get_field_sql((new \question_engine_data_mapper())->sum_usage_marks_subquery('?'), [$attempt->uniqueid]);
        return $sum === null || $sum === false ? null : (float) $sum;
    }
}
