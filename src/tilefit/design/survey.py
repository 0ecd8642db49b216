"""Counting every puzzle of a family: each date of a calendar, each set of pieces, each height."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Literal, NamedTuple, TypeVar, Unpack, get_args

from tilefit.cover import log, tuning
from tilefit.cover.control import Control, cause_of
from tilefit.cover.problem import Impossible
from tilefit.cover.race import Slice, Work
from tilefit.design import cases, dates
from tilefit.design.cases import Case
from tilefit.design.recurrence import Recurrence, recurrence_of
from tilefit.errors import PuzzleError, SearchStopped, Stop
from tilefit.grids.grid import Cell
from tilefit.model.drawable import Exhibit, Pictured
from tilefit.model.piece import Piece
from tilefit.model.puzzle import BEST_GOALS, Puzzle, rules_of
from tilefit.model.shape import Shape
from tilefit.model.symmetry import symmetries
from tilefit.model.validation import instance, keyword
from tilefit.record import Record, replace
from tilefit.search.compile.puzzle import compile_puzzle
from tilefit.search.counts import Counts
from tilefit.search.entry import Search
from tilefit.search.families.heights import by_heights
from tilefit.search.families.open_cells import by_open_cells, walk_choices
from tilefit.search.families.selections import (
    Selection,
    by_selections,
    candidates_for_every_choice,
)
from tilefit.search.options import Options
from tilefit.search.problems import find_solution

Each = TypeVar("Each")
OpenCells = tuple[Cell, ...]
By = Literal["open", "pieces", "height"]
BY: tuple[By, ...] = get_args(By)

CASES_PER_SLICE = 4096
BYTES_PER_CASE = 260  # less its name's letters and its cells
SHARE_OF_MEMORY = 0.5  # for the cases; the totals that they are made from take the rest


class Asked(NamedTuple):
    """The keywords of `survey`."""

    solvable: bool = False
    every_choice: bool = False
    false_dates: bool = False


class Survey(Pictured, Record):
    """The `cases` of a family of puzzles. Unless `complete`, only those done before `stopped`."""

    puzzle: Puzzle
    by: By
    cases: tuple[Case, ...]
    stopped: Stop | None
    milliseconds: float
    choices: int | None = None  # of open cells, which each selection of pieces was tried on
    every_choice: bool = False  # whether only the selections that solve them all were kept
    false_dates: bool = False  # whether days that no year has are among them

    @property
    def complete(self) -> bool:
        return self.stopped is None

    def puzzle_of(self, case: Case) -> Puzzle:
        """The puzzle that a case counts. One that would break a rule raises `PuzzleError`."""
        if instance(case, Case, "the case").height is not None:
            return cases.with_height(self.puzzle, case.height or 0)
        if case.pieces is not None:
            return cases.with_pieces(self.puzzle, case.pieces)
        return self.puzzle.opened(*case.open or ())

    def reasons(self) -> list[str]:
        """Why choices of open cells have no solution, such as "12 dates cut off the cell Jun"."""
        from tilefit.design.blame import gathered_reasons

        failed = [case for case in wanted_cases(self) if not case.solvable]
        return gathered_reasons(self.puzzle, failed) if self.by == "open" else []

    def recurrence(self) -> Recurrence | None:
        """Of the totals by height, or None if they are too few to show one."""
        if self.by != "height" or any(case.total is None for case in self.cases):
            raise PuzzleError("a recurrence needs the totals of a survey by height")
        return recurrence_of(
            [case.total or 0 for case in self.cases], cases.early_heights(self.puzzle)
        )

    def __iter__(self) -> Iterator[Case]:
        return iter(self.cases)

    def __len__(self) -> int:
        return len(self.cases)

    def __getitem__(self, index: int) -> Case:
        if isinstance(index, str):
            raise TypeError("cases go by number; for names, use {c.name: c for c in survey}")
        return self.cases[index]

    def __repr__(self) -> str:
        return f"<Survey by {self.by} of {len(self)} cases{', stopped' * (not self.complete)}>"

    def __str__(self) -> str:
        from tilefit.design.survey_summary import summary

        return summary(self)

    def _exhibit(self) -> Exhibit:
        from tilefit.design.survey_chart import exhibit_of

        return exhibit_of(self)


def survey(
    puzzle: Puzzle,
    by: By | None = None,
    *,
    solvable: bool = False,
    every_choice: bool = False,
    false_dates: bool = False,
    **options: Unpack[Options],
) -> Survey:
    """Count a family of puzzles, as a rule with one sweep. Options are as for `solve`.

    By "open", there is a case for every choice of open cells; by "pieces", for every selection of
    pieces that has a solution; by "height", for the board's first 1, 2 and more rows. By default it
    is by "open" if the puzzle has open groups, and otherwise by "pieces". With `solvable`, it asks
    only whether each case has a solution.

    With `every_choice`, it keeps the selections of pieces that solve every choice of open cells,
    those with the hardest choice first. Days that no year has are not held against a puzzle, unless
    `false_dates` are wanted.
    """
    asked = Asked(bool(solvable), bool(every_choice), bool(false_dates))
    return survey_of(puzzle, by, Search(options, survey), asked)


def survey_of(puzzle: Puzzle, by: By | None, search: Search, asked: Asked) -> Survey:
    return search.control.run(surveying(puzzle, by, search, asked))


def surveying(puzzle: Puzzle, by: By | None, search: Search, asked: Asked) -> Work[Survey]:
    instance(puzzle, Puzzle, "the puzzle")
    by = keyword(
        by or ("pieces" if asked.every_choice else usual_kind(puzzle)), BY, "kind of survey"
    )
    if asked.every_choice and by != "pieces":
        raise PuzzleError("only a survey by pieces can ask for every choice of open cells")
    if puzzle.symmetric or (puzzle.total and (by == "height" or asked.every_choice)):
        key = "symmetric" if puzzle.symmetric else "total"
        raise PuzzleError(f"this survey cannot allow for the rule {key!r}; leave it out")
    puzzle = cases.left_to_choose(puzzle) if by == "open" or asked.every_choice else puzzle
    surveyor = _Surveyor(puzzle, search, asked)
    methods = {"open": surveyor.by_open, "pieces": surveyor.by_pieces, "height": surveyor.by_height}
    stopped: Stop | None = None
    try:
        search.check()
        yield from methods[by]()
    except (SearchStopped, MemoryError) as stop:
        stopped = cause_of(stop)
    if asked.every_choice:
        surveyor.cases.sort(key=lambda case: case.fewest or 0)
    found, time = tuple(surveyor.cases), search.milliseconds
    return Survey(puzzle, by, found, stopped, time, surveyor.choices, *asked[1:])


def wanted_cases(survey: Survey) -> Sequence[Case]:
    """As a rule, all but the days that no year has."""
    if survey.by != "open" or survey.false_dates or not dates.false_dates(survey.puzzle):
        return survey.cases
    is_real = dates.real_date_test(survey.puzzle)
    return [case for case in survey.cases if is_real(case.open or ())]


def choices_solved(puzzle: Puzzle, search: Search, false_dates: bool) -> Work[tuple[int, int]]:
    """How many choices of open cells have a solution, and the total of the hardest of all."""
    found, _ = yield from _cases_by_open(puzzle, search, Asked(false_dates=false_dates))
    return sum(case.solvable for case in found), min(case.total or 0 for case in found)


def _cases_by_open(puzzle: Puzzle, search: Search, asked: Asked) -> Work[tuple[list[Case], int]]:
    """Those that are wanted; and the total of all, or 0 if only solvability is asked."""
    surveyor, is_real = _Surveyor(puzzle, search, asked), dates.real_date_test(puzzle)
    yield from surveyor.by_open()
    wanted = [case for case in surveyor.cases if asked.false_dates or is_real(case.open or ())]
    return wanted, sum(case.total or 0 for case in surveyor.cases)


def usual_kind(puzzle: Puzzle) -> By:
    return "open" if puzzle.open else "pieces"


def is_solvable(puzzle: Puzzle, control: Control) -> Work[bool]:
    """Under the "most" goals any packing will do, so the best need not be found."""
    try:
        yield from find_solution(compile_puzzle(puzzle, control), control, quiet=True)
    except Impossible:
        return False
    return True


class _Surveyor:
    """Each method adds to the `cases`, which are kept if it is stopped."""

    def __init__(self, puzzle: Puzzle, search: Search, asked: Asked) -> None:
        self._puzzle, self._search, self._asked = puzzle, search, asked
        self._control, self._solvable = search.control, asked.solvable
        self._failures: list[OpenCells] = []  # the choices that lately ruled a selection out
        self.choices: int | None = None
        self._name = cases.namer(puzzle)
        self.cases: list[Case] = []

    def by_open(self) -> Work[None]:
        number = cases.number_of_choices(self._puzzle)
        if self._puzzle.separable or (
            not (self._solvable and (yield from self._walked(number)))
            and not (yield from self._swept(number))
        ):
            for cells in self._one_by_one(self._choices(), number):
                self._add_choice(cells, (yield from self._total_with_open(cells)))
                yield Slice(0)

    def by_height(self) -> Work[None]:
        def keep(totals: Sequence[int]) -> None:
            for height, total in enumerate(totals, len(self.cases) + 1):
                self.cases.append(Case(str(height), total > 0, self._shown(total), height=height))

        puzzle = self._puzzle
        if puzzle.separable or not (yield from by_heights(puzzle, self._control, keep)):
            rows = puzzle.board.extent[0]
            for height in self._one_by_one(range(1, rows + 1), rows):
                keep([(yield from self._total(partial(cases.with_height, puzzle, height)))])
                yield Slice(0)

    def by_pieces(self) -> Work[None]:
        puzzle, control = self._puzzle, self._control
        has_choices = self._asked.every_choice or (
            cases.has_a_choice_left(puzzle) and cases.has_few_choices(puzzle)
        )
        if has_choices:
            cases.number_of_choices(puzzle)
            self.choices = sum(1 for _ in self._wanted_choices())
        found: Mapping[Selection, tuple[int | None, int | None]]
        if self._asked.every_choice and self.choices and puzzle.goal not in BEST_GOALS:
            first = next(self._wanted_choices())
            some = yield from candidates_for_every_choice(puzzle, first, self._failures_of, control)
            found = dict.fromkeys(some, (None, None))
        else:
            found = yield from by_selections(puzzle, _board_symmetries(puzzle), control)
        ordered = sorted(found.items(), reverse=True)
        lacks_unique = not self._solvable and any(unique is None for _, unique in found.values())
        is_slow = lacks_unique or puzzle.separable or has_choices
        for copies, (total, unique) in (
            self._one_by_one(ordered, len(ordered)) if is_slow else ordered
        ):
            name, pieces = cases.selection(puzzle, copies)
            case: Case | None = Case(name, True, total, unique, pieces=pieces)
            if case and has_choices:
                case = yield from self._with_choices(case)
            if case and (puzzle.separable or (case.unique is None and not self._solvable)):
                counts = yield from self._count(cases.with_pieces(puzzle, pieces))
                is_known = case.total and not puzzle.separable  # the sweep knows only assemblies
                case = case._replace(total=case.total if is_known else counts.total)
                case = case._replace(unique=counts.unique) if case.total else None
            if case and self._solvable:
                case = case._replace(total=None, unique=None, fewest=None)
            if (case and self._add(case)) or is_slow:
                yield Slice(0)

    def _wanted_choices(self) -> Iterator[OpenCells]:
        return cases.wanted_choices(self._puzzle, self._asked.false_dates)

    def _failures_of(self, copies: Selection) -> Work[list[OpenCells]]:
        own = cases.with_pieces(self._puzzle, cases.selection(self._puzzle, copies)[1])
        found, _ = yield from _cases_by_open(
            own, self._search, self._asked._replace(solvable=False)
        )
        return [case.open or () for case in found if not case.solvable]

    def _with_choices(self, case: Case) -> Work[Case | None]:
        """If it must solve them all, it first tries those that others have failed on."""
        puzzle, must_solve = (
            cases.with_pieces(self._puzzle, case.pieces or ()),
            self._asked.every_choice,
        )
        verdicts: list[bool | None] = []
        if must_solve and (suspects := self._failures):
            yield from walk_choices(
                puzzle,
                iter(suspects),
                len(suspects),
                self._control.alone(0),
                lambda _, new: verdicts.extend(new),
            )
        if False in verdicts:
            self._failures.insert(0, self._failures.pop(verdicts.index(False)))
            return None
        found, total = yield from _cases_by_open(puzzle, self._search, self._asked)
        failed = [each.open or () for each in found if not each.solvable]
        self._failures = [*failed[:1], *self._failures][: tuning.SUSPECT_CHOICES]
        if must_solve and failed:
            return None
        if case.total is None and total and not symmetries(puzzle, sorted(puzzle.board.cells)):
            case = case._replace(total=total, unique=total)
        fewest = min((each.total or 0 for each in found), default=0)
        return case._replace(solved=len(found) - len(failed), fewest=fewest)

    def _choices(self) -> Iterator[OpenCells]:
        return cases.every_choice(cases.groups_to_choose(self._puzzle))

    def _walked(self, number: int) -> Work[bool]:
        """Whether a short walk for each choice settled nearly all. A search settles the others."""
        if not cases.has_a_choice_left(self._puzzle):
            return False
        unsettled: list[tuple[int, OpenCells]] = []  # each with its place among the cases
        names = cases.every_name(self._puzzle)

        def keep(choices: Sequence[OpenCells], verdicts: Sequence[bool | None]) -> None:
            for cells, verdict, name in zip(choices, verdicts, names, strict=False):
                if verdict is None:
                    unsettled.append((len(self.cases) + len(unsettled), cells))
                else:
                    self.cases.append(Case(name, verdict, None, None, cells))
            self._check_memory()

        puzzle, control = self._puzzle, self._control
        if not (yield from walk_choices(puzzle, self._choices(), number, control, keep)):
            self.cases.clear()
            return False
        for place, cells in unsettled:
            self._add_choice(cells, (yield from self._total_with_open(cells)))
            self.cases.insert(place, self.cases.pop())
        return True

    def _swept(self, number: int) -> Work[bool]:
        """Whether one sweep counted them all. It knows a choice by the sum of its cells' bits."""
        cells = (cell for group in rules_of(self._puzzle).undecided for cell in group.cells)
        bits = {cell: 1 << number for number, cell in enumerate(cells)}
        totals = yield from by_open_cells(self._puzzle, bits, number, self._control)
        if totals is None:
            return False
        bit_of = bits.__getitem__
        for each in self._choices():
            if self._add_choice(each, totals.get(sum(map(bit_of, each)), 0)):
                yield Slice(0)
        return True

    def _add_choice(self, cells: OpenCells, total: int) -> bool:
        return self._add(Case(self._name(cells), total > 0, self._shown(total), None, cells))

    def _add(self, case: Case) -> bool:
        """Returns whether a slice is due: a million cases take time and memory too."""
        self.cases.append(case)
        if is_due := not len(self.cases) % CASES_PER_SLICE:
            self._check_memory()
        return is_due

    def _check_memory(self) -> None:
        for case in self.cases[-1:]:
            size = BYTES_PER_CASE + len(case.name) + 8 * len(case.open or case.pieces or ())
            if len(self.cases) * size > self._control.memory * SHARE_OF_MEMORY:
                raise MemoryError

    def _total_with_open(self, cells: Sequence[Cell]) -> Work[int]:
        # A board cannot be all holes. But then this choice is the only one, and need not be made.
        if len(cells) == len(self._puzzle.board.cells):
            cells = ()
        return self._total(partial(self._puzzle.opened, *cells))

    def _shown(self, count: int | None) -> int | None:
        return None if self._solvable else count

    def _one_by_one(self, every: Iterable[Each], parts: int) -> Iterator[Each]:
        """Meanwhile the progress is that of the whole, and not of the search in hand."""
        log.info("Going case by case: one sweep cannot serve this family.")
        for number, each in enumerate(every):
            with self._control.as_part(number, parts):
                yield each

    def _total(self, make: Callable[[], Puzzle]) -> Work[int]:
        """If it is asked only whether there is a solution, the total stops at 1."""
        try:
            puzzle = make()
        except PuzzleError:  # such as an open cell under a placed piece
            return 0
        if not self._solvable:
            return (yield from self._count(puzzle)).total
        return int((yield from is_solvable(puzzle, self._control)))

    def _count(self, puzzle: Puzzle) -> Work[Counts]:
        counts = yield from self._search.counting(puzzle)
        if counts.stopped:
            raise SearchStopped(counts.stopped)
        return counts


def _board_symmetries(puzzle: Puzzle) -> int:
    """Those of the board and its rules alone. A piece of one cell breaks none of them."""
    board = puzzle.board
    cell = Piece("A", Shape([min(board.cells)], grid=board.grid), 0, "any", "free")
    return len(symmetries(replace(puzzle, pieces=[cell], placed=()), sorted(board.cells)))
