import pytest

from worker.grading.quantities import read_quantity
from worker.grading.references import UnclearReferenceError, read_schemes


def read(reference):
    return [
        ([(point.text, point.worth) for point in scheme.points], scheme.needed)
        for scheme in read_schemes((reference,))
    ]


@pytest.mark.parametrize(
    "reference",
    [
        "Ice is less dense",
        "Model answer: Ice is less dense",
        "Model answer:\nIce is less dense",
        "Award full marks if the student says that Ice is less dense",
        "Students should mention that Ice is less dense\nDo not penalise spelling.",
        'Be lenient with wording. Accept any answer that says "Ice is less dense".',
        "Give 2 marks for: Ice is less dense",
        "Ice is less dense (2 marks)",
        "Ice is less dense\nPartial credit for mentioning air.",
    ],
)
def test_instructions_around_the_answer_are_dropped(reference):
    assert read(reference) == [([("Ice is less dense", 1)], 1)]


@pytest.mark.parametrize(
    "reference",
    [
        "Use a hash table.",
        "Give the patient oxygen.",
        "Check that the pointer is not null.",
        "The grammar is ambiguous.",
        "Credit is money that a bank lends.",
        "Mark and sweep frees unreachable objects.",
        "An AND gate followed by an OR gate",
        "It is stored in a[1]",
        "Any of the nodes can be the root.",
        "A line joins any two of the points.",
        "It is defined by 2 points",
        "OR",
        "Students learn by imitation.",
        "==",
    ],
)
def test_an_answer_that_sounds_like_an_instruction_is_kept(reference):
    assert read(reference) == [([(reference, 1)], 1)]


@pytest.mark.parametrize(
    "reference",
    [
        "Mark according to the rubric.",
        "Award full marks if the answer is clear and well argued.",
        "Give 2 marks for a good explanation, 1 mark for an attempt.",
        "Use your judgement. Do not penalise spelling.",
        "See lecture slides, week 3.",
        "Answers may vary.",
    ],
)
def test_instructions_alone_are_no_reference(reference):
    assert read(reference) == []


@pytest.mark.parametrize(
    "reference",
    [
        "RAM\nOR\nmemory",
        "RAM\nAlso accept: memory",
        "RAM (also accept memory)",
        "Any one of: RAM, memory",
        "Accepted answers:\n- RAM\n- memory",
    ],
)
def test_alternatives(reference):
    assert read(reference) == [([("RAM", 1)], 1), ([("memory", 1)], 1)]


@pytest.mark.parametrize(
    "reference",
    [
        "- light (2 marks)\n- water (1 mark)",
        "light [2]\nwater [1]",
        "light (2 marks), water (1 mark).",
        "Plants need:\n1. light - 2 marks\n2. water - 1 mark\nTotal: 3 marks",
        "2 marks: light\n1 mark: water",
        "Award 2 marks for light and 1 mark for water",
    ],
)
def test_points_with_marks(reference):
    assert read(reference) == [([("light", 2), ("water", 1)], 2)]


@pytest.mark.parametrize(
    "reference",
    [
        "Any two of: coal, oil or gas.",
        "Any 2 of the following:\n- coal\n- oil\n- gas",
        "Accept any two from coal; oil; gas",
    ],
)
def test_any_two_of(reference):
    assert read(reference) == [([("coal", 1), ("oil", 1), ("gas", 1)], 2)]


@pytest.mark.parametrize("reference", ["Any three of: coal, oil", "- light (2 marks)\n- water"])
def test_a_scheme_that_does_not_add_up_is_refused(reference):
    with pytest.raises(UnclearReferenceError):
        read(reference)


@pytest.mark.parametrize(
    ("reference", "right", "wrong"),
    [
        (
            "9.8 m/s^2 ± 0.1",
            ["9.9 m/s^2", "g = 9.75m/s2", "9.8 metres per second squared"],
            ["9.91 m/s^2", "9.8", "9.8 m/s", "-9.8 m/s^2"],
        ),
        ("9.8 +/- 0.1 m", ["9,7 m"], ["9.7 km"]),
        ("200 mW (within 5%)", ["210 mW", "2e2 mW"], ["211 mW", "200 MW"]),
        ("1500", ["1,500", "1.5 x 10^3", "1500.0"], ["1.500", "1501"]),
        ("3 kg (accept 2.5 to 4)", ["4 kilograms"], ["2.4 kg"]),
        ("50% ± 2%", ["52 percent"], ["53%"]),
    ],
)
def test_a_number_with_a_unit_and_a_tolerance(reference, right, wrong):
    quantity = read_schemes((reference,))[0].points[0].quantity
    assert [text for text in right + wrong if quantity.accepts(read_quantity(text))] == right
