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

use core_question\local\bank\question_version_status;

/**
 * Imports a batch of questions, one at a time, through Moodle's own formats.
 *
 * A question is known again by its ID number. Its stamp holds a hash of the text that it was
 * imported from, which survives editing (in the first version), backup and restore.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class question_importer {
    /** @var string Begins the stamps of imported questions. */
    private const STAMP = 'quizmark:';

    /** @var \qformat_default The format, fed from memory. */
    private \qformat_default $format;

    /**
     * Constructor.
     *
     * @param \stdClass $course
     * @param \stdClass $category
     * @param string $format xml or gift
     */
    public function __construct(
        \stdClass $course,
        /** @var \stdClass Where the questions go. */
        private \stdClass $category,
        string $format,
    ) {
        global $CFG;
        require_once($CFG->dirroot . '/question/format.php');
        require_once($CFG->dirroot . "/question/format/$format/format.php");
        $this->format = $format === 'xml'
            ? new class extends \qformat_xml {
                use from_memory;
            }
            : new class extends \qformat_gift {
                use from_memory;
            };
        $this->format->setCategory($category);
        $this->format->setCourse($course);
        $this->format->setMatchgrades('error');
        $this->format->setStoponerror(true);
        $this->format->set_display_progress(false);
    }

    /**
     * Import the questions that are new. If one fails while it is being saved, none is kept.
     *
     * @param array[] $items each with key, hash, text and draft
     * @return array[] for each item, its status and a reason
     */
    public function import(array $items): array {
        global $DB;
        [$idnumbers, $stamps] = $this->known($items);
        $results = $drafts = [];
        $transaction = $DB->start_delegated_transaction();
        foreach ($items as $place => $item) {
            $stamp = self::STAMP . $item['hash'];
            if (isset($stamps[$stamp]) || isset($idnumbers[$item['key']])) {
                $same = isset($stamps[$stamp]) || $this->reads_as($item, $idnumbers[$item['key']]);
                $results[] = ['status' => $same ? 'exists' : 'changed'];
                continue;
            }
            $this->format->load($item['text'], $item['key'], $stamp);
            [$done, $printed] = self::quietly(fn() => $this->format->importprocess());
            if ($done && $printed === '') {
                $results[] = ['status' => 'added'];
                $drafts = [...$drafts, ...($item['draft'] ? $this->format->questionids : [])];
                $stamps[$stamp] = true;
                $idnumbers[$item['key']] = false;
                continue;
            }
            $results[] = $refusal = ['status' => 'refused', 'reason' => $printed];
            if ($done !== false || $this->format->questionids) {
                $DB->force_transaction_rollback();
                return array_replace(array_fill(0, count($items), ['status' => 'again']), [$place => $refusal]);
            }
        }
        if ($drafts) {
            [$some, $params] = $DB->get_in_or_equal($drafts);
            $draft = question_version_status::QUESTION_STATUS_DRAFT;
            $DB->set_field_select('question_versions', 'status', $draft, "questionid $some", $params);
        }
        $transaction->allow_commit();
        return $results;
    }

    /**
     * What the category already holds of these items.
     *
     * @param array[] $items
     * @return array[] by ID number, the question unless we imported it; and our stamps
     */
    private function known(array $items): array {
        global $DB;
        [$keys, $params] = $DB->get_in_or_equal(array_column($items, 'key'));
        [$hashes, $more] = $DB->get_in_or_equal(array_map(fn($item) => self::STAMP . $item['hash'], $items));
        $rows = $DB->get_records_sql(
            "SELECT q.id, q.stamp, q.name, q.questiontext, e.idnumber
               FROM {question_bank_entries} e
               JOIN {question_versions} v ON v.questionbankentryid = e.id
               JOIN {question} q ON q.id = v.questionid
              WHERE e.questioncategoryid = ? AND (e.idnumber $keys OR q.stamp $hashes)
           ORDER BY v.version",
            [$this->category->id, ...$params, ...$more]
        );
        $idnumbers = [];
        foreach ($rows as $row) {
            $idnumbers[$row->idnumber ?? ''] ??= str_starts_with($row->stamp, self::STAMP) ? false : $row;
        }
        return [$idnumbers, array_column($rows, 'id', 'stamp')];
    }

    /**
     * Whether an item has the name and text of a question that was imported by hand.
     *
     * @param array $item
     * @param \stdClass|false $question
     * @return bool
     */
    private function reads_as(array $item, \stdClass|false $question): bool {
        $this->format->load($item['text'], $item['key'], '');
        $read = $question ? self::quietly(fn() => $this->format->parsed())[0] : null;
        return $read && $read->name === $question->name && $read->questiontext === $question->questiontext;
    }

    /**
     * Run a part of Moodle's importer, which prints its errors as HTML.
     *
     * @param callable $step
     * @return array its result, or null if it threw; and what it printed, as text
     */
    private static function quietly(callable $step): array {
        ob_start();
        try {
            $result = $step();
        } catch (\Throwable $error) {
            $result = null;
            echo s($error->getMessage());
        }
        // Neither a notification's close button nor the advice for Moodle's own import page is a reason.
        $printed = html_entity_decode(strip_tags(preg_replace('~<button.*?</button>~s', '', ob_get_clean())), ENT_QUOTES);
        $printed = str_replace(get_string('importparseerror', 'question'), '', $printed);
        return [$result, trim(preg_replace('/\s+/u', ' ', $printed))];
    }
}
