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
use local_quizmark\local\account;
use local_quizmark\local\health;
use local_quizmark\local\service;

/**
 * Tells how Moodle's side stands, and tries the way from Moodle to the service.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class get_status extends external_api {
    /**
     * What the function takes.
     *
     * @return external_function_parameters
     */
    public static function execute_parameters(): external_function_parameters {
        return new external_function_parameters([
            'probe' => new external_value(PARAM_BOOL, 'Whether to call the service', VALUE_DEFAULT, false),
        ]);
    }

    /**
     * Report. It asks for no more than calling does, so that it can name the capabilities that are lacking.
     *
     * @param bool $probe
     * @return array
     */
    public static function execute(bool $probe): array {
        global $CFG, $USER;
        ['probe' => $probe] = self::validate_parameters(self::execute_parameters(), compact('probe'));
        self::validate_context(\context_system::instance());
        require_capability('webservice/rest:use', \context_system::instance());
        return [
            'failure' => $probe ? service::attempt('webhook', ['events' => []])['failure'] ?? '' : '',
            'release' => \core_plugin_manager::instance()->get_plugin_info('local_quizmark')->release,
            'wwwroot' => $CFG->wwwroot,
            'url' => (string) get_config('local_quizmark', 'url'),
            'pagesurl' => (string) get_config('local_quizmark', 'pagesurl'),
            'lacking' => account::lacking($USER->id),
            'time' => time(),
        ] + health::of_plugin();
    }

    /**
     * What the function returns.
     *
     * @return external_single_structure
     */
    public static function execute_returns(): external_single_structure {
        return new external_single_structure([
            'failure' => new external_value(PARAM_RAW, 'Why the call to the service failed'),
            'release' => new external_value(PARAM_RAW, 'The plugin\'s version'),
            'wwwroot' => new external_value(PARAM_RAW, 'The site\'s address'),
            'url' => new external_value(PARAM_RAW, 'Where Moodle reaches the service'),
            'pagesurl' => new external_value(PARAM_RAW, 'Where browsers do'),
            'lacking' => new external_multiple_structure(new external_value(PARAM_RAW, 'A capability that the caller lacks')),
            'time' => new external_value(PARAM_INT, 'Moodle\'s clock'),
            'waiting' => new external_value(PARAM_INT, 'Events in the outbox'),
            'age' => new external_value(PARAM_INT, 'Seconds that the oldest has waited'),
            'lasterror' => new external_value(PARAM_RAW, 'Why they were last not accepted'),
            'cronage' => new external_value(PARAM_INT, 'Seconds since cron ran the plugin\'s task'),
            'stopped' => new external_value(PARAM_BOOL, 'Whether all automatic marking is stopped'),
        ]);
    }
}
