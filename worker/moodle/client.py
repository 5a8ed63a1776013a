"""Calls the plugin's web service."""

import time
from collections.abc import Collection, Iterator, Sequence
from typing import TypeVar

import requests
from pydantic import BaseModel, TypeAdapter, ValidationError

from worker.moodle.messages import (
    Answers,
    Batch,
    Imported,
    ImportResults,
    Mark,
    Quizzes,
    Revisions,
    Saved,
)
from worker.moodle.replies import MoodleError, payload

Reply = TypeVar("Reply", bound=BaseModel)
IDS_A_CALL = 200
_MARKS = TypeAdapter(Sequence[Mark])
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

    def answers(self, quiz: int, attempts: Collection[int]) -> Iterator[Answers]:
        for some in _id_lists(attempts):
            yield self.call("get_answers", Answers, quiz=quiz, attempts=some)

    def save(self, quiz: int, marks: Sequence[Mark]) -> Saved:
        """Safe to repeat: the plugin knows each mark again by its marker."""
        saved = self.call("save_marks", Saved, quiz=quiz, marks=_MARKS.dump_json(marks).decode())
        if len(saved.results) != len(marks):
            raise MoodleError(_MISMATCH)
        return saved

    def import_questions(self, course: int, batch: Batch) -> list[Imported]:
        """Safe to repeat: the plugin knows each question again by its key and its hash."""
        results = self.call(
            "import_questions", ImportResults, course=course, batch=batch.model_dump_json()
        ).results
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
