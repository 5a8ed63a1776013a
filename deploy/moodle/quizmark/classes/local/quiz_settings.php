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
 * What a teacher chose for a quiz. Keyed by course module, since a quiz being restored has no id yet.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class quiz_settings {
    /** @var string */
    public const TABLE = 'local_quizmark_quiz';

    /** @var string[][] Each setting's values, the default first. */
    public const CHOICES = [
        'markingmode' => ['off', 'suggest', 'confident', 'everything'],
        'moment' => ['submission', 'close'],
        'feedback' => ['mark', 'found', 'missing'],
    ];

    /**
     * A quiz's settings, or the defaults.
     *
     * @param int $cmid
     * @return \stdClass
     */
    public static function get(int $cmid): \stdClass {
        global $DB;
        $defaults = array_map(fn($values) => $values[0], self::CHOICES);
        $defaults += ['cmid' => $cmid, 'earlier' => 0, 'paused' => 0, 'timeenabled' => 0];
        return $DB->get_record(self::TABLE, ['cmid' => $cmid]) ?: (object) $defaults;
    }

    /**
     * Change a quiz's settings. Switching on starts the time from which attempts are marked.
     *
     * @param int $cmid
     * @param array $changes
     * @param int|null $now
     * @return bool Whether anything changed.
     */
    public static function save(int $cmid, array $changes, ?int $now = null): bool {
        global $DB;
        $old = self::get($cmid);
        $new = (object) ($changes + (array) $old);
        foreach (self::CHOICES as $name => $values) {
            if (!in_array($new->$name, $values, true)) {
                throw new \invalid_parameter_exception("Unknown value for $name");
            }
        }
        if ($new == $old) {
            return false;
        }
        if ($old->markingmode === 'off') {
            $new->timeenabled = $now ?? time();
        }
        isset($old->id) ? $DB->update_record(self::TABLE, $new) : $DB->insert_record(self::TABLE, $new);
        return true;
    }

    /**
     * Change a quiz's settings, and tell the service.
     *
     * @param int $cmid
     * @param int $quizid
     * @param array $changes
     * @return bool Whether anything changed.
     */
    public static function change(int $cmid, int $quizid, array $changes): bool {
        if ($changed = self::save($cmid, $changes)) {
            outbox::add('quiz.changed', ['quiz' => $quizid]);
        }
        return $changed;
    }

    /**
     * The SQL that joins settings (s) to their quizzes (q).
     *
     * @return string
     */
    public static function join(): string {
        return "{local_quizmark_quiz} s
                JOIN {course_modules} cm ON cm.id = s.cmid
                JOIN {quiz} q ON q.id = cm.instance";
    }
}
