import itertools

import numpy as np
import pytest

from worker.grading.confidence import checked_threshold
from worker.grading.items import Answer, Marked, Question

ASKED = "What does a compiler do?", "It translates source code into machine code."
QUESTION = Question(ASKED[0], (ASKED[1],))
OWN_WORDS = "It turns what you wrote into something that the processor can run"
SIMILAR = "It turns what you wrote into something the processor runs"


def lessons(fraction, **about):
    """Marks on other questions."""
    questions = [
        Question(f"What is a {thing}?", (f"A {thing} stores data.",))
        for thing in ("disk", "file", "cache")
    ]
    texts = ["It keeps things", "A part of a computer", "Somewhere to save work", "It is fast"]
    return [Marked(Answer(q, text), fraction, **about) for q in questions for text in texts]


def test_a_mark_moves_similar_answers_most(decide):
    def rise(text):
        return decide(*ASKED, text, taught=[(OWN_WORDS, 1)]).score - decide(*ASKED, text).score

    assert rise(SIMILAR) > rise("It checks the spelling of emails") > 0


def test_strictness_carries_to_other_questions_and_less_from_other_quizzes(grader):
    def score(taught):
        return grader.grade([Answer(QUESTION, OWN_WORDS)], taught=taught)[0].score

    assert score(lessons(0)) < score([]) < score(lessons(1, in_this_quiz=False)) < score(lessons(1))


def test_our_own_marks_teach_nothing(decide):
    assert decide(*ASKED, SIMILAR, published=[(OWN_WORDS, 1)]) == decide(*ASKED, SIMILAR)


def test_a_students_repeats_count_once(grader):
    def score(students):
        taught = [Marked(Answer(QUESTION, OWN_WORDS), 1, student) for student in students]
        return grader.grade([Answer(QUESTION, SIMILAR)], taught=taught)[0].score

    assert score([1]) == score([1, 1, 1]) < score([1, 2, 3])


@pytest.mark.parametrize(
    ("taught", "published", "outcome"),
    [
        ([0.25], [], (True, 0.25, "same_as_marked")),
        ([], [0.7], (True, 0.7, "same_as_published")),
        ([0.5, 1], [], (False, 0.75, "marks_conflict")),
        ([0.5], [1], (False, 0.5, "marks_conflict")),
    ],
)
def test_a_repeat_takes_the_mark_that_it_has(decide, taught, published, outcome):
    marks = {
        "taught": [(OWN_WORDS, one) for one in taught],
        "published": [(OWN_WORDS, one) for one in published],
    }
    decision = decide(*ASKED, f"{OWN_WORDS}.", **marks)
    assert (decision.automatic, decision.score, decision.reason) == outcome


def test_a_flip_of_an_answer_that_the_teacher_accepted_gets_no_credit(grader):
    taught = [*lessons(1), *[Marked(Answer(QUESTION, OWN_WORDS), 1)] * 5]
    flipped = Answer(QUESTION, OWN_WORDS.replace("can", "cannot"))
    for everything in (False, True):
        assert not grader.grade([flipped], taught=taught, everything=everything)[0].automatic


def test_agreement_among_students_earns_no_mark(grader):
    crowd = [Answer(QUESTION, f"It runs the code line by line, {n} times") for n in range(50)]
    assert not any(decision.automatic for decision in grader.grade(crowd))


def test_a_few_confident_answers_of_a_large_class_are_set_aside(grader):
    openings = [
        "It",
        "A compiler",
        "The compiler",
        "This",
        "Basically it",
        "Well, it",
        "So it",
        "It just",
    ]
    choices = [openings, ["translates", "will translate"], *[["", "the ", "your ", "a "]] * 2]
    answers = [
        Answer(QUESTION, "{} {} {}source code into {}machine code".format(*c))
        for c in itertools.product(*choices)
    ]
    taught = [Marked(answer, 1) for answer in answers[::25]]
    reasons = [decision.reason for decision in grader.grade(answers, taught=taught)]
    assert 0 < reasons.count("spot_check") < 0.1 * reasons.count("confident")
    assert all(one.reason != "spot_check" for one in grader.grade(answers[:80], taught=taught))


def test_many_marks_lower_the_threshold_and_a_miss_above_it_raises_it():
    log_odds = np.linspace(5, 0, 501)

    def threshold(fractions, every=1):
        return checked_threshold(3.5, log_odds[::every], fractions[::every] * 1.0)

    assert threshold(log_odds > 0) == 2
    assert threshold(log_odds > 0, every=20) == 3.5
    assert threshold(np.full(501, 0.9)) == 3.5  # within a fifth, but always too generous
    assert 4.4 < threshold(log_odds > 4.5) <= 4.51
    assert threshold(log_odds < 0) > 5


@pytest.mark.parametrize(
    ("reference", "accepted", "trick"),
    [
        (
            "The name and the type of the list",
            "Not just the name but the type of list",
            "The name and the list of the type",
        ),
        (
            "Data members and member functions",
            "member functions and data members",
            "functions and data members member",
        ),
    ],
)
def test_a_lenient_teacher_does_not_open_the_way_to_a_scrambled_reference(
    grader, reference, accepted, trick
):
    question = Question("What does it hold?", (reference,))
    taught = [*lessons(1) * 10, Marked(Answer(question, accepted), 1)]
    assert not grader.grade([Answer(question, trick)], taught=taught)[0].automatic
