"""Limits on what a file may unpack into, checked before any work is spent on it."""

import io
import zipfile
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from worker.errors import QuizmarkError

LARGEST_UNPACKED = 200 * 1024**2
DEEPEST_XML = 100


def checked_archive(content: bytes, name: str) -> zipfile.ZipFile:
    """Office files are ZIP archives. Pictures and recordings do not grow, so they cost nothing."""
    archive = zipfile.ZipFile(io.BytesIO(content))
    if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED + len(content):
        raise QuizmarkError(f"{name} unpacks to over {LARGEST_UNPACKED // 2**20} MB. Split it.")
    return archive


def parse_xml(content: bytes, name: str) -> Element:
    depth, node = 0, Element("")
    try:
        for event, node in iterparse(io.BytesIO(content.lstrip()), ("start", "end")):  # noqa: B007
            if (depth := depth + (1 if event == "start" else -1)) > DEEPEST_XML:
                raise QuizmarkError(f"{name} nests its XML more than {DEEPEST_XML} deep.")
    except (ParseError, DefusedXmlException, LookupError) as error:
        raise QuizmarkError(f"{name} is not well-formed XML: {error}.") from None
    return node
