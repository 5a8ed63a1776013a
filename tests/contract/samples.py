"""Questions and marks that the contract's tests share."""

from worker.moodle.messages import Mark

STACK = {
    "text": "What is a stack?",
    "reference": "A list in which the last item added is the first one removed.",
}
RIGHT = {STACK["text"]: STACK["reference"]}
VAGUE = {STACK["text"]: "It is something that programs have."}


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
