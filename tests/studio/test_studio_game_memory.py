"""The file that holds a player's games and best times."""

import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from promises.samples import STORED, stored

from tilefit.studio.service.game_memory import MOST_GAMES, News
from tilefit.studio.service.game_memory_file import NAME, update


def game(link="a", **changes):
    progress = {"laid": [], "shapes": [], "milliseconds": 0, "helped": False, "over": None}
    return {"link": link, "progress": progress | changes}


def tell(api, **news):
    return api.post("/game/memory", json=news).raise_for_status().json()


@pytest.fixture
def folder(studio):
    studio.studio.shelf.folder.mkdir()
    return studio.studio.shelf.folder


def test_a_file_of_format_1_opens(api, folder):
    shutil.copy(STORED / "game" / NAME, folder)
    assert tell(api) | {"format": 1} == stored(f"game/{NAME}") | {"notes": []}


def test_late_news_undoes_no_move_and_sets_no_clock_back(api):
    tell(api, games=[game(moved=2, milliseconds=5)], solved=[{"link": "a", "best": 7}])
    memory = tell(api, games=[game(moved=1, milliseconds=9)], solved=[{"link": "a", "best": None}])
    assert memory["games"] == [game(moved=2, milliseconds=9, restarted=0)]
    assert memory["solved"] == [{"link": "a", "best": 7}]
    restarted = game(moved=3, restarted=3)
    assert tell(api, games=[restarted])["games"] == [restarted]


def test_other_games_push_out_neither_one_under_way_nor_the_help_in_one(api):
    tell(api, games=[game("begun", milliseconds=1), game("shown", helped=True, over="shown")])
    memory = tell(api, games=[game(str(number)) for number in range(2 * MOST_GAMES)])
    assert [each["link"] for each in memory["games"]] == [*map(str, range(MOST_GAMES)), "begun"]
    assert memory["helped"] == ["shown"]


def test_writers_at_the_same_time_lose_nothing(tmp_path):
    def win(number):
        news = News(solved=[{"link": str(number), "best": number}])
        update(tmp_path, lambda memory: memory.with_news(news))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(win, range(12)))
    assert len(update(tmp_path, lambda memory: memory)[0].solved) == 12


@pytest.mark.parametrize("data", [b"", b"\xff{", b"[]", b'{"format": 1, "solved": [3]}'])
def test_a_damaged_file_is_set_aside_with_a_note(api, folder, data):
    (folder / NAME).write_bytes(data)
    [note] = tell(api, games=[game()])["notes"]
    [aside] = folder.glob(f"{NAME}.damaged.*")
    assert (aside.name in note, aside.read_bytes()) == (True, data)
    assert len(tell(api)["games"]) == 1
