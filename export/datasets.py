"""The public data that shipped weights may be trained on."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from worker.errors import QuizmarkError
from worker.grading.text import prepare

GRADED_SETS = ("scientsbank", "beetle", "saf_en")
_QUESTION_SETS = (
    "squad_dev",
    "squadshifts_wiki",
    "squadshifts_reddit",
    "squadshifts_reviews",
    "qamr_a",
    "qamr_b",
)
_OTHER_FILES = (
    "textbook/sections",
    "textbook/glossary",
    "textbook/review_open",
    "textbook/review_closed",
    "tagging/ewt_train",
    "questions/fairytaleqa",
)
_VERDICTS = {"contradictory": "contradictory", "irrelevant": "off_topic", "non_domain": "off_topic"}
_SENTENCE_END = re.compile(r"(?<=[a-z)]{2}[.?!]) (?=[A-Z])|\n+")


@dataclass(frozen=True)
class Graded:
    dataset: str
    question_id: str
    question: str
    references: tuple[str, ...]
    answer: str
    score: float
    verdict: str | None
    fold: int  # a fold is left out whole: one data set, and a third of SciEntsBank's subjects


def require_files(data: Path) -> None:
    names = [*(f"grading/{name}.train" for name in GRADED_SETS), *_OTHER_FILES]
    names += [f"questions/{name}" for name in _QUESTION_SETS]
    if missing := [f"{name}.jsonl" for name in names if not (data / f"{name}.jsonl").is_file()]:
        raise QuizmarkError(f"{data} lacks {', '.join(missing)}. See docs/training.md.")


def read_rows(path: Path) -> list[dict[str, Any]]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def graded_answers(data: Path) -> list[Graded]:
    answers = []
    for number, name in enumerate(GRADED_SETS):
        rows = read_rows(data / "grading" / f"{name}.train.jsonl")
        # SciEntsBank's ids begin with two letters that name the subject.
        subjects = sorted({row["question_id"][:2] for row in rows})
        for row in rows:
            score, subject = row["human_score"], subjects.index(row["question_id"][:2])
            verdict = _VERDICTS.get(row["label"], {1: "correct", 0: None}.get(score, "partial"))
            texts = (
                prepare(row["question"]),
                tuple(map(prepare, row["references"])),
                prepare(row["answer"]),
            )
            fold = subject % len(GRADED_SETS) if name == "scientsbank" else number
            answers.append(
                Graded(name, f"{name}/{row['question_id']}", *texts, score, verdict, fold)
            )
    return answers


def sentences(text: str) -> list[str]:
    return [prepare(part) for part in _SENTENCE_END.split(text) if part.strip()]


def running_text(data: Path) -> list[str]:
    """Distinct texts of every length that a grader meets, for the encoder to learn from."""
    texts: list[str] = []
    for number, section in enumerate(read_rows(data / "textbook/sections.jsonl")):
        parts = sentences(section["text"])
        stride = 3 if number % 6 == 0 else 1
        texts += [" ".join(parts[at : at + stride]) for at in range(0, len(parts), stride)]
    for entry in read_rows(data / "textbook/glossary.jsonl"):
        texts += [entry["term"], entry["definition"]]
    for name in ("review_open", "review_closed"):
        for row in read_rows(data / f"textbook/{name}.jsonl"):
            texts += [row["question"], row["answer"] or "", *(row.get("options") or [])]
    for name in _QUESTION_SETS:
        for number, row in enumerate(read_rows(data / f"questions/{name}.jsonl")):
            texts += [row["sentence"], row["answer"]]
            if number % 3 == 0:
                texts.append(row["question"])
    texts += [" ".join(row["words"]) for row in read_rows(data / "tagging/ewt_train.jsonl")]
    for graded in graded_answers(data):
        texts += [graded.question, graded.answer, *graded.references]
    return [text for text in dict.fromkeys(map(prepare, texts)) if text]
