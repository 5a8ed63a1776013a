"""Has the generator word each opening, and keeps the questions that come out sound."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import cycle, islice

from worker.grading.references import BY_HAND, UnclearReferenceError, read_schemes
from worker.grading.text import clean
from worker.questions.bank import Kind, Question, question_id
from worker.questions.concepts import as_used
from worker.questions.generator import Generator, Wording
from worker.questions.lists import ANY_ONE
from worker.questions.openings import Opening, passage
from worker.questions.patterns import CITATION
from worker.questions.phrases import key_of
from worker.questions.prompts import Bloom, Prompt
from worker.questions.sentences import Sentence
from worker.questions.stories import elaboration
from worker.questions.tokens import tokenize

LEAST_CHANCE = 0.6
_CLOSED = ("definition", "purpose", "condition")  # applying these has one right answer
_GUIDANCE = {
    Bloom.APPLY: (
        "Give credit for a specific case that fits the material, and for showing why it fits."
    ),
    Bloom.EVALUATE: (
        "Give credit for a clear judgement, for reasons that use the material correctly, "
        "and for weighing another view."
    ),
    Bloom.CREATE: "Give credit for something original and complete that is true to the material.",
}


def kind_of(opening: Opening, allowed: Collection[Kind]) -> Kind | None:
    names_it = opening.suits in ("naming", "gap", "person")  # many terms may fit a case
    if opening.answer or not opening.quote:
        choices = [Kind.ESSAY]
    else:
        choices = [Kind.MULTICHOICE] * bool(opening.rivals) + [Kind.SHORTANSWER] * names_it
        if names_it and " " not in opening.concept.phrase.key:
            choices.reverse()  # one word is easy to type exactly
    return next((kind for kind in choices if kind in allowed), None)


def draft(
    openings: Sequence[Opening],
    topics: Mapping[str, str],
    allowed: Collection[Kind],
    generator: Generator,
    turn: int = 0,
) -> Iterator[tuple[Opening, Question]]:
    """`topics` gives each document's context phrase, by its name. Each `turn` asks otherwise."""
    numbers = defaultdict(list)
    for number, variation in enumerate(generator.variations):
        numbers[variation.level, variation.suits, variation.with_context].append(number)
    in_turn = {key: islice(cycle(some), turn, None) for key, some in numbers.items()}
    prompts = {}
    for opening in openings:
        phrase, plural = as_used(opening.claim)
        topic = topics[opening.claim.mention.sentence.document.name]
        for context in _contexts(opening, topic):
            if turns := in_turn.get((opening.level, opening.suits, bool(context))):
                # The generator learned from whole sentences, and stumbles on a bare title.
                sentence = _as_sentence(opening.claim.mention.sentence.text)
                prompts[opening] = Prompt(next(turns), phrase, context, sentence, plural)
                break
    for (opening, prompt), wording in zip(
        prompts.items(), generator.word([*prompts.values()]), strict=True
    ):
        kind, text = kind_of(opening, allowed), _text(wording, prompt, bool(opening.quote))
        if kind and text and (question := _question(opening, prompt, kind, text)):
            yield opening, question


def _contexts(opening: Opening, topic: str) -> list[str]:
    """In order of preference. One word, such as "recall", needs its subject to be understood."""
    if opening.other:
        return [as_used(opening.other)[0]]
    key = opening.concept.phrase.key
    if not topic or key in key_of(topic) or key == topic.lower().split(" and ")[0]:
        return [""]
    needs_it = bool(opening.quote) or " " not in key
    worth_its_length = topic.count(" ") < 2 or len(key) < 8
    return [topic, ""] if needs_it and worth_its_length else ["", topic]


def _text(wording: Wording, prompt: Prompt, is_stem: bool) -> str | None:
    """The question with its capitals and spacing, if the generator was sure and copied whole."""
    if wording.chance < LEAST_CHANCE or wording.words[-1:] not in (["?"], ["."]):
        return None
    text = f" {' '.join(wording.words)} "
    names = sorted(
        filter(None, ["" if is_stem else prompt.phrase, prompt.context]), key=len, reverse=True
    )
    for place, name in enumerate(names):
        before, found, after = text.partition(f" {' '.join(tokenize(name.lower()))} ")
        if not found:
            return None
        text = f"{before} {{{place}}} {after}"
    if re.search(r"[^a-z ,.?-]", re.sub(r"\{\d\}", "", text)):
        return None
    text = re.sub(r" ([,.?])", r"\1", text.strip())
    return re.sub(r"(?:^|[.?] )[a-z]", lambda start: start[0].upper(), text).format(*names)


