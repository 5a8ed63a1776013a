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
 * Makes signed calls to the service, and names the cause and the fix when one fails.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class service {
    /** @var int Seconds by which the two clocks may differ before a signature is stale. */
    private const TOLERANCE = 300;

    /**
     * Post to the service.
     *
     * @param string $path
     * @param array $fields
     * @param int $timeout Seconds.
     * @return array The reply.
     * @throws \moodle_exception
     */
    public static function call(string $path, array $fields = [], int $timeout = 15): array {
        global $CFG;
        require_once($CFG->libdir . '/filelib.php');
        $url = preg_replace('~(/webhook)?/*$~', '', (string) get_config('local_quizmark', 'url'));
        if (!$url || !$keys = signature::keys()) {
            throw new \moodle_exception('unconfigured', 'local_quizmark');
        }
        $body = json_encode(['site' => $CFG->wwwroot] + $fields);

        // The block on private addresses is lifted for the admin's URL alone, so no redirect is followed.
        $curl = new \curl(['ignoresecurity' => true]);
        $curl->setHeader(['Content-Type: application/json', 'Expect:', ...signature::headers($keys, $body)]);
        $reply = json_decode($curl->post("$url/$path", $body, [
            'CURLOPT_FOLLOWLOCATION' => false,
            'CURLOPT_SSL_VERIFYPEER' => true,
            'CURLOPT_CONNECTTIMEOUT' => 5,
            'CURLOPT_TIMEOUT' => $timeout,
        ]), true);
        $status = $curl->get_info()['http_code'] ?? 0;
        if (!$curl->get_errno() && $status >= 200 && $status < 300 && is_array($reply)) {
            return $reply;
        }
        $drift = abs(time() - (strtotime(array_change_key_case($curl->getResponse())['date'] ?? '') ?: time()));
        $cause = match (true) {
            !$status || $curl->get_errno() => 'unreachable',
            !isset($reply['error']) => 'notquizmark',
            $status === 401 => $drift >= self::TOLERANCE ? 'clockdrift' : 'wrongsecret',
            default => 'servicerefused',
        };
        $about = ['url' => $url, 'status' => $status, 'drift' => $drift, 'error' => $reply['error'] ?? $curl->error];
        throw new \moodle_exception($cause, 'local_quizmark', '', (object) $about);
    }

    /**
     * Post to the service, where a failure is to be shown.
     *
     * @param string $path
     * @param array $fields
     * @param int $timeout
     * @return array The reply; or, under "failure", why there is none.
     */
    public static function attempt(string $path, array $fields = [], int $timeout = 15): array {
        try {
            return self::call($path, $fields, $timeout);
        } catch (\moodle_exception $error) {
            return ['failure' => get_string($error->errorcode, $error->module, $error->a)];
        }
    }
}
