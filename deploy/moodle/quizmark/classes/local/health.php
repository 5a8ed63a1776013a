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
 * How things stand on both sides, for the status page and for Moodle's status checks.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class health {
    /** @var int Seconds after which waiting work, or a silent cron, is a problem. */
    public const PATIENCE = 600;

    /**
     * Moodle's side.
     *
     * @return array
     */
    public static function of_plugin(): array {
        $task = \core\task\manager::get_scheduled_task(\local_quizmark\task\deliver::class);
        // Just after installing, the task is not yet due, and only cron itself can be judged.
        $ran = $task->get_last_run_time() ?: min($task->get_next_run_time(), (int) get_config('tool_task', 'lastcronstart'));
        return outbox::backlog() + [
            'lasterror' => (string) get_config('local_quizmark', 'lasterror'),
            'cronage' => $ran ? time() - $ran : null,
            'stopped' => (bool) get_config('local_quizmark', 'stopped'),
        ];
    }

    /**
     * What is wrong, in words.
     *
     * @param array $plugin
     * @param array $service
     * @return string[]
     */
    public static function problems(array $plugin, array $service): array {
        $text = fn($name, $about = null) => get_string($name, 'local_quizmark', $about);
        return array_values(array_unique(array_filter([
            $service['failure'] ?? null,
            ($plugin['cronage'] ?? INF) > self::PATIENCE ? $text('cronsilent') : null,
            $plugin['waiting'] ? $plugin['lasterror'] : null,
            $plugin['age'] > self::PATIENCE ? $text('outboxold', format_time($plugin['age'])) : null,
            ...$service['problems'] ?? [],
        ])));
    }
}
