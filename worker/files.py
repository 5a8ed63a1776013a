"""Reads and writes whole files, with errors that a user can act on."""

import re
from pathlib import Path

from worker.errors import QuizmarkError

LARGEST_FILE = 200 * 1024 * 1024
_ANOTHER_CODE_PAGE = re.compile("[À-ÿ]{3}|[a-z][³¹¿¶¼¾œŸ][a-z]")


def read_bytes(path: Path) -> bytes:
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise QuizmarkError(f"{path.name} is over {LARGEST_FILE // 2**20} MB. Split it.")
        return path.read_bytes()
    except OSError as error:
        raise QuizmarkError(f"Cannot read {path}: {error.strerror}.") from error


def read_text(path: Path) -> str:
    """UTF-8, UTF-16 or Windows' Western encoding."""
    import ftfy  # slow to import

    text, encoding = ftfy.guess_bytes(read_bytes(path))
    if "\0" in text or (not encoding.startswith("utf") and _ANOTHER_CODE_PAGE.search(text)):
        raise QuizmarkError(
            f'{path.name} is in an unknown encoding. Save it as UTF-8 (in Excel, "CSV UTF-8").'
        )
    return text.removeprefix("\ufeff")


def write_whole(content: bytes, path: Path) -> None:
    """Leaves an earlier file as it was if writing fails."""
    partial = path.with_name(f".{path.name}.partial")
    try:
        partial.touch(path.stat().st_mode if path.exists() else 0o666)
        partial.write_bytes(content)
        partial.replace(path)
    except OSError as error:
        raise QuizmarkError(f"Cannot write {path}: {error.strerror}.") from error
