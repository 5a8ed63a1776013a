"""Authors' terms among the top key phrases: `python -m benchmarks.keyphrases DATA`."""

import json
from pathlib import Path
from statistics import mean

import click

from benchmarks.common import data_argument, print_table
from export.datasets import read_rows
from export.questions.tagger_training import TEST_BOOK, chapters, term_key
from worker.questions.blocks import Document
from worker.questions.material import read_material
from worker.questions.pipeline import key_phrases


@click.command()
@data_argument
def main(data: Path) -> None:
    trained_on = {row["book"] for row in read_rows(data / "textbook/sections.jsonl")} - {TEST_BOOK}
    shares = [
        _found(
            list({id(one.document): one.document for one in chapter.sentences}.values()),
            chapter.terms,
        )
        for chapter in chapters(data)
        if chapter.book == TEST_BOOK and chapter.terms
    ]
    rows = [[f"{TEST_BOOK}, {len(shares)} chapters", "no", f"{mean(shares):.0%}"]]
    for path in sorted((data / "material").glob("*.md")):
        gold = json.loads(path.with_suffix(".gold.json").read_text(encoding="utf-8"))
        terms = [entry["term"] for entry in gold["glossary"] if entry.get("in_text", True)] + gold[
            "marked_terms"
        ]
        share = _found(read_material([path]).documents, set(map(term_key, terms)))
        rows.append([path.stem, "yes" if gold["book"] in trained_on else "no", f"{share:.0%}"])
    print_table(
        ["Material", "Its book's other chapters were trained on", "Terms in the top N"], rows
    )


def _found(documents: list[Document], terms: set[str]) -> float:
    """N is the number of terms. Case, plurals and an abbreviation in brackets are ignored."""
    top = key_phrases(documents)[: len(terms)]
    return len({term_key(phrase.name) for phrase in top} & terms) / len(terms)


if __name__ == "__main__":
    main()
