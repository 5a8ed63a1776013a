"""The work on a bank that a teacher asked for on the pages: generating it, or importing it."""

import base64
import tempfile
from collections.abc import Iterator
from dataclasses import asdict
from functools import partial
from pathlib import Path

from sqlalchemy import delete, select, update

from worker.banks.entries import entry_of
from worker.banks.files import question_of
from worker.banks.importing import import_entries
from worker.errors import QuizmarkError
from worker.moodle.client import Moodle
from worker.moodle.messages import ImportStatus
from worker.moodle.replies import MoodleError
from worker.questions.material import read_files
from worker.questions.pipeline import NO_QUESTIONS, compose
from worker.questions.prompts import Bloom
from worker.store.banks import Bank, BankFile, BankQuestion, Phase
from worker.store.database import Ledger

REWORDINGS = 3
OUTCOMES = {
    ImportStatus.ADDED: "Imported.",
    ImportStatus.EXISTS: "Already in Moodle.",
    ImportStatus.CHANGED: "Changed since it was imported. Moodle keeps the earlier one.",
    ImportStatus.REFUSED: "Moodle refused it:",
}


def work_on(ledger: Ledger, moodle: Moodle, number: int) -> None:
    with ledger() as session:
        bank = session.get_one(Bank, number)
    try:
        (_generate if bank.phase == Phase.GENERATING else _import)(ledger, moodle, bank)
    except QuizmarkError as error:
        finish(ledger, number, str(error))
    else:
        finish(ledger, number)


def finish(ledger: Ledger, number: int, error: str | None = None) -> None:
    with ledger.begin() as session:
        session.execute(delete(BankFile).filter_by(bank_id=number))
        done = {"phase": Phase.IDLE, "lease_until": 0, "error": error}
        session.execute(update(Bank).filter_by(id=number).values(done))


def _report(ledger: Ledger, bank: Bank, share: float, step: str) -> None:
    with ledger.begin() as session:
        session.execute(update(Bank).filter_by(id=bank.id).values(share_done=share, step=step))


def _generate(ledger: Ledger, moodle: Moodle, bank: Bank) -> None:
    problems: list[str] = []
    with tempfile.TemporaryDirectory() as folder:
        material = read_files(_files(ledger, moodle, bank, Path(folder), problems))
    mix = {Bloom(level): share for level, share in bank.mix.items()}
    report = partial(_report, ledger, bank)
    made = compose(material.documents, bank.count, mix, rewordings=REWORDINGS, report=report)
    with ledger.begin() as session:
        session.execute(delete(BankQuestion).filter_by(bank_id=bank.id))
        session.add_all(
            BankQuestion(bank_id=bank.id, fields=asdict(question), wordings=wordings)
            for question, wordings in made.wordings.items()
        )
        found = {"problems": problems + material.problems, "sections": made.sections}
        session.execute(update(Bank).filter_by(id=bank.id).values(found))
    if not made.wordings:
        raise QuizmarkError(NO_QUESTIONS if material.documents else "No material could be read.")


def _files(
    ledger: Ledger, moodle: Moodle, bank: Bank, folder: Path, problems: list[str]
) -> Iterator[tuple[Path, str]]:
    with ledger() as session:
        files = session.scalars(select(BankFile).filter_by(bank_id=bank.id).order_by("id")).all()
    for place, file in enumerate(files):
        _report(ledger, bank, 0.4 * place / len(files), f"Reading {file.name}")
        content = file.content
        try:
            if file.key:
                found = moodle.material(bank.course_id, bank.teacher_id, file.key).pieces
                content = b"".join(base64.b64decode(piece.content) for piece in found)
        except MoodleError as error:
            problems.append(f"{file.name} is left out: {error}")
            continue
        (path := folder / str(place)).write_bytes(content)
        yield path, file.name


def _import(ledger: Ledger, moodle: Moodle, bank: Bank) -> None:
    with ledger() as session:
        kept = select(BankQuestion).filter_by(bank_id=bank.id, dropped=False).order_by("id")
        rows = {entry_of(question_of(row.fields)): row.id for row in session.scalars(kept)}
    _report(ledger, bank, 0, "Importing")
    results = import_entries(
        moodle, bank.course_id, bank.category, [*rows], bank.ready, bank.teacher_id
    )
    outcomes = [
        {"id": rows[entry], "outcome": f"{OUTCOMES[result.status]} {result.reason}".strip()}
        for entry, result in results
    ]
    with ledger.begin() as session:
        session.execute(update(BankQuestion), outcomes)
