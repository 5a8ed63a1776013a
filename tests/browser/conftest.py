"""Debian's Chromium on the real service, behind the stand-in or a real site."""

import os
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.contract.conftest import live_site, site  # noqa: F401
from tests.running import environment, service
from tests.servers import program

AXE = Path(os.environ.get("QUIZMARK_AXE", ".venv/node_modules/axe-core/axe.min.js"))
SCREENSHOTS = os.environ.get("QUIZMARK_SCREENSHOTS")
WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]}
SIZES = {"phone": {"width": 320, "height": 700}, "desk": {"width": 1200, "height": 760}}
expect.set_options(timeout=90_000)


@pytest.fixture(scope="session")
def browser():
    if not AXE.exists():
        pytest.skip("axe-core is missing: apt-get install npm, then make browser")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium", "chromium"))


@pytest.fixture
def pages(site, tmp_path):  # noqa: F811
    settings = environment(site, tmp_path)
    with service(site, settings, stdout=subprocess.DEVNULL) as url, site.cron_running():
        yield url


@pytest.fixture
def log_in(browser, site, pages):  # noqa: F811
    contexts, complaints = [], []

    def log_in(name, course, role):
        contexts.append(context := browser.new_context(viewport=SIZES["desk"]))
        context.route(
            lambda url: not url.startswith((site.url, pages)), lambda route: route.abort()
        )
        page, account = context.new_page(), site.login(name, course, role)
        page.on("console", lambda said: "Security Policy" in said.text and complaints.append(said))
        page.on("pageerror", lambda error: page.url.startswith(pages) and complaints.append(error))
        # Posted directly: Moodle's login page redraws its fields as it loads.
        page.goto(f"{site.url}/login/index.php")
        tokens = page.locator("[name=logintoken]").evaluate_all("all => all.map(one => one.value)")
        form = account | {"logintoken": "".join(tokens[:1])}
        context.request.post(page.url, form=form, max_redirects=0)
        return page

    yield log_in
    for context in contexts:
        context.close()
    assert complaints == []


@pytest.fixture
def audit():
    def audit(page, name):
        """Passes axe-core, on a desk and on a phone, where nothing may scroll sideways."""
        page.wait_for_load_state()
        page.evaluate(AXE.read_text())
        for size, viewport in SIZES.items():
            page.set_viewport_size(viewport)
            found = page.evaluate("options => axe.run(options)", WCAG)
            assert found["passes"]
            faults = [(one["id"], one["nodes"][0]["html"]) for one in found["violations"]]
            assert faults == [], (name, size)
            assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"], name
            if SCREENSHOTS:
                page.screenshot(path=f"{SCREENSHOTS}/{name}-{size}.png", full_page=True)

    return audit
