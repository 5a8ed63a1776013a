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

namespace local_quizmark\admin;

use local_quizmark\local\signature;

/**
 * The webhook's secret, refused unless it can sign.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class secret_setting extends \admin_setting_configpasswordunmask {
    /**
     * Check the secret's form.
     *
     * @param string $data
     * @return true|string
     */
    public function validate($data) {
        return $data === '' || signature::key($data) !== null ? true : get_string('badsecret', 'local_quizmark');
    }
}
