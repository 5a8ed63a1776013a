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
 * Reads answers, their marks and their questions from the question engine's tables.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class answer_reader {
    /** @var string The step variable that shows a mark to be ours. Backup and regrade copy it with the step. */
    public const MARKER = '-quizmark';

    /** @var string The step variable of a teacher's own mark, given on the service's pages. */
    public const APPROVED = '-quizmarkapproved';

    /** @var string The step variable of a mark's withdrawal, after which the answer is unmarked again. */
    public const WITHDRAWN = '-quizmarkwithdrawn';

    /**
     * The essay and short answers of some attempts.
     *
     * @param \stdClass[] $attempts
     * @return \stdClass[][] By usage id, then by slot.
     */
    public static function answers(array $attempts): array {
        global $DB;
        [$usages, $params] = $DB->get_in_or_equal(array_column($attempts, 'uniqueid'), SQL_PARAMS_QM, 'u', true, 0);
        // The response summary is lossy, so read the steps. Autosaves have negative sequence numbers.
        $rows = $DB->get_recordset_sql(
            "SELECT qa.questionusageid, qa.slot, qa.questionid, qa.maxmark,
                    s.sequencenumber, s.state, s.fraction, s.userid, d.name, d.value
               FROM {question_attempts} qa
               JOIN {question} q ON q.id = qa.questionid AND q.qtype IN ('essay', 'shortanswer')
               JOIN {question_attempt_steps} s ON s.questionattemptid = qa.id AND s.sequencenumber >= 0
          LEFT JOIN {question_attempt_step_data} d ON d.attemptstepid = s.id
              WHERE qa.questionusageid $usages
           ORDER BY qa.questionusageid, qa.slot, s.sequencenumber",
            $params
        );
        $steps = [];
        foreach ($rows as $row) {
            $step = $steps[$row->questionusageid][$row->slot][$row->sequencenumber] ??= $row;
            $step->data[$row->name ?? ''] = (string) $row->value;
        }
        $rows->close();
        return array_map(fn($slots) => array_map([self::class, 'answer'], $slots), $steps);
    }

    /**
     * Questions with their references.
     *
     * @param int[] $ids
     * @return array[]
     */
    public static function questions(array $ids): array {
        global $DB;
        [$some, $params] = $DB->get_in_or_equal(array_unique($ids), SQL_PARAMS_QM, 'q', true, 0);
        $rows = $DB->get_records_sql(
            "SELECT q.id, q.qtype, q.questiontext, q.questiontextformat,
                    e.graderinfo, e.graderinfoformat, e.responsetemplate, e.responseformat
               FROM {question} q
          LEFT JOIN {qtype_essay_options} e ON e.questionid = q.id
              WHERE q.id $some AND q.qtype IN ('essay', 'shortanswer')",
            $params
        );
        $accepted = [];
        foreach ($DB->get_records_select('question_answers', "question $some AND fraction > 0.999", $params, 'id') as $right) {
            $accepted[$right->question][] = $right->answer;
        }
        return array_map(fn($row) => [
            'id' => $row->id,
            'type' => $row->qtype,
            'text' => self::html($row->questiontext, $row->questiontextformat),
            'graderinfo' => self::html($row->graderinfo, $row->graderinfoformat),
            'template' => self::html(
                $row->responsetemplate,
                str_starts_with((string) $row->responseformat, 'editor') ? FORMAT_HTML : FORMAT_PLAIN
            ),
            'accepted' => $accepted[$row->id] ?? [],
        ], array_values($rows));
    }

    /**
     * Text of any of Moodle's formats as HTML, unfiltered.
     *
     * @param string|null $text
     * @param string|null $format
     * @return string
     */
    public static function html(?string $text, ?string $format): string {
        return match ($format) {
            FORMAT_HTML => (string) $text,
            FORMAT_MOODLE => text_to_html((string) $text, null, false),
            FORMAT_MARKDOWN => markdown_to_html((string) $text),
            default => nl2br(htmlspecialchars((string) $text, ENT_NOQUOTES)),
        };
    }

    /**
     * Replay one answer's steps.
     *
     * @param \stdClass[] $steps
     * @return \stdClass
     */
    private static function answer(array $steps): \stdClass {
        $response = [];
        $marked = $own = null;
        $comment = '';
        foreach ($steps as $step) {
            if (isset($step->data['answer']) || isset($step->data['attachments'])) {
                $response = $step->data;
            }
            if (!isset($step->data['-comment']) && !isset($step->data['-mark'])) {
                $own = $step->fraction;
            } else if (!self::only_resaves($step, $marked)) {
                $marked = $step;
                $comment = self::receipt($step) === null ? $step->data['-comment'] ?? '' : $comment;
            }
        }
        $last = end($steps);
        $text = $response['answer'] ?? '';
        $files = $response['attachments'] ?? '';
        $format = $response['answerformat'] ?? FORMAT_PLAIN;
        $marker = $marked->data[self::MARKER] ?? null;
        $withdrawn = isset($marked->data[self::WITHDRAWN]);
        return (object) [
            'slot' => (int) $last->slot,
            'question' => (int) $last->questionid,
            'sequence' => count($steps),
            'maxmark' => (float) $last->maxmark,
            'needsgrading' => $last->state === 'needsgrading',
            'text' => self::html($text, $format),
            'attachments' => $files !== '',
            'hash' => hash('sha256', "$format\n$files\n$text"),
            'fraction' => $last->fraction === null ? null : (float) $last->fraction,
            'marker' => $marker,
            'receipt' => $marked ? self::receipt($marked) : null,
            'grader' => $marked && $marker === null && !$withdrawn ? (int) $marked->userid : null,
            'author' => $marked ? (int) $marked->userid : null,
            'ownfraction' => $own === null ? null : (float) $own,
            'owncomment' => $comment,
        ];
    }

    /**
     * What names a step that came through Quizmark, so that a repeated write is known.
     *
     * @param \stdClass $step
     * @return string|null
     */
    private static function receipt(\stdClass $step): ?string {
        return $step->data[self::MARKER] ?? $step->data[self::APPROVED] ?? $step->data[self::WITHDRAWN] ?? null;
    }

    /**
     * Whether a step only repeats ours. Saving a grading page adds such steps when the editor respells our comment.
     *
     * @param \stdClass $step
     * @param \stdClass|null $before
     * @return bool
     */
    private static function only_resaves(\stdClass $step, ?\stdClass $before): bool {
        $words = fn($one) => preg_replace('/\s+/u', '', html_entity_decode(strip_tags($one->data['-comment'] ?? '')));
        return isset($before->data[self::MARKER]) && $step->fraction === $before->fraction && $words($step) === $words($before);
    }
}
