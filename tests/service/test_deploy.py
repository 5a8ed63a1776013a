"""The files in deploy/, run as plain processes: there is no Docker or systemd here."""

import configparser
import re
import shlex
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urljoin

import pytest
import requests
import yaml

from tests import servers
from tests.contract.samples import RIGHT, STACK, slots
from tests.moodle_sites.stand_in_pages import launch_address
from tests.running import SECRET, environment, free_port, process, service, wait_for

DEPLOY = Path(__file__).parents[2] / "deploy"
COMPOSE = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"]
PROGRAMS = Path(sys.executable).parent
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def installed(command, port):
    """With this environment's programs, on loopback and a free port."""
    name, *arguments = [part.replace("0.0.0.0", "127.0.0.1") for part in command]
    return [PROGRAMS / Path(name).name, *arguments, *["--port", str(port)] * ("serve" in arguments)]


def unit_commands():
    for path in sorted(DEPLOY.glob("systemd/*.service")):
        (unit := configparser.ConfigParser(interpolation=None)).read(path)
        yield shlex.split(unit["Service"]["ExecStart"])


@pytest.mark.parametrize("kind", ["compose", "systemd"])
def test_their_very_commands_mark_an_answer_and_stop_cleanly(site, tmp_path, kind):
    ours = [one for one in COMPOSE.values() if "build" in one]
    commands = [one["command"] for one in ours] if kind == "compose" else unit_commands()
    quiz, port = site.make_quiz([STACK])["quiz"], free_port()
    site.submit(quiz, [(1, RIGHT)])  # no event is delivered, so the schedule must find it
    with ExitStack() as stack:
        broker, database = map(stack.enter_context, (servers.Redis(), servers.PostgreSQL()))
        settings = environment(site, tmp_path, broker_url=broker.url, database_url=database.url)
        settings["PATH"] = f"{PROGRAMS}:{settings['PATH']}"
        running = [stack.enter_context(process(installed(c, port), env=settings)) for c in commands]
        wait_for(lambda: slots(site, quiz)[0]["mark"], 60)
        assert requests.get(f"http://127.0.0.1:{port}/health", timeout=9).ok
        checks = [one["healthcheck"]["test"] for one in ours if "healthcheck" in one]
        for how, *check in checks if kind == "compose" else ():
            line = check[0].replace("$$", "$") if how == "CMD-SHELL" else shlex.join(check)
            subprocess.run(line, shell=True, env=settings, check=True)
    assert {one.returncode for one in running} == {0}


def test_compose_has_no_default_password_and_runs_nothing_as_root():
    text = (DEPLOY / "compose.yaml").read_text()
    assert set(re.findall(r"\$\{\w+(?:PASSWORD|TOKEN|SECRET)(..)", text)) == {":?"}
    assert all("build" in one or one["user"] != "root" for one in COMPOSE.values())
    assert re.search(r"(?m)^USER [1-9]", (DEPLOY / "Dockerfile").read_text())


def test_the_proxy_serves_the_pages_over_tls_under_a_sub_path(site, tmp_path):
    nginx, port, key = servers.program("nginx", "nginx-light"), free_port(), tmp_path / "key.pem"
    make = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    certificate = [*make.split(), "-keyout", key, "-out", tmp_path / "cert.pem"]
    subprocess.run([servers.program("openssl", "openssl"), *certificate], check=True)
    made, pages = site.make_quiz([STACK]), f"https://127.0.0.1:{port}/quizmark"
    teacher = site.person("teacher", made["course"], "editingteacher")
    with service(site, environment(site, tmp_path)) as url, requests.Session() as browser:
        ours = (DEPLOY / "nginx.conf").read_text().replace("http://127.0.0.1:8350", url)
        folders = "".join(f"{one}_temp_path {tmp_path}/{one};" for one in TEMPORARY)
        (tmp_path / "nginx.conf").write_text(
            f"daemon off; master_process off; pid {tmp_path}/pid; events {{}} "
            f"http {{ access_log off; {folders} server {{ listen 127.0.0.1:{port} ssl; "
            f"ssl_certificate {tmp_path}/cert.pem; ssl_certificate_key {key};\n{ours} }} }}"
        )
        browser.verify, browser.trust_env = str(tmp_path / "cert.pem"), False
        with process([nginx, "-e", "stderr", "-c", tmp_path / "nginx.conf"]):
            wait_for(lambda: servers.listens(port))
            home = f"{pages}/quiz/{made['quiz']}"
            page = browser.get(
                launch_address(site.url, pages, SECRET, teacher, f"quiz/{made['quiz']}")
            )
            assert (page.status_code, page.url) == (200, f"{home}/")
            for address in re.findall(r'(?:href|src)="(\.\.[^"]+)"', page.text):
                assert browser.get(urljoin(page.url, address)).ok, address
            (cookie,) = browser.cookies
            assert (cookie.path, cookie.secure) == (f"/quizmark/quiz/{made['quiz']}", True)
            assert browser.get(f"{pages}/metrics").status_code == 404
