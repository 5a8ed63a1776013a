"""Finds a fact that an answer has changed. Similarity is blind to these, so rules look."""

from collections import Counter
from collections.abc import Collection, Iterable
from enum import IntEnum, auto
from itertools import pairwise

from rapidfuzz.distance import Indel

from worker.grading.lexicon import FUNCTION_WORDS
from worker.grading.statements import Statement, Wording, statement
from worker.grading.words import Words, is_number, opposites

NEAR_COPY = 0.7
RESTATED = 0.65
LONGEST_ROLE = 4
_CONTRASTS = frozenset(("but", "while", "wherea", "or"))
_EMPHASIS = frozenset(("alway", "all", "both", "still"))
_SAME_RELATION = dict.fromkeys(("in", "into", "within", "on", "onto", "at"), "in") | {
    "toward": "to",
    "towards": "to",
    "via": "through",
    "each": "all",
    "every": "all",
    "when": "if",
}


class Change(IntEnum):
    """In order of how surely it makes the answer wrong."""

    NONE = 0
    POSSIBLE = auto()  # worth a teacher's look, though many right answers show it
    WORD = auto()  # a near copy with another word in one place: a synonym, or a rival
    NUMBER = auto()
    REVERSED = auto()


def changed_fact(answer: Statement, reference: Statement, question: Statement) -> Change:
    found = max(_edit(answer, reference, question), _loose_change(answer, reference, question))
    if _other_symbols(answer, reference):
        found = max(found, Change.POSSIBLE)
    if _lessens(answer.words, reference.words) or _lessens(reference.words, answer.words):
        of_the_same = answer.terms[:1] == reference.terms[:1] and "not" not in answer.terms
        found = max(found, Change.REVERSED if of_the_same else Change.POSSIBLE)
    # A flipped sentence may hide among faithful ones.
    if answer.sentences or reference.sentences:
        wholes = (reference, *reference.sentences)
        for part in answer.sentences or (answer,):
            if len(part.terms) > 2:
                likeness = [Indel.normalized_similarity(part.terms, one.terms) for one in wholes]
                nearest = statement(wholes[likeness.index(max(likeness))].text)
                found = max(found, _edit(part, nearest, question))
    return found


def _edit(answer: Wording, reference: Statement, question: Statement) -> Change:
    """What the edits between a near copy and its reference amount to."""
    terms, theirs = answer.terms, reference.terms
    if terms == theirs:
        return Change.NONE
    shared = Indel.similarity(terms, theirs) // 2
    edits = max(len(terms), len(theirs)) - shared
    if len(terms) + len(theirs) <= 2:
        found = _exchange(terms, theirs, "") if terms and theirs else Change.NONE
        return Change.POSSIBLE if found is Change.WORD else found
    if not shared or (edits > 2 and 2 * shared < NEAR_COPY * (len(terms) + len(theirs))):
        return Change.NONE
    gaps = _gaps(terms, theirs)
    negations = sum(_negates(ours, replaced) for ours, replaced, _ in gaps)
    exchanges = [_exchange(*gap) for gap in gaps if gap[0] and gap[1]]
    if Change.REVERSED in exchanges and terms.count("not") != theirs.count("not"):
        return Change.POSSIBLE  # "not cold" for "hot"
    if negations:
        return Change.REVERSED
    in_any_order = _in_any_order(reference, question)
    if _swapped(terms, theirs) and not in_any_order:
        return Change.REVERSED
    if in_any_order and sorted(terms) == sorted(theirs):
        return Change.NONE
    found = max(exchanges, default=Change.NONE)
    if not found and _alters_inside(gaps, terms, reference, question):
        return Change.POSSIBLE
    alone = Indel.distance(answer.words, reference.words) <= 2
    return Change.POSSIBLE if found is Change.WORD and not alone else found


def _lessens(words: Words, others: Words) -> bool:
    """Whether one says "less dense" where the other says "denser"."""
    if "less" not in words or "less" in others:
        return False
    return any(
        comparative in others
        for before, word in pairwise(words)
        if before == "less" and ("more", word) not in pairwise(words)
        for comparative in (f"{word}r", f"{word}er", f"{word}{word[-1]}er", f"{word[:-1]}ier")
    )


def _negates(ours: Words, replaced: Words) -> bool:
    return [term for term in ours + replaced if term not in _EMPHASIS] == ["not"]


def _alters_inside(
    gaps: list[tuple[Words, Words, str]], terms: Words, reference: Statement, question: Statement
) -> bool:
    """A copy whose only edit is a word put in, left out or moved: "by", "only", "log"."""
    inside = [
        ours + replaced
        for ours, replaced, before in gaps
        if before and before != reference.terms[-1]
    ]
    moved = terms != reference.terms and sorted(terms) == sorted(reference.terms)
    return moved or (len(inside) == 1 and not question.known.issuperset(inside[0]))


def _gaps(terms: Words, theirs: Words) -> list[tuple[Words, Words, str]]:
    """Where the two differ: the answer's terms, the reference's, and the term before them."""
    gaps = []
    ours_at = theirs_at = 0
    for ours_from, theirs_from, size in Indel.editops(terms, theirs).as_matching_blocks():
        if (ours_from, theirs_from) != (ours_at, theirs_at):
            before = theirs[theirs_at - 1] if theirs_at else ""
            gaps.append((terms[ours_at:ours_from], theirs[theirs_at:theirs_from], before))
        ours_at, theirs_at = ours_from + size, theirs_from + size
    return gaps


