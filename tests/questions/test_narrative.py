"""Prose that tells what happened, and defines nothing."""

import pytest

from worker.questions.material import read_material
from worker.questions.pipeline import generate

HISTORY = """# The Harbour Towns

Trade grew quickly after 1820. The Harbour Dues Act of 1831 required every foreign ship to pay a fee
for each ton of cargo. In order to keep the channel open through the winter, Parliament paid for two
dredgers and a crew of forty.

Martha Quill, a printer from the east quay, led the campaign of the dock workers for a weekly wage
in the winter of 1834. Quill printed a penny paper in which she listed every accident on the quays.
The owners sued Quill twice, and she won both times.

The Salt Rebellion began in 1836 among the fishing families of the northern shore, who could no
longer pay the duty on the salt that they needed to cure herring. The rebellion lasted
for nine weeks, and ended when the duty was halved.
A ship passed Cape Lorn on the next day.
"""


@pytest.fixture(scope="module")
def bank(tmp_path_factory):
    (path := tmp_path_factory.mktemp("history") / "towns.md").write_text(HISTORY)
    return generate(read_material([path]).documents, None)


def about(bank, name):
    return [one for one in bank if name in one.question]


def test_a_law_is_asked_for_what_it_did(bank):
    (closed,) = (one for one in about(bank, "Harbour Dues Act") if " did" in one.question)
    assert "required every foreign ship to pay" in closed.reference
    assert closed.bloom in ("remember", "understand")


@pytest.mark.parametrize(
    ("name", "later"), [("Martha Quill", "won both times"), ("Salt Rebellion", "nine weeks")]
)
def test_a_person_or_an_event_gets_open_questions_with_the_whole_story(bank, name, later):
    asked = [one for one in about(bank, name) if one.type == "essay"]
    assert {"evaluate", "create"} <= {one.bloom for one in asked}
    for one in asked:
        assert one.reference.startswith("Mark by hand")
        assert later in one.reference
        assert later in one.passage


def test_a_person_may_be_named_by_surname(bank):
    (gap,) = (one for one in bank if one.reference == "Martha Quill")
    assert "Quill" in gap.also_accept
    assert "Quill" not in gap.question


def test_a_passing_name_is_not_asked_about(bank):
    assert not [one for one in bank if "Cape Lorn" in one.phrase + one.question]
