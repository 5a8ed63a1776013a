import json
import threading
import time

import pytest
from werkzeug import Response
from werkzeug.serving import make_server

from tests.running import free_port
from worker.moodle.client import Moodle
from worker.moodle.replies import MoodleError

EMPTY = json.dumps({"quizzes": [], "gone": [], "refused": [], "next": 0})


def error(code):
    return Response(
        json.dumps({"exception": "moodle_exception", "errorcode": code, "message": "?"})
    )


@pytest.fixture
def replying():
    """A client of a server that gives these replies in turn, and the replies that are left."""
    replies = []
    server = make_server("127.0.0.1", 0, lambda *request: replies.pop(0)(*request), threaded=True)
    threading.Thread(target=server.serve_forever, args=[0.01]).start()

    def client(*some, timeout=10):
        replies.extend(some)
        url = f"http://127.0.0.1:{server.port}"
        return Moodle(url, "secret-token", timeout=(10, timeout), back_off=[0]), replies

    yield client
    server.shutdown()


@pytest.mark.parametrize(
    ("reply", "fix"),
    [
        (error("invalidtoken"), "QUIZMARK_MOODLE_TOKEN"),
        (error("accessexception"), "valid until"),
        (error("invalidrecord"), "Install or upgrade"),
        (error("invalidrecordunknown"), "Install or upgrade"),
        (error("nopermissions"), "mod/quiz:grade"),
        (Response(status=403), "REST protocol"),
        (Response("<html>", 303, {"Location": "https://right.example.edu"}), "right.example.edu"),
        (Response("<EXCEPTION><ERRORCODE>invalidtoken</ERRORCODE></EXCEPTION>"), "form fields"),
        (Response('{"quizzes": 1}'), "same version"),
    ],
)
def test_a_lasting_fault_names_its_fix_and_is_not_retried(replying, reply, fix):
    moodle, left = replying(reply, Response(EMPTY))
    with pytest.raises(MoodleError, match=fix) as raised:
        moodle.quizzes()
    assert (raised.value.passing, len(left)) == (False, 1)
    assert "secret-token" not in str(raised.value)


@pytest.mark.parametrize(
    "reply",
    [error("sitemaintenance"), Response("<html>", 503), Response(status=502), Response(EMPTY[:9])],
)
def test_a_passing_fault_is_retried(replying, reply):
    moodle, left = replying(reply, Response(EMPTY))
    assert (moodle.quizzes().quizzes, left) == ([], [])


def test_html_ahead_of_the_reply_is_passed_over(replying):
    moodle, _ = replying(Response(f"<div data-x='{{\"a\": 1}}'>Locked</div>\n{EMPTY}"))
    assert moodle.quizzes().next == 0


def test_a_hanging_moodle_times_out(replying):
    def hang(*request):
        time.sleep(1)
        return Response(EMPTY)(*request)

    with pytest.raises(MoodleError, match="in time"):
        replying(hang, hang, timeout=0.05)[0].quizzes()


def test_a_moodle_that_is_down_is_a_passing_fault():
    with pytest.raises(MoodleError, match="Cannot reach") as raised:
        Moodle(f"http://127.0.0.1:{free_port()}", "token", back_off=[]).quizzes()
    assert raised.value.passing
