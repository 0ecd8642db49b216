"""The studio's searches: their answers, their limits, and their end."""

import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import pytest
from asking import ENDLESS, design, linked, searched
from conftest import until
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import puzzles

import tilefit as tf
from tilefit.search.listing import Listing
from tilefit.studio.service import jobs, listed_solutions, recent_searches
from tilefit.studio.service.handlers import game
from tilefit.studio.service.page_data import digits


def lines_of(api, status):
    return api.get(f"/searches/{status['id']}/lines").text.splitlines()


def begin(api, stack, body):
    response = stack.enter_context(api.stream("POST", "/searches", json=body))
    statuses = map(json.loads, response.iter_lines())
    return next(statuses)["id"], statuses


@settings(max_examples=40)
@given(puzzle=puzzles())
def test_it_counts_and_lists_as_the_library_does(api, puzzle):
    counts = tf.count(puzzle)
    if counts.total > 3000:
        return
    unique, every = (searched(api, design(puzzle), every=each) for each in (False, True))
    assert (unique["unique"], unique["total"]) == (str(counts.unique), str(counts.total))
    assert (every["unique"], every["total"]) == (str(counts.unique), str(counts.total))
    assert (unique["kept"], every["kept"]) == (counts.unique, counts.total)
    if counts.total:
        expected = map(tf.to_line, tf.solutions(puzzle, unique=False))
        assert sorted(lines_of(api, every)) == sorted(expected)
        assert len(set(lines_of(api, unique))) == counts.unique
    else:
        assert unique["why_not"]["reason"]


def test_pages_of_solutions_match_the_download_and_carry_their_times(api):
    status = searched(api, design(tf.builtin("15x4")))
    pages = (
        api.get(f"/searches/{status['id']}/solutions", params={"start": start, "count": 200})
        for start in (0, 200, 400)
    )
    solutions = [solution for page in pages for solution in page.json()["solutions"]]
    assert [solution["line"] for solution in solutions] == lines_of(api, status)
    times = [solution["found_at"] for solution in solutions]
    assert len(times) == 368
    assert times == sorted(times)
    assert 0 < times[0] < times[-1] <= status["milliseconds"]


def test_only_so_many_solutions_are_kept_but_all_are_downloaded(api, monkeypatch):
    monkeypatch.setattr(listed_solutions, "MOST_SOLUTIONS", 100)
    status = searched(api, design(tf.builtin("15x4")))
    assert (status["kept"], status["all_kept"], status["unique"]) == (100, False, "368")
    assert len(set(lines_of(api, status))) == 368


def built(api, status):
    return json.loads(api.post(f"/searches/{status['id']}/set").text.splitlines()[-1])


def lines_from(api, status, start):
    page = api.get(f"/searches/{status['id']}/solutions", params={"start": start, "count": 200})
    return [solution["line"] for solution in page.json()["solutions"]]


@settings(max_examples=40)
@given(puzzle=puzzles(), every=st.booleans(), most=st.integers(1, 20))
def test_the_set_numbers_the_rest_after_those_kept_and_gives_shares(api, puzzle, every, most):
    if not 0 < tf.count(puzzle).total <= 200:
        return
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(listed_solutions, "MOST_SOLUTIONS", most)
        status = searched(api, design(puzzle), every=every)
    before = lines_from(api, status, 0)
    assert built(api, status)["ready"]
    after, solutions = lines_from(api, status, 0), list(tf.solutions(puzzle, unique=False))
    assert after[: status["kept"]] == before
    assert sorted(after) == sorted(map(tf.to_line, solutions))

    covers = Counter((p.piece, cell) for s in solutions for p in s.placements for cell in p.cells)
    names = [piece.name for piece in puzzle.pieces]
    for cell in puzzle.board.cells:
        covers[None, cell] = len(solutions) - sum(covers[name, cell] for name in names)
    for name in (None, *names):
        answer = api.get(f"/searches/{status['id']}/shares", params={"piece": name} if name else {})
        shares = {tuple(each["cell"]): int(each["solutions"]) for each in answer.json()["cells"]}
        assert shares == {cell: covers[name, cell] for cell in puzzle.board.cells}


def test_what_the_set_cannot_give_is_refused(api, monkeypatch):
    none = searched(api, design(tf.Puzzle("3x1", "dominoes")))
    assert api.post(f"/searches/{none['id']}/set").status_code == 409
    status = searched(api, design(tf.builtin("20x3")))
    assert api.get(f"/searches/{status['id']}/shares").status_code == 409
    built(api, status)
    assert "no piece" in api.get(f"/searches/{status['id']}/shares?piece=Q").json()["error"]
    assert api.get(f"/searches/{status['id']}/solutions?start=-1").status_code == 400
    assert lines_from(api, status, "9" * 5000) == []

    monkeypatch.setattr(jobs, "MEMORY", 2**20)
    monkeypatch.setattr(listed_solutions, "MOST_SOLUTIONS", 1)
    status = searched(api, linked(api, board="14x14", pieces="dominoes", repeat=1))
    assert built(api, status)["too_large"]


