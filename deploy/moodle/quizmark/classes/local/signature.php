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
 * Signs a request as the Standard Webhooks specification lays down.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class signature {
    /** @var int The specification's shortest key, in bytes. */
    private const SHORTEST_KEY = 24;

    /**
     * The key inside a secret, or null if it holds none.
     *
     * @param string $secret
     * @return string|null
     */
    public static function key(string $secret): ?string {
        $key = base64_decode(preg_replace('/^whsec_/', '', trim($secret)), true);
        return $key !== false && strlen($key) >= self::SHORTEST_KEY ? $key : null;
    }

    /**
     * The keys to sign with. After a rotation the service may hold either the new or the old.
     *
     * @return string[]
     */
    public static function keys(): array {
        $config = get_config('local_quizmark');
        $old = ($config->oldsecretuntil ?? 0) > time() ? $config->oldsecret : '';
        return array_values(array_filter([self::key($config->secret ?? ''), self::key($old)]));
    }

    /**
     * The headers that prove who sent a body, and when.
     *
     * @param string[] $keys
     * @param string $body
     * @return string[]
     */
    public static function headers(array $keys, string $body): array {
        $id = 'msg_' . \core\uuid::generate();
        $time = time();
        $signatures = array_map(fn($key) => 'v1,' . base64_encode(hash_hmac('sha256', "$id.$time.$body", $key, true)), $keys);
        return ["webhook-id: $id", "webhook-timestamp: $time", 'webhook-signature: ' . implode(' ', $signatures)];
    }
}
