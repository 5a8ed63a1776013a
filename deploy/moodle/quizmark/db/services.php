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

/**
 * The web service that Quizmark calls.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */

defined('MOODLE_INTERNAL') || die();

$functions = [
    'local_quizmark_get_quizzes' => [
        'classname' => \local_quizmark\external\get_quizzes::class,
        'description' => 'List the quizzes for which Quizmark is switched on.',
        'type' => 'read',
        'capabilities' => 'mod/quiz:grade',
    ],
    'local_quizmark_get_attempts' => [
        'classname' => \local_quizmark\external\get_attempts::class,
        'description' => 'List a quiz\'s finished attempts.',
        'type' => 'read',
        'capabilities' => 'mod/quiz:grade',
    ],
    'local_quizmark_get_answers' => [
        'classname' => \local_quizmark\external\get_answers::class,
        'description' => 'Read the answers, marks and questions of some attempts.',
        'type' => 'read',
        'capabilities' => 'mod/quiz:grade',
    ],
    'local_quizmark_save_marks' => [
        'classname' => \local_quizmark\external\save_marks::class,
        'description' => 'Save automatic marks.',
        'type' => 'write',
        'capabilities' => 'mod/quiz:grade',
    ],
    'local_quizmark_import_questions' => [
        'classname' => \local_quizmark\external\import_questions::class,
        'description' => 'Import a batch of questions into a course\'s question bank.',
        'type' => 'write',
        'capabilities' => 'moodle/question:add, moodle/question:managecategory',
    ],
    'local_quizmark_get_status' => [
        'classname' => \local_quizmark\external\get_status::class,
        'description' => 'Tell how the plugin stands, and test its way to the service.',
        'type' => 'read',
        'capabilities' => 'webservice/rest:use',
    ],
    'local_quizmark_get_quiz_access' => [
        'classname' => \local_quizmark\external\get_quiz_access::class,
        'description' => 'Tell what a teacher may do in a quiz.',
        'type' => 'read',
        'capabilities' => 'local/quizmark:serve',
    ],
    'local_quizmark_get_questions' => [
        'classname' => \local_quizmark\external\get_questions::class,
        'description' => 'List a quiz\'s written questions for a teacher.',
        'type' => 'read',
        'capabilities' => 'local/quizmark:serve',
    ],
    'local_quizmark_get_material' => [
        'classname' => \local_quizmark\external\get_material::class,
        'description' => 'Read a course\'s material for a teacher.',
        'type' => 'read',
        'capabilities' => 'local/quizmark:serve',
    ],
    'local_quizmark_change_quiz' => [
        'classname' => \local_quizmark\external\change_quiz::class,
        'description' => 'Pause or resume a quiz for a teacher.',
        'type' => 'write',
        'capabilities' => 'local/quizmark:serve',
    ],
    'local_quizmark_save_approvals' => [
        'classname' => \local_quizmark\external\save_approvals::class,
        'description' => 'Save a teacher\'s marks.',
        'type' => 'write',
        'capabilities' => 'local/quizmark:serve',
    ],
];

$services = [
    'Quizmark' => [
        'shortname' => 'local_quizmark',
        'functions' => array_keys($functions),
        'restrictedusers' => 1,
        'enabled' => 1,
    ],
];
