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
 * Writes automatic marks, never over anybody's mark.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class mark_writer extends step_writer {
    #[\Override]
    protected function refusal(\stdClass $attempt): ?string {
        return in_array($this->quiz->mode(), ['confident', 'everything']) && $attempt->due ? null : 'notdue';
    }

    #[\Override]
    protected function add_step(array $mark, \stdClass $answer, \question_attempt $asked, \stdClass $attempt): string {
        $result = match (true) {
            $answer->marker !== null, $answer->grader !== null => 'marked',
            $answer->question !== $mark['question'], $asked->get_sequence_check_count() !== $mark['sequence'] => 'changed',
            !$answer->needsgrading => 'invalid',
            grading_page::last_opened($this->quiz->cm->id, $answer->slot) >= $attempt->timefinish => 'busy',
            default => 'saved',
        };
        if ($result === 'saved') {
            self::grade($asked, $mark['fraction'], $this->automatic_comment($mark), answer_reader::MARKER, $mark['marker']);
        }
        return $result;
    }
}
