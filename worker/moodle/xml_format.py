"""Moodle's XML question format."""

import html
import re
from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from worker.questions.bank import Kind, Question

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]")


def as_html(text: str) -> str:
    """XML cannot hold a control character, but the HTML within it can name one."""
    escaped = html.escape(text.replace("\r\n", "\n"), quote=False).replace("\n", "<br>")
    return _CONTROL.sub(lambda found: f"&#{ord(found[0])};", escaped)


def as_plain(text: str) -> str:
    return " ".join(_CONTROL.sub(" ", text).split())


def name_of(question: Question) -> str:
    name = (
        f"{question.phrase} ({question.bloom})"
        if question.phrase and question.bloom
        else question.question
    )
    return as_plain(name)[:120]


def tags_of(question: Question) -> list[str]:
    return [f"bloom-{question.bloom}"] if question.bloom else []


def accepted(question: Question) -> list[str]:
    """A short answer's answers. To Moodle a bare star is a wildcard."""
    return [
        as_plain(one).replace("*", r"\*") for one in (question.reference, *question.also_accept)
    ]


def as_element(question: Question) -> Element:
    node = Element("question", type=question.type)

    def add(tag: str, text: str, parent: Element = node, **attributes: str) -> None:
        SubElement(SubElement(parent, tag, attributes), "text").text = text

    add("name", name_of(question))
    add("questiontext", f"<p>{as_html(question.question)}</p>", format="html")
    add(
        "generalfeedback",
        question.source and f"<p>See {as_html(question.source)}.</p>",
        format="html",
    )
    settings = {"defaultgrade": "1", "idnumber": question.id}
    if question.type is Kind.ESSAY:
        add("graderinfo", f"<p>{as_html(question.reference)}</p>", format="html")
        settings |= {"responseformat": "editor", "responsefieldlines": "5"}
    elif question.type is Kind.SHORTANSWER:
        settings |= {"usecase": "0"}
        for text in accepted(question):
            add("answer", text, fraction="100")
    else:
        settings |= {"single": "true", "shuffleanswers": "true", "answernumbering": "abc"}
        for text in question.options:
            add(
                "answer",
                as_html(text),
                fraction="100" if text == question.reference else "0",
                format="html",
            )
    for tag, value in settings.items():
        SubElement(node, tag).text = value
    tags = SubElement(node, "tags")
    for tag in tags_of(question):
        add("tag", tag, tags)
    return node


def as_xml(questions: Iterable[Question]) -> str:
    quiz = Element("quiz")
    quiz.extend(map(as_element, questions))
    indent(quiz)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(quiz, "unicode")}\n'
