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

/**
 * English strings.
 *
 * @package    local_quizmark
 * @copyright  2027 The Quizmark authors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */

defined('MOODLE_INTERNAL') || die();

$string['accountname'] = 'automatic marking';
$string['attempt'] = 'Attempt';
$string['backlog'] = 'Events waiting';
$string['badaddress'] = 'An address must begin with http:// or https://, and have no query.';
$string['badsecret'] = 'The secret must be at least 24 random bytes in base64. Make one with: openssl rand -base64 32';
$string['banks'] = 'Quizmark question banks';
$string['cannotimport'] = 'This user may not add questions and categories in this course.';
$string['clockdrift'] = 'The clocks of Moodle and the service differ by {$a->drift} seconds, so the service refuses Moodle\'s signatures. Keep both machines on network time.';
$string['comment'] = 'Marked automatically by Quizmark. If you think the mark is wrong, ask your teacher to check it.';
$string['comment_confirmed'] = 'Confirmed by your teacher.';
$string['comment_found'] = 'Found in your answer:';
$string['comment_missing'] = 'Not found in your answer:';
$string['connected'] = 'Moodle and the service reach each other, and nothing is amiss.';
$string['coursegone'] = 'The course does not exist.';
$string['cronsilent'] = 'Moodle\'s cron has not run Quizmark\'s task for over ten minutes, so submissions are marked late. Run admin/cli/cron.php every minute, and check that the task "Send events to Quizmark" is enabled.';
$string['earlier'] = 'Also mark earlier attempts';
$string['earlier_help'] = 'Attempts from before Quizmark was switched on, or before the quiz was restored, are marked only if you tick this. Marks that people gave are never changed.';
$string['exportfailed'] = 'Quizmark\'s service could not be asked for its records, so they are missing here. Repeat the request. {$a}';
$string['failed'] = 'Set aside';
$string['feedback'] = 'Feedback to students';
$string['feedback_found'] = 'The mark and the points found';
$string['feedback_help'] = 'Points are quoted from the question\'s "Information for graders". Showing the missing ones gives the model answer away, so keep that for quizzes that students will not take again.';
$string['feedback_mark'] = 'The mark only';
$string['feedback_missing'] = 'The mark, the points found and the points missing';
$string['healthy'] = 'Nothing is overdue, and nothing has failed.';
$string['inmoodle'] = 'In Moodle\'s outbox';
$string['inservice'] = 'In the service';
$string['intro'] = 'Start with <a href="{$a}/setup.php">Set up</a>, which fills these in. <a href="{$a}/status.php">Status</a> tests the connection.';
$string['isstopped'] = 'All automatic marking is stopped in the plugin\'s settings.';
$string['lasterror'] = 'Last error';
$string['markingmode'] = 'Automatic marking';
$string['markingmode_confident'] = 'Mark when confident';
$string['markingmode_everything'] = 'Mark everything';
$string['markingmode_help'] = 'Quizmark compares each essay answer with the model answer in the question\'s "Information for graders".

* Suggest only: nothing is written to Moodle until you approve it on Quizmark\'s pages.
* Mark when confident: clear cases are marked, and the rest are left for you.
* Mark everything: for practice quizzes. Only answers that cannot be judged safely are left for you.

