<?php
// What the admin and the teacher set up.

namespace driver;

use local_quizmark\local\quiz_settings as our_settings;
use mod_quiz\quiz_settings;

function generator() {
    static $generator;
    return $generator ??= new \testing_data_generator();
}

function user($name) {
    global $DB;
    return $DB->get_record('user', ['username' => "quizmark-$name"])
        ?: generator()->create_user(['username' => "quizmark-$name", 'email' => "$name@example.com"]);
}

function member($name, $course, $role = 'student') {
    $user = user($name);
    generator()->enrol_user($user->id, $course, $role);
    return $user;
}

function token($name, $capabilities) {
    global $DB;
    $system = \context_system::instance();
    $role = $DB->get_field('role', 'id', ['shortname' => "quizmark$name"]) ?: create_role("Quizmark $name", "quizmark$name", '');
    foreach ($capabilities as $capability) {
        assign_capability($capability, CAP_ALLOW, $role, $system->id, true);
    }
    $user = user($name);
    role_assign($role, $user->id, $system->id);
    $service = $DB->get_record('external_services', ['shortname' => 'local_quizmark'], '*', MUST_EXIST);
    $authorised = ['externalserviceid' => $service->id, 'userid' => $user->id];
    $DB->record_exists('external_services_users', $authorised) || $DB->insert_record('external_services_users', $authorised);
    return \core_external\util::generate_token(EXTERNAL_TOKEN_PERMANENT, $service, $user->id, $system);
}

