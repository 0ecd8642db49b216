"""Driving a stock Firefox over WebDriver BiDi. Playwright needs a build of its own."""

import json
import subprocess
from contextlib import contextmanager
from itertools import count

from conftest import until
from websockets.sync.client import connect

KEYS = {"Enter": "\ue007", "Escape": "\ue00c", "End": "\ue010", "Control": "\ue009"}


@contextmanager
def launched(path, folder):
    settings = {
        "browser.download.folderList": 2,
        "browser.download.dir": str(folder),
        "browser.download.alwaysOpenPanel": False,
        "dom.w3c_touch_events.enabled": 1,
        "ui.prefersReducedMotion": 1,
        "services.settings.server": "data:,",  # it has nothing to ask the internet
    }
    lines = (f"user_pref({json.dumps(key)}, {json.dumps(to)});\n" for key, to in settings.items())
    (folder / "user.js").write_text("".join(lines))
    command = [path, "--headless", "--no-remote", "--profile", folder, "--remote-debugging-port=0"]
    announcement = folder / "WebDriverBiDiServer.json"
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            until(lambda: announcement.exists() and announcement.read_text().strip().endswith("}"))
            port = json.loads(announcement.read_text())["ws_port"]
            with connect(f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None) as socket:
                yield Firefox(socket, folder)
        finally:
            process.terminate()


class Firefox:
    def __init__(self, socket, downloads):
        self._socket, self._ids = socket, count(1)
        self.downloads, self.errors = downloads, []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])

    def send(self, method, **params):
        number = next(self._ids)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(timeout=60))).get("id") != number:
            if message["params"].get("level") == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]


class Window:
    """One page in a window of its own. `device` is "mouse" or "touch"."""

    def __init__(self, firefox, user, url, size, device):
        self._firefox, self._device = firefox, device
        self._id = firefox.send("browsingContext.create", type="window", userContext=user)[
            "context"
        ]
        self.send("browsingContext.setViewport", viewport={"width": size[0], "height": size[1]})
        self.send("browsingContext.navigate", url=url, wait="complete")

    def send(self, method, **params):
        return self._firefox.send(method, context=self._id, **params)

    def evaluate(self, function, selector, *arguments):
        """Calls a function with the elements that a selector finds."""
        given = (
            f"[...document.querySelectorAll({json.dumps(selector)})], ...{json.dumps(arguments)}"
        )
        answer = self._firefox.send(
            "script.evaluate",
            expression=f"JSON.stringify(({function})({given}) ?? null)",
            target={"context": self._id},
            awaitPromise=False,
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def text(self, selector):
        return self.evaluate("(all) => all.map((each) => each.textContent).join()", selector)

    def expect_text(self, selector, text):
        until(lambda: text in self.text(selector), 30)

    def expect_count(self, selector, number):
        until(lambda: self.evaluate("(all) => all.length", selector) == number, 30)

    def click(self, selector):
        centre = """([element]) => {
            if (!element?.checkVisibility()) return null;
            element.scrollIntoView({block: "nearest"});
            const {x, y, width, height} = element.getBoundingClientRect();
            return [x + width / 2, y + height / 2];
        }"""
        self.drag(until(lambda: self.evaluate(centre, selector), 30))

    def drag(self, *points, button=0):
        moves = [{"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in points]
        down, up = ({"type": kind, "button": button} for kind in ("pointerDown", "pointerUp"))
        actions = [moves[0], down, *moves[1:], up]
        self._act("pointer", self._device, actions, parameters={"pointerType": self._device})

    def type(self, *keys):
        presses = (("keyDown", keys), ("keyUp", keys[::-1]))
        actions = [{"type": kind, "value": KEYS.get(k, k)} for kind, some in presses for k in some]
        self._act("key", "keys", actions)

    def _act(self, kind, name, actions, **more):
        self.send(
            "input.performActions", actions=[{"type": kind, "id": name, "actions": actions, **more}]
        )
