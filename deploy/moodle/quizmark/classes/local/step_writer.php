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
 * Adds grading steps, one attempt to a transaction, and carries them on to the gradebook.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
abstract class step_writer {
    /** @var bool Set while we fire an event, so that our own write starts no new job. */
    public static bool $writing = false;

    /** @var bool Whether the gradebook refused a grade because the quiz's item is locked. */
    public bool $gradebooklocked = false;

    /** @var \mod_quiz\quiz_settings Core's view of the quiz. */
    private \mod_quiz\quiz_settings $core;

    /**
     * Constructor.
     *
     * @param quiz $quiz
     */
    public function __construct(
        /** @var quiz The quiz to write to. */
        protected quiz $quiz,
    ) {
        global $CFG;
        require_once($CFG->dirroot . '/mod/quiz/locallib.php');
        $this->core = \mod_quiz\quiz_settings::create($quiz->record->id);
    }

    /**
     * Why nothing may be written to an attempt, if there is a reason.
     *
     * @param \stdClass $attempt
     * @return string|null
     */
    abstract protected function refusal(\stdClass $attempt): ?string;

    /**
     * Add one mark's step, unless something stands in its way.
     *
     * @param array $mark
     * @param \stdClass $answer
     * @param \question_attempt $asked
     * @param \stdClass $attempt
     * @return string The result.
     */
    abstract protected function add_step(array $mark, \stdClass $answer, \question_attempt $asked, \stdClass $attempt): string;

    /**
     * Write marks.
     *
     * @param array[] $marks
     * @return string[] A result for each, under the same key.
     */
    public function write(array $marks): array {
        $byattempt = [];
        foreach ($marks as $key => $mark) {
            $byattempt[$mark['attempt']][$key] = $mark;
        }
        $attempts = $this->quiz->attempts(array_keys($byattempt));
        $locks = \core\lock\lock_config::get_lock_factory('local_quizmark');
        $results = [];
        foreach ($byattempt as $id => $some) {
            $all = fn($result) => array_fill_keys(array_keys($some), $result);
            if ($refusal = isset($attempts[$id]) ? $this->refusal($attempts[$id]) : 'gone') {
                $results += $all($refusal);
            } else if (!$lock = $locks->get_lock("attempt$id", 5)) {
                $results += $all('failed');
            } else {
                try {
                    $results += $this->write_attempt($id, $some);
                } catch (\Throwable $error) {
                    // A teacher's step of the same moment lands here, through the steps' unique index.
                    debugging("Quizmark could not mark attempt $id: " . get_class($error), DEBUG_NORMAL);
                    $results += $all('failed');
                } finally {
                    $lock->release();
                }
            }
        }
        return $results;
    }

    /**
     * Process the same data as manual_grade() does, and a variable of ours.
     *
     * @param \question_attempt $asked
     * @param float|null $fraction Null takes the mark away.
     * @param string $comment HTML.
     * @param string $variable
     * @param string $marker
     */
    protected static function grade(
        \question_attempt $asked,
        ?float $fraction,
        string $comment,
        string $variable,
        string $marker,
    ): void {
        $asked->process_action([
            '-comment' => $comment,
            '-commentformat' => FORMAT_HTML,
            '-mark' => $fraction === null ? '' : $fraction * $asked->get_max_mark(),
            '-maxmark' => $asked->get_max_mark(),
            $variable => $marker,
        ]);
    }

    /**
     * What a student reads beside an automatic mark, with as much feedback as the quiz allows.
     *
     * @param array $mark
     * @return string HTML.
     */
    protected function automatic_comment(array $mark): string {
        $html = \html_writer::tag('p', get_string('comment', 'local_quizmark'));
        $lists = ['mark' => [], 'found' => ['found'], 'missing' => ['found', 'missing']][$this->quiz->settings->feedback];
        foreach ($lists as $list) {
            if ($mark[$list]) {
                $html .= \html_writer::tag('p', get_string("comment_$list", 'local_quizmark'));
                $html .= \html_writer::alist(array_map('s', $mark[$list]));
            }
        }
        return $html;
    }

    /**
     * Write one attempt's marks, its total and its grade, or none of them.
     *
     * @param int $id
     * @param array[] $marks
     * @return string[]
     */
    private function write_attempt(int $id, array $marks): array {
        global $DB;
        $transaction = $DB->start_delegated_transaction();
        try {
            $results = array_fill_keys(array_keys($marks), 'gone');
            if ($attempt = $DB->get_record('quiz_attempts', ['id' => $id, 'state' => 'finished'])) {
                $results = $this->add_steps($attempt, $marks);
            }
        } catch (\Throwable $error) {
            $transaction->rollback($error);
        }
        $transaction->allow_commit();
        foreach (array_keys($results, 'saved') as $key) {
            $this->announce($marks[$key]);
        }
        return $results;
    }

    /**
     * Add a grading step for each mark that still applies.
     *
     * @param \stdClass $attempt
     * @param array[] $marks
     * @return string[]
     */
    private function add_steps(\stdClass $attempt, array $marks): array {
        // Loaded before the answers are read: a step added after this breaks our insert, one added before shows below.
        $usage = \question_engine::load_questions_usage_by_activity($attempt->uniqueid);
        $answers = answer_reader::answers([$attempt])[$attempt->uniqueid] ?? [];
        $results = [];
        foreach ($marks as $key => $mark) {
            $answer = $answers[$mark['slot']] ?? null;
            $results[$key] = match (true) {
                $answer === null => 'gone',
                $answer->hash !== $mark['hash'] => 'changed',
                $answer->receipt === $mark['marker'] => 'already',
                $answer->maxmark <= 0, !($mark['fraction'] >= 0 && $mark['fraction'] <= 1) => 'invalid',
                default => $this->add_step($mark, $answer, $usage->get_question_attempt($answer->slot), $attempt),
            };
            if ($results[$key] === 'saved') {
                $usage->get_observer()->notify_attempt_modified($usage->get_question_attempt($answer->slot));
            }
        }
        if (in_array('saved', $results)) {
            \question_engine::save_questions_usage_by_activity($usage);
            $this->gradebooklocked = !totals::refresh($this->core, $attempt) || $this->gradebooklocked;
        }
        return $results;
    }

    /**
     * Fire the event that Moodle's grading pages fire, for the log and for other plugins.
     *
     * @param array $mark
     */
    private function announce(array $mark): void {
        self::$writing = true;
        try {
            \mod_quiz\event\question_manually_graded::create([
                'objectid' => $mark['question'],
                'courseid' => $this->quiz->record->course,
                'context' => $this->core->get_context(),
                'other' => ['quizid' => $this->quiz->record->id, 'attemptid' => $mark['attempt'], 'slot' => $mark['slot']],
            ])->trigger();
        } finally {
            self::$writing = false;
        }
    }
}
