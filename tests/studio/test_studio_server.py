"""Whom the studio answers, and how it starts and stops."""

import json
import mimetypes
import signal
import socket
import subprocess
import sys

import httpx
import pytest
from asking import ENDLESS, linked
from conftest import TILEFIT

from tilefit.studio.http.guard import MOST_BYTES


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "puzzles.example"},
        {"host": "127.0.0.1.puzzles.example"},
        {"host": "localhost@puzzles.example"},
        {"origin": "http://puzzles.example"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
        {"sec-fetch-site": "cross-site"},
    ],
)
def test_another_site_is_refused(api, headers):
    assert api.get("/saved").status_code == 200
    assert api.get("/saved", headers=headers).status_code == 403


def test_its_own_pages_are_answered_under_either_name(api, studio):
    for url in (studio.url, studio.url.replace("127.0.0.1", "localhost")):
        headers = {"origin": url, "host": url.removeprefix("http://")}
        assert api.get("/saved", headers=headers).status_code == 200


def test_a_link_from_another_site_opens_a_page_that_loads_nothing_foreign(api, studio):
    page = api.get(f"{studio.url}/play", headers={"sec-fetch-site": "cross-site"})
    assert "<title>Tetrofit</title>" in page.text
    assert "default-src 'self'" in page.headers["content-security-policy"]


@pytest.mark.parametrize("announced", [True, False])
def test_a_request_that_is_too_large_is_refused(api, announced):
    body = b" " * (MOST_BYTES + 1)
    response = api.post("/describe", content=body if announced else iter([body]))
    assert response.status_code == 413
    assert "8 MB" in response.json()["error"]


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"\xff\xfe",
        b"[" * 100_000,
        b'{"board": 3}',
        b'{"board": "3x3", "pieces": [{"name": "a b", "shape": "#"}]}',
        b'{"board": "3x3", "pieces": [{"name": "A", "shape": "#", "min": 1e999}]}',
        b'{"board": "3x3", "pieces": [{"name": "\\ud800", "shape": "#"}]}',
        b'{"board": "3x3", "pieces": [{"name": "A", "shape": "#"}], "title": "\\ud800"}',
        b'{"board": "3x3", "pieces": [], "placed": [{"piece": "A", "cells": [[1]]}]}',
    ],
)
def test_a_malformed_request_gets_a_message(api, body):
    for route in ("/describe", "/searches", "/file"):
        response = api.post(route, content=body, headers={"content-type": "application/json"})
        assert response.status_code == 400
        assert response.json()["error"]


def test_the_pages_files_have_their_types_whatever_the_system_says(api, monkeypatch):
    mimetypes.init()
    types = {
        "css/base.css": "text/css",
        "studio/main.js": "text/javascript",
        "icon.svg": "image/svg",
    }
    for path, kind in types.items():
        monkeypatch.setitem(mimetypes.types_map, f".{path.rpartition('.')[2]}", "text/x-wrong")
        assert mimetypes.guess_type(path)[0] == "text/x-wrong"
        assert (
            api.get(api.base_url.join(f"/static/{path}")).headers["content-type"].startswith(kind)
        )


def test_a_busy_port_gets_a_clear_message(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = cli("studio", "--port", port, "--no-browser")
    assert (result.returncode, result.stdout) == (2, "")
    assert f"port {port} is in use" in result.stderr
    assert "--port" in result.stderr


def test_play_opens_the_browser_and_ctrl_c_ends_it_quietly_in_mid_search(tmp_path):
    browser = tmp_path / "browser"
    browser.write_text('#!/bin/sh\necho "opened $1"\n')
    browser.chmod(0o755)
    with subprocess.Popen(
        [*TILEFIT, "play", "zttsl", "--port", "0"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        env={"BROWSER": str(browser), "HOME": str(tmp_path)},
    ) as process:
        try:
            address = process.stdout.readline().strip()
            assert process.stdout.readline() == f"opened {address}\n"
            url, page = address.split("/play")
            assert (url.rpartition(":")[0], page) == ("http://127.0.0.1", "#puzzle=ZTTSL")
            with httpx.Client(base_url=f"{url}/api", timeout=60, trust_env=False) as api:
                assert api.get("/saved").json()["folder"].startswith(str(tmp_path))
                with api.stream("POST", "/searches", json=linked(api, **ENDLESS)) as response:
                    statuses = map(json.loads, response.iter_lines())
                    next(statuses)
                    process.send_signal(signal.SIGINT)
                    assert list(statuses)[-1]["stopped"] == "cancelled"
            assert process.wait(30) == 130
            assert len(process.stderr.read().splitlines()) == 1
        finally:
            process.kill()


def test_other_commands_do_not_load_the_server():
    script = "import sys, tilefit.cli.app; print({'starlette', 'uvicorn'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
