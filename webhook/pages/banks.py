"""Question banks: making one, going through it, and taking it to Moodle."""

import io
import time
from collections import Counter
from dataclasses import asdict
from http import HTTPStatus
from pathlib import PurePath

from flask import Blueprint, abort, g, render_template, request, send_file
from flask.typing import ResponseReturnValue
from sqlalchemy import Select, func, select
from sqlalchemy.orm import Session

from webhook.pages.shell import go_to
from webhook.service import service
from worker.banks.files import bank_as_bytes, question_of
from worker.moodle.gift_format import CANNOT_CARRY
from worker.moodle.messages import Piece
from worker.questions.material import READERS
from worker.questions.selection import DEFAULT_MIX
from worker.store.banks import Bank, BankFile, BankQuestion, Phase
from worker.store.database import Ledger

LARGEST_UPLOAD = 64 * 1024**2
MOST_QUESTIONS = 500
MOST_AT_WORK = 3  # of one teacher's banks
EDITABLE = ("question", "reference", "options", "also_accept")
blueprint = Blueprint("banks", __name__)


@blueprint.get("/")
def index() -> ResponseReturnValue:
    with _ledger()() as session:
        banks = session.scalars(_own().order_by(Bank.id.desc())).all()
    limits = {"largest": LARGEST_UPLOAD // 1024**2, "most": MOST_QUESTIONS, "suffixes": READERS}
    return render_template("banks.html", banks=banks, pieces=_pieces(), mix=DEFAULT_MIX, **limits)


@blueprint.post("/")
def create() -> ResponseReturnValue:
    chosen = [piece for piece in _pieces() if piece.key in request.form.getlist("piece")]
    files = [BankFile(name=piece.name, key=piece.key) for piece in chosen] + [
        BankFile(name=_text(upload.filename), content=upload.read())
        for upload in request.files.getlist("upload")
        if upload.filename
    ]
    count = request.form.get("count", 0, int)
    mix = {str(level): request.form.get(level, 0, int) for level in DEFAULT_MIX}
    if not files:
        abort(HTTPStatus.BAD_REQUEST, "Upload some material, or tick some of the course's.")
    if not 0 < count <= MOST_QUESTIONS:
        abort(HTTPStatus.BAD_REQUEST, f"Ask for 1 to {MOST_QUESTIONS} questions.")
    if not (min(mix.values()) >= 0 and 0 < max(mix.values()) <= 100):
        abort(HTTPStatus.BAD_REQUEST, "Give each level a share from 0 to 100, and one above 0.")
    title = PurePath(files[0].name).stem[:100] + " and more" * (len(files) > 1)
    bank = Bank(course_id=g.scope, teacher_id=g.visit.teacher_id, created_at=time.time())
    bank.title, bank.category, bank.count, bank.mix = title, title, count, mix
    with _ledger().begin() as session:
        busy = _own().where(Bank.phase != Phase.IDLE).with_only_columns(func.count(Bank.id))
        if session.execute(busy).scalar_one() >= MOST_AT_WORK:
            abort(HTTPStatus.TOO_MANY_REQUESTS, "Wait until your other banks are done.")
        session.add(bank)
        session.flush()
        for file in files:
            file.bank_id = bank.id
        session.add_all(files)
    return go_to(".show", bank=bank.id)


@blueprint.get("/bank/<id:bank>")
def show(bank: int) -> ResponseReturnValue:
    with _ledger()() as session:
        found, rows = _bank(session, bank), session.scalars(_questions(bank)).all()
    if found.phase != Phase.IDLE:
        return render_template("progress.html", bank=found)
    kept = [row.fields for row in rows if not row.dropped]
    return render_template(
        "bank.html",
        bank=found,
        rows=rows,
        kept=len(kept),
        levels=dict.fromkeys(DEFAULT_MIX, 0) | Counter(one["bloom"] for one in kept),
        sections=dict.fromkeys(found.sections, 0) | Counter(one["source"] for one in kept),
        gift_warning=CANNOT_CARRY,
    )


@blueprint.get("/bank/<id:bank>/progress")
def progress(bank: int) -> ResponseReturnValue:
    with _ledger()() as session:
        found = _bank(session, bank)
    return {"done": found.phase == Phase.IDLE, "share": found.share_done, "step": found.step}


@blueprint.post("/bank/<id:bank>/question/<id:question>/<any(edit, drop, keep, reword):change>")
def change(bank: int, question: int, change: str) -> ResponseReturnValue:
    with _ledger().begin() as session:
        _idle(session, bank)
        row = session.scalar(_questions(bank).filter_by(id=question)) or abort(HTTPStatus.NOT_FOUND)
        if change == "edit":
            edits = {name: _text(request.form[name]) for name in EDITABLE if name in request.form}
            try:
                row.fields = asdict(question_of(row.fields | edits))
            except ValueError as error:
                abort(HTTPStatus.BAD_REQUEST, f"The question was not changed: {error}")
            # A teacher's own wording stays among those that "Reword" goes through.
            row.wordings = list(dict.fromkeys([*row.wordings, row.fields["question"]]))
        elif change == "reword":
            after = row.wordings.index(row.fields["question"]) + 1
            row.fields = row.fields | {"question": row.wordings[after % len(row.wordings)]}
        else:
            row.dropped = change == "drop"
    return go_to(".show", bank=bank, _anchor=f"question-{question}")


@blueprint.post("/bank/<id:bank>/import")
def import_(bank: int) -> ResponseReturnValue:
    if not (category := _text(request.form["category"])[:255].strip()):
        abort(HTTPStatus.BAD_REQUEST, "Name the category.")
    with _ledger().begin() as session:
        found = _idle(session, bank)
        if not session.scalar(_questions(bank).filter_by(dropped=False)):
            abort(HTTPStatus.BAD_REQUEST, "The bank has no questions left to import.")
        found.category, found.ready = category, "ready" in request.form
        found.phase, found.step, found.share_done = Phase.IMPORTING, "Waiting for its turn", 0
    return go_to(".show", bank=bank)


@blueprint.get("/bank/<id:bank>/download.<any(xml, gift, csv, jsonl):suffix>")
def download(bank: int, suffix: str) -> ResponseReturnValue:
    with _ledger()() as session:
        title = " ".join(_bank(session, bank).title.split())
        rows = session.scalars(_questions(bank).filter_by(dropped=False))
        content = bank_as_bytes([question_of(row.fields) for row in rows], f".{suffix}")
    return send_file(io.BytesIO(content), "application/octet-stream", True, f"{title}.{suffix}")


@blueprint.post("/bank/<id:bank>/delete")
def delete(bank: int) -> ResponseReturnValue:
    with _ledger().begin() as session:
        session.delete(_idle(session, bank))
    return go_to(".index")


def _ledger() -> Ledger:
    return service().resources.ledger


def _own() -> Select[Bank]:
    """Material was read with one teacher's rights, so only that teacher sees what came of it."""
    return select(Bank).filter_by(course_id=g.scope, teacher_id=g.visit.teacher_id)


def _bank(session: Session, number: int) -> Bank:
    return session.scalar(_own().filter_by(id=number)) or abort(
        HTTPStatus.NOT_FOUND, "No such bank."
    )


def _idle(session: Session, number: int) -> Bank:
    bank = _bank(session, number)
    return bank if bank.phase == Phase.IDLE else abort(HTTPStatus.CONFLICT, "The bank is at work.")


def _questions(bank: int) -> Select[BankQuestion]:
    return select(BankQuestion).filter_by(bank_id=bank).order_by(BankQuestion.id)


def _pieces() -> list[Piece]:
    return [one for one in g.course.pieces if PurePath(one.name).suffix.lower() in READERS]


def _text(typed: str | None) -> str:
    return (typed or "").replace("\r\n", "\n").replace("\0", "")
