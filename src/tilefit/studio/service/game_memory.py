"""What a player has done: games, best times, and the puzzles that they had help with."""

from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt

from tilefit.studio.service.body import Body

MOST_GAMES = 30  # that are under way; as many again that are over or not begun

Cells = Annotated[list[tuple[NonNegativeInt, NonNegativeInt]], Field(min_length=1)]
Milliseconds = Annotated[float, Field(ge=0, allow_inf_nan=False)]


class Laid(Body):
    slot: NonNegativeInt
    cells: Cells


class Progress(Body):
    laid: list[Laid]
    shapes: list[Cells]
    milliseconds: Milliseconds
    helped: bool
    over: Literal["won", "shown"] | None
    # By the machine's clock: the last restart, which tells attempts apart, and the last move.
    restarted: Milliseconds = 0
    moved: Milliseconds = 0


class SavedGame(Body):
    link: str
    progress: Progress


class Win(Body):
    link: str
    best: Milliseconds | None  # None if it was solved only with help


class News(Body):
    """What a page has to tell. It may come late or twice, and from any number of tabs."""

    games: list[SavedGame] = Field(default=[])  # the one that was played last comes first
    solved: list[Win] = Field(default=[])


class Memory(News):
    helped: list[str] = Field(default=[])  # links

    def with_news(self, news: News) -> "Memory":
        games: dict[str, Progress] = {}
        for game in [*news.games, *self.games]:
            games[game.link] = _later(games.get(game.link, game.progress), game.progress)
        bests: dict[str, float | None] = {}
        for win in [*self.solved, *news.solved]:
            times = (time for time in (bests.get(win.link), win.best) if time is not None)
            bests[win.link] = min(times, default=None)
        helped = [*self.helped, *(game.link for game in news.games if game.progress.helped)]
        return Memory(
            games=_recent(games),
            solved=[Win(link=link, best=best) for link, best in bests.items()],
            helped=list(dict.fromkeys(helped)),
        )

    def without_record(self, link: str) -> "Memory":
        return Memory(
            games=self.games,
            solved=[win for win in self.solved if win.link != link],
            helped=[each for each in self.helped if each != link],
        )


def _later(one: Progress, other: Progress) -> Progress:
    """The position that was reached last. Within an attempt, the clock never goes back."""
    earlier, later = sorted([one, other], key=lambda each: (each.moved, each.milliseconds))
    if later.over or later.restarted != earlier.restarted:
        return later
    return later.model_copy(update={"milliseconds": max(one.milliseconds, other.milliseconds)})


def _recent(games: dict[str, Progress]) -> list[SavedGame]:
    """Looking through puzzles must not push out the games that are under way."""
    under_way = [link for link, each in games.items() if each.milliseconds and not each.over]
    others = [link for link in games if link not in under_way]
    kept = {*under_way[:MOST_GAMES], *others[:MOST_GAMES]}
    return [SavedGame(link=link, progress=each) for link, each in games.items() if link in kept]
