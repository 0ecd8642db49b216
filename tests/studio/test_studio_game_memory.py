"""The file that holds a player's games and best times."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from promises.samples import STORED, stored

from tilefit.studio.folder_store import FolderStore
from tilefit.studio.service.game_memory import MOST_GAMES, News
from tilefit.studio.service.handlers.game_memory_file import NAME, remember


def game(link="a", **changes):
    progress = {"laid": [], "shapes": [], "milliseconds": 0, "helped": False, "over": None}
    return {"link": link, "progress": progress | changes}


def tell(api, **news):
    return api.post("/game/memory", json=news).raise_for_status().json()


@pytest.fixture
def folder(studio):
    studio.service.store.folder.mkdir()
    return studio.service.store.folder


def test_a_file_of_format_1_opens(api, folder):
    shutil.copy(STORED / "game" / NAME, folder)
    assert tell(api) | {"format": 1} == stored(f"game/{NAME}") | {"notes": [], "settings": []}


def test_a_file_of_format_2_opens(api, folder):
    shutil.copy(STORED / "game/tetrofit-format-2.json", folder / NAME)
    assert tell(api) | {"format": 2} == stored("game/tetrofit-format-2.json") | {"notes": []}


def test_format_1_has_its_records_merged_and_its_games_kept(api, folder):
    zttsl, lsttz, numbered = (f"puzzle={each}&v=1" for each in ("ZTTSL", "LSTTZ", 23))
    wide, square = (f"puzzle=OOOOIIIII&nine={each}&v=1" for each in ("9x4", "6x6"))
    bests = {zttsl: 9, lsttz: 4, numbered: None, wide: 1, square: 2, "puzzle=999&v=1": 3}
    old = {
        "games": [game(zttsl, helped=True), game(lsttz, helped=True, milliseconds=5)],
        "solved": [{"link": link, "best": best} for link, best in bests.items()],
        "helped": [zttsl, lsttz],
    }
    (folder / NAME).write_text(json.dumps({"format": 1} | old))
    memory = tell(api, games=[game()])
    assert json.loads((folder / NAME).read_text())["format"] == 2
    assert {each["link"]: each["best"] for each in memory["solved"]} == {
        numbered: 4,
        "puzzle=IIIIIOOOO&nine=9x4&v=1": 1,
        "puzzle=IIIIIOOOO&nine=6x6&v=1": 2,
        "puzzle=999&v=1": 3,
    }
    assert memory["helped"] == [numbered]
    helped = {each["link"]: each["progress"]["helped"] for each in memory["games"]}
    assert helped == {"a": False, zttsl: False, lsttz: True}  # the first had only been restarted


def test_a_game_that_is_told_again_brings_back_no_forgotten_help(api):
    assert tell(api, games=[game(helped=True)])["helped"] == ["a"]
    api.post("/game/forget", json={"link": "a"})
    assert tell(api, games=[game(helped=True)])["helped"] == []
    assert tell(api, helped=["a"])["helped"] == ["a"]


def test_late_news_overrules_no_later_setting(api):
    later = {"name": "size", "value": 31, "changed": 2}
    tell(api, settings=[later])
    assert tell(api, settings=[later | {"value": 30, "changed": 1}])["settings"] == [later]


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
        remember(news, FolderStore(tmp_path))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(win, range(12)))
    assert len(remember(News(), FolderStore(tmp_path))["solved"]) == 12


@pytest.mark.parametrize("data", [b"", b"\xff{", b"[]", b'{"format": 1, "solved": [3]}'])
def test_a_damaged_file_is_set_aside_with_a_note(api, folder, data):
    (folder / NAME).write_bytes(data)
    [note] = tell(api, games=[game()])["notes"]
    [aside] = folder.glob(f"{NAME}.damaged.*")
    assert (aside.name in note, aside.read_bytes()) == (True, data)
    assert len(tell(api)["games"]) == 1
