"""One JSON object a line, or plain lines on a terminal."""

import logging
import sys
import traceback
from typing import Any

from pythonjsonlogger.json import JsonFormatter


class WithoutMessages(logging.Formatter):
    def formatException(self, info: Any) -> str:  # noqa: N802
        """Where and what, but not the message: it might quote an answer or a secret."""
        return f"{''.join(traceback.format_tb(info[2]))}{info[0].__name__}"


class Structured(WithoutMessages, JsonFormatter):
    pass


def start_logging() -> None:
    handler = logging.StreamHandler()
    names = {"levelname": "level", "name": "logger"}
    handler.setFormatter(
        WithoutMessages("%(asctime)s %(levelname)s %(message)s")
        if sys.stderr.isatty()
        else Structured("%(levelname)s %(name)s %(message)s", rename_fields=names, timestamp=True)
    )
    logging.basicConfig(handlers=[handler], force=True)
    logging.captureWarnings(capture=True)
    for package in ("webhook", "worker"):
        logging.getLogger(package).setLevel(logging.INFO)
