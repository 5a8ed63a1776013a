"""The one text preparation, shared by training and serving."""

import re
import unicodedata

import regex

_SUPERSCRIPTS = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ]+")
_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Cf}\p{Cc}--\s]", regex.V1)
_PLAIN_PUNCTUATION = str.maketrans(
    dict.fromkeys("‘’‚‛′´`ʼ", "'")
    | dict.fromkeys("“”„‟″«»", '"')
    | dict.fromkeys("‐‑‒–—―−", "-")
    | {"⁄": "/", "\u2800": " "}
)
_VULGAR_FRACTION = re.compile(r"(?<=\d)(?=[¼-¾⅐-⅞])")
# Word pastes its bullets as a middle dot or a private-use glyph. "- 5" may be a negative number.
BULLET = re.compile(r"^(?:[•·▪◦‣§\uf0b7\uf0a7] ?|\* |- (?!\d+(?:\.\d+)?(?: ?\S+)?$))", re.MULTILINE)


def clean(text: str) -> str:
    """Give one spelling to text that looks the same, keeping its lines and its meaning."""
    if not text.isascii():
        # NFKC alone would turn 10² into 102 and 1½ into 11/2.
        text = _SUPERSCRIPTS.sub(r"^\g<0>", _VULGAR_FRACTION.sub(" ", text))
        text = unicodedata.normalize("NFKC", _INVISIBLE.sub("", text).replace("´", "'"))
    elif not text.isprintable():
        text = _INVISIBLE.sub("", text)
    lines = (" ".join(line.split()) for line in text.translate(_PLAIN_PUNCTUATION).splitlines())
    return "\n".join(line for line in lines if line)


def flatten(text: str) -> str:
    """Cleaned text as the model reads it: one line, without list bullets."""
    return " ".join(BULLET.sub("", text).split())


def prepare(text: str) -> str:
    return flatten(clean(text))
