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
 * A course's files, pages and books, as far as the current user may read them.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class material {
    /** @var string[] What it takes to read each kind of activity. */
    private const READERS = [
        'resource' => 'mod/resource:view',
        'folder' => 'mod/folder:view',
        'page' => 'mod/page:view',
        'book' => 'mod/book:read',
    ];

    /** @var int The largest file, in bytes. It travels in base64, within PHP's memory limit. */
    private const LARGEST = 30 * 1024 * 1024;

    /**
     * All the pieces, each with a name and a function that reads it.
     *
     * @param \stdClass $course
     * @return array[] By key.
     */
    public static function of(\stdClass $course): array {
        $pieces = [];
        foreach (get_fast_modinfo($course)->get_cms() as $cm) {
            $capability = self::READERS[$cm->modname] ?? null;
            if (!$capability || !$cm->uservisible || $cm->deletioninprogress || !has_capability($capability, $cm->context)) {
                continue;
            }
            if (in_array($cm->modname, ['page', 'book'])) {
                $name = html_entity_decode($cm->get_formatted_name());
                $pieces["cm$cm->id"] = ['name' => "$name.html", 'read' => fn() => self::html($cm)];
                continue;
            }
            foreach (get_file_storage()->get_area_files($cm->context->id, "mod_$cm->modname", 'content', 0, 'id', false) as $file) {
                $pieces['file' . $file->get_id()] = ['name' => $file->get_filename(), 'read' => fn() => self::bytes($file)];
            }
        }
        return $pieces;
    }

    /**
     * A file's content.
     *
     * @param \stored_file $file
     * @return string
     */
    private static function bytes(\stored_file $file): string {
        return $file->get_filesize() > self::LARGEST
            ? throw new \moodle_exception('materialtoolarge', 'local_quizmark')
            : $file->get_content();
    }

    /**
     * A page's text, or a book's chapters under their titles.
     *
     * @param \cm_info $cm
     * @return string
     */
    private static function html(\cm_info $cm): string {
        global $DB;
        if ($cm->modname === 'page') {
            $parts = $DB->get_records('page', ['id' => $cm->instance], '', 'id, name AS title, content, contentformat');
        } else {
            $shown = has_capability('mod/book:viewhiddenchapters', $cm->context) ? [] : ['hidden' => 0];
            $parts = $DB->get_records('book_chapters', ['bookid' => $cm->instance] + $shown, 'pagenum');
        }
        $html = fn($part) => \html_writer::tag('h1', s($part->title)) . answer_reader::html($part->content, $part->contentformat);
        return implode("\n", array_map($html, $parts));
    }
}
