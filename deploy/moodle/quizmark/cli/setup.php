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
 * Sets Moodle up for the service. Only the service's settings go to standard output.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */

define('CLI_SCRIPT', true);
require(__DIR__ . '/../../../config.php');
require_once($CFG->libdir . '/clilib.php');

[$options, $unknown] = cli_get_params(['url' => '', 'pages-url' => '', 'rotate' => false, 'yes' => false, 'help' => false]);
$text = fn($name) => get_string($name, 'local_quizmark');
if ($options['help'] || $unknown) {
    cli_error($text('setup_help'), $unknown ? 2 : 0);
}
\core\session\manager::set_user(get_admin());
$setup = new \local_quizmark\local\setup($options['url'], $options['pages-url'], $options['rotate']);
$plan = $setup->plan();
cli_problem($plan ? implode("\n- ", [$text('setup_plan'), ...$plan]) : $text('setup_nothing'));
if ($plan && !$options['yes']) {
    cli_error($text('setup_confirm'));
}
cli_writeln($setup->apply());
