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
 * A quiz as the web service sees it: its settings, who may reach it, and which attempts are due.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class quiz {
    /** @var string Selects the attempts that the service is shown. */
    private const SHOWN = "state = 'finished' AND preview = 0
                           AND NOT EXISTS (SELECT 1 FROM {user} u WHERE u.id = userid AND u.deleted = 1)";

    /** @var \stdClass Quizmark's settings for the quiz. */
    public readonly \stdClass $settings;

    /** @var array|null Keyed by the ids of the only students whom the current user may see; null for all. */
    public readonly ?array $students;

    /**
     * Constructor.
     *
     * @param \stdClass $record The row of the quiz table.
     * @param \stdClass $cm Its course module.
     * @param \context_module $context Its context.
     */
    private function __construct(
        /** @var \stdClass The row of the quiz table. */
        public readonly \stdClass $record,
        /** @var \stdClass Its course module. */
        public readonly \stdClass $cm,
        /** @var \context_module Its context. */
        public readonly \context_module $context,
    ) {
        $this->settings = quiz_settings::get($cm->id);
        $separate = groups_get_activity_groupmode($cm) == SEPARATEGROUPS;
        $this->students = $separate && !has_capability('moodle/site:accessallgroups', $context) ? self::own_groups($cm) : null;
    }

    /**
     * Open a quiz for the current user, who must be allowed to grade everybody in it, or as a teacher.
     *
     * @param int $id
     * @param int|null $teacher
     * @return self
     */
    public static function open(int $id, ?int $teacher = null): self {
        global $DB;
        $record = $DB->get_record('quiz', ['id' => $id]);
        if (!$record) {
            throw new \moodle_exception('quizgone', 'local_quizmark');
        }
        $cm = get_coursemodule_from_instance('quiz', $id, $record->course, false, MUST_EXIST);
        $context = \context_module::instance($cm->id);
        if ($teacher !== null) {
            teacher::become($teacher, $context, launch::FOR_QUIZ);
            return new self($record, $cm, $context);
        }
        \core_external\external_api::validate_context($context);
        require_capability('mod/quiz:grade', $context);
        if (groups_get_activity_groupmode($cm) == SEPARATEGROUPS) {
            require_capability('moodle/site:accessallgroups', $context);
        }
        return new self($record, $cm, $context);
    }

    /**
     * The mode in force: while the quiz is paused or the site stopped, marks are only suggested.
     *
     * @return string
     */
    public function mode(): string {
        $held = $this->settings->paused || get_config('local_quizmark', 'stopped');
        return $held && $this->settings->markingmode !== 'off' ? 'suggest' : $this->settings->markingmode;
    }

    /**
     * Whether the current user may see a student's answers.
     *
     * @param int $student
     * @return bool
     */
    public function shows(int $student): bool {
        return $this->students === null || isset($this->students[$student]);
    }

    /**
     * A value that changes when there may be something new to read.
     *
     * @return string
     */
    public function revision(): string {
        global $DB;
        $attempts = $DB->get_record_sql(
            "SELECT COUNT(1) AS attempts, SUM(id) AS ids, SUM(timemodified) AS times, SUM(sumgrades) AS marks
               FROM {quiz_attempts}
              WHERE quiz = ? AND " . self::SHOWN,
            [$this->record->id]
        );
        $closed = $this->settings->moment === 'close' ? closing::closed_students($this->record) : null;
        return sha1(json_encode([$attempts, $closed, $this->settings, $this->mode()]));
    }

    /**
     * Finished attempts, each with whether it is due for marking and a revision that changes when it does.
     *
     * @param int[]|null $ids Only these attempts.
     * @param int $after Only attempts with a higher id.
     * @param int $limit
     * @return \stdClass[] By id.
     */
    public function attempts(?array $ids, int $after = 0, int $limit = 0): array {
        global $DB;
        [$some, $params] = $ids === null ? ['> 0', []] : $DB->get_in_or_equal($ids, SQL_PARAMS_NAMED, 'a', true, 0);
        $attempts = $DB->get_records_select(
            'quiz_attempts',
            "quiz = :quiz AND id > :after AND id $some AND " . self::SHOWN,
            $params + ['quiz' => $this->record->id, 'after' => $after],
            'id',
            'id, userid, uniqueid, timefinish, timemodified',
            0,
            $limit
        );
        if (!$attempts) {
            return [];
        }
        [$usages, $params] = $DB->get_in_or_equal(array_column($attempts, 'uniqueid'));
        $histories = $DB->get_records_sql(
            "SELECT qa.questionusageid, COUNT(1) AS steps, MAX(s.id) AS laststep, SUM(s.timecreated) AS times,
                    SUM(qa.questionid) AS questions, SUM(qa.maxmark * qa.slot) AS maxmarks
               FROM {question_attempts} qa
               JOIN {question_attempt_steps} s ON s.questionattemptid = qa.id
              WHERE qa.questionusageid $usages
           GROUP BY qa.questionusageid",
            $params
        );
        $atclose = $this->settings->moment === 'close';
        $closed = $atclose ? array_flip(closing::closed_students($this->record, array_column($attempts, 'userid'))) : [];
        foreach ($attempts as $attempt) {
            $attempt->due = ($this->settings->earlier || $attempt->timefinish >= $this->settings->timeenabled)
                && (!$atclose || isset($closed[$attempt->userid]));
            $attempt->revision = sha1(json_encode([$attempt->userid, $attempt->due, $histories[$attempt->uniqueid] ?? null]));
        }
        return $attempts;
    }

    /**
     * The members of the current user's groups in an activity.
     *
     * @param \stdClass $cm
     * @return array Keyed by user id.
     */
    private static function own_groups(\stdClass $cm): array {
        global $DB;
        [$groups, $params] = $DB->get_in_or_equal(array_keys(groups_get_activity_allowed_groups($cm)), SQL_PARAMS_QM, 'g', true, 0);
        return array_flip($DB->get_fieldset_select('groups_members', 'userid', "groupid $groups", $params));
    }
}
