"""Throwaway Redis and PostgreSQL servers on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.running import free_port, process, wait_for


def program(name, package):
    # Debian keeps PostgreSQL's server programs off the path.
    found = shutil.which(name) or max(
        Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), default=None
    )
    return found or pytest.skip(f"{name} is missing: apt-get install {package}")


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def redis():
    port = free_port()
    command = [program("redis-server", "redis-server"), "--bind", "127.0.0.1", "--port", str(port)]
    with process([*command, "--save", ""], stdout=subprocess.DEVNULL):
        wait_for(lambda: _listens(port))
        yield f"redis://127.0.0.1:{port}/0"


@contextmanager
def postgresql():
    control, port = program("pg_ctl", "postgresql"), free_port()
    user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def run(*arguments):
            command = [control, "--pgdata", f"{folder}/data", "--silent", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True)

        run("init", "-o", "--auth=trust --username=quizmark --encoding=UTF8 --no-sync")
        run("start", "-l", f"{folder}/log", "-o", f"-h 127.0.0.1 -p {port} -k {folder} -F")
        try:
            yield f"postgresql://quizmark@127.0.0.1:{port}/postgres"
        finally:
            run("stop", "--mode", "immediate")
