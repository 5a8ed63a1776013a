"""Draws 100 questions to rate: `python -m benchmarks.question_sample DATA SHEET.csv`.

A question is usable only if all of these hold, with no edit:

1. It is grammatical, and a student who has not got the passage knows what is being asked.
2. It is about something that the material teaches, not a passing word, a name or an aside.
3. Its reference answers it rightly and in substance; for an open question, the reference gives the
   marker the facts that an answer must rest on.
4. It does not give its answer away, and of its options only one is right.
5. It asks for the kind of thinking that its Bloom level names.
"""

from pathlib import Path
from random import Random

import click

from benchmarks.common import data_argument
from worker.banks.files import write_bank
from worker.questions.material import READERS, read_material
from worker.questions.pipeline import generate

DEFAULT_COUNT = 30


@click.command()
@data_argument
@click.argument("sheet", type=click.Path(path_type=Path))
@click.option("--seed", default=0)
def main(data: Path, sheet: Path, seed: int) -> None:
    files = sorted(path for path in (data / "material").rglob("*") if path.suffix in READERS)
    banks = [generate(read_material([path]).documents, DEFAULT_COUNT) for path in files]
    write_bank(Random(seed).sample([question for bank in banks for question in bank], 100), sheet)


if __name__ == "__main__":
    main()
