"""The ONNX tagger: parts of speech, and the terms that an author would mark."""

import json
from collections.abc import Sequence

import numpy as np
from tokenizers import Tokenizer

from worker.questions.sentences import Sentence
from worker.questions.tokens import Spelling, padded
from worker.runtime import open_session

SENTENCES_A_BATCH = 48


class Tagger:
    def __init__(self, content: bytes) -> None:
        self._session, stored = open_session(content)
        self._spelling = Spelling(Tokenizer.from_str(stored["tokenizer"]))
        self._tags: list[str] = json.loads(stored["tags"])
        self.ranking = np.array(json.loads(stored["ranking"]))

    def tag(self, sentences: Sequence[Sentence]) -> None:
        ordered = sorted(sentences, key=lambda sentence: len(sentence.words))
        for start in range(0, len(ordered), SENTENCES_A_BATCH):
            batch = ordered[start : start + SENTENCES_A_BATCH]
            spelled = padded([self._spelling(sentence.words) for sentence in batch])
            for sentence, tags, marks in zip(
                batch, *self._session.run(None, {"words": spelled}), strict=True
            ):
                length = len(sentence.words)
                sentence.tags = [self._tags[tag] for tag in tags[:length].tolist()]
                sentence.marks = marks[:length]
