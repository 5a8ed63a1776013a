"""Whatever a question holds, the XML and GIFT writers keep it one question, and keep its text."""

import html
import re
from xml.etree.ElementTree import fromstring

from hypothesis import given
from hypothesis import strategies as st

from tests.contract.banks import question
from worker.moodle.gift_format import as_gift
from worker.moodle.xml_format import as_xml
from worker.questions.bank import Kind

AWKWARD = ["{", "}", "~", "=", "#", "::", "]]>", "&amp;", "\\", "\\n", "\n\n", "//", "$CATEGORY:"]
pieces = st.sampled_from(AWKWARD) | st.text(st.characters(codec="utf-8", exclude_characters="\r"))
texts = st.lists(pieces, min_size=1, max_size=8).map(lambda parts: f"Q{''.join(parts)}?")
banks = st.lists(st.tuples(texts, texts, st.sampled_from(Kind)), min_size=1, max_size=4).map(
    lambda some: [
        question(number, text, kind, reference, options=(reference, "other"))
        for number, (text, reference, kind) in enumerate(some)
    ]
)


def as_typed(markup):
    text = markup.removeprefix("<p>").removesuffix("</p>").replace("<br>", "\n")
    return re.sub(
        r"&#(\d+);|&\w+;", lambda m: chr(int(m[1])) if m[1] else html.unescape(m[0]), text
    )


@given(banks)
def test_xml_is_well_formed_and_keeps_the_text(bank):
    nodes = fromstring(as_xml(bank))
    assert [as_typed(n.findtext("questiontext/text")) for n in nodes] == [q.question for q in bank]


@given(banks)
def test_gift_has_one_block_and_one_pair_of_braces_for_each_question(bank):
    blocks = as_gift(bank).strip().split("\n\n")
    for block, asked in zip(blocks, bank, strict=True):
        body = "\n".join(line for line in block.split("\n") if not line.startswith("//"))
        signs = re.sub(r"\\.", "", body)
        assert (signs.count("{"), signs.count("}"), signs.count("::")) == (1, 1, 2)
        text = re.search(r"::\[html]((?:\\.|[^{\\])*)\{", body)[1]
        assert as_typed(re.sub(r"\\(.)", r"\1", text).strip()) == asked.question
