<?php
// Acts as a real site's admin, teacher and students, through Moodle's own functions.
// Reads one order as JSON, and prints its result. Any notice from Moodle fails the test.


define('CLI_SCRIPT', true);
require($argv[1] . '/config.php');
foreach (['lib/testing/generator/lib', 'mod/quiz/locallib', 'course/modlib', 'lib/gradelib', 'group/lib',
        'mod/quiz/report/reportlib', 'local/quizmark/lib',
        'backup/util/includes/backup_includes', 'backup/util/includes/restore_includes'] as $library) {
    require_once("$CFG->dirroot/$library.php");
}
require(__DIR__ . '/live_setup.php');
require(__DIR__ . '/live_actions.php');
require(__DIR__ . '/live_timing.php');

$CFG->backup_error_log_logger_level = backup::LOG_NONE;
\core\session\manager::set_user(get_admin());
$order = json_decode(stream_get_contents(STDIN), true);
$result = "driver\\{$order['action']}"(...$order['arguments'], ...$order['named']);
echo "\n", json_encode($result), "\n";