def _exchange(ours: Words, replaced: Words, before: str) -> Change:
    if "not" not in ours + replaced and _any_opposed(ours, replaced):
        return Change.REVERSED
    if ("not" in ours) != ("not" in replaced):
        return Change.POSSIBLE
    if (is_number(ours[0]) and is_number(replaced[0])) or (
        before and is_number(before) and len(ours) == len(replaced) == 1
    ):
        return Change.NUMBER
    if [_SAME_RELATION.get(t, t) for t in ours] == [_SAME_RELATION.get(t, t) for t in replaced]:
        return Change.NONE
    if "".join(ours) == "".join(replaced):
        return Change.NONE
    return Change.POSSIBLE if FUNCTION_WORDS.issuperset(ours + replaced) else Change.WORD


def _swapped(terms: Words, theirs: Words) -> bool:
    """Whether "A x B" has become "B x A", other words aside."""
    if ("by" in terms) != ("by" in theirs):
        return False  # the passive turns a sentence round, and keeps its sense
    ours, theirs = _shared_only(terms, theirs), _shared_only(theirs, terms)
    differing = [at for at, (a, b) in enumerate(zip(ours, theirs, strict=False)) if a != b]
    if not differing or sorted(ours) != sorted(theirs):
        return False
    ours, theirs = (some[differing[0] : differing[-1] + 1] for some in (ours, theirs))
    return any(
        ours == theirs[-b:] + theirs[a:-b] + theirs[:a] and not _CONTRASTS.issuperset(theirs[a:-b])
        for a in range(1, LONGEST_ROLE + 1)
        for b in range(1, LONGEST_ROLE + 1)
    )


def _shared_only(terms: Words, others: Words) -> Words:
    known = set(others)
    return tuple(term for term in terms if term in known)


def _other_symbols(answer: Statement, reference: Statement) -> bool:
    """CO is not Co, mW is not MW, and i-- is not i++."""
    if not (reference.symbols or reference.operators or len(reference.words) <= 4):
        return False
    ours, theirs = answer.symbols, reference.symbols
    recased = {one.lower() for one in ours - theirs} & {one.lower() for one in theirs - ours}
    operators = answer.operators, reference.operators
    if len(reference.words) <= 4 and any(operators):  # a formula, or code
        return (
            reference.text.rstrip(".;").replace(" ", "") not in answer.text.replace(" ", "")
            or operators[0] != operators[1]
        )
    return bool(recased - FUNCTION_WORDS or Counter(operators[1]) - Counter(operators[0]))


def _in_any_order(reference: Statement, question: Statement) -> bool:
    ordered = ("order", "sequenc", "rank", "arrang", "respect", "step", "stage", "phase")
    named = all(len(term) > 1 and not is_number(term) for term in reference.terms)
    return reference.is_list and named and question.known.isdisjoint(ordered)


def _loose_change(answer: Statement, reference: Statement, question: Statement) -> Change:
    """Signs of a changed fact in an answer that is worded in its own way."""
    terms, ours = answer.terms, answer.known
    new, lost = ours - reference.known, reference.known - ours
    facts = reference.topics | {"before", "after", "above", "below", "up", "down"} & reference.known
    negations = terms.count("not"), reference.terms.count("not")
    denied = any(negations) and _negated(terms, reference.known) != _negated(reference.terms, ours)
    inverted = _any_opposed(new - FUNCTION_WORDS, lost)
    covered = len(ours & reference.topics) >= RESTATED * len(reference.topics)
    restates = covered and len(terms) <= 1.5 * len(reference.terms) + 3 <= 40
    if restates and (
        (sum(negations) == 1 and denied and not inverted) or (inverted and not any(negations))
    ):
        return Change.REVERSED
    new_number = answer.numbers - reference.known - question.known
    if reference.numbers - ours and new_number and (restates or len(reference.terms) <= 3):
        return Change.NUMBER
    doubtful = (
        denied
        or negations[0] != negations[1]
        or _any_opposed(new, facts)
        or reference.numbers - ours - question.known
        or (reference.numbers and new_number)
        or (_turned(terms, reference.terms) and not _in_any_order(reference, question))
    )
    return Change.POSSIBLE if doubtful else Change.NONE


def _any_opposed(ours: Iterable[str], theirs: Collection[str]) -> bool:
    return not all(opposites(term).isdisjoint(theirs) for term in ours)


def _negated(terms: Words, shared: frozenset[str]) -> set[str]:
    topics = [term for term in terms if term == "not" or term not in FUNCTION_WORDS]
    return {after for term, after in pairwise(topics) if term == "not" and after in shared}


def _turned(terms: Words, theirs: Words) -> bool:
    """Three terms in reverse order, as when two roles change places around a third."""
    once = {
        term for term in set(terms) & set(theirs) if terms.count(term) == theirs.count(term) == 1
    }
    highest = second = -1
    for place in (theirs.index(term) for term in terms if term in once):
        if place < second:
            return True
        if place < highest:
            second = place
        highest = max(highest, place)
    return False
