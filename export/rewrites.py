"""Small edits that turn a right answer into a wrong one, or leave it right."""

import re
from collections import defaultdict
from collections.abc import Callable
from random import Random

from worker.grading.lexicon import FUNCTION_WORDS, NUMBER_WORDS, OPPOSITES

Rewrite = Callable[[str, Random], str | None]

_OPPOSITES_OF: dict[str, list[str]] = defaultdict(list)
for _word, _opposite in sorted(OPPOSITES):
    if _word not in FUNCTION_WORDS or _word in ("before", "after", "above", "below"):
        for _ending in ("", "s"):
            _OPPOSITES_OF[_word + _ending].append(_opposite + _ending)

_AUXILIARY = re.compile(r"\b(is|are|was|were|can|will|does|do|must|should|would|could)\b(?! not)")
_NEGATION = re.compile(r" (not|never)\b")
_ROLE = re.compile(r"(?<=\b(?:the|rom|nto|han) )[a-z]{4,}(?=[.,]|$| (?:is|are|to|in|into|by|of)\b)")
_NUMBER = re.compile(rf"\b(\d+|{'|'.join(list(NUMBER_WORDS)[2:11])})\b")
_OPENINGS = (
    "I think ",
    "Because ",
    "It is ",
    "It means ",
    "Basically, ",
    "The answer is ",
    "it's ",
)


def _put(text: str, place: re.Match[str], word: str) -> str:
    return text[: place.start()] + word + text[place.end() :]


def content_words(text: str) -> list[re.Match[str]]:
    return [word for word in re.finditer(r"\b[a-z]{3,}\b", text) if word[0] not in FUNCTION_WORDS]


def negate(text: str, chance: Random) -> str | None:
    if negation := _NEGATION.search(text):
        return _put(text, negation, "")
    if verb := _AUXILIARY.search(text):
        forms = [f"{verb[0]} not", f"{verb[0]} not", f"{verb[0]} never"]
        if verb[0] not in ("can", "will"):
            forms += [f"{verb[0]}n't", f"{verb[0]}nt"]
        return _put(text, verb, chance.choice(forms))
    return None


def oppose(text: str, chance: Random) -> str | None:
    places = [word for word in re.finditer(r"[a-z]+", text) if word[0] in _OPPOSITES_OF]
    if not places:
        return None
    place = chance.choice(places)
    return _put(text, place, chance.choice(_OPPOSITES_OF[place[0]]))


def swap_roles(text: str, chance: Random) -> str | None:
    roles = list(_ROLE.finditer(text))
    if len(roles) < 2:
        return None
    at = chance.randrange(len(roles) - 1)
    first, second = roles[at : at + 2]
    if first[0] == second[0] or re.search(r"\b(and|or)\b|,", text[first.end() : second.start()]):
        return None
    return _put(_put(text, second, first[0]), first, second[0])


def renumber(text: str, chance: Random) -> str | None:
    number = _NUMBER.search(text)
    if not number:
        return None
    if number[0].isdigit():
        return _put(text, number, str(int(number[0]) + chance.choice([1, 2, 3, 5, 10, 100])))
    return _put(
        text, number, chance.choice([w for w in list(NUMBER_WORDS)[2:11] if w != number[0]])
    )


FLIPS: tuple[Rewrite, ...] = (negate, oppose, swap_roles, renumber)


def shuffle(text: str, chance: Random) -> str | None:
    words = text.rstrip(".").split()
    return " ".join(chance.sample(words, len(words))) if len(words) >= 6 else None


def misspell(text: str, chance: Random) -> str:
    places = [word for word in content_words(text) if len(word[0]) >= 6]
    if not places:
        return text
    place = chance.choice(places)
    word, at = place[0], chance.randrange(2, len(place[0]) - 2)
    slips = (word[at + 1] + word[at], word[at + 1], word[at] * 2 + word[at + 1])
    return _put(text, place, word[:at] + chance.choice(slips) + word[at + 2 :])


def loosen(text: str, chance: Random) -> str:
    """The same statement as a student might type it."""
    if chance.random() < 0.25:
        text = re.sub(r"\b(the|a|an) ", "", text)
    if chance.random() < 0.15:
        text = misspell(text, chance)
    if chance.random() < 0.25:
        text = chance.choice(_OPENINGS) + text
    return text.rstrip(".") + chance.choice(["", "."])
