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
 * Lets the service act for a teacher who is on its pages, with that teacher's rights and no more.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class teacher {
    /**
     * Become the teacher for the rest of this web-service call, which has no session.
     *
     * @param int $userid
     * @param \context $context
     * @param string[] $capabilities What the teacher must have there.
     */
    public static function become(int $userid, \context $context, array $capabilities): void {
        global $DB;
        \core_external\external_api::validate_context(\context_system::instance());
        require_capability('local/quizmark:serve', \context_system::instance());
        try {
            $user = $DB->get_record('user', ['id' => $userid], '*', MUST_EXIST);
            \core_user::require_active_user($user, true, true);
            \core\session\manager::set_user($user);
            \core_external\external_api::validate_context($context);
            require_all_capabilities($capabilities, $context);
        } catch (\dml_read_exception $error) {
            throw $error;
        } catch (\moodle_exception $error) {
            throw new \moodle_exception('teacherrefused', 'local_quizmark');
        }
    }

    /**
     * Become a teacher who may make question banks in a course.
     *
     * @param int $userid
     * @param int $courseid
     * @return \stdClass The course.
     */
    public static function of_course(int $userid, int $courseid): \stdClass {
        global $DB;
        $course = $DB->get_record('course', ['id' => $courseid]) ?: throw new \moodle_exception('coursegone', 'local_quizmark');
        self::become($userid, \context_course::instance($courseid), launch::FOR_COURSE);
        return $course;
    }
}
