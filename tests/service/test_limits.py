"""Past a limit the refusal is clear, and large work holds up nothing else."""

import io
import re
import zipfile

import pytest
import requests
from sqlalchemy import select

from tests.contract.samples import RIGHT, STACK, slots
from tests.moodle_sites.stand_in_pages import launch_address
from tests.questions.lesson import LESSON
from tests.running import SECRET, environment, ledger_in, service, wait_for
from webhook.pages.banks import LARGEST_UPLOAD
from worker.errors import QuizmarkError
from worker.limits import LARGEST_UNPACKED
from worker.questions.material import read_material
from worker.sheets.entries import read_entries
from worker.store.banks import Bank


@pytest.fixture
def upload(site, tmp_path):
    teacher = site.person("teacher", course := site.make_course(), "editingteacher")
    with service(site, environment(site, tmp_path)) as url, requests.Session() as browser:
        page = browser.get(launch_address(site.url, url, SECRET, teacher, f"course/{course}"))
        form = {"form_token": re.findall(r'form_token" value="(.+?)"', page.text)[0]}
        form |= {"count": 500, "remember": 1}
        yield lambda content: browser.post(page.url, form, files={"upload": ("a.md", content)})


def test_an_upload_past_the_limit_is_refused_with_the_limit(upload):
    refused = upload(b"a" * LARGEST_UPLOAD)
    assert (refused.status_code, "at most 64 MB" in refused.text) == (413, True)


def test_grading_goes_on_during_a_large_generation_job(site, tmp_path, upload):
    def bank():
        with ledger_in(tmp_path)() as session:
            return session.scalar(select(Bank))

    upload(LESSON.read_bytes() * 600)
    wait_for(lambda: bank().lease_until)
    site.submit(quiz := site.make_quiz([STACK])["quiz"], [(1, RIGHT)])
    site.deliver()
    wait_for(lambda: slots(site, quiz)[0]["mark"])
    assert bank().phase == "generating"


def test_an_archive_that_unpacks_past_the_limit_is_not_unpacked(tmp_path):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("content.xml", b" " * (LARGEST_UNPACKED + 2**20), compresslevel=9)
    for name in ("a.xlsx", "a.ods", "a.docx"):
        (tmp_path / name).write_bytes(content.getvalue())
    for name in ("a.xlsx", "a.ods"):
        with pytest.raises(QuizmarkError, match="unpacks to over 200 MB"):
            read_entries(tmp_path / name)
    assert "unpacks to over 200 MB" in read_material([tmp_path / "a.docx"]).problems[0]
