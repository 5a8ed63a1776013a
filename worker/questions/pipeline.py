"""From documents to key phrases, and to a bank."""

from collections.abc import Collection, Mapping, Sequence

from worker.questions.bank import Kind, Question
from worker.questions.blocks import Document
from worker.questions.concepts import concepts_of, topic_of
from worker.questions.drafting import draft, kind_of
from worker.questions.generator import Generator
from worker.questions.openings import openings
from worker.questions.phrases import Phrase, find_phrases, ranked
from worker.questions.prompts import Bloom
from worker.questions.quotations import quotations
from worker.questions.selection import DEFAULT_MIX, select
from worker.questions.sentences import Sentence, sentences_of
from worker.questions.tagger import Tagger
from worker.runtime import shipped

SPARE = 2  # times the count is worded, since some wordings are dropped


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
    sentences, phrases = _analysed(documents)
    topics = {
        document.name: topic_of([one for one in sentences if one.document is document], phrases)
        for document in documents
    }
    concepts = concepts_of(phrases)
    every = [*openings(concepts, sentences), *quotations(phrases, concepts)]
    possible = [one for one in every if kind_of(one, kinds)]
    wanted = select(possible, count and SPARE * count, mix)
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
    return [drafted[opening] for opening in chosen]


def _analysed(documents: Sequence[Document]) -> tuple[list[Sentence], list[Phrase]]:
    sentences = [sentence for document in documents for sentence in sentences_of(document)]
    tagger = Tagger(shipped("tagger"))
    tagger.tag(sentences)
    return sentences, ranked(find_phrases(sentences), tagger.ranking)
