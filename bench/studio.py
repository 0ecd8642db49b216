"""How soon the studio answers, over HTTP and from a server in a process of its own."""

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from random import Random
from statistics import median, quantiles

import httpx

import tilefit as tf
from bench.measure import Settings, heading, milliseconds, row, timed
from tilefit.formats.json import placement_data
from tilefit.game.catalogue import catalogue, tetrofit_puzzle
from tilefit.studio.service.jobs import MOST_RUNNING

SECONDS = 4
LONG = {
    "one-sided pentominoes on 10x9": "board=10x9&pieces=one-sided-pentominoes",
    "any tetrominoes on 30x30": "board=30x30&pieces=tetrominoes&repeat=1",
    "dominoes on 200x200": "board=200x200&pieces=dominoes&repeat=1",
    "the most of fixed X, F and U on 25x25": "board=25x25&pieces=pentominoes:XFU&repeat=1"
    "&moves=fixed&goal=most",
}


def responsiveness(_: Settings) -> None:
    heading("Request", "Median", "99 in 100", "Worst", "Median, to an idle server's")
    with _server() as api:
        many = _design(api, "board=8x8&pieces=tetrominoes&repeat=1")
        last = json.loads(api.post("/searches", json=many).text.splitlines()[-1])
        idle = _times_of(api, f"/searches/{last['id']}")
        _report("status, idle", idle, idle)
        page = f"/searches/{last['id']}/solutions?start=100000&count=24"
        _report(f"24 solutions from the 100,000th of {last['kept']:,}", _times_of(api, page), idle)
        api.post(f"/searches/{last['id']}/set").raise_for_status()
        page = f"/searches/{last['id']}/solutions?start={int(last['total']) // 2}&count=24"
        _report(f"24 from the middle of all {int(last['total']):,}", _times_of(api, page), idle)
        loads = {name: [link] for name, link in LONG.items()}
        loads[f"all {MOST_RUNNING} at once"] = list(LONG.values())
        for name, links in loads.items():
            with ExitStack() as stack:
                streams = [
                    stack.enter_context(api.stream("POST", "/searches", json=_design(api, link)))
                    for link in links
                ]
                statuses = [stream.iter_lines() for stream in streams]
                path = f"/searches/{json.loads(next(statuses[0]))['id']}"
                _report(f"status, during {name}", _times_of(api, path), idle)


def hints(_: Settings) -> None:
    """Each position of a game of random moves, which soon meets a dead end, in each puzzle."""
    random, times = Random(0), []
    with _server() as api:
        idle = _times_of(api, "/saved")
        for entry in catalogue():
            game = tf.Arrangement(tetrofit_puzzle(entry.board, entry.pieces))
            for letter in random.sample(entry.pieces, len(entry.pieces)):
                placements = list(map(placement_data, game.placements))
                body = {"link": f"puzzle={entry.number}", "placements": placements}
                response, seconds = timed(partial(api.post, "/game/hint", json=body))
                response.raise_for_status()
                times.append(seconds)
                if spots := game.positions(letter):
                    game = game.place(random.choice(spots))
    heading("Request", "Median", "99 in 100", "Worst", "Median, to an empty request's")
    _report(f"a hint, in {len(times):,} positions of {len(catalogue())} puzzles", times, idle)


@contextmanager
def _server() -> Iterator[httpx.Client]:
    command = [sys.executable, "-m", "tilefit", "studio", "--port", "0", "--no-browser"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as process:
        assert process.stdout
        try:
            url = process.stdout.readline().strip()
            with httpx.Client(base_url=f"{url}api", timeout=60, trust_env=False) as api:
                api.get("/saved")
                yield api
        finally:
            process.terminate()


def _design(api: httpx.Client, link: str) -> object:
    return api.post("/link", json={"link": link}).raise_for_status().json()


def _times_of(api: httpx.Client, path: str) -> list[float]:
    times, until = [], time.perf_counter() + SECONDS
    while time.perf_counter() < until:
        response, seconds = timed(partial(api.get, path))
        response.raise_for_status()
        times.append(seconds)
        time.sleep(0.01)
    return times


def _report(name: str, times: list[float], idle: list[float]) -> None:
    figures = median(times), quantiles(times, n=100, method="inclusive")[-1], max(times)
    row(name, *map(milliseconds, figures), f"{median(times) / median(idle):.1f}x")
