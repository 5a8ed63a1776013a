"""The ONNX question generator, with batched beam search."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from tokenizers import Tokenizer

from worker.questions.prompts import END, START, UNKNOWN, Prompt, Variation, source_of
from worker.questions.tokens import Ids, Spelling, padded
from worker.runtime import open_session

PROMPTS_A_BATCH = 48
LONGEST_QUESTION = 60


@dataclass(frozen=True)
class Wording:
    words: list[str]  # in lower case
    chance: float


class Generator:
    def __init__(self, encoder: bytes, step: bytes) -> None:
        self._encoder, stored = open_session(encoder)
        self._step, _ = open_session(step)
        self._spelling = Spelling(Tokenizer.from_str(stored["tokenizer"]))
        self._vocabulary: list[str] = json.loads(stored["vocabulary"])
        self._numbers = {word: number for number, word in enumerate(self._vocabulary)}
        self.variations = [Variation(**one) for one in json.loads(stored["variations"])]

    def word(self, prompts: Sequence[Prompt], beams: int = 3) -> list[Wording]:
        batches = (
            prompts[at : at + PROMPTS_A_BATCH] for at in range(0, len(prompts), PROMPTS_A_BATCH)
        )
        return [wording for batch in batches for wording in self._search(batch, beams)]

    def _search(self, prompts: Sequence[Prompt], beams: int) -> list[Wording]:
        words, sources = zip(
            *(source_of(prompt, self._spelling) for prompt in prompts), strict=True
        )
        size = len(self._vocabulary)
        # A word outside the vocabulary is numbered after it, by its first place in the source.
        numbers = padded(
            [np.array([self._numbers.get(w, size + some.index(w)) for w in some]) for some in words]
        )
        variations = np.array([prompt.variation for prompt in prompts])
        states, plan = self._encoder.run(None, {"source": padded(sources), "variation": variations})
        fixed = {"states": states, "plan": plan, "mask": (numbers != 0).astype(np.float32)}
        hidden = cell = np.zeros((len(prompts), 1, plan.shape[1]), np.float32)
        paths, scores = np.full((len(prompts), 1, 1), START), np.zeros((len(prompts), 1))
        open_rows, best = np.arange(len(prompts)), np.full(len(prompts), -np.inf)
        finished = [Wording([], 0)] * len(prompts)
        while len(open_rows) and paths.shape[2] < LONGEST_QUESTION:
            last = paths[:, :, -1]
            was_at = (last[:, :, None] == numbers[:, None]).astype(np.float32)
            moving = {
                "previous": np.where(last < size, last, UNKNOWN),
                "was_at": was_at,
                "hidden": hidden,
                "cell": cell,
            }
            written, copied, hidden, cell = self._step.run(None, fixed | moving)
            chances = _merged(written, copied, numbers, paths)
            ending = scores + np.log(chances[:, :, END] + 1e-30)
            for place in np.flatnonzero(ending.max(1) > best[open_rows]).tolist():
                row, beam = open_rows[place], ending[place].argmax()
                best[row], known = ending[place, beam], self._vocabulary
                path = [
                    known[n] if n < size else words[row][n - size]
                    for n in paths[place, beam, 1:].tolist()
                ]
                finished[row] = Wording(path, float(np.exp(best[row])))
            chances[:, :, : END + 1] = 0
            joint = (
                chances * np.exp(scores - scores.max(1, keepdims=True), dtype=np.float32)[..., None]
            ).reshape(len(last), -1)
            picks = np.argpartition(joint, -beams, 1)[:, -beams:]
            rows, (parents, chosen) = (
                np.arange(len(last))[:, None],
                np.divmod(picks, chances.shape[2]),
            )
            scores = scores[rows, parents] + np.log(chances[rows, parents, chosen] + 1e-30)
            paths = np.concatenate([paths[rows, parents], chosen[..., None]], 2)
            # Scores only fall, so a row is done once its best beam is behind a finished question.
            going = scores.max(1) > best[open_rows]
            hidden, cell = hidden[rows, parents][going], cell[rows, parents][going]
            paths, scores, numbers, open_rows = (
                paths[going],
                scores[going],
                numbers[going],
                open_rows[going],
            )
            fixed = (
                {name: value[going] for name, value in fixed.items()} if not going.all() else fixed
            )
        return finished


def _merged(written: np.ndarray, copied: np.ndarray, numbers: Ids, paths: Ids) -> np.ndarray:
    """Each word's chance of being written or copied. No three words in a row may come twice."""
    chances = np.concatenate([written, np.zeros_like(copied)], 2)
    rows, beams = np.arange(len(copied))[:, None, None], np.arange(copied.shape[1])[:, None]
    np.add.at(chances, (rows, beams, numbers[:, None]), copied)
    repeats = (
        (paths[:, :, :-2] == paths[:, :, -2:-1]) & (paths[:, :, 1:-1] == paths[:, :, -1:])
        if paths.shape[2] > 2
        else paths[:, :, :0]
    )
    row, beam, place = np.nonzero(repeats)
    chances[row, beam, paths[row, beam, place + 2]] = 0
    return chances