def _question(opening: Opening, prompt: Prompt, kind: Kind, text: str) -> Question | None:
    claims = [opening.claim, *filter(None, [opening.other])]
    if opening.suits == "relation":
        claims = claims[:1]
    reference = " ".join(
        one.statement if one.points else _as_sentence(one.statement) for one in claims
    )
    phrase, sentences = opening.concept.phrase, opening.sentences
    also_accept = options = tuple[str, ...]()
    if opening.quote:
        quote = _as_sentence(opening.quote).replace('"', "'")
        text = f'{text}\n"{quote}"'
        reference = _as_sentence(opening.answer) if opening.answer else phrase.name
    if kind is Kind.MULTICHOICE:
        options = tuple(sorted([reference, *(rival.phrase.name for rival in opening.rivals)]))
    elif kind is Kind.SHORTANSWER:
        also_accept = _spellings(opening)
    elif not _is_read_whole(reference, opening.claim.points):
        return None
    elif opening.level in _GUIDANCE and not (
        opening.level is Bloom.APPLY and opening.suits in _CLOSED
    ):
        more = _more_for_the_marker(opening)
        reference, sentences = _guidance(opening.level, reference, more), sentences + more
    first = opening.sentences[0]
    about = phrase.name, prompt.context, reference, passage(sentences), section_of(first)
    return Question(
        question_id(f"{first.document.name} {text}"),
        text,
        kind,
        opening.level,
        *about,
        also_accept,
        options,
    )


def _more_for_the_marker(opening: Opening) -> list[Sentence]:
    is_complete = opening.quote or opening.other or opening.claim.points
    return [] if is_complete else elaboration(opening.sentences[-1], opening.concept.phrase)


def _guidance(level: Bloom, reference: str, more: Sequence[Sentence]) -> str:
    in_one_line = reference.removeprefix(f"{ANY_ONE}\n").replace("\n- ", "; ").removeprefix("- ")
    said = " ".join([in_one_line, *(CITATION.sub("", one.text) for one in more)])
    return f"{BY_HAND}. {_GUIDANCE[level]}\nThe material says: {said}"


def section_of(sentence: Sentence) -> str:
    place = sentence.block.page or sentence.heading
    return ", ".join(filter(None, [sentence.document.name, place]))


def _as_sentence(text: str) -> str:
    text = re.sub(
        r", (?:in contrast|by contrast|on the other hand|however|then),", "", text, count=1
    )
    text = re.sub(r"(?<!\.)\.\.$", ".", text)
    text = text[0].upper() + text[1:] if text[:2].islower() or text[:2] == "a " else text
    return text if text.rstrip('"').endswith((".", "!")) else f"{text.rstrip(',;')}."


def _is_read_whole(reference: str, points: int) -> bool:
    """The grader must not take any of it for an instruction, or find other points in it."""
    try:
        schemes = read_schemes((clean(reference),))
    except UnclearReferenceError:
        return False
    if points:
        return sum(len(scheme.points) for scheme in schemes) == points
    return [scheme.text for scheme in schemes] == [clean(reference)]


def _spellings(opening: Opening) -> tuple[str, ...]:
    phrase, claim = opening.concept.phrase, opening.claim
    names = [
        phrase.name,
        phrase.key,
        as_used(claim)[0],
        claim.mention.text,
        phrase.abbreviation,
        claim.alias,
    ]
    names += [f"the {phrase.name}", *(mention.text for mention in phrase.mentions)]
    names += phrase.name.split()[-1:] * (opening.suits == "person")
    distinct = {name.lower(): name for name in reversed(names) if name}
    return tuple(name for key, name in sorted(distinct.items()) if key != phrase.name.lower())
