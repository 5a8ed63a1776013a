<?php
// What the speed benchmark measures inside Moodle.

namespace driver;

/** As Moodle's own import page does. */
function time_bare_import($course, $file) {
    global $CFG;
    require_once("$CFG->dirroot/question/format.php");
    require_once("$CFG->dirroot/question/format/xml/format.php");
    $format = new \qformat_xml();
    $format->setCategory(\local_quizmark\local\bank_category::open(get_course($course), ['Bare']));
    $format->setCourse(get_course($course));
    $format->setFilename($file);
    $format->set_display_progress(false);
    $started = microtime(true);
    $format->importprocess() || throw new \coding_exception('The import failed.');
    return microtime(true) - $started;
}

/** A real site's tables have statistics by the time that a quiz closes. */
function analyse() {
    global $DB;
    $DB->get_dbfamily() === 'postgres' && $DB->execute('ANALYZE');
}

function drop_events() {
    global $DB;
    $DB->delete_records('local_quizmark_outbox');
}
