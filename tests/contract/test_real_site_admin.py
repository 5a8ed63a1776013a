"""Setting up, rotating, the status page and the privacy provider, on a real Moodle."""

import subprocess

import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.contract.samples import RIGHT, STACK, slots
from tests.contract.test_privacy import marked_class, rows
from tests.contract.test_real_site_only import form_fields, logged_in_as
from tests.running import QUIZMARK, SECRET, environment, free_port, service, wait_for
from worker.moodle.client import Moodle
from worker.store.tables import Answer


@pytest.fixture
def site(live_site):
    live_site.switch_all_off()
    return live_site


def set_up(site, *options):
    script = next(site.folder.glob("**/local/quizmark/cli/setup.php"))
    return subprocess.run(["php", script, *options], capture_output=True, text=True, check=False)


def doctor(site, folder):
    command, settings = [*QUIZMARK, "doctor"], environment(site, folder)
    return subprocess.run(command, env=settings, capture_output=True, text=True, check=False).stdout


def press(browser, address, label):
    page = browser.get(address).text
    form = next(one for one in LexborHTMLParser(page).css("form") if label in one.text())
    return browser.post(address, form_fields(form.html, "form")).text


def test_setup_says_what_it_will_change_and_is_harmless_to_repeat(site, tmp_path):
    site.connect(f"http://127.0.0.1:{free_port()}", SECRET)
    site.configure_site("webserviceprotocols", "")
    assert "REST web service is switched off" in doctor(site, tmp_path)
    listed = set_up(site)
    assert (listed.returncode, listed.stdout, listed.stderr.count("\n- ")) == (1, "", 1)
    first, second = set_up(site, "--yes"), set_up(site)
    assert f"QUIZMARK_MOODLE_TOKEN={site.token}" in first.stdout == second.stdout
    assert "nothing to change" in second.stderr
    assert "Moodle cannot reach" in doctor(site, tmp_path)


@pytest.mark.parametrize(("silence", "is_blamed"), [(30, False), (3600, True)])
def test_just_after_installing_cron_is_blamed_only_if_it_is_dead(
    site, tmp_path, silence, is_blamed
):
    site.connect(f"http://127.0.0.1:{free_port()}", SECRET)
    site.as_just_installed(silence)
    assert ("cron has not run" in doctor(site, tmp_path)) == is_blamed


def test_rotation_loses_no_event_before_or_after_the_service_has_the_new_values(site, tmp_path):
    quiz, old_token = site.make_quiz([STACK])["quiz"], site.token

    def is_delivered_and_marked(student):
        site.submit(quiz, [(student, RIGHT)])
        site.deliver()
        return not site.waiting_events(quiz) and wait_for(lambda: slots(site, quiz)[-1]["mark"])

    with service(site, environment(site, tmp_path)):
        new = dict(line.split("=", 1) for line in set_up(site, "--rotate", "--yes").stdout.split())
        assert is_delivered_and_marked(1)
    site.token = new["QUIZMARK_MOODLE_TOKEN"]
    assert (site.token, new["QUIZMARK_WEBHOOK_SECRET"]) != (old_token, SECRET)
    with service(site, environment(site, tmp_path) | new) as url:
        site.deliver()
        assert (
            "does not accept Moodle's signature"
            in Moodle(site.url, site.token).status(probe=True).failure
        )
        site.connect(url, new["QUIZMARK_WEBHOOK_SECRET"])
        assert is_delivered_and_marked(2)


def test_the_status_page_and_check_show_an_outage_and_its_end(site, tmp_path):
    admin, address = logged_in_as(site, site.admin_login()), f"{site.url}/local/quizmark/status.php"
    site.connect(f"http://127.0.0.1:{free_port()}", SECRET)
    quiz = site.make_quiz([STACK])["quiz"]
    site.submit(quiz, [(1, RIGHT)])
    site.run_task()
    assert "Moodle cannot reach" in admin.get(address).text
    assert site.status_check()[0] == "error"
    with service(site, environment(site, tmp_path)):
        press(admin, address, "Retry now")
        wait_for(lambda: slots(site, quiz)[0]["mark"])
        assert "nothing is amiss" in press(admin, address, "Test connection")
        assert site.status_check()[0] == "ok"
        assert "nothing is amiss" in doctor(site, tmp_path)
    assert site.token in press(admin, f"{site.url}/local/quizmark/setup.php", "Show the service")


def test_a_data_request_exports_what_the_service_holds_and_erases_it(site, tmp_path):
    assert site.is_compliant()
    with service(site, environment(site, tmp_path)):
        made = marked_class(site, tmp_path)
        exported = "".join(site.data_request("export_user_data", 901))
        assert [text in exported for text in ("zebras", "A pile", "last item")] == [
            True,
            False,
            False,
        ]
        site.data_request("delete_data_for_user", 901)
        site.deliver()
        wait_for(lambda: [one.text for one in rows(tmp_path, Answer, made)] == ["A pile."])
    assert "Repeat the request" in site.data_request("export_user_data", 2)[0]