/** The quizzes of earlier tests would be marked along with this one's. */
function switch_all_off() {
    global $DB;
    $DB->execute("UPDATE {local_quizmark_quiz} SET markingmode = 'off'
                   WHERE cmid IN (SELECT cm.id FROM {course_modules} cm JOIN {course} c ON c.id = cm.course
                                   WHERE c.shortname LIKE 'quizmark-%')");
    drop_events();
}

function prepare() {
    global $CFG;
    (new \local_quizmark\local\setup())->apply();
    stop_marking(false);
    set_config('sendcoursewelcomemessage', 0, 'enrol_manual');
    switch_all_off();
    return ['wwwroot' => $CFG->wwwroot, 'release' => strtok($CFG->release, ' '), 'token' => \local_quizmark\local\account::token()];
}

function connect($url, $secret) {
    set_config('url', $url, 'local_quizmark');
    set_config('pagesurl', $url, 'local_quizmark');
    set_config('secret', $secret, 'local_quizmark');
    set_config('oldsecretuntil', 0, 'local_quizmark');
}

function as_just_installed($cronsilence) {
    global $DB;
    $task = ['classname' => '\\' . \local_quizmark\task\deliver::class];
    $DB->set_field('task_scheduled', 'lastruntime', 0, $task);
    $DB->set_field('task_scheduled', 'nextruntime', time() + 60, $task);
    set_config('lastcronstart', time() - $cronsilence, 'tool_task');
}

function make_course() {
    return (int) generator()->create_course(['shortname' => uniqid('quizmark-')])->id;
}

function quiz_of_bank($course) {
    $quiz = generator()->create_module('quiz', ['course' => $course, 'grade' => 100, 'questionsperpage' => 0, 'quizmark_markingmode' => 'confident']);
    foreach (bank($course) as $question) {
        quiz_add_quiz_question($question['id'], $quiz, 0, 1);
    }
    quiz_settings::create($quiz->id)->get_grade_calculator()->recompute_quiz_sumgrades();
    return (int) $quiz->id;
}

function make_quiz($slots, $course = null, $grade = 10, $method = 'highest', ...$settings) {
    $course ??= make_course();
    $methods = ['highest' => QUIZ_GRADEHIGHEST, 'average' => QUIZ_GRADEAVERAGE, 'first' => QUIZ_ATTEMPTFIRST, 'last' => QUIZ_ATTEMPTLAST];
    $fields = ['course' => $course, 'grade' => $grade, 'grademethod' => $methods[$method], 'questionsperpage' => 0];
    foreach ($settings + ['markingmode' => 'confident'] as $name => $value) {
        $fields["quizmark_$name"] = $value;
    }
    $quiz = generator()->create_module('quiz', $fields);
    $context = \context_module::instance($quiz->cmid);
    foreach ($slots as $slot) {
        $category = category($context);
        $questions = array_map(fn($one) => save_question($one, $category), array_is_list($slot) ? $slot : [$slot]);
        if (array_is_list($slot)) {
            $filter = ['category' => ['jointype' => 1, 'values' => [$category->id], 'filteroptions' => ['includesubcategories' => false]]];
            quiz_settings::create($quiz->id)->get_structure()->add_random_questions(0, 1, ['filter' => $filter]);
        } else {
            quiz_add_quiz_question($questions[0]->id, $quiz, 0, $slot['maxmark'] ?? 1);
        }
    }
    quiz_settings::create($quiz->id)->get_grade_calculator()->recompute_quiz_sumgrades();
    return ['quiz' => (int) $quiz->id, 'course' => (int) $course, 'cmid' => (int) $quiz->cmid];
}

function category($context) {
    global $DB;
    $category = (object) ['name' => uniqid(), 'contextid' => $context->id, 'info' => '', 'stamp' => make_unique_id_code(),
        'parent' => question_get_top_category($context->id, true)->id];
    $category->id = $DB->insert_record('question_categories', $category);
    return $category;
}

function save_question($question, $category, $existing = null) {
    $html = fn($text) => ['text' => $text, 'format' => FORMAT_HTML, 'itemid' => 0];
    $form = ['category' => "$category->id,$category->contextid", 'name' => 'Question', 'questiontext' => $html($question['text']),
        'generalfeedback' => $html(''), 'defaultmark' => 1, 'penalty' => 0, 'status' => 'ready'];
    if ($accepted = $question['accepted'] ?? null) {
        $form += ['usecase' => 0, 'answer' => $accepted, 'fraction' => array_map(fn() => 1, $accepted),
            'feedback' => array_map(fn() => $html(''), $accepted)];
    } else {
        $form += ['responseformat' => 'editor', 'responserequired' => 1, 'responsefieldlines' => 5, 'attachments' => 0,
            'attachmentsrequired' => 0, 'maxbytes' => 0, 'filetypeslist' => '', 'graderinfo' => $html($question['reference'] ?? ''),
            'responsetemplate' => $html($question['template'] ?? '')];
    }
    $type = $accepted ? 'shortanswer' : 'essay';
    return \question_bank::get_qtype($type)->save_question($existing ?? (object) ['qtype' => $type], (object) $form);
}

function configure($quiz, ...$settings) {
    $module = ['modulename' => 'quiz', 'instance' => $quiz, 'coursemodule' => quiz_settings::create($quiz)->get_cmid()];
    foreach ($settings + ['markingmode' => our_settings::get($module['coursemodule'])->markingmode] as $name => $value) {
        $module["quizmark_$name"] = $value;
    }
    sleep(1); // Attempts are told apart from the moment of switching on by whole seconds.
    local_quizmark_coursemodule_edit_post_actions((object) $module, null);
}

function settings($quiz) {
    return our_settings::get(quiz_settings::create($quiz)->get_cmid());
}

function set_close($quiz, $in_seconds, $student = null, $group = null) {
    global $DB;
    $close = $in_seconds === null ? 0 : time() + $in_seconds;
    if ($group !== null) {
        $id = generator()->create_group(['courseid' => quiz_settings::create($quiz)->get_courseid(), 'name' => uniqid()])->id;
        array_map(fn($one) => groups_add_member($id, user("s$one")), $group);
        $DB->insert_record('quiz_overrides', ['quiz' => $quiz, 'groupid' => $id, 'timeclose' => $close]);
    } else if ($student !== null) {
        $whose = ['quiz' => $quiz, 'userid' => user("s$student")->id];
        $DB->delete_records('quiz_overrides', $whose);
        $DB->insert_record('quiz_overrides', $whose + ['timeclose' => $close]);
    } else {
        $DB->set_field('quiz', 'timeclose', $close, ['id' => $quiz]);
    }
}

function set_grace($quiz, $seconds) {
    global $DB;
    $DB->update_record('quiz', ['id' => $quiz, 'overduehandling' => 'graceperiod', 'graceperiod' => $seconds]);
}

function lock_gradebook($quiz) {
    grade_regrade_final_grades(quiz_settings::create($quiz)->get_courseid());
    return \grade_item::fetch(['itemmodule' => 'quiz', 'iteminstance' => $quiz])->set_locked(true);
}

function duplicate($quiz) {
    $original = quiz_settings::create($quiz);
    return (int) duplicate_module($original->get_course(), $original->get_cm())->instance;
}

function back_up_and_restore($quiz) {
    global $DB, $USER;
    $course = quiz_settings::create($quiz)->get_courseid();
    $backup = new \backup_controller(\backup::TYPE_1COURSE, $course, \backup::FORMAT_MOODLE, false, \backup::MODE_GENERAL, $USER->id);
    $backup->execute_plan();
    $folder = uniqid();
    $backup->get_results()['backup_destination']->extract_to_pathname(
        get_file_packer('application/vnd.moodle.backup'), make_backup_temp_directory($folder));
    $copy = generator()->create_course(['shortname' => uniqid('quizmark-')])->id;
    sleep(1);
    $restore = new \restore_controller($folder, $copy, false, \backup::MODE_GENERAL, $USER->id, \backup::TARGET_NEW_COURSE);
    $restore->execute_precheck();
    $restore->execute_plan();
    return (int) $DB->get_field('quiz', 'id', ['course' => $copy], MUST_EXIST);
}

function login($name, $course, $role) {
    $password = generate_password(20);
    update_internal_user_password(member($name, $course, $role), $password);
    return ['username' => "quizmark-$name", 'password' => $password];
}

function person($name, $course, $role) {
    return (int) member($name, $course, $role)->id;
}

function unenrol($name, $course) {
    global $DB;
    enrol_get_plugin('manual')->unenrol_user($DB->get_record('enrol', ['courseid' => $course, 'enrol' => 'manual']), user($name)->id);
}

function stop_marking($stopped) {
    set_config('stopped', (int) $stopped, 'local_quizmark');
}

function separate_groups($quiz, $teacher, $students) {
    global $DB;
    $core = quiz_settings::create($quiz);
    $group = generator()->create_group(['courseid' => $core->get_courseid(), 'name' => uniqid()]);
    array_map(fn($name) => groups_add_member($group, user($name)), [$teacher, ...array_map(fn($one) => "s$one", $students)]);
    $DB->set_field('course_modules', 'groupmode', SEPARATEGROUPS, ['id' => $core->get_cmid()]);
    rebuild_course_cache($core->get_courseid());
}

function add_material($course, $kind, $name, $content) {
    global $DB;
    $module = generator()->create_module($kind, ['course' => $course, 'name' => $name, 'content' => $content]);
    if ($kind === 'book') {
        $DB->insert_record('book_chapters', ['bookid' => $module->id, 'pagenum' => 1, 'title' => $name, 'content' => $content,
            'contentformat' => FORMAT_HTML, 'importsrc' => '']);
    } else if ($kind === 'resource') {
        $place = ['contextid' => \context_module::instance($module->cmid)->id, 'component' => 'mod_resource', 'filearea' => 'content'];
        get_file_storage()->delete_area_files(...array_values($place));
        get_file_storage()->create_file_from_string($place + ['itemid' => 0, 'filepath' => '/', 'filename' => $name], $content);
    }
    return (int) $module->cmid;
}

function forbid($name, $cmid, $capability) {
    $context = \context_module::instance($cmid);
    foreach (get_user_roles($context, user($name)->id) as $assigned) {
        assign_capability($capability, CAP_PROHIBIT, $assigned->roleid, $context->id, true);
    }
}

function admin_login() {
    $account = ['username' => user('admin')->username, 'password' => generate_password(20)];
    update_internal_user_password(user('admin'), $account['password']);
    set_config('siteadmins', implode(',', array_unique([...array_keys(get_admins()), user('admin')->id])));
    return $account;
}

function configure_site($name, $value) {
    set_config($name, $value);
}
