<?php
// What students, the teacher and cron do, and what comes of it.

namespace driver;

use local_quizmark\local\answer_reader;
use mod_quiz\quiz_attempt;
use mod_quiz\quiz_settings;

function submit($quiz, $attempts, $finish = true) {
    global $DB;
    $ids = [];
    foreach ($attempts as [$number, $answers]) {
        $student = member("s$number", quiz_settings::create($quiz)->get_courseid());
        \core\session\manager::set_user($student);
        $count = $DB->count_records('quiz_attempts', ['quiz' => $quiz, 'userid' => $student->id]);
        $started = quiz_prepare_and_start_new_attempt(quiz_settings::create($quiz, $student->id), $count + 1, null);
        $attempt = quiz_attempt::create($started->id);
        $_POST = ['slots' => implode(',', $attempt->get_slots())];
        foreach ($attempt->get_slots() as $slot) {
            $asked = $attempt->get_question_attempt($slot);
            $_POST[$asked->get_control_field_name('sequencecheck')] = $asked->get_sequence_check_count();
            $_POST[$asked->get_qt_field_name('answer')] = $answers[$asked->get_question()->questiontext] ?? '';
            $_POST[$asked->get_qt_field_name('answerformat')] = FORMAT_HTML;
        }
        $attempt->process_attempt(time(), $finish, false, 0);
        $ids[] = (int) $started->id;
        \core\session\manager::set_user(get_admin());
    }
    return $ids;
}

/** As mod/quiz/comment.php does. */
function mark($quiz, $attempt, $slot, $mark) {
    $attempt = quiz_attempt::create($attempt);
    \core\session\manager::set_user(member('teacher', $attempt->get_courseid(), 'editingteacher'));
    $asked = $attempt->get_question_attempt($slot);
    $_POST = ['slots' => "$slot", $asked->get_control_field_name('sequencecheck') => $asked->get_sequence_check_count()];
    $fields = ['mark' => "$mark", 'maxmark' => $asked->get_max_mark(), 'comment' => '', 'commentformat' => FORMAT_HTML,
        'comment:itemid' => file_get_unused_draft_itemid(), 'minfraction' => 0, 'maxfraction' => 1];
    foreach ($fields as $name => $value) {
        $_POST[$asked->get_behaviour_field_name($name)] = $value;
    }
    $_REQUEST = $_POST += ['sesskey' => sesskey()];
    $attempt->process_submitted_actions(time());
    \mod_quiz\event\question_manually_graded::create(['objectid' => $asked->get_question_id(), 'context' => $attempt->get_context(),
        'other' => ['quizid' => $quiz, 'attemptid' => $attempt->get_attemptid(), 'slot' => $slot]])->trigger();
}

function edit_reference($quiz, $slot, $reference) {
    global $CFG, $DB;
    $core = quiz_settings::create($quiz);
    $old = \question_bank::load_question_data($core->get_structure()->get_question_in_slot($slot)->questionid);
    $category = $DB->get_record('question_categories', ['id' => $old->category]);
    save_question(['text' => $old->questiontext, 'reference' => $reference], $category, $old);
    require_once("$CFG->dirroot/mod/quiz/report/overview/report.php");
    $report = new \quiz_overview_report();
    $report->init('overview', 'quiz_overview_settings_form', $core->get_quiz(), $core->get_cm(), $core->get_course());
    foreach ($DB->get_records('quiz_attempts', ['quiz' => $quiz]) as $attempt) {
        $report->regrade_attempt($attempt);
    }
}

function delete_attempt($quiz, $attempt) {
    quiz_delete_attempt($attempt, quiz_settings::create($quiz)->get_quiz());
}

function delete_quiz($quiz) {
    course_delete_module(quiz_settings::create($quiz)->get_cmid());
}

function delete_user($student) {
    \delete_user(user("s$student"));
}

function reset_course($course) {
    reset_course_userdata((object) ['id' => $course, 'reset_quiz_attempts' => 1]);
}

function delete_course($course) {
    \delete_course($course, false);
}

/** As a data request does, for Quizmark and then for the quiz. An export gives our files' contents. */
function data_request($request, $student) {
    $user = user("s$student");
    foreach (['local_quizmark', ...($request === 'delete_data_for_user' ? ['mod_quiz'] : [])] as $component) {
        $provider = "\\$component\\privacy\\provider";
        $contexts = $provider::get_contexts_for_userid($user->id)->get_contextids();
        $provider::$request(new \core_privacy\local\request\approved_contextlist($user, $component, $contexts));
    }
    if ($request === 'export_user_data') {
        $writer = \core_privacy\local\request\writer::with_context(\context_system::instance());
        ($archive = new \ZipArchive())->open($writer->finalise_content());
        $names = array_map(fn($at) => $archive->getNameIndex($at), range(0, $archive->numFiles - 1));
        return array_map(fn($name) => $archive->getFromName($name), array_values(preg_grep('~/Quizmark/data.json$~', $names)));
    }
}

