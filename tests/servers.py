"""Throwaway Redis and PostgreSQL servers on loopback."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import AbstractContextManager
from pathlib import Path

import pytest

from tests.running import free_port, wait_for


def program(name, package):
    # Debian keeps server programs off an ordinary user's path.
    places = [*Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), *Path("/usr/sbin").glob(name)]
    found = shutil.which(name) or max(places, default=None)
    return found or pytest.skip(f"{name} is missing: apt-get install {package}")


def worker_command(name):
    return [sys.executable, "-m", "celery", "-q", "-A", "worker", "worker", "-c1", f"-n{name}"]


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Redis(AbstractContextManager):
    def __init__(self):
        self._port = free_port()
        self.url = f"redis://127.0.0.1:{self._port}/0"
        self._start()

    def __exit__(self, *_):
        self._process.kill()
        self._process.wait()

    def restart(self):
        self.__exit__()
        self._start()

    def _start(self):
        command = [program("redis-server", "redis-server"), "--bind", "127.0.0.1", "--save", ""]
        command += ["--port", str(self._port)]
        self._process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        wait_for(lambda: listens(self._port))


class PostgreSQL(AbstractContextManager):
    def __init__(self):
        self._control, port = program("pg_ctl", "postgresql"), free_port()
        self._user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        self._folder = tempfile.mkdtemp()
        if self._user:
            shutil.chown(self._folder, self._user)
        self.url = f"postgresql://quizmark@127.0.0.1:{port}/postgres"
        self._run("init", "-o", "--auth=trust --username=quizmark --encoding=UTF8 --no-sync")
        self._run("start", "-l", "log", "-o", f"-h 127.0.0.1 -p {port} -k {self._folder} -F")

    def __exit__(self, *_):
        self._run("stop", "--mode", "immediate")
        shutil.rmtree(self._folder)

    def restart(self):
        """As after a crash."""
        self._run("restart", "--mode", "immediate", "-l", "log")

    def _run(self, *arguments):
        command = [self._control, "--pgdata", f"{self._folder}/data", "--silent", *arguments]
        subprocess.run(command, user=self._user, cwd=self._folder, check=True)
