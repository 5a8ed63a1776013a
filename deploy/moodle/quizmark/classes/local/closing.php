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
 * Works out for whom a quiz has closed. Moodle has no event for it, and a closed quiz can open again.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class closing {
    /**
     * The students who have a finished attempt and can no longer add to it.
     *
     * @param \stdClass $quiz
     * @param int[]|null $among Only these students.
     * @return int[] Their ids, in order.
     */
    public static function closed_students(\stdClass $quiz, ?array $among = null): array {
        global $DB;
        [$some, $params] = $among === null ? ['> 0', []] : $DB->get_in_or_equal($among, SQL_PARAMS_NAMED, 'u', true, 0);
        $params['quiz'] = $quiz->id;
        $idle = $DB->get_fieldset_sql(
            "SELECT userid
               FROM {quiz_attempts}
              WHERE quiz = :quiz AND preview = 0 AND userid $some
           GROUP BY userid
             HAVING SUM(CASE WHEN state = 'finished' THEN 1 ELSE 0 END) > 0
                    AND SUM(CASE WHEN state IN ('inprogress', 'overdue', 'submitted') THEN 1 ELSE 0 END) = 0
           ORDER BY userid",
            $params
        );
        $own = $DB->get_records_sql_menu(
            "SELECT userid, MAX(timeclose)
               FROM {quiz_overrides}
              WHERE quiz = :quiz AND timeclose IS NOT NULL AND userid $some
           GROUP BY userid",
            $params
        );
        // Not quiz_update_effective_access(): that sees only the groups visible to the current user.
        $ofgroups = $DB->get_records_sql_menu(
            "SELECT m.userid, CASE WHEN MIN(o.timeclose) = 0 THEN 0 ELSE MAX(o.timeclose) END AS timeclose
               FROM {quiz_overrides} o
               JOIN {groups_members} m ON m.groupid = o.groupid
              WHERE o.quiz = :quiz AND o.timeclose IS NOT NULL AND m.userid $some
           GROUP BY m.userid",
            $params
        );
        $grace = ($quiz->overduehandling === 'graceperiod' ? $quiz->graceperiod : 0) + get_config('quiz', 'graceperiodmin');
        $latest = time() - $grace;
        return array_values(array_filter($idle, function ($student) use ($own, $ofgroups, $quiz, $latest) {
            $close = $own[$student] ?? $ofgroups[$student] ?? $quiz->timeclose;
            return $close > 0 && $close < $latest;
        }));
    }

    /**
     * Tell the service of every quiz that has closed for somebody since the last look.
     */
    public static function poll(): void {
        global $DB;
        $waiting = $DB->get_records_sql(
            "SELECT q.id, q.timeclose, q.overduehandling, q.graceperiod, s.id AS settingsid, s.closedhash
               FROM " . quiz_settings::join() . "
              WHERE s.markingmode <> 'off' AND s.moment = 'close'
                    AND EXISTS (SELECT 1
                                  FROM {quiz_attempts} a
                                 WHERE a.quiz = q.id AND a.state = 'finished' AND a.preview = 0 AND a.sumgrades IS NULL)"
        );
        foreach ($waiting as $quiz) {
            $closed = self::closed_students($quiz);
            $hash = $closed ? sha1(implode(',', $closed)) : null;
            if ($hash !== $quiz->closedhash) {
                if ($closed) {
                    outbox::add('quiz.closed', ['quiz' => $quiz->id]);
                }
                $DB->set_field(quiz_settings::TABLE, 'closedhash', $hash, ['id' => $quiz->settingsid]);
            }
        }
    }
}