function is_compliant() {
    return (new \core_privacy\manager())->component_is_compliant('local_quizmark');
}

function status_check() {
    $ours = array_filter(\core\check\manager::get_checks('status'), fn($check) => $check->get_component() === 'local_quizmark');
    $result = reset($ours)->get_result();
    return [$result->get_status(), $result->get_summary()];
}

function run_task() {
    $task = \core\task\manager::get_scheduled_task(\local_quizmark\task\deliver::class);
    $task->execute();
    $GLOBALS['DB']->set_field('task_scheduled', 'lastruntime', time(), ['classname' => '\\' . $task::class]);
}

function deliver() {
    (new \local_quizmark\task\deliver())->execute();
}

function waiting_events($quiz) {
    global $DB;
    return count(array_filter($DB->get_fieldset('local_quizmark_outbox', 'event'), fn($one) => (json_decode($one)->quiz ?? 0) === $quiz));
}

function results($quiz) {
    global $DB;
    $number = fn($value) => $value === null || $value === false ? null : (float) $value;
    $attempts = $students = [];
    $item = $DB->get_field('grade_items', 'id', ['itemmodule' => 'quiz', 'iteminstance' => $quiz]);
    foreach ($DB->get_records('quiz_attempts', ['quiz' => $quiz], 'id') as $attempt) {
        $student = (int) substr($DB->get_field('user', 'username', ['id' => $attempt->userid]), strlen('quizmark-s'));
        $slots = [];
        foreach (\question_engine::load_questions_usage_by_activity($attempt->uniqueid)->get_attempt_iterator() as $asked) {
            $gradings = array_filter(iterator_to_array($asked->get_step_iterator()), fn($step) => $step->has_behaviour_var('mark'));
            $slots[] = [
                'question' => $asked->get_question(false)->questiontext,
                'mark' => $asked->get_mark(),
                'needsgrading' => $asked->get_state() == \question_state::$needsgrading,
                'automatic' => $gradings && isset(end($gradings)->get_all_data()[answer_reader::MARKER]),
                'by' => $gradings ? (int) end($gradings)->get_user_id() : null,
                'gradings' => count($gradings),
                'comment' => (string) $asked->get_manual_comment()[0],
            ];
        }
        $attempts[] = ['id' => (int) $attempt->id, 'student' => $student, 'sumgrades' => $number($attempt->sumgrades), 'slots' => $slots];
        $students[$student] = [
            'student' => $student,
            'grade' => $number($DB->get_field('quiz_grades', 'grade', ['quiz' => $quiz, 'userid' => $attempt->userid])),
            'gradebook' => $number($DB->get_field('grade_grades', 'finalgrade', ['itemid' => $item, 'userid' => $attempt->userid])),
        ];
    }
    ksort($students);
    return ['attempts' => $attempts, 'students' => array_values($students)];
}

function bank($course) {
    global $DB;
    $rows = $DB->get_records_sql(
        "SELECT q.id, q.qtype, q.questiontext, v.status, c.name AS category, o.graderinfo
           FROM {question} q
           JOIN {question_versions} v ON v.questionid = q.id
           JOIN {question_bank_entries} e ON e.id = v.questionbankentryid
           JOIN {question_categories} c ON c.id = e.questioncategoryid
           JOIN {context} x ON x.id = c.contextid
      LEFT JOIN {qtype_essay_options} o ON o.questionid = q.id
          WHERE q.parent = 0 AND " . $DB->sql_concat('x.path', "'/'") . " LIKE ?
       ORDER BY q.id",
        [\context_course::instance($course)->path . '/%']
    );
    $tags = \core_tag_tag::get_items_tags('core_question', 'question', array_keys($rows));
    return array_map(fn($row) => [
        'id' => (int) $row->id,
        'type' => $row->qtype,
        'text' => $row->questiontext,
        'reference' => (string) $row->graderinfo,
        'right' => array_values($DB->get_records_select_menu('question_answers', 'question = ? AND fraction = 1', [$row->id], 'id', 'id, answer')),
        'status' => $row->status,
        'category' => $row->category,
        'tags' => array_values(array_map(fn($tag) => $tag->name, $tags[$row->id] ?? [])),
    ], array_values($rows));
}
