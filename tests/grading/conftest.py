import pytest

from worker.grading.items import Answer, Marked, Question
from worker.grading.markup import looks_like_html, visible
from worker.grading.text import clean


def answer_to(question, text):
    if looks_like_html(text):
        return Answer(question, visible(text).text, visible(text).unseen)
    return Answer(question, clean(text))


@pytest.fixture
def decide(grader):
    """Decides one answer. `taught` and `published` are pairs of an answer and its mark."""

    def decide(question, reference, text, *, taught=(), published=(), template="", **options):
        asked = Question(question, (clean(reference),) if reference else (), template)
        marks = {
            name: [Marked(answer_to(asked, one), fraction) for one, fraction in pairs]
            for name, pairs in (("taught", taught), ("published", published))
        }
        return grader.grade([answer_to(asked, text)], **marks, **options)[0]

    return decide
