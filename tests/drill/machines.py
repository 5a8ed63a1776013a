"""The service's processes and servers, and the harm that can be done to them."""

import os
import signal
import subprocess
from contextlib import ExitStack, suppress

import redis

from tests import servers
from tests.running import QUIZMARK, environment, free_port, ledger_in

WORKERS = 3
# Short, so that a drill takes minutes. Nothing else differs from a real service.
TIMES = {"lease_seconds": 3, "sweep_seconds": 4}


class Machines(ExitStack):
    def __init__(self, site, folder, shared, proxy, **settings):
        super().__init__()
        self.shared, port, urls = shared, free_port(), {}
        self.url, self.log = (
            f"http://127.0.0.1:{port}",
            self.enter_context((folder / "log").open("a")),
        )
        self.commands = {"web": [*QUIZMARK, "serve", "--port", str(port)]}
        if shared:
            self.broker = self.enter_context(servers.Redis())
            self.database = self.enter_context(servers.PostgreSQL())
            urls = {"broker_url": self.broker.url, "database_url": self.database.url}
            for name in (f"worker{number}" for number in range(WORKERS)):
                self.commands[name] = servers.worker_command(name)
        self.ledger = ledger_in(folder, **urls)
        self.settings = environment(site, folder, **urls | TIMES | settings)
        self.settings |= {"http_proxy": proxy, "no_proxy": "", "NO_PROXY": ""}
        self.running, self.port = {}, port
        self.callback(lambda: [self._kill(name) for name in self.running])
        for name in self.commands:
            self._start(name)

    def harms(self):
        found = {f"kill {name}": lambda name=name: self.kill(name) for name in self.commands}
        if self.shared:
            found["flush Redis"] = lambda: redis.from_url(self.broker.url).flushall()
            found["restart Redis"] = self.broker.restart
            found["restart PostgreSQL"] = self.database.restart
        return found

    def kill(self, name):
        self._kill(name)
        self._start(name)

    def is_serving(self):
        self.revive()
        return servers.listens(self.port)

    def revive(self):
        """As systemd or Docker would, for one that gave up while its database was away."""
        for name, process in list(self.running.items()):
            if process.poll() is not None:
                self.kill(name)

    def _kill(self, name):
        with suppress(ProcessLookupError):
            os.killpg(self.running[name].pid, signal.SIGKILL)
        self.running[name].wait()

    def _start(self, name):
        streams = {"stdout": self.log, "stderr": self.log}
        self.running[name] = subprocess.Popen(
            self.commands[name], env=self.settings, start_new_session=True, **streams
        )
