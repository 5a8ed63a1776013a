"""Picks a bank that follows the mix of levels, spreads over the material and repeats little."""

from collections import Counter
from collections.abc import Iterable, Mapping

from worker.questions.openings import Opening
from worker.questions.prompts import Bloom

DEFAULT_MIX = dict(zip(Bloom, (25.0, 25.0, 14.0, 16.0, 10.0, 10.0), strict=True))
MOST_OF_A_PHRASE = 5


def select(
    openings: Iterable[Opening], count: int | None, mix: Mapping[Bloom, float]
) -> list[Opening]:
    """Best first. A level that runs out leaves its places to the others."""
    waiting = {level: list[Opening]() for level, share in mix.items() if share > 0}
    for opening in openings:
        waiting.get(opening.level, []).append(opening)
    chosen: list[Opening] = []
    uses: Counter[object] = Counter()

    def worth(opening: Opening) -> float:
        pair = opening.other.phrase if opening.other else None
        worn = 1.6 * uses[opening.concept.phrase] + 0.8 * (uses[pair] if pair else 0)
        worn += 0.25 * uses[_section(opening)] + 0.2 * uses[opening.level, opening.suits]
        worn += 3.5 * any(one and one.kind == "account" for one in (opening.claim, opening.other))
        return (
            min(opening.concept.phrase.score, 1.5) + opening.merit + opening.claim.strength - worn
        )

    while waiting and len(chosen) != count:
        level = min(waiting, key=lambda level: (uses[level] + 0.5) / mix[level])
        waiting[level] = [
            one
            for one in waiting[level]
            if not uses[_point(one)] and uses[one.concept.phrase] < MOST_OF_A_PHRASE
        ]
        if not waiting[level]:
            del waiting[level]
            continue
        chosen.append(best := max(waiting[level], key=worth))
        uses.update([level, (level, best.suits), best.concept.phrase, _section(best), _point(best)])
        uses.update([best.other.phrase] if best.other else [])
    return chosen


def _section(opening: Opening) -> object:
    sentence = opening.claim.mention.sentence
    return sentence.document.name, sentence.heading


def _point(opening: Opening) -> object:
    """Two openings with one point would be near-duplicates, or give each other away."""
    # A sentence that is quoted whole holds the answer to the questions that quote a part of it.
    recalls = opening.level in (Bloom.REMEMBER, Bloom.UNDERSTAND) or bool(opening.answer)
    return opening.claim.mention.sentence, "recall" if recalls else opening.level
