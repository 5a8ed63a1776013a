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

$string['badsecret'] = 'The secret must be at least 24 random bytes in base64. Make one with: openssl rand -base64 32';
$string['banks'] = 'Quizmark question banks';
$string['cannotimport'] = 'This user may not add questions and categories in this course.';
$string['comment'] = 'Marked automatically by Quizmark. If you think the mark is wrong, ask your teacher to check it.';
$string['comment_confirmed'] = 'Confirmed by your teacher.';
$string['comment_found'] = 'Found in your answer:';
$string['comment_missing'] = 'Not found in your answer:';
$string['coursegone'] = 'The course does not exist.';
$string['earlier'] = 'Also mark earlier attempts';
$string['earlier_help'] = 'Attempts from before Quizmark was switched on, or before the quiz was restored, are marked only if you tick this. Marks that people gave are never changed.';
$string['feedback'] = 'Feedback to students';
$string['feedback_found'] = 'The mark and the points found';
$string['feedback_help'] = 'Points are quoted from the question\'s "Information for graders". Showing the missing ones gives the model answer away, so keep that for quizzes that students will not take again.';
$string['feedback_mark'] = 'The mark only';
$string['feedback_missing'] = 'The mark, the points found and the points missing';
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
$string['pagesurl'] = 'Address for browsers';
$string['pagesurl_desc'] = 'Where teachers\' browsers reach Quizmark, such as https://moodle.example.edu/quizmark. While this is empty, Moodle shows no links to Quizmark\'s pages.';
$string['pause'] = 'Pause automatic marking';
$string['pluginname'] = 'Quizmark';
$string['privacy:metadata:service'] = 'The site\'s own Quizmark service reads answers from the quizzes that are switched on, and keeps a record of each mark.';
$string['privacy:metadata:service:answer'] = 'The text of the student\'s answer.';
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
$string['review'] = 'Review in Quizmark';
$string['review_attempt'] = 'Open this attempt in Quizmark';
$string['secret'] = 'Webhook secret';
$string['secret_desc'] = 'The same value as the service\'s QUIZMARK_WEBHOOK_SECRET. Make one with: openssl rand -base64 32';
$string['stopped'] = 'Stop all automatic marking';
$string['stopped_desc'] = 'Takes effect at once, in every quiz. Teachers can still mark on Quizmark\'s pages, and nothing is lost: marking catches up when this is cleared.';
$string['task_deliver'] = 'Send events to Quizmark';
$string['task_tidy'] = 'Remove Quizmark\'s settings for deleted quizzes';
$string['teacherrefused'] = 'That user may not do this.';
$string['unconfigured'] = 'the service URL or the webhook secret is not set in the plugin\'s settings';
$string['undelivered'] = 'Quizmark did not accept the waiting events, which will be sent again: {$a}';
$string['url'] = 'Service URL';
$string['url_desc'] = 'Where Moodle\'s cron reaches Quizmark, such as http://127.0.0.1:8350. Private addresses and high ports work for this URL alone.';
