import json
import subprocess
from types import SimpleNamespace

import pytest
import requests
from standardwebhooks.webhooks import Webhook

from tests.contract.samples import RIGHT, STACK, slots
from tests.moodle_sites.stand_in import signed_headers
from tests.running import QUIZMARK, SECRET, environment, free_port, service, wait_for


def test_events_are_accepted_while_moodle_and_the_broker_are_down(tmp_path):
    down = SimpleNamespace(
        url=f"http://127.0.0.1:{free_port()}", token="t", connect=lambda *_: None
    )
    settings = environment(down, tmp_path, broker_url=f"redis://127.0.0.1:{free_port()}")
    body = json.dumps({"site": down.url, "events": [{"type": "quiz.closed", "quiz": 1}]})
    with service(down, settings) as url:
        headers = signed_headers(Webhook(SECRET), body)
        assert requests.post(f"{url}/webhook", body, headers=headers, timeout=10).status_code == 202


def test_work_accepted_before_a_stop_is_done_after_it_and_no_answer_is_logged(site, tmp_path):
    quiz = site.make_quiz([STACK])["quiz"]
    site.submit(quiz, [(1, RIGHT)])
    with service(site, environment(site, tmp_path, broker_url=f"redis://127.0.0.1:{free_port()}")):
        site.deliver()
    assert (site.waiting_events(quiz), slots(site, quiz)[0]["mark"]) == (0, None)
    log = tmp_path / "log"
    with log.open("w") as stream, service(site, environment(site, tmp_path), stderr=stream):
        wait_for(lambda: slots(site, quiz)[0]["mark"])
    assert "marks sent" in log.read_text()
    assert "last item" not in log.read_text()


@pytest.mark.parametrize("secret", ["", "hunter2"])
def test_there_is_no_unsigned_or_weakly_signed_mode(site, tmp_path, secret):
    settings = environment(site, tmp_path) | {"QUIZMARK_WEBHOOK_SECRET": secret}
    done = subprocess.run(
        [*QUIZMARK, "serve"], env=settings, capture_output=True, text=True, timeout=60
    )
    assert done.returncode == 1
    assert "Set QUIZMARK_WEBHOOK_SECRET" in done.stderr
    assert "hunter2" not in done.stderr
