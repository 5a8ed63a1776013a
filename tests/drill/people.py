"""Students who submit and teachers who mark, all through the drill."""

import re
from contextlib import suppress

import requests

from tests.contract.samples import sample_quiz
from tests.moodle_sites.stand_in_pages import launch_address
from tests.running import SECRET

SLOTS, CLASS = 5, 200
WORDS = "I think that it is mostly because of the way in which this works here".split()


class People:
    def __init__(self, site, answers, chance):
        self.site, self.chance, self.marks, self.attempts = site, chance, {}, []
        questions, attempts = sample_quiz()
        self.given = {one["text"]: [a[one["text"]] for _, a in attempts] for one in questions}
        self.questions = [
            (one["text"], one | {"text": f"{slot}. {one['text']}", "maxmark": slot})
            for slot, one in enumerate((questions * SLOTS)[:SLOTS], 1)
        ]
        size = min(CLASS, answers // SLOTS // 2)
        self.quizzes = [
            site.make_quiz([one for _, one in self.questions], markingmode=mode)
            for mode in (["confident", "everything"] * answers)[: answers // SLOTS // size]
        ]
        self.to_come = [(made, student) for made in self.quizzes for student in range(1, size + 1)]
        self.teachers = [site.person("tutor", one["course"], "teacher") for one in self.quizzes]

    def submit(self, count):
        coming, self.to_come = self.to_come[:count], self.to_come[count:]
        for made in self.quizzes:
            if some := [(student, self._answers()) for one, student in coming if one is made]:
                self.attempts += [(made["quiz"], n) for n in self.site.submit(made["quiz"], some)]

    def mark_in_moodle(self):
        if (place := self._unmarked()) not in self.marks:
            self.marks[place] = 0.35
            self.site.mark(*place, 0.35)

    def mark_on_the_pages(self, pages):
        """A mark counts as given once the page has said so."""
        quiz, attempt, slot = place = self._unmarked()
        if place in self.marks:
            return
        home = f"{pages}/quiz/{quiz}"
        with suppress(requests.RequestException, IndexError), requests.Session() as browser:
            launch = launch_address(self.site.url, pages, SECRET, self.teachers[0], f"quiz/{quiz}")
            browser.get(launch, allow_redirects=False, timeout=10)
            page = browser.get(f"{home}/attempt/{attempt}", timeout=10).text
            answer = re.findall(r"/answer/(\d+)", page)[slot - 1]
            form = {"form_token": re.findall(r'form_token" value="(.+?)"', page)[0], "mark": 0.65}
            self.marks[place] = None  # if the reply is lost, it may or may not have been taken
            reply = browser.post(f"{home}/answer/{answer}", form, allow_redirects=False, timeout=10)
            if "done=marked" in reply.headers.get("Location", ""):
                self.marks[place] = 0.65

    def _unmarked(self):
        """Among the newest, which the job is at work on."""
        return (*self.chance.choice(self.attempts[-150:]), self.chance.randint(1, SLOTS))

    def _answers(self):
        def answer(text):
            given = self.chance.choice(self.given[text]) or "<p><br></p>"
            return " ".join([given, *self.chance.sample(WORDS, self.chance.choice([0, 2, 3]))])

        return {one["text"]: answer(text) for text, one in self.questions}
