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
 * What uninstalling does beyond dropping the tables.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */

/**
 * Remove the role and the account that setting up made. The marks stay, with the account's id as their grader.
 *
 * @return bool
 */
function xmldb_local_quizmark_uninstall(): bool {
    global $DB;
    if ($DB->record_exists('role', ['id' => $role = (int) get_config('local_quizmark', 'roleid')])) {
        delete_role($role);
    }
    if ($user = \local_quizmark\local\account::user()) {
        delete_user($user);
    }
    return true;
}
