"""The text clean-up and the reference convention, on any input."""

import html
import unicodedata
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from worker.grading.items import Answer, Question
from worker.grading.markup import visible
from worker.grading.references import UnclearReferenceError, read_schemes
from worker.grading.text import clean

TAGS = ["<p>", "</p>", "<br>", "<sup>", "</sup>", "<li>", "<td>", "<!--", "<img>", "&", "<", "<s>"]
SIGNS = ["\n", "- ", "1. ", "(1)", "(0.5 marks)", "any two of:", "OR", "Accept", "±", "5", "%", ";"]
WORDS = st.lists(
    st.sampled_from(["water", "moves", "light", "energy", "cells", "heat"]), min_size=2
)
phrases = WORDS.map(" ".join)


def mixed(*pieces):
    return st.lists(st.sampled_from(pieces) | st.text(max_size=6), max_size=25).map(" ".join)


@given(st.text())
def test_cleaning_twice_is_cleaning_once(text):
    assert clean(clean(text)) == clean(text)


@given(st.text(st.characters(max_codepoint=0x24F)))
def test_composed_and_decomposed_accents_are_cleaned_alike(text):
    assert clean(unicodedata.normalize("NFD", text)) == clean(unicodedata.normalize("NFC", text))


@given(st.text(st.characters(categories=["L", "N", "P", "Sm"], max_codepoint=0x7E) | st.just(" ")))
def test_escaped_text_is_seen_as_it_was_typed(text):
    seen = visible(f"<p>{html.escape(text)}</p>")
    assert (seen.text, seen.unseen) == (clean(text), None)


@given(mixed(*TAGS))
def test_any_markup_gives_clean_text(markup):
    assert clean(text := visible(markup).text) == text


@given(mixed(*SIGNS, "water moves"))
def test_any_reference_is_read_as_schemes_or_is_called_unclear(reference):
    with suppress(UnclearReferenceError):
        assert all(one.points and one.total > 0 for one in read_schemes((clean(reference),)))


@given(
    st.lists(
        st.tuples(phrases, st.integers(1, 4)), min_size=2, max_size=6, unique_by=lambda p: p[0]
    )
)
def test_a_list_keeps_its_points_and_their_marks(points):
    (scheme,) = read_schemes(("\n".join(f"- {text} ({worth} marks)" for text, worth in points),))
    assert [one.text for one in scheme.points] == [text for text, _ in points]
    assert scheme.total == sum(worth for _, worth in points)


@given(reference=mixed(*SIGNS, "water moves"), answer=mixed("water moves", "not", "5"))
def test_any_answer_gets_a_mark_in_range_or_is_held(grader, reference, answer):
    question = Question("Why?", (clean(reference),))
    (decision,) = grader.grade([Answer(question, clean(answer))])
    assert 0 <= (decision.score or 0) <= 1
    assert decision.score in (0, 1) or not decision.automatic
