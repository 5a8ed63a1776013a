"""Calls the plugin's web service."""

import time
from collections.abc import Collection, Iterator, Sequence
from typing import TypeVar

import requests
from pydantic import BaseModel, TypeAdapter, ValidationError

from worker.moodle.messages import (
    Answers,
    Approval,
    Batch,
    Changed,
    Imported,
    ImportResults,
    Mark,
    Material,
    PluginStatus,
    Question,
    Questions,
    QuizAccess,
    Quizzes,
    Revisions,
    Saved,
)
from worker.moodle.replies import MoodleError, payload
from worker.settings import MoodleSettings

Reply = TypeVar("Reply", bound=BaseModel)
IDS_A_CALL = 100
_MARKS = TypeAdapter(list[Mark | Approval])
_MISMATCH = (
    "The plugin's reply is not what this Quizmark expects. Install the same version of both."
)


class Moodle:
    def __init__(
        self,
        url: str,
        token: str,
        *,
        timeout: tuple[float, float] = (5, 60),
        back_off: Sequence[float] = (0.5, 2),
    ) -> None:
        self.url = url
        self._token = token
        self._timeout = timeout
        self._back_off = back_off
        self._session = requests.Session()

    @classmethod
    def of(cls, settings: MoodleSettings, *, patient: bool = True) -> "Moodle":
        """It is not patient where a person is waiting."""
        url, token = settings.moodle_url, settings.moodle_token.get_secret_value()
        return cls(url, token) if patient else cls(url, token, timeout=(5, 30), back_off=())

    def status(self, *, probe: bool = False) -> PluginStatus:
        """`probe` has Moodle call the service."""
        return self.call("get_status", PluginStatus, probe=int(probe))

    def quizzes(self, ids: Collection[int] | None = None) -> Quizzes:
        """The quizzes that are switched on, or what has become of the given ones."""
        found = Quizzes()
        for page in self._quiz_pages(ids):
            found.quizzes += page.quizzes
            found.gone += page.gone
            found.refused += page.refused
        return found

    def revisions(self, quiz: int) -> dict[int, str]:
        found: dict[int, str] = {}
        after = 0
        while True:
            page = self.call("get_attempts", Revisions, quiz=quiz, after=after)
            found |= {attempt.id: attempt.revision for attempt in page.attempts}
            if not (after := page.next):
                return found

    def answers(self, quiz: int, attempts: Collection[int], teacher: int = 0) -> Iterator[Answers]:
        for some in _id_lists(attempts):
            yield self.call("get_answers", Answers, quiz=quiz, attempts=some, teacher=teacher)

    def save(self, quiz: int, marks: Sequence[Mark]) -> Saved:
        """Safe to repeat: the plugin knows each mark again by its marker."""
        return self._save("save_marks", marks, quiz=quiz)

    def save_approvals(self, quiz: int, teacher: int, approvals: Sequence[Approval]) -> Saved:
        return self._save("save_approvals", approvals, quiz=quiz, teacher=teacher)

    def access(self, quiz: int, teacher: int) -> QuizAccess:
        return self.call("get_quiz_access", QuizAccess, quiz=quiz, teacher=teacher)

    def change(self, quiz: int, teacher: int, change: str) -> None:
        self.call("change_quiz", Changed, quiz=quiz, teacher=teacher, change=change)

    def questions(self, quiz: int, teacher: int) -> list[Question]:
        return self.call("get_questions", Questions, quiz=quiz, teacher=teacher).questions

    def material(self, course: int, teacher: int, key: str = "") -> Material:
        """All the pieces' names, or one piece with its content."""
        return self.call("get_material", Material, course=course, teacher=teacher, key=key)

    def import_questions(self, course: int, batch: Batch, teacher: int = 0) -> list[Imported]:
        """Safe to repeat: the plugin knows each question again by its key and its hash."""
        where, text = {"course": course, "teacher": teacher}, batch.model_dump_json()
        results = self.call("import_questions", ImportResults, batch=text, **where).results
        if len(results) != len(batch.items):
            raise MoodleError(_MISMATCH)
        return results

    def call(self, function: str, reply: type[Reply], **arguments: int | str) -> Reply:
        for pause in self._back_off:
            try:
                return self._call_once(function, reply, arguments)
            except MoodleError as error:
                if not error.passing:
                    raise
            time.sleep(pause)
        return self._call_once(function, reply, arguments)

    def _save(self, function: str, marks: Sequence[Mark | Approval], **where: int) -> Saved:
        saved = self.call(function, Saved, marks=_MARKS.dump_json([*marks]).decode(), **where)
        if len(saved.results) != len(marks):
            raise MoodleError(_MISMATCH)
        return saved

    def _quiz_pages(self, ids: Collection[int] | None) -> Iterator[Quizzes]:
        if ids is not None:
            yield from (self.call("get_quizzes", Quizzes, ids=some) for some in _id_lists(ids))
            return
        yield (page := self.call("get_quizzes", Quizzes))
        while page.next:
            yield (page := self.call("get_quizzes", Quizzes, after=page.next))

    def _call_once(
        self, function: str, reply: type[Reply], arguments: dict[str, int | str]
    ) -> Reply:
        form = arguments | {
            "wstoken": self._token,
            "wsfunction": f"local_quizmark_{function}",
            "moodlewsrestformat": "json",
        }
        try:
            response = self._session.post(
                f"{self.url}/webservice/rest/server.php",
                data=form,
                timeout=self._timeout,
                allow_redirects=False,
            )
            return reply.model_validate(payload(response))
        except ValidationError:
            raise MoodleError(_MISMATCH) from None  # pydantic's message would quote answers
        except requests.exceptions.SSLError as error:
            raise MoodleError(
                f"No secure connection to {self.url}: {error}. For a certificate from your own "
                "authority, set REQUESTS_CA_BUNDLE to that authority's file."
            ) from error
        except requests.Timeout as error:
            message = f"Moodle at {self.url} did not answer in time. Check its load."
            raise MoodleError(message, passing=True) from error
        except requests.RequestException as error:
            message = f"Cannot reach Moodle at {self.url}. Check that it is up, and the address."
            raise MoodleError(message, passing=True) from error


def _id_lists(ids: Collection[int]) -> Iterator[str]:
    ordered = sorted(ids)
    for start in range(0, len(ordered), IDS_A_CALL):
        yield ",".join(map(str, ordered[start : start + IDS_A_CALL]))
