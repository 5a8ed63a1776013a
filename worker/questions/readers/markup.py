"""HTML, Markdown and plain text."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser, LexborNode

from worker.questions.blocks import Block, Role, UnreadableError

_LEFT_OUT = (
    "script, style, pre, nav, footer, figure, figcaption, caption, template, noscript, "
    "form, [hidden], sup > a"
)
_HEADINGS = frozenset("h1 h2 h3 h4 h5 h6".split())
_INLINE = frozenset(
    "a abbr b cite code dfn em font i kbd mark q s small span strong sub sup tt u var -text".split()
)
_FRONT_MATTER = re.compile(r"\A---\n.*?\n---\n", re.DOTALL)


def read_html(content: bytes) -> Iterator[Block]:
    return _blocks(_decoded(content))


def read_markdown(content: bytes) -> Iterator[Block]:
    text = _FRONT_MATTER.sub("", _decoded(content).replace("\r\n", "\n"))
    return _blocks(MarkdownIt().enable("table").render(text))


def read_text(content: bytes) -> Iterator[Block]:
    """As Markdown without its inline marks, and with indentation that means nothing."""
    reader = MarkdownIt("zero").enable(["list", "heading", "lheading", "fence"])
    return _blocks(
        reader.render(re.sub(r"(?m)^[ \t]*(•)?", lambda m: "-" * bool(m[1]), _decoded(content)))
    )


def _decoded(content: bytes) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeError:
        raise UnreadableError("it is not in the UTF-8 encoding. Save it as UTF-8.") from None


def _blocks(html: str) -> Iterator[Block]:
    page = LexborHTMLParser(html)
    for node in reversed(page.css(_LEFT_OUT)):
        node.decompose()
    for node in page.css("br"):
        node.replace_with(" ")
    # A stack, since recursion would fail on deep nesting. Text waits there as a finished block.
    stack: list[Block | tuple[LexborNode, int]] = [(page.body, 0)] if page.body else []
    while stack:
        entry = stack.pop()
        if isinstance(entry, Block):
            yield entry
        else:
            stack += reversed(list(_children(*entry)))


def _children(node: LexborNode, depth: int) -> Iterator[Block | tuple[LexborNode, int]]:
    if node.tag == "tr":  # a row of two cells often pairs a term with its meaning
        cells = [cell.text() for cell in node.iter() if cell.tag in ("td", "th")]
        if len(cells) == 2 and node.css_first("td") and len(cells[0]) < 80:
            yield Block(": ".join(cell.strip() for cell in cells), Role.ITEM)
            return
    role = Role.HEADING if node.tag in _HEADINGS else Role.ITEM if depth else Role.PARAGRAPH
    text = ""
    for child in node.iter(include_text=True):
        if child.tag in _INLINE:
            text += child.text()
        elif child.tag == "dt":
            text += f"{child.text().strip()}: "
        elif child.tag == "dd":
            yield Block(text + child.text(), Role.ITEM)
            text = ""
        elif child.tag not in ("img", "-comment"):
            yield Block(text, role, depth=max(depth - 1, 0))
            yield child, depth + (child.tag == "li")
            text = ""
    yield Block(text, role, depth=max(depth - 1, 0))
