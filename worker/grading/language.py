"""Whether the model can read a text."""

import re
from collections.abc import Callable

from worker.grading.lexicon import FUNCTION_WORDS
from worker.grading.statements import Statement

# English has these too, but they prove nothing.
_SHARED = frozenset(
    "a i in an so was will also am do no on as me to of is we her be by for at non per via".split()
)
_FOREIGN = frozenset(
    """der die das und ist nicht ein eine den dem von mit auf sich werden wird zu im el la los las
    que por para una es del se y en le les des est une du et dans pour sont qui il di che sono
    della um uma os da em het een van niet zijn och att som og er det ja ve bir yang dan""".split()
)
# Beyond Latin; but a Greek letter or two is a symbol, as in μm.
_OTHER_SCRIPT = re.compile("[\u0400-\U0010ffff]|[\u0370-\u03ff]{3}")
_ENGLISH = FUNCTION_WORDS - _SHARED


def _is_plainly(text: Statement) -> bool:
    return sum(map(_ENGLISH.__contains__, text.words)) >= 0.1 * len(text.words)


def is_english(
    text: Statement, in_vocabulary: Callable[[str], bool], given: frozenset[str] = frozenset()
) -> bool:
    """`given` are the words of the question and its references, which count neither way."""
    if text.text.isascii() and _FOREIGN.isdisjoint(text.words) and _is_plainly(text):
        return True
    spelled = [
        word for word in text.words if word.isalpha() and (word not in given or word in _ENGLISH)
    ]
    other_script = sum(len(word) for word in spelled if _OTHER_SCRIPT.match(word))
    if other_script > 0.3 * sum(map(len, spelled)):
        return False
    english = sum(word in _ENGLISH for word in spelled)
    foreign = sum(word in _FOREIGN for word in spelled)
    if foreign > english and foreign >= 0.1 * len(spelled) and (foreign > 1 or not english):
        unknown = sum(not in_vocabulary(word) for word in spelled)
        return len(spelled) < 3 or unknown < 0.2 * len(spelled)
    if len(spelled) < 4 or english >= 0.1 * len(spelled):
        return True
    long = [word for word in spelled if len(word) > 3]
    return sum(map(in_vocabulary, long)) >= 0.35 * len(long)
