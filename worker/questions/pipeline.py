"""From documents to key phrases, and to a bank."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass

from worker.questions.bank import Kind, Question
from worker.questions.blocks import Document
from worker.questions.concepts import concepts_of, topic_of
from worker.questions.drafting import draft, kind_of, section_of
from worker.questions.generator import Generator
from worker.questions.lists import lists
from worker.questions.openings import openings
from worker.questions.phrases import Phrase, find_phrases, ranked
from worker.questions.prompts import Bloom
from worker.questions.quotations import quotations
from worker.questions.selection import DEFAULT_MIX, select
from worker.questions.sentences import Sentence, sentences_of
from worker.questions.stories import stories
from worker.questions.tagger import Tagger
from worker.runtime import shipped

SPARE = 2  # times the count is worded, since some wordings are dropped
NO_QUESTIONS = (
    "The material supports no sound question of those levels and types. Questions rest on "
    "sentences that define or explain a term."
)


@dataclass(frozen=True)
class Composed:
    wordings: dict[Question, list[str]]  # each question's own, then the others
    sections: list[str]  # of the whole material


def key_phrases(documents: Sequence[Document]) -> list[Phrase]:
    """Best first."""
    return _analysed(documents)[1]


def generate(
    documents: Sequence[Document],
    count: int | None,
    mix: Mapping[Bloom, float] = DEFAULT_MIX,
    kinds: Collection[Kind] = tuple(Kind),
) -> list[Question]:
    """Up to `count` questions, or all that are sound, in the material's order."""
    return list(compose(documents, count, mix, kinds).wordings)


def compose(
    documents: Sequence[Document],
    count: int | None,
    mix: Mapping[Bloom, float],
    kinds: Collection[Kind] = tuple(Kind),
    rewordings: int = 0,
    report: Callable[[float, str], None] = lambda share, step: None,
) -> Composed:
    report(0.4, "Finding the key phrases")
    sentences, phrases = _analysed(documents)
    topics = {
        document.name: topic_of([one for one in sentences if one.document is document], phrases)
        for document in documents
    }
    concepts = concepts_of(phrases)
    every = [
        *openings(concepts, sentences),
        *quotations(phrases, concepts),
        *stories(phrases, concepts),
        *lists(phrases),
    ]
    possible = [one for one in every if kind_of(one, kinds)]
    wanted = select(possible, count and SPARE * count, mix)
    report(0.7, "Wording the questions")
    generator = Generator(shipped("generator"), shipped("generator-step"))
    distinct = {
        question.question: (opening, question)
        for opening, question in draft(wanted, topics, kinds, generator)
    }
    drafted = dict(distinct.values())
    places = {sentence: place for place, sentence in enumerate(sentences)}
    levels = list(Bloom)
    chosen = sorted(
        select(drafted, count, mix),
        key=lambda one: (places[one.sentences[-1]], levels.index(one.level)),
    )
    wordings = {drafted[opening]: [drafted[opening].question] for opening in chosen}
    for turn in range(rewordings + 1) if rewordings else ():
        for opening, other in draft(chosen, topics, kinds, generator, turn):
            if other.question not in (known := wordings[drafted[opening]]):
                known.append(other.question)
    return Composed(wordings, list(dict.fromkeys(map(section_of, sentences))))


def _analysed(documents: Sequence[Document]) -> tuple[list[Sentence], list[Phrase]]:
    sentences = [sentence for document in documents for sentence in sentences_of(document)]
    tagger = Tagger(shipped("tagger"))
    tagger.tag(sentences)
    return sentences, ranked(find_phrases(sentences), tagger.ranking)
