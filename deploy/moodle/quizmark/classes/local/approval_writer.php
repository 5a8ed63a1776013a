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
 * Writes what a teacher did on Quizmark's pages, as that teacher.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class approval_writer extends step_writer {
    #[\Override]
    protected function refusal(\stdClass $attempt): ?string {
        return $this->quiz->shows($attempt->userid) ? null : 'forbidden';
    }

    #[\Override]
    protected function add_step(array $mark, \stdClass $answer, \question_attempt $asked, \stdClass $attempt): string {
        global $USER;
        $seen = $answer->receipt === $mark['replaces'];
        $standing = $answer->grader !== null && $answer->fraction !== null;
        $result = match (true) {
            $asked->get_sequence_check_count() !== $answer->sequence => 'failed',
            !$seen && ($standing || ($mark['kind'] !== 'mark' && ($answer->marker ?? $answer->grader) !== null)) => 'marked',
            $mark['kind'] !== 'withdraw' => 'saved',
            !$seen => 'already',
            $answer->author !== (int) $USER->id && !has_capability('mod/quiz:manage', $this->quiz->context) => 'forbidden',
            default => 'saved',
        };
        if ($result === 'saved') {
            $steps = $asked->get_num_steps();
            [$fraction, $comment, $variable] = $this->contents($mark, $answer);
            self::grade($asked, $fraction, $comment, $variable, $mark['marker']);
            if ($asked->get_num_steps() === $steps) {
                // Moodle drops a step that repeats the mark and the comment.
                $comment .= \html_writer::tag('p', get_string('comment_confirmed', 'local_quizmark'));
                self::grade($asked, $fraction, $comment, $variable, $mark['marker']);
            }
        }
        return $result;
    }

    /**
     * A step's fraction, comment and variable. A comment that a person left in Moodle stays, unless there is a new one.
     *
     * @param array $mark
     * @param \stdClass $answer
     * @return array
     */
    private function contents(array $mark, \stdClass $answer): array {
        $comment = trim($mark['comment']) === '' ? $answer->owncomment : \html_writer::tag('p', nl2br(s($mark['comment'])));
        return match ($mark['kind']) {
            'mark' => [$mark['fraction'], $comment, answer_reader::APPROVED],
            'accept' => [$mark['fraction'], $this->automatic_comment($mark), answer_reader::MARKER],
            'withdraw' => [$answer->ownfraction, $comment, answer_reader::WITHDRAWN],
        };
    }
}
