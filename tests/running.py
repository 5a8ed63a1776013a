"""Starts the real service, as an admin would."""

import base64
import os
import secrets
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import requests

from worker.settings import Settings
from worker.store.database import open_ledger

QUIZMARK = [sys.executable, "-m", "cli"]
SECRET = base64.b64encode(secrets.token_bytes(32)).decode()


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Still not so after {seconds} s."
        time.sleep(seconds / 150)
    return result


@contextmanager
def process(command, **options):
    with subprocess.Popen(command, **options) as started:
        try:
            yield started
        finally:
            started.terminate()
            with suppress(subprocess.TimeoutExpired):
                started.wait(30)
            started.kill()


def environment(site, folder, **settings):
    settings |= {"moodle_url": site.url, "moodle_token": site.token}
    settings |= {"webhook_secret": SECRET, "data_dir": folder}
    others = {name: value for name, value in os.environ.items() if not name.startswith("QUIZMARK_")}
    return others | {f"QUIZMARK_{name.upper()}": str(value) for name, value in settings.items()}


def settings_for(folder, url="https://moodle.example.edu", token="token", **more):
    known = {"moodle_url": url, "moodle_token": token, "webhook_secret": SECRET, "data_dir": folder}
    return Settings(**{"database_url": None, "broker_url": None} | known | more)


def ledger_in(folder, **more):
    return open_ledger(settings_for(folder, **more))


@contextmanager
def service(site, settings, command=QUIZMARK, **options):
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    with process([*command, "serve", "--port", str(port)], env=settings, **options) as server:

        def is_up():
            assert server.poll() is None, "The service stopped."
            with suppress(requests.ConnectionError):
                return requests.get(f"{url}/health", timeout=10).ok

        wait_for(is_up)
        site.connect(url, SECRET)
        yield url
