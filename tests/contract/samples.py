"""Questions and marks that the contract's tests share."""

from collections import defaultdict
from pathlib import Path

from worker.moodle.messages import Mark
from worker.sheets.formats import read_rows

STACK = {
    "text": "What is a stack?",
    "reference": "A list in which the last item added is the first one removed.",
}
RIGHT = {STACK["text"]: STACK["reference"]}
VAGUE = {STACK["text"]: "It is something that programs have."}


def sample_quiz():
    """Its questions, and the students' attempts."""
    answers = defaultdict(list)
    for _, row in read_rows(Path(__file__).parents[1] / "sample_quiz.jsonl"):
        answers[row["question"], row["reference"]].append(row["answer"])
    questions = [{"text": text, "reference": reference} for text, reference in answers]
    texts, by_student = [text for text, _ in answers], zip(*answers.values(), strict=True)
    return questions, [
        (n, dict(zip(texts, one, strict=True))) for n, one in enumerate(by_student, 1)
    ]


def read(moodle, quiz):
    (page,) = moodle.answers(quiz, moodle.revisions(quiz))
    return page


def marks_for(page, fraction=1.0, **changes):
    return [
        Mark(
            attempt=attempt.id, marker=f"m{attempt.id}x{answer.slot}", fraction=fraction, **place
        ).model_copy(update=changes)
        for attempt in page.attempts
        for answer in attempt.answers
        for place in [answer.model_dump(include={"slot", "question", "sequence", "hash"})]
    ]


def slots(site, quiz):
    return [slot for attempt in site.results(quiz)["attempts"] for slot in attempt["slots"]]
