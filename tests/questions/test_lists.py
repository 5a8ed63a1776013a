"""Slides whose titles say what their bullet points are."""

import pytest
from pptx import Presentation

from worker.grading.items import Answer, Question
from worker.questions.material import read_material
from worker.questions.pipeline import generate

SLIDES = {
    "What is Crop Rotation?": ["The growing of different crops on one field in successive years"],
    "Advantages of Crop Rotation": ["The soil keeps its nitrogen", "Pests cannot build up"],
    "Drip Irrigation: Drawbacks": ["The pipes clog with silt", "It costs a lot to install"],
    "Three Types of Soil": ["Clay: holds water", "Sand: drains fast", "Loam: a mix of the two"],
    "Examples of Legumes": ["See the figure", "As in the next slide"],
    "Plan for Today": ["Soil", "Water"],
}


@pytest.fixture(scope="module")
def bank(tmp_path_factory):
    deck = Presentation()
    for title, bullets in SLIDES.items():
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text, slide.placeholders[1].text = title, "\n".join(bullets)
    deck.save(path := tmp_path_factory.mktemp("deck") / "farming.pptx")
    return generate(read_material([path]).documents, None)


def closed(bank, slide):
    (found,) = (
        one
        for one in bank
        if one.source.endswith(f"slide {slide}")
        and one.bloom in ("remember", "understand")
        and one.phrase != "loam"
    )
    return found


def test_one_advantage_is_enough_and_the_grader_knows_it(bank, grader):
    asked = closed(bank, 2)
    assert "crop rotation" in asked.question
    question = Question(asked.question, (asked.reference,))
    answers = [Answer(question, text) for text in ("Pests cannot build up", "It looks nice")]
    right, wrong = grader.grade(answers, everything=True)
    assert (right.score, wrong.score < 0.5) == (1, True)


def test_types_are_asked_for_by_name(bank):
    assert closed(bank, 4).reference == "- Clay\n- Sand\n- Loam"
    assert "Loam: a mix of the two" in closed(bank, 4).passage


def test_a_title_may_ask_or_name_the_phrase_first(bank):
    assert closed(bank, 1).phrase == "crop rotation"
    assert "pipes clog" in closed(bank, 3).reference


def test_other_lists_give_no_question(bank):
    assert not [one for one in bank if one.source.endswith(("slide 5", "slide 6"))]
