"""Tries the connection in both directions, and names each fault with its fix."""

import ipaddress
import time
from collections.abc import Iterator
from importlib.metadata import version
from urllib.parse import urlsplit

from worker.moodle.client import Moodle
from worker.moodle.messages import PluginStatus
from worker.moodle.replies import NO_ACCESS, MoodleError
from worker.settings import MoodleSettings

MOST_DRIFT = 30  # seconds: beyond this a teacher's launch may have expired on arrival
CRON_PATIENCE = 600


def faults(settings: MoodleSettings, moodle: Moodle) -> Iterator[str]:
    yield from _in_the_clear(settings.moodle_url, "The token and students' answers")
    try:
        asked = time.time()
        plugin = moodle.status(probe=True)
        drift = max(asked - plugin.time, plugin.time - time.time())
        yield from _of_plugin(settings, plugin, drift)
        if refused := [] if plugin.lacking else moodle.quizzes().refused:
            yield f"An override keeps the token's user from quizzes {refused}. {NO_ACCESS}"
    except MoodleError as error:
        yield str(error)


def of_outbox(plugin: PluginStatus) -> Iterator[str]:
    if plugin.waiting and plugin.lasterror and not plugin.failure:
        yield f"Moodle's last delivery failed. {plugin.lasterror}"
    if plugin.stopped:
        yield "All automatic marking is stopped in the plugin's settings."
    if plugin.cronage is None or plugin.cronage > CRON_PATIENCE:
        yield (
            "Moodle's cron has not run Quizmark's task for over ten minutes, so submissions are "
            'marked late. Run admin/cli/cron.php every minute, and check that the task "Send '
            'events to Quizmark" is enabled.'
        )


def _of_plugin(settings: MoodleSettings, plugin: PluginStatus, drift: float) -> Iterator[str]:
    if plugin.release != (ours := version("quizmark")):
        yield (
            f"The plugin is version {plugin.release} and the service {ours}. Install the ZIP that "
            "`quizmark plugin` writes."
        )
    if not settings.is_site(plugin.wwwroot):
        yield f"Set QUIZMARK_MOODLE_URL to exactly Moodle's wwwroot, {plugin.wwwroot}."
    if plugin.lacking:
        yield f"The token's user lacks {', '.join(plugin.lacking)}. Run the plugin's setup again."
    if drift > MOST_DRIFT:
        yield (
            f"Moodle's clock and this one differ by {drift:.0f} seconds. Keep both machines on "
            "network time."
        )
    if plugin.failure:
        yield plugin.failure
    yield from of_outbox(plugin)
    if not plugin.pagesurl:
        yield (
            'Teachers cannot reach the pages. Enter the "Address for browsers" in the plugin\'s '
            "settings."
        )
    yield from _in_the_clear(plugin.url, "Events and privacy exports")
    if plugin.pagesurl != plugin.url:
        yield from _in_the_clear(plugin.pagesurl, "Teachers' pages")


def _in_the_clear(url: str, what: str) -> Iterator[str]:
    parts = urlsplit(url)
    if parts.scheme == "http" and not _is_loopback(parts.hostname or ""):
        yield f"{what} cross the network in plain HTTP, at {url}. Use https, through a TLS proxy."


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
