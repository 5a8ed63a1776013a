"""The queue: held answers in groups, first those whose marks would put the most right."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from worker.grading.estimator import examples_of
from worker.grading.fits import Fit
from worker.grading.groups import group_key
from worker.grading.items import Answer, Decision, Marked, Question
from worker.grading.learning import Habits
from worker.grading.likeness import Likeness
from worker.grading.model import Floats
from worker.grading.readings import Reader
from worker.grading.repeats import without_template

MOST_CANDIDATES = 300
MOST_PICKS = 10  # beyond these, groups are ranked without regard to one another
SAVED_READING = 0.3  # what one more answer in a group is worth, beside one wrong suggestion


@dataclass(frozen=True)
class Held:
    answer: Answer
    decision: Decision
    urgency: float = 0  # added to its chance of a wrong suggestion
    apart: object = None  # only answers that agree in this share a group


def queue(reader: Reader, held: Sequence[Held], taught: Sequence[Marked]) -> list[list[int]]:
    """Groups of places in `held`."""
    places: dict[Question, list[int]] = defaultdict(list)
    for place, one in enumerate(held):
        places[one.answer.question].append(place)
    examples = dict(examples_of(reader, [one for one in taught if one.answer.question in places]))
    ranked: list[tuple[float, list[int]]] = []
    for question, some in places.items():
        texts = {place: without_template(held[place].answer) for place in some}
        readings = reader.read(question, list(filter(None, texts.values())))
        by_key = defaultdict(list)
        for place, text in texts.items():
            one = held[place]
            key = place if one.answer.unseen else group_key(one.answer, readings.get(text))
            by_key[key, one.apart].append(place)
        groups = list(by_key.values())
        risks = np.array([sum(held[place].decision.risk for place in one) for one in groups])
        worth = risks + [sum(held[place].urgency for place in one) for one in groups]
        worth += [SAVED_READING * (len(one) - 1) for one in groups]
        fits = {
            row: reading.fit
            for row, group in enumerate(groups)
            if (reading := readings.get(texts[group[0]])) and reading.fit and not reading.held
        }
        if rows := sorted(fits, key=lambda row: -risks[row])[:MOST_CANDIDATES]:
            marked = [one.fit for one in examples.get(question, ())]
            worth[rows] += _settled([fits[row] for row in rows], risks[rows], marked)
        ranked += zip(worth.tolist(), groups, strict=True)
    return [group for _, group in sorted(ranked, key=lambda pair: -pair[0])]


def _settled(fits: Sequence[Fit], risks: Floats, marked: Sequence[Fit]) -> Floats:
    """The doubt about the other answers that each one's mark would remove, best taken first."""
    together, known = [*marked, *fits], len(marked)
    likeness = Likeness(together)(together)
    among, across = likeness[:known, :known], likeness[:known, known:]
    told = across.T @ np.linalg.solve(among + Habits.noise * np.eye(known), across)
    doubt, found = likeness[known:, known:] - told, np.zeros(len(fits))
    unpicked = np.ones(len(fits), bool)
    for _ in range(min(MOST_PICKS, len(fits))):
        own = doubt.diagonal()
        removed = (risks @ doubt**2 - risks * own**2) / (own + Habits.noise)
        found[unpicked] = removed[unpicked]
        pick = int(np.where(unpicked, risks + removed, -1).argmax())
        unpicked[pick] = False
        doubt = doubt - np.outer(doubt[pick], doubt[pick]) / (own[pick] + Habits.noise)
    return found