Your own marks always win, and Quizmark learns from them.';
$string['markingmode_off'] = 'Off';
$string['markingmode_suggest'] = 'Suggest only';
$string['materialtoolarge'] = 'The file is over 30 MB.';
$string['moment'] = 'When to mark';
$string['moment_close'] = 'At quiz close';
$string['moment_help'] = '"At quiz close" waits for each student\'s own close date, with overrides and the grace period, so an extension for one student does not hold up the class.';
$string['moment_submission'] = 'On submission';
$string['needsclose'] = 'Quizmark is set to mark at quiz close, so the quiz needs a close date.';
$string['nopages'] = 'Quizmark\'s pages are not set up. An administrator must enter their address and the secret in the plugin\'s settings.';
$string['notice'] = 'Some of your answers in this quiz were marked automatically by Quizmark. If you think a mark is wrong, ask your teacher to check it.';
$string['notquizmark'] = '{$a->url} answered HTTP {$a->status}, but not as Quizmark does. Check the service URL in the plugin\'s settings, that the service is running, and that no proxy or firewall on the way blocks or redirects it.';
$string['oldest'] = 'Oldest';
$string['outboxold'] = 'Events have waited in Moodle\'s outbox for {$a}.';
$string['pagesurl'] = 'Address for browsers';
$string['pagesurl_desc'] = 'Where teachers\' browsers reach Quizmark, such as https://moodle.example.edu/quizmark. While this is empty, Moodle shows no links to Quizmark\'s pages.';
$string['pause'] = 'Pause automatic marking';
$string['pluginname'] = 'Quizmark';
$string['privacy:metadata:outbox'] = 'Events that wait to be sent to the service. Each is deleted once it is accepted.';
$string['privacy:metadata:outbox:event'] = 'The id of an attempt, or of a user who is to be erased.';
$string['privacy:metadata:service'] = 'The site\'s own Quizmark service reads answers from the quizzes that are switched on, and keeps a record of each mark.';
$string['privacy:metadata:service:answer'] = 'The text of the student\'s answer.';
$string['privacy:metadata:service:bank'] = 'The question banks that a teacher made on the service\'s pages.';
$string['privacy:metadata:service:mark'] = 'The mark that the answer was given.';
$string['privacy:metadata:service:userid'] = 'The ids of the student and of whoever marked the answer.';
$string['quizgone'] = 'The quiz does not exist.';
$string['quizmark:configure'] = 'Choose how Quizmark marks a quiz';
$string['quizmark:generate'] = 'Make question banks with Quizmark';
$string['quizmark:review'] = 'Mark answers on Quizmark\'s pages';
$string['quizmark:serve'] = 'Act for teachers as the Quizmark service';
$string['report_paused'] = 'Quizmark is paused for this quiz, and writes no automatic marks.';
$string['report_running'] = 'Quizmark is switched on for this quiz. Its marks are listed here as already graded.';
$string['resume'] = 'Resume automatic marking';
$string['retry'] = 'Retry now';
$string['review'] = 'Review in Quizmark';
$string['review_attempt'] = 'Open this attempt in Quizmark';
$string['rolename'] = 'Quizmark service';
$string['secret'] = 'Webhook secret';
$string['secret_desc'] = 'The same value as the service\'s QUIZMARK_WEBHOOK_SECRET. Setting up makes one, and can replace it without losing an event.';
$string['servicerefused'] = 'The service answered HTTP {$a->status}: {$a->error}';
$string['settings'] = 'Quizmark settings';
$string['setup'] = 'Set up Quizmark';
$string['setup_apply'] = 'Make these changes';
$string['setup_confirm'] = 'Nothing has been changed. Add --yes to make these changes.';
$string['setup_done'] = 'Moodle is set up. Save these lines as quizmark.env, which only the service\'s user should be able to read, and start the service with: quizmark --settings quizmark.env serve';
$string['setup_help'] = 'Sets Moodle up for Quizmark, and prints the service\'s settings.

--yes            Make the changes. Without it, they are only listed.
--url=URL        Where Moodle reaches the service. By default, http://127.0.0.1:8350
--pages-url=URL  Where teachers\' browsers reach it.
--rotate         Replace the token and the secret. The old ones work for another day.';
$string['setup_nothing'] = 'Moodle is set up, and there is nothing to change.';
$string['setup_plan'] = 'Setting up will:';
$string['setup_rotate'] = 'Replace the token and the secret';
$string['setup_show'] = 'Show the service\'s settings';
$string['status'] = 'Quizmark status';
$string['step_account'] = 'Make an account for the service, with which nobody can log in, and authorise it for Quizmark\'s web service.';
$string['step_pagesurl'] = 'Send teachers\' browsers to {$a->pagesurl}.';
$string['step_rest'] = 'Enable the REST protocol.';
$string['step_role'] = 'Give that account a system role with only these capabilities: {$a->capabilities}.';
$string['step_secret'] = 'Make a new secret for signing events. Any earlier one works for another day.';
$string['step_service'] = 'Enable Quizmark\'s web service.';
$string['step_token'] = 'Make a new token for that account. Any earlier one works for another day.';
$string['step_url'] = 'Send events to {$a->url}.';
$string['step_webservices'] = 'Enable web services for the site.';
$string['stopped'] = 'Stop all automatic marking';
$string['stopped_desc'] = 'Takes effect at once, in every quiz. Teachers can still mark on Quizmark\'s pages, and nothing is lost: marking catches up when this is cleared.';
$string['task_deliver'] = 'Send events to Quizmark';
$string['task_tidy'] = 'Remove Quizmark\'s settings for deleted quizzes';
$string['teacherrefused'] = 'That user may not do this.';
$string['test'] = 'Test connection';
$string['unconfigured'] = 'The service URL or the webhook secret is not set. Open "Set up Quizmark" under Site administration > Plugins > Local plugins.';
$string['undelivered'] = 'Quizmark did not accept the waiting events, which will be sent again: {$a}';
$string['unreachable'] = 'Moodle cannot reach {$a->url}: {$a->error}. Check that the service is running and listens there (--host, --port), and that no firewall or web proxy setting blocks the way.';
$string['url'] = 'Service URL';
$string['url_desc'] = 'Where Moodle\'s cron reaches Quizmark, such as http://127.0.0.1:8350. Private addresses and high ports work for this URL alone.';
$string['wrongsecret'] = 'The service does not accept Moodle\'s signature. Set QUIZMARK_WEBHOOK_SECRET to the secret in the plugin\'s settings, and restart the service.';
