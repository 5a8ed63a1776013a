"""How the stand-in saves automatic marks, and teachers' approvals."""

import html
import json

from tests.moodle_sites.stand_in_records import SERVICE

SHOWN = {"mark": [], "found": ["found"], "missing": ["found", "missing"]}


def save_marks(call):
    return _save(call, _add_mark)


def save_approvals(call):
    return _save(call, _add_approval)


def _save(call, add):
    results = [_save_one(call, mark, add) for mark in json.loads(call.form["marks"])]
    call.quiz.changes += results.count("saved")
    return {"results": results, "gradebooklocked": False}


def _save_one(call, mark, add):
    attempt = call.quiz.attempts.get(mark["attempt"])
    if mark["fraction"] is None:
        return "invalid"
    if not attempt or not 0 < mark["slot"] <= len(attempt.slots):
        return "gone"
    slot = attempt.slots[mark["slot"] - 1]
    due = call.mode in ("confident", "everything") and call.quiz.is_due(attempt)
    return _first(
        ("forbidden", not call.shows(attempt)),
        ("notdue", not (call.teacher or due)),
        ("changed", mark["hash"] != slot.hash),
        ("already", slot.receipt == mark["marker"]),
        ("invalid", not (slot.maxmark and 0 <= mark["fraction"] <= 1)),
    ) or add(call, mark, slot)


def _add_mark(call, mark, slot):
    obstacle = _first(
        ("marked", slot.marker or slot.grader),
        ("changed", (mark["question"], mark["sequence"]) != (slot.question["id"], slot.sequence)),
        ("invalid", not slot.needsgrading),
    )
    if not obstacle:
        slot.grade(mark["fraction"], _comment(call, mark), SERVICE, mark["marker"], automatic=True)
    return obstacle or "saved"


def _add_approval(call, mark, slot):
    seen, kind = slot.receipt == mark["replaces"], mark["kind"]
    obstacle = _first(
        ("marked", not seen and (slot.grader or (slot.marker and kind != "mark"))),
        ("already", kind == "withdraw" and not seen),
        ("forbidden", kind == "withdraw" and slot.author != call.teacher and not call.manage),
    )
    if obstacle:
        return obstacle
    if kind == "withdraw":
        slot.withdraw(call.teacher, mark["marker"])
    else:
        comment = html.escape(mark["comment"]) if kind == "mark" else _comment(call, mark)
        slot.grade(mark["fraction"], comment, call.teacher, mark["marker"], kind == "accept")
    return "saved"


def _first(*obstacles):
    return next((name for name, applies in obstacles if applies), None)


def _comment(call, mark):
    points = [point for name in SHOWN[call.quiz.settings["feedback"]] for point in mark[name]]
    return " ".join(["Marked automatically.", *map(html.escape, points)])
