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
 * Lets a question format import one question from a string.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
trait from_memory {
    /** @var string[] The question's text, ID number and stamp. */
    private array $source;

    /**
     * Set the next question to import.
     *
     * @param string $text
     * @param string $idnumber
     * @param string $stamp
     */
    public function load(string $text, string $idnumber, string $stamp): void {
        $this->source = [$text, $idnumber, $stamp];
        $this->questionids = [];
        $this->importerrors = 0;
    }

    /**
     * The question as Moodle reads it, without saving it.
     *
     * @return \stdClass|null
     */
    public function parsed(): ?\stdClass {
        return ($this->readquestions($this->readdata('')) ?: [null])[0];
    }

    /**
     * Import the question, and give it its stamp.
     *
     * @return bool
     */
    public function importprocess() {
        global $DB;
        $done = parent::importprocess();
        if ($done && $this->questionids) {
            $DB->set_field('question', 'stamp', $this->source[2], ['id' => $this->questionids[0]]);
        }
        return $done;
    }

    /**
     * The question's lines.
     *
     * @param string $filename unused
     * @return string[]
     */
    protected function readdata($filename) {
        return preg_split('/(?<=\n)/', $this->source[0]);
    }

    /**
     * Read the question, and give it its ID number.
     *
     * @param string[] $lines
     * @return \stdClass[]
     */
    public function readquestions($lines) {
        $questions = array_slice(parent::readquestions($lines) ?: [], 0, 1);
        foreach ($questions as $question) {
            $question->idnumber = $this->source[1];
        }
        return $questions;
    }
}
