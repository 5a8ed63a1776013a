"""HTML as the text that a teacher sees, with a note of what that text leaves out."""

import re
from dataclasses import dataclass

from selectolax.lexbor import LexborHTMLParser, LexborNode
from tinycss2 import color3

from worker.grading.reasons import Reason
from worker.grading.text import clean

LONGEST_HTML = 500_000
_BLOCKS = frozenset(
    "p div br tr li ul ol dl dt dd table h1 h2 h3 h4 h5 h6 blockquote pre hr section".split()
)
_NOT_TEXT = frozenset("script style title xml -comment".split())
_MEDIA = frozenset("img picture video audio iframe object embed svg canvas math".split())
_HIDING_TAGS = frozenset("s del strike details template noscript dialog select datalist".split())
_HIDING_CLASS = re.compile(
    r"\b(hid(e|den)|invisible|sr-only|accesshide|d-(\w+-)?none|collapse|fade|modal|multilang"
    r"|text-(white|light)|opacity-\d+|dropdown-menu)\b"
)
_HIDING_STYLE = re.compile(
    r"display:none|visibility:(hidden|collapse)|opacity:0*(\.[0-4]\d*)?(?![.\d])|line-through"
    r"|font(-size)?:(0*(\.[0-3]\d*)?(?![.\d])|[0-4](\.\d+)?p[xt]|[1-3]?\d%)"
    r"|(?<![-\w])(max-)?(height|width):[01](?![.\d])|position:(absolute|fixed)|clip(-path)?:"
    r"|(indent|left|top|margin):-\d{3}|transform:(scale|translate)|\\|/\*"
)
_COLOUR = re.compile(r"(?<![-\w])color:([^;!]+)")
_BACKGROUND = re.compile(r"background(?:-color)?:([^;!]+)")
_LEAST_CONTRAST = 0.15
_BULLET_ALONE = re.compile(r"\n- \s+")  # from <li><p>
_TAGS = "p|div|span|b|i|u|em|strong|su[bp]|li|[uo]l|t[dr]|table|h[1-6]|a|font|s|del|pre|code|script"
_SURELY_HTML = re.compile(
    rf"</(?:{_TAGS})>|<br ?/?>|<img\s[^<>]*>|<!--(?:\[if|[^<>]{{0,200}}-->)|^\s*<p>"
    rf"|&(?:nbsp|amp|lt|gt|quot|#\d+);",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Visible:
    text: str
    unseen: Reason | None = None


def looks_like_html(text: str) -> bool:
    """For files, which do not say: `a<b` and `vector<int>` are not HTML."""
    return bool(_SURELY_HTML.search(text[:LONGEST_HTML]))


def visible(html: str) -> Visible:
    if "<" not in html and "&" not in html:
        return Visible(clean(html.replace("\n", " ")))
    if len(html) > LONGEST_HTML:
        return Visible("", Reason.MEDIA if "<img" in html else Reason.TOO_LONG)
    parts: list[str] = []
    unseen = None
    # A stack, since recursion would fail on deep nesting. Each node has its background's lightness.
    stack: list[str | tuple[LexborNode, float]] = []
    if body := LexborHTMLParser(html).body:
        stack.append((body, 1.0))
    while stack:
        entry = stack.pop()
        if isinstance(entry, str):
            parts.append(entry)
            continue
        node, background = entry
        tag = node.tag or ""
        if tag == "-text":
            text = node.text_content or ""
            parts.append(
                text if node.parent and node.parent.tag == "pre" else re.sub(r"\s", " ", text)
            )
        elif tag in _MEDIA or (tag == "a" and "PLUGINFILE" in (node.attributes.get("href") or "")):
            unseen = Reason.MEDIA
        elif tag not in _NOT_TEXT and not tag.startswith("-"):
            style = "".join((node.attributes.get("style") or "").lower().split())
            background = _lightness(_BACKGROUND, style, background)
            if _is_hidden(node, style, background) and node.text().strip():
                unseen = Reason.HIDDEN_TEXT
                continue
            before, after = _around(node)
            children = [(child, background) for child in node.iter(include_text=True)]
            stack += [after, *reversed(children), before]
    return Visible(clean(_BULLET_ALONE.sub("\n- ", "".join(parts))), unseen)


def _around(node: LexborNode) -> tuple[str, str]:
    if node.tag == "li":
        return "\n- " if node.text().strip() else "\n", "\n"
    if node.tag in _BLOCKS:
        return "\n", "\n"
    if node.tag in ("td", "th"):
        return " ", " "
    if node.tag == "sup" and node.text().strip() not in ("", "st", "nd", "rd", "th"):
        return "^", ""
    return "", ""


def _is_hidden(node: LexborNode, style: str, background: float) -> bool:
    attributes = node.attributes
    if node.tag == "font" and attributes.get("color"):
        style += f";color:{attributes['color']}"
    # An element's own text shows in its own colour, or else in the page's dark one.
    own_text = node.text(deep=False).strip()
    ink = _lightness(_COLOUR, style, 0.0 if own_text else 2.0, clear=background)
    return (
        node.tag in _HIDING_TAGS
        or "hidden" in attributes
        or bool(_HIDING_CLASS.search(attributes.get("class") or ""))
        or bool(_HIDING_STYLE.search(style))
        or abs(ink - background) < _LEAST_CONTRAST
    )


def _lightness(
    rule: re.Pattern[str], style: str, unset: float, clear: float | None = None
) -> float:
    values = rule.findall(style)
    colour = color3.parse_color(values[-1]) if values else None
    if not isinstance(colour, color3.RGBA):
        return unset
    if colour.alpha < 0.3:
        return unset if clear is None else clear
    return float(0.3 * colour.red + 0.59 * colour.green + 0.11 * colour.blue)
