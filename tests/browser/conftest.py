"""Real Chromium, through Playwright, and Firefox. Every page must end with a clean console."""

import os
import shutil
from pathlib import Path
from threading import Thread

import pytest
from conftest import until
from playwright.sync_api import expect, sync_playwright

from browser.firefox import launched
from browser.tabs import PATIENCE, Tabs, cached_scripts
from tilefit.studio.http.server import Server

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
NAMES = ("chromium", "chromium-browser", "google-chrome")
# Without these, Chromium spends a second on an address bar that nobody sees, for each test.
LEAN = [
    "--disable-gpu",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,"
    "SpareRendererForSitePerProcess",
]
OUTAGE = "net::ERR_"  # among a test's refusals, it allows requests that get no answer

collect_ignore = [] if "TILEFIT_SITE" in os.environ else ["test_site.py"]  # `make site-test`

expect.set_options(timeout=PATIENCE)


def unavailable(why):
    (pytest.fail if os.environ.get("TILEFIT_REQUIRE_BROWSER") else pytest.skip)(why)


@pytest.fixture(scope="package")
def chromium():
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    if not path:
        unavailable(
            "the browser tests need Chromium: install it (on Debian, apt-get install chromium), "
            "or set CHROMIUM to the path of Chrome"
        )
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=LEAN)
        yield browser
        browser.close()


@pytest.fixture(scope="package")
def tabs(chromium, server):
    with cached_scripts():
        yield Tabs(chromium, server.url)


@pytest.fixture
def visit(tabs, studio):
    """Opens a page. Chromium logs each refused request; a test lists those that it provokes."""
    pages, allowed = [], []

    def open_page(path="/", phone=False, refusals=(), **options):
        pages.append(page := tabs.take(phone, **options))
        allowed.extend(each if each == OUTAGE else f"a status of {each}" for each in refusals)
        page.goto(path)
        return page

    tabs.complaints.clear()
    yield open_page
    for page in pages:
        tabs.give_back(page)
    # A last move that is still on its way must not land in the next test's folder.
    until(lambda: not studio.server_state.tasks)
    assert [text for text in tabs.complaints if not any(each in text for each in allowed)] == []


@pytest.fixture(scope="package")
def firefox(tmp_path_factory):
    path = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
    if not path:
        unavailable(
            "these tests need Firefox: on Debian, apt-get install firefox-esr; or set FIREFOX"
        )
    with launched(path, tmp_path_factory.mktemp("firefox")) as browser:
        yield browser


class SecondStudio:
    """A server with the same folder on another port, which a test stops and starts."""

    def __init__(self, folder):
        self._folder, self._port = folder, 0
        self.start()

    def start(self):
        self._server = Server(self._port, self._folder)
        self.url = self._server.url
        self._port = int(self.url.rpartition(":")[2])
        self._thread = Thread(target=self._server.serve_until_stopped, daemon=True)
        self._thread.start()

    def stop(self):
        self._server.service.cancel_all()
        self._server.should_exit = True
        self._thread.join()


@pytest.fixture
def second_studio(studio):
    server = SecondStudio(studio.service.store.folder)
    yield server
    server.stop()


@pytest.fixture
def audit():
    """Checks a page as it stands with axe-core, and that nothing sticks out at the side."""
    if not AXE.exists():
        unavailable("the accessibility checks need axe-core: install Node.js, and run `make test`")

    def check(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text(encoding="utf-8"))
        faults = page.evaluate("axe.run({resultTypes: ['violations']}).then(r => r.violations)")
        serious = [fault for fault in faults if fault["impact"] in ("serious", "critical")]
        assert [(f["id"], [node["html"][:150] for node in f["nodes"]]) for f in serious] == []
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    return check
