"""Chromium's tabs, which one test hands on to the next.

Most of a short test's work would be to start a tab and to fetch and compile sixty scripts.
"""

from contextlib import contextmanager
from unittest.mock import patch

from starlette.staticfiles import StaticFiles

PATIENCE = 30_000  # milliseconds; only a failing test waits so long
DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 320, "height": 640}
NO_SCRIPT = "/static/icon.svg"  # it shares the pages' storage, and writes nothing there


@contextmanager
def cached_scripts():
    """The server lets the browser keep its files, which do not change while the tests run."""

    def file_response(*arguments, original=StaticFiles.file_response):
        response = original(*arguments)
        response.headers["cache-control"] = "max-age=3600"
        return response

    with patch.object(StaticFiles, "file_response", file_response):
        yield


class Tabs:
    """Each is like a browser of its own, with empty storage."""

    def __init__(self, browser, url):
        self._browser, self._url = browser, url
        self._spare = {False: [], True: []}  # by whether they have a touch screen
        self._has_touch = {}
        self.complaints = []

    def take(self, phone, viewport=None, color_scheme="light", reduced_motion="reduce"):
        page = self._spare[phone].pop() if self._spare[phone] else self._new(phone)
        page.set_viewport_size(viewport or (PHONE if phone else DESKTOP))
        page.emulate_media(color_scheme=color_scheme, reduced_motion=reduced_motion)
        return page

    def give_back(self, page):
        """One that has opened others or gone to another server is not worth cleaning."""
        phone, context = self._has_touch[page], page.context
        if context.pages != [page] or not page.url.startswith(self._url):
            context.close()
            return
        page.unroute_all(behavior="ignoreErrors")
        page.evaluate("void (window.fetch = () => new Promise(() => {}))")  # no last words
        page.goto(NO_SCRIPT)
        page.evaluate("localStorage.clear(), sessionStorage.clear()")
        self._spare[phone].append(page)

    def _note(self, message):
        # Chromium looks for an icon for NO_SCRIPT, which cannot name one.
        if message.type == "error" and not message.location["url"].endswith("/favicon.ico"):
            self.complaints.append(message.text)

    def _new(self, phone):
        context = self._browser.new_context(
            base_url=self._url, has_touch=phone, viewport=DESKTOP, reduced_motion="reduce"
        )
        context.set_default_timeout(PATIENCE)
        context.on("console", self._note)
        context.on("weberror", lambda error: self.complaints.append(error.error.stack))
        self._has_touch[page := context.new_page()] = phone
        return page
