"""A real Moodle, driven as the stand-in is. The site must be one for tests: they fill it."""

import json
import subprocess
from contextlib import contextmanager
from pathlib import Path

DRIVER = Path(__file__).with_name("live_driver.php")


class LiveSite:
    patience = 150  # closing is polled once a minute

    def __init__(self, url, folder):
        self.url, self.folder = url.rstrip("/"), Path(folder).resolve()
        site = self._drive("prepare")
        assert site["wwwroot"] == self.url, "The address is not that folder's wwwroot."
        self.name, self.token = f"Moodle {site['release']}", site["token"]

    def __getattr__(self, action):
        """Each of the stand-in's actions is a function of the driver."""
        return lambda *arguments, **named: self._drive(action, *arguments, **named)

    def stop(self):
        self._drive("connect", "", "")

    @contextmanager
    def cron_running(self):
        command = ["php", self.folder / "admin/cli/cron.php", "--keep-alive=900"]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as cron:
            try:
                yield
            finally:
                cron.terminate()

    def _drive(self, action, *arguments, **named):
        order = json.dumps({"action": action, "arguments": arguments, "named": named})
        done = subprocess.run(
            ["php", DRIVER, self.folder], input=order, capture_output=True, text=True, check=False
        )
        assert (done.returncode, done.stderr) == (0, ""), done.stdout + done.stderr
        return json.loads(done.stdout.splitlines()[-1])
