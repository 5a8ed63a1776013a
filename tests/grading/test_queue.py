import numpy as np
import pytest

from worker.grading.items import Answer, Decision, Question
from worker.grading.priorities import Held, queue
from worker.grading.reasons import Reason
from worker.grading.suggestions import Scale

QUESTION = Question("What does a compiler do?", ("It translates source code into machine code.",))
OWN_WORDS = "It turns what you wrote into something that the processor can run"
SIMILAR = "It turns what you wrote into something the processor runs"
UNSURE = Decision(False, 0.5, Reason.UNSURE, proposed=0.5, risk=0.5)


def groups(grader, *texts, unseen=None):
    return queue(grader.reader, [Held(Answer(QUESTION, t, unseen), UNSURE) for t in texts], [])


def test_the_answer_that_settles_most_comes_first(grader):
    texts = "It checks emails", OWN_WORDS, SIMILAR, f"{SIMILAR} quickly", "Birds fly south"
    assert groups(grader, *texts)[0] in ([1], [2], [3])


def test_an_answer_that_completes_a_grade_comes_before_its_equal(grader):
    held = [Held(Answer(QUESTION, "Birds"), UNSURE), Held(Answer(QUESTION, "Fish"), UNSURE, 0.1)]
    assert queue(grader.reader, held, []) == [[1], [0]]


@pytest.mark.parametrize(
    "other",
    [
        "it reads source files and then stops",
        "It reads the source file, and then stops!",
        "Because it reads the soruce files and then stops.",
    ],
)
def test_near_equal_answers_share_a_group(grader, other):
    one = "It reads the source files and then stops."
    assert len(groups(grader, one, other)) == 1


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("It runs the program", "It never runs the program"),
        ("It can run the program", "It can't run the program"),
        ("It turns text into bytes", "It turns bytes into text"),
        ("It makes 2 passes", "It makes 3 passes"),
        ("It takes 1.5 s", "It takes 15 s"),
        ("It finds a few errors", "It finds few errors"),
        ("It checks and links", "It checks or links"),
        ("It is faster", "It is slower"),
        ("It needs x > y", "It needs x < y"),
        ("It emits CO", "It emits Co"),
        ("It may optimise", "It must optimise"),
    ],
)
def test_a_flipped_fact_never_shares_a_group(grader, one, other):
    assert len(groups(grader, one, other)) == 2


def test_answers_with_parts_that_are_not_shown_stand_alone(grader):
    assert len(groups(grader, "See the image", "See the image", unseen=Reason.MEDIA)) == 2


def test_suggestions_are_marks_that_this_teacher_gives():
    scores = np.linspace(0, 1, 40)
    untaught, all_or_none = Scale(scores[:0], scores[:0]), Scale(scores, scores.round())
    assert [untaught.mark(score) for score in (0.3, 0.7)] == [0.3, 0.7]
    assert [all_or_none.mark(score) for score in (0.3, 0.7)] == [0, 1]
    assert all_or_none.risk(0.5, 1) > all_or_none.risk(0.9, 1)
