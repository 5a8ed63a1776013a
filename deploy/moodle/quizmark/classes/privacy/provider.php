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

namespace local_quizmark\privacy;

use core_privacy\local\metadata\collection;
use core_privacy\local\request\approved_contextlist;
use core_privacy\local\request\approved_userlist;
use core_privacy\local\request\contextlist;
use core_privacy\local\request\userlist;
use core_privacy\local\request\writer;
use local_quizmark\local\outbox;
use local_quizmark\local\quiz_settings;
use local_quizmark\local\service;

/**
 * Exports and erases what the service holds: a student's answers under their quizzes, a teacher's work under their own context.
 *
 * Erasing goes through the outbox, so that it happens even if the service is down just now. The quiz's own provider
 * deletes the attempts, and the service then erases all that came of them.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class provider implements
    \core_privacy\local\metadata\provider,
    \core_privacy\local\request\core_userlist_provider,
    \core_privacy\local\request\plugin\provider {
    #[\Override]
    public static function get_metadata(collection $collection): collection {
        $collection->add_database_table('local_quizmark_outbox', [
            'event' => 'privacy:metadata:outbox:event',
        ], 'privacy:metadata:outbox');
        return $collection->add_external_location_link('service', [
            'userid' => 'privacy:metadata:service:userid',
            'answer' => 'privacy:metadata:service:answer',
            'mark' => 'privacy:metadata:service:mark',
            'bank' => 'privacy:metadata:service:bank',
        ], 'privacy:metadata:service');
    }

    #[\Override]
    public static function get_contexts_for_userid(int $userid): contextlist {
        $contexts = new contextlist();
        $contexts->add_from_sql(
            'SELECT x.id FROM ' . self::attempts() . ' JOIN {context} x ON x.instanceid = s.cmid AND x.contextlevel = :level
              WHERE a.userid = :userid',
            ['level' => CONTEXT_MODULE, 'userid' => $userid]
        );
        return get_config('local_quizmark', 'url') ? $contexts->add_user_context($userid) : $contexts;
    }

    #[\Override]
    public static function get_users_in_context(userlist $userlist): void {
        $context = $userlist->get_context();
        if ($context instanceof \context_module) {
            $sql = 'SELECT a.userid FROM ' . self::attempts() . ' WHERE s.cmid = :cmid';
            $userlist->add_from_sql('userid', $sql, ['cmid' => $context->instanceid]);
        } else if ($context instanceof \context_user && get_config('local_quizmark', 'url')) {
            $userlist->add_user($context->instanceid);
        }
    }

    #[\Override]
    public static function export_user_data(approved_contextlist $contextlist): void {
        $held = service::attempt('export', ['user' => (int) $contextlist->get_user()->id], 60);
        foreach ($contextlist->get_contexts() as $context) {
            $quiz = self::quiz_of($context);
            // An exception would not stop the request, and the export would pass for whole.
            $data = match (true) {
                isset($held['failure']) => ['incomplete' => get_string('exportfailed', 'local_quizmark', $held['failure'])],
                $context instanceof \context_user => array_filter(array_diff_key($held, ['answers' => 0])),
                default => array_filter(['answers' => [...array_filter($held['answers'], fn($one) => $one['quiz'] === $quiz)]]),
            };
            if ($data) {
                writer::with_context($context)->export_data([get_string('pluginname', 'local_quizmark')], (object) $data);
            }
        }
    }

    #[\Override]
    public static function delete_data_for_all_users_in_context(\context $context): void {
        if ($context instanceof \context_user) {
            outbox::erased('user', $context->instanceid);
        } else if ($context instanceof \context_course) {
            outbox::erased('course', $context->instanceid);
        } else if ($quiz = self::quiz_of($context)) {
            outbox::add('quiz.changed', ['quiz' => $quiz]);
        }
    }

    #[\Override]
    public static function delete_data_for_user(approved_contextlist $contextlist): void {
        foreach ($contextlist->get_contexts() as $context) {
            self::erase($context, [$contextlist->get_user()->id]);
        }
    }

    #[\Override]
    public static function delete_data_for_users(approved_userlist $userlist): void {
        self::erase($userlist->get_context(), $userlist->get_userids());
    }

    /**
     * Erase some users' data in a context, and nobody else's.
     *
     * @param \context $context
     * @param int[] $userids
     */
    private static function erase(\context $context, array $userids): void {
        $theirs = $context instanceof \context_user && in_array($context->instanceid, $userids);
        if ($theirs || $context instanceof \context_module) {
            self::delete_data_for_all_users_in_context($context);
        }
    }

    /**
     * The id of a context's quiz, if Quizmark was ever switched on for it.
     *
     * @param \context $context
     * @return int
     */
    private static function quiz_of(\context $context): int {
        global $DB;
        $sql = 'SELECT q.id FROM ' . quiz_settings::join() . ' WHERE s.cmid = ?';
        return $context instanceof \context_module ? (int) $DB->get_field_sql($sql, [$context->instanceid]) : 0;
    }

    /**
     * The SQL that joins those quizzes' settings (s) to their attempts (a).
     *
     * @return string
     */
    private static function attempts(): string {
        return quiz_settings::join() . ' JOIN {quiz_attempts} a ON a.quiz = q.id';
    }
}
