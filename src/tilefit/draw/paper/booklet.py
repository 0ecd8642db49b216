"""A book of challenges as a PDF: a cover, the rules, the challenges by level, and the answers."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple, Protocol

from tilefit.draw.colours import INK
from tilefit.draw.drawing import MARGIN, Disc, Drawing, Lines, Words, in_rows, size_of
from tilefit.draw.instructions import cells_in_words, rules_for_cells, task_of
from tilefit.draw.kit import loose_pieces
from tilefit.draw.paint.painter import FAINT, painted
from tilefit.draw.paper.flow import TEXT, Flow
from tilefit.draw.paper.pdf import LEADING, Pages, fitted, width_of
from tilefit.draw.paper.sheet import UNTITLED
from tilefit.draw.paper.sizes import BOTTOM, MOST_IN_A_BOOKLET, WIDTH, Paper
from tilefit.errors import PuzzleError
from tilefit.grids.grid import Cell
from tilefit.model.arrangement import Arrangement
from tilefit.model.limits import within_limit
from tilefit.model.puzzle import Puzzle, rules_of, unchosen
from tilefit.model.rule_words import least_copies, moves_of
from tilefit.model.wording import plural
from tilefit.record import replace

LEVELS = 5
# In millimetres.
BANNER, GUTTER, SMALL, NUMBER = 13.0, 7.0, 2.9, 4.6
LARGEST_CELL, COVER_CELL, PIECE_CELL = 13.0, 18.0, 7.0


class Entry(Protocol):
    """A `Challenge`, which draw/ may not import."""

    @property
    def open(self) -> Sequence[Cell]: ...
    @property
    def puzzle(self) -> Puzzle: ...
    @property
    def solution(self) -> Arrangement: ...
    @property
    def difficulty(self) -> int: ...
    @property
    def depth(self) -> int: ...
    @property
    def level(self) -> int: ...
    @property
    def level_name(self) -> str: ...


class _Cards(NamedTuple):
    """How pictures of one size are set out on a page."""

    columns: int
    cell: float
    height: float  # of a row, with its words and the gutter


def booklet_pdf(
    entries: Sequence[Entry], paper: Paper = "a4", pause: Callable[[], None] = lambda: None
) -> bytes:
    """The entries come easiest first. `pause` is called for each page, and may raise."""
    if not entries:
        raise PuzzleError("there is no challenge to put in a booklet")
    within_limit(len(entries), MOST_IN_A_BOOKLET, "challenges for a booklet")
    title = entries[0].puzzle.title[:200] or UNTITLED

    def footer(pages: Pages) -> None:
        pause()
        if pages.number > 1:
            left, top = (pages.width - WIDTH) / 2, pages.height - BOTTOM + 1
            pages.write(fitted(title, WIDTH - 20, SMALL)[0], left, top, SMALL, colour=FAINT)
            pages.write(str(pages.number), left + WIDTH, top, SMALL, align="right", colour=FAINT)

    flow = Flow(paper, title, footer)
    _cover(flow, title, entries)
    for part in _rules, _challenges, _answers:
        flow.turn()
        part(flow, entries)
    return flow.finished()


def _cover(flow: Flow, title: str, entries: Sequence[Entry]) -> None:
    pages, top = flow.pages, flow.pages.height / 6
    middle, size = pages.width / 2, 13 if len(title) < 50 else 9
    for line in fitted(title, WIDTH - 10, size, bold=True, lines=3):
        pages.write(line, middle, top, size, bold=True, align="centre")
        top += 1.25 * size
    first, last = entries[0].level_name, entries[-1].level_name
    span = f", from {first} to {last}" if first != last else ""
    pages.write(plural(len(entries), "challenge") + span, middle, top + 5, 6, align="centre")

    picture, top = painted(entries[0].puzzle), top + 25
    room = pages.height - 45 - top
    cell = min(COVER_CELL, (WIDTH - 20) / picture.width, room / picture.height)
    left, top = middle - cell * picture.width / 2, top + (room - cell * picture.height) / 2
    pages.draw(picture, left, top, cell)
    bottom = pages.height - 28
    pages.write("Made with tilefit", middle, bottom, TEXT, align="centre", colour=FAINT)


def _rules(flow: Flow, entries: Sequence[Entry]) -> None:
    puzzle = replace(entries[0].puzzle, placed=())
    flow.pages.bookmark("How to play")
    flow.heading("How to play")
    for sentence in _sentences(puzzle, entries):
        flow.paragraph(sentence, bullet=True)

    loose, rules = loose_pieces(puzzle), rules_of(puzzle)
    pieces = [
        _with_copies(painted(scene, for_print=True), rules[name].max)
        for name, scene in loose.items()
        if rules[name].max != 0
    ]
    pieces.sort(key=lambda drawing: -drawing.height)
    cell = min(PIECE_CELL, *(WIDTH / max(size_of(each, 1)) for each in pieces))
    flow.top += 5
    flow.make_room(BANNER + size_of(pieces[0], cell)[1])
    flow.heading("The pieces", NUMBER)
    for row in in_rows(pieces, cell, WIDTH, 4):
        flow.row(row, cell, 4)

    flow.top += 3
    flow.make_room(75)
    flow.heading("The levels", NUMBER)
    flow.paragraph(
        "A computer graded each challenge by the reasoning that it needs. A move is forced when a "
        "cell or a piece has just one way left. Where none is, you must try the ways in turn. The "
        "points are 1 for each piece to place, 1 for each round of forced moves, and for each "
        "trial twice its depth among other trials. You may well find them in another order."
    )
    for numbered in _by_level(entries):
        (first, easiest), (last, hardest) = numbered[0], numbered[-1]
        depth = max(entry.depth for _, entry in numbered)
        flow.make_room(LEADING * TEXT)
        flow.pages.write(easiest.level_name, flow.left, flow.top, TEXT, bold=True)
        for x, text in (
            (25, f"{'Nos.' if first < last else 'No.'} {_span(first, last)}"),
            (62, f"{_span(easiest.difficulty, hardest.difficulty)} points"),
            (112, f"trials up to {depth} deep" if depth else "forced moves are enough"),
        ):
            flow.pages.write(text, flow.left + x, flow.top, TEXT)
        flow.top += 1.7 * TEXT


def _sentences(puzzle: Puzzle, entries: Sequence[Entry]) -> Iterator[str]:
    yield "Set out the pieces that a challenge shows. They stay where they are."
    yield f"Take the other pieces and {task_of(entries[0].solution)}."
    if any(entry.open for entry in entries):
        yield "The cells that a challenge calls open stay uncovered."
    yield from moves_of(puzzle)
    if any(entry.solution.left_over for entry in entries):
        yield "Some pieces may be left over."
    if any(
        entry.solution.left_over or "any" in (p.max for p in puzzle.pieces) for entry in entries
    ):
        yield from least_copies(puzzle)
    # The first challenge's open cells must not pass for a rule of them all.
    is_varied = len({entry.puzzle.open for entry in entries}) > 1
    yield from rules_for_cells(
        unchosen(puzzle) if is_varied and rules_of(puzzle).undecided else puzzle
    )
    yield "Each challenge has exactly one answer, which is at the back."


def _with_copies(piece: Drawing, copies: int | None) -> Drawing:
    if copies == 1:
        return piece
    text = "any number" if copies is None else f"\N{MULTIPLICATION SIGN} {copies:,}"
    size = SMALL / PIECE_CELL
    across = width_of(text, size, bold=True)
    words = Words(text, (piece.width + 0.25 + across / 2, piece.height - size / 2), size, FAINT)
    return Drawing(piece.width + 0.5 + across, piece.height, [*piece.marks, words])


def _challenges(flow: Flow, entries: Sequence[Entry]) -> None:
    notes = [_notes(entry) for entry in entries]
    lines = max(map(len, notes)) + any(len(line) > 45 for each in notes for line in each)
    words = LEADING * (NUMBER + lines * SMALL) + 2
    cards = _cards(flow, painted(entries[0].puzzle), words, (6, 4, 2, 1), least_cell=5.5)
    for numbered in _by_level(entries):
        flow.make_room(BANNER + cards.height)
        _banner(flow, numbered[0][1].level_name, numbered[0][1].level)
        for place, (number, entry) in enumerate(numbered):
            picture = painted(entry.puzzle, for_print=True)
            left, across = _card(flow, cards, place, number, picture, NUMBER)
            points, top = plural(entry.difficulty, "point"), flow.top + NUMBER - SMALL
            if width_of(points, SMALL) + width_of(f"{number}  ", NUMBER, bold=True) < across:
                flow.pages.write(points, left + across, top, SMALL, align="right", colour=FAINT)
            top = flow.top + LEADING * NUMBER + size_of(picture, cards.cell)[1] + 0.5
            room = (WIDTH - GUTTER * (cards.columns - 1)) / cards.columns
            own = notes[number - 1]
            for note in own:
                most = lines - len(own) + 1 if note is own[-1] else 1
                for line in fitted(note, (room + across) / 2, SMALL, lines=most):
                    flow.pages.write(line, left, top, SMALL)
                    top += LEADING * SMALL
        flow.top += cards.height


def _answers(flow: Flow, entries: Sequence[Entry]) -> None:
    words = LEADING * TEXT - GUTTER / 2  # these may lie closer
    cards = _cards(flow, painted(entries[0].solution), words, (24, 20, 12, 6, 2, 1), least_cell=3.8)
    _banner(flow, "Answers", 0)
    for number, entry in enumerate(entries, 1):
        _card(flow, cards, number - 1, number, painted(entry.solution, for_print=True), TEXT)


def _cards(
    flow: Flow, picture: Drawing, words: float, numbers: Sequence[int], least_cell: float
) -> _Cards:
    """Tries each of the `numbers` of pictures to a page, until the cells are large enough."""
    across, down = size_of(picture, 1)
    for number in numbers:
        cell, columns = max(
            (
                min(
                    ((WIDTH + GUTTER) / columns - GUTTER) / across,
                    ((flow.page_room - BANNER) / (number // columns) - words - GUTTER) / down,
                ),
                columns,
            )
            for columns in range(1, number + 1)
            if number % columns == 0
        )
        if cell >= least_cell:
            break
    cell = min(cell, LARGEST_CELL if numbers[0] < 10 else LARGEST_CELL / 2)
    height, room = down * cell + words + GUTTER, flow.page_room - BANNER
    return _Cards(columns, cell, min(room / max(int(room / height + 0.001), 1), 1.2 * height))


def _card(
    flow: Flow, cards: _Cards, place: int, number: int, picture: Drawing, size: float
) -> tuple[float, float]:
    """Draws a picture under its number, and returns its left edge and its width."""
    column = place % cards.columns
    if place and not column:
        flow.top += cards.height
        flow.make_room(cards.height)
    pitch, across = (WIDTH + GUTTER) / cards.columns, picture.width * cards.cell
    left = flow.left + column * pitch + (pitch - GUTTER - across) / 2
    flow.pages.write(str(number), left, flow.top, size, bold=True)
    flow.pages.draw(picture, left, flow.top + LEADING * size + MARGIN * cards.cell, cards.cell)
    return left, across


def _banner(flow: Flow, name: str, level: int) -> None:
    """A heading over a line. A level is also shown as so many dots of five."""
    flow.pages.bookmark(name)
    flow.pages.write(name, flow.left, flow.top, 6, bold=True)
    dots = [
        Disc((WIDTH - 2 - 5 * (LEVELS - 1 - n), 4), 1.6, INK if n < level else "#ffffff", INK, 0.3)
        for n in range(LEVELS if level else 0)
    ]
    line = Lines([[(0, 8.5), (WIDTH, 8.5)]], INK, 0.3)
    flow.pages.draw(Drawing(WIDTH, BANNER, [line, *dots]), flow.left, flow.top, 1)
    flow.top += BANNER


def _notes(entry: Entry) -> list[str]:
    puzzle = entry.puzzle
    notes = [f"Open: {cells_in_words(puzzle, entry.open)}"] if entry.open else []
    left = Arrangement(puzzle).left_over
    if all(piece.max != "any" for piece in puzzle.pieces):
        names = (
            name if n == 1 else f"{name}\N{MULTIPLICATION SIGN}{n}" for name, n in left.items()
        )
        notes.append(f"Pieces left: {', '.join(names)}")
    return notes


def _by_level(entries: Sequence[Entry]) -> Iterator[list[tuple[int, Entry]]]:
    return (list(run) for _, run in groupby(enumerate(entries, 1), lambda pair: pair[1].level))


def _span(least: int, most: int) -> str:
    return f"{least:,}" if least == most else f"{least:,} to {most:,}"
