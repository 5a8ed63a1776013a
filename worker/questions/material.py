"""Reads files and folders of course material. One bad file does not stop the others."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePath

from worker.errors import QuizmarkError
from worker.questions.blocks import Block, Document, UnreadableError
from worker.questions.clutter import uncluttered
from worker.questions.readers import markup, office, pdf

LARGEST_FILE = 200 * 1024**2
MOST_WORDS = 500_000
READERS: dict[str, Callable[[bytes], Iterable[Block]]] = {
    ".pdf": pdf.read_pdf,
    ".docx": office.read_docx,
    ".pptx": office.read_pptx,
    ".html": markup.read_html,
    ".htm": markup.read_html,
    ".md": markup.read_markdown,
    ".markdown": markup.read_markdown,
    ".txt": markup.read_text,
}
_ENGLISH = frozenset("the of and is are to that it for with which by from this be or you".split())


@dataclass
class Material:
    documents: list[Document] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def read_material(paths: Iterable[Path]) -> Material:
    return read_files(dict(_files(paths)).items())


def read_files(files: Iterable[tuple[Path, str]]) -> Material:
    """Each file comes with its name, whose extension gives the format."""
    material, words = Material(), 0
    for path, name in files:
        try:
            document = Document(name, _read(path, PurePath(name).suffix))
            length = sum(block.text.count(" ") + 1 for block in document.blocks)
            if words + length > MOST_WORDS:
                raise UnreadableError(
                    f"one bank is made from at most {MOST_WORDS:,} words. Split the material."
                )
        except QuizmarkError as problem:
            material.problems.append(f"{name} is left out: {problem}")
        else:
            material.documents.append(document)
            words += length
    return material


def _files(paths: Iterable[Path]) -> Iterator[tuple[Path, str]]:
    """Each with the name that questions give as their source."""
    for path in paths:
        if not path.is_dir():
            yield path.resolve(), path.name
            continue
        for file in sorted(path.rglob("*")):
            name = file.relative_to(path)
            hidden = any(part.startswith((".", "~$", "__MACOSX")) for part in name.parts)
            if (
                file.is_file()
                and not hidden
                and file.suffix.lower() in (*READERS, ".doc", ".ppt", ".odt", ".odp", ".rtf")
            ):
                yield file.resolve(), name.as_posix()


def _read(path: Path, suffix: str) -> list[Block]:
    reader = READERS.get(suffix.lower())
    if not reader:
        raise UnreadableError("save it as PDF, DOCX, PPTX, HTML, Markdown or text.")
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise UnreadableError(f"it is over {LARGEST_FILE // 2**20} MB. Split it.")
        blocks = list(uncluttered(reader(path.read_bytes())))
    except QuizmarkError:
        raise
    except OSError as error:
        raise UnreadableError(f"it cannot be read ({error.strerror}).") from error
    except Exception as error:  # each format's library has its own ways of failing
        raise UnreadableError(f"it is broken, or is not really a {suffix} file.") from error
    words = re.findall(r"[^\W\d]+", " ".join(block.text for block in blocks).lower())
    if any("\0" in block.text or "\ufffd\ufffd" in block.text for block in blocks) or not words:
        raise UnreadableError("it has no text.")
    english = sum(word in _ENGLISH for word in words) / len(words)
    if (len(words) >= 15 and english < 0.06) or sum(map(str.isascii, words)) < len(words) / 2:
        raise UnreadableError("it is not in English, the only language that Quizmark reads.")
    return blocks
