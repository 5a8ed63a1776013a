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

namespace local_quizmark\external;

use core_external\external_api;
use core_external\external_function_parameters;
use core_external\external_multiple_structure;
use core_external\external_single_structure;
use core_external\external_value;
use local_quizmark\local\material;
use local_quizmark\local\teacher;

/**
 * Lists a course's material with a teacher's rights, or reads one piece of it.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class get_material extends external_api {
    /**
     * What the function takes.
     *
     * @return external_function_parameters
     */
    public static function execute_parameters(): external_function_parameters {
        return new external_function_parameters([
            'course' => new external_value(PARAM_INT, 'Course id'),
            'teacher' => new external_value(PARAM_INT, 'User id'),
            'key' => new external_value(PARAM_ALPHANUM, 'Only this piece, with its content', VALUE_DEFAULT, ''),
        ]);
    }

    /**
     * List or read, as the teacher.
     *
     * @param int $course
     * @param int $teacher
     * @param string $key
     * @return array
     */
    public static function execute(int $course, int $teacher, string $key): array {
        $params = self::validate_parameters(self::execute_parameters(), compact('course', 'teacher', 'key'));
        $course = teacher::of_course($params['teacher'], $params['course']);
        raise_memory_limit(MEMORY_EXTRA);
        $pieces = [];
        foreach (material::of($course) as $key => $piece) {
            if (in_array($params['key'], ['', $key], true)) {
                $content = $params['key'] === '' ? '' : base64_encode($piece['read']());
                $pieces[] = ['key' => $key, 'name' => $piece['name'], 'content' => $content];
            }
        }
        $name = format_string($course->fullname, true, ['context' => \context_course::instance($course->id)]);
        return ['name' => html_entity_decode($name), 'pieces' => $pieces];
    }

    /**
     * What the function returns.
     *
     * @return external_single_structure
     */
    public static function execute_returns(): external_single_structure {
        return new external_single_structure([
            'name' => new external_value(PARAM_RAW, 'The course\'s name, as plain text'),
            'pieces' => new external_multiple_structure(new external_single_structure([
                'key' => new external_value(PARAM_ALPHANUM, 'Identifies the piece'),
                'name' => new external_value(PARAM_RAW, 'A file name; pages and books are HTML'),
                'content' => new external_value(PARAM_RAW, 'In base64'),
            ])),
        ]);
    }
}