@pytest.mark.parametrize("count", [1, 2, 100, 101, 368, 369])
def test_a_download_of_so_many_is_the_start_of_the_whole(api, monkeypatch, count):
    monkeypatch.setattr(listed_solutions, "MOST_SOLUTIONS", 100)
    status = searched(api, design(tf.builtin("15x4")))
    some = api.get(f"/searches/{status['id']}/lines", params={"count": count})
    assert some.text.splitlines() == lines_of(api, status)[:count]


def test_a_download_that_is_cut_short_fails(api, monkeypatch):
    status = searched(api, design(tf.builtin("15x4")))

    def out_of_memory(listing, slices=Listing.slices):
        yield next(done for done in slices(listing) if done.found)
        raise tf.SearchStopped("memory")

    monkeypatch.setattr(Listing, "slices", out_of_memory)
    with pytest.raises(httpx.RemoteProtocolError):
        lines_of(api, status)


def test_a_count_may_have_any_number_of_digits():
    assert digits(10**5000 + 1) == "1" + "0" * 4999 + "1"


def test_a_stopped_search_says_so_and_keeps_what_it_found(api):
    with ExitStack() as stack:
        search_id, statuses = begin(api, stack, linked(api, **ENDLESS))
        next(status for status in statuses if status["kept"])
        assert api.get(f"/searches/{search_id}").json()["running"]
        api.post(f"/searches/{search_id}/stop")
        *_, last = statuses
    assert (last["running"], last["stopped"], last["counted_in"]) == (False, "cancelled", None)
    assert api.get(f"/searches/{search_id}/solutions").json()["solutions"]


def test_a_search_and_a_download_end_when_their_reader_goes(api, studio):
    with ExitStack() as stack:
        search_id, statuses = begin(api, stack, linked(api, **ENDLESS))
        next(status for status in statuses if status["kept"])
        download = stack.enter_context(api.stream("GET", f"/searches/{search_id}/lines"))
        text = download.iter_lines()
        assert len(next(text).split()) == 30
        assert len(studio.service.jobs) == 2
    until(lambda: not studio.service.jobs)
    assert api.get(f"/searches/{search_id}").status_code == 404


def test_a_hint_that_nobody_waits_for_is_cancelled(api, studio, monkeypatch):
    monkeypatch.setattr(game, "SECONDS_TO_HELP", 1e9)
    link = "board=25x25&pieces=pentominoes:XFU&repeat=1&moves=fixed&goal=most"
    with ThreadPoolExecutor(1) as pool:
        asking = pool.submit(api.post, "/game/hint", json={"link": link}, timeout=1)
        until(lambda: studio.service.brief_jobs)
        assert isinstance(asking.exception(), httpx.ReadTimeout)
    until(lambda: not studio.service.brief_jobs)


def test_running_searches_are_limited_but_the_game_goes_on(api, monkeypatch):
    monkeypatch.setattr("tilefit.studio.http.api.PATIENCE", 0.01)
    body = linked(api, **ENDLESS)
    with ExitStack() as stack:
        running = [begin(api, stack, body) for _ in range(jobs.MOST_RUNNING)]
        refused = api.post("/searches", json=body)
        assert refused.status_code == 429
        assert "running already" in refused.json()["error"]
        assert api.post("/game/hint", json={"link": "puzzle=1"}).json()["place"]
        api.post(f"/searches/{running[0][0]}/stop")
        list(running[0][1])
        assert searched(api, design(tf.builtin("20x3")))["unique"] == "2"


def test_the_result_that_was_longest_unused_makes_room(api):
    body = design(tf.Puzzle("2x1", "dominoes"))
    ids = [searched(api, body)["id"] for _ in range(recent_searches.MOST_KEPT)]
    api.get(f"/searches/{ids[0]}")
    searched(api, body)
    found = [api.get(f"/searches/{each}").status_code for each in ids]
    assert found == [200, 404, *[200] * (recent_searches.MOST_KEPT - 2)]


@pytest.mark.parametrize(
    ("fields", "text"),
    [
        ({"board": "9x7", "pieces": "pentominoes"}, "Fit all the pieces"),
        ({"board": "20x3", "pieces": "pentominoes", "moves": "rotate"}, "rotate and flip"),
        ({"board": "3x3", "pieces": "dominoes", "repeat": 1}, "Cover the most cells"),
        ({"board": "10x6", "pieces": "pentominoes", "placed": "X:.o./ooo/.o.:0:0"}, "placed"),
    ],
)
def test_a_suggestion_is_a_design_with_a_solution(api, fields, text):
    body = linked(api, **fields)
    # The trial of a suggestion has a time limit, which a busy machine can miss.
    suggestion = until(lambda: searched(api, body)["why_not"].get("suggestion"))
    assert text in suggestion["text"]
    with api.stream("POST", "/searches", json=suggestion["design"]) as response:
        assert any(json.loads(line)["status"] == "solved" for line in response.iter_lines())
