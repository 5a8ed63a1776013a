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
 * The way into the service's pages: an address that admits one person to one quiz or course, once.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class launch {
    /** @var string[] What a quiz's pages need. */
    public const FOR_QUIZ = ['local/quizmark:review', 'mod/quiz:grade'];

    /** @var string[] What a course's pages need. */
    public const FOR_COURSE = ['local/quizmark:generate'];

    /** @var int Seconds for which an address works. */
    private const LIFETIME = 120;

    /**
     * The link that leads in, or null for somebody who may not follow it.
     *
     * @param \context $context A quiz's or a course's.
     * @return \moodle_url|null
     */
    public static function link(\context $context): ?\moodle_url {
        $isquiz = $context instanceof \context_module;
        if (!self::pages() || !has_all_capabilities($isquiz ? self::FOR_QUIZ : self::FOR_COURSE, $context)) {
            return null;
        }
        return new \moodle_url('/local/quizmark/launch.php', [$isquiz ? 'cmid' : 'courseid' => $context->instanceid]);
    }

    /**
     * The signed address for the current user.
     *
     * @param string $scope quiz or course
     * @param int $id
     * @param int $attempt The attempt to open, or 0.
     * @return \moodle_url
     */
    public static function address(string $scope, int $id, int $attempt): \moodle_url {
        global $CFG, $USER;
        if (!signature::keys() || !self::pages()) {
            throw new \moodle_exception('nopages', 'local_quizmark');
        }
        $claims = [
            'iss' => $CFG->wwwroot,
            'aud' => self::pages(),
            'sub' => (string) $USER->id,
            'jti' => \core\uuid::generate(),
            'exp' => time() + self::LIFETIME,
            'scope' => "$scope/$id",
            'attempt' => $attempt,
        ];
        $sign = fn($key) => \Firebase\JWT\JWT::encode($claims, hash_hmac('sha256', 'launch', $key, true), 'HS256');
        $token = implode(',', array_map($sign, signature::keys()));
        return new \moodle_url(self::pages() . "/$scope/$id/launch", ['token' => $token]);
    }

    /**
     * Where browsers reach the service.
     *
     * @return string
     */
    private static function pages(): string {
        return rtrim((string) get_config('local_quizmark', 'pagesurl'), '/');
    }
}
