"""Finding the tables among literals: those that could be a shape, each with its name."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tilefit.errors import PuzzleError, at
from tilefit.formats.found_pieces import USUAL_PIECE_SIZE
from tilefit.formats.freehand.marked_lines import BLANK, GAPS
from tilefit.formats.freehand.piece_headings import heading_of
from tilefit.formats.stated_rules import StatedRule, condensed, kind_of
from tilefit.formats.structured.coordinates import AXIS_NAMES
from tilefit.formats.structured.literals import Expression, Fields, Items, Literal, Value
from tilefit.formats.structured.rule_keys import is_cell_rule, rules_in, rules_of_variable
from tilefit.model.board import Board, size_in
from tilefit.model.limits import MAX_PIECES, within_limit
from tilefit.model.notation.rows import dedented
from tilefit.model.piece import Most

_NAME_KEYS = ("name", "label", "letter", "id", "key", "title", "type", "")
_NUMBER_KEYS = ("", "n", "num", "number")  # of a piece's copies, or else of the piece
_SHAPE_KEY = re.compile(
    "shape|grid|matrix|cells|coords|coordinates|blocks|squares|points|pattern|layout|mask|rows"
)
_SET_KEY = re.compile(r"\w*(?:pieces|shapes|tiles|minoe?s)")
_OTHER_KEY = re.compile(r"\w*(?:colou?rs?|palette|rgba?|kicks?(?:_\w+)?)")
_STEPS = {("0", "1"), ("1", "0"), ("0", "-1"), ("-1", "0")}  # to a cell's neighbours
_VARIABLE = re.compile(
    r"""(\w++)["']?\]?(?: *+:[^=]*+|(?>\[\w*+\])*+ *+)=[^=]*+$|(\w++)["']? *+:[\w. ]*+$"""
)


class Table(NamedTuple):
    line: int
    rows: list[tuple[str, ...]]
    keys: tuple[str, ...] = ()  # that lead to it, from its variable on
    name: str = ""
    copies: Most = 1
    rules: tuple[StatedRule, ...] = ()  # beside it
    outer: tuple[StatedRule, ...] = ()  # beside the collections that it is in
    number: int | None = None  # beside it, which may be its label or its quantity
    siblings: int = 0  # the same for the tables of one list
    is_drawn: bool = False  # in strings, so that it cannot be coordinates
    has_booleans: bool = False  # likewise
    has_strings: bool = False  # as its marks, so that each row could be a drawing
    has_axes: bool = False  # such as "x" and "y", so that it can only be coordinates


def variable_of(literal: Literal) -> str:
    match = _VARIABLE.search(literal.before)
    return match[1] or match[2] if match else ""


class TableFinder:
    """Takes a text's literals in turn, since a later one may name an earlier one."""

    def __init__(self, lines: Sequence[str]) -> None:
        self._lines = lines
        self._variables: dict[str, Table] = {}
        self._tables = self._marks = 0
        self.not_shapes: set[str] = set()  # variables that hold colours or directions
        self.rules: list[StatedRule] = []  # in variables of their own
        self.headings: set[int] = set()  # the lines of those that gave a quantity or a rule

    def tables_of(self, literal: Literal) -> list[Table]:
        variable = variable_of(literal)
        if re.search(r"\b(?:in|of) *$", literal.before) or _OTHER_KEY.fullmatch(variable.lower()):
            self.not_shapes.add(variable)
            return []
        is_shapeless = is_cell_rule(variable) or _is_plain_object(literal)
        tables = [] if is_shapeless else self._within(literal.value, (variable,))
        if not tables:
            self.rules += rules_of_variable(variable, literal)
        if tables and re.match(r" *[*+]", literal.after):
            raise _computed(literal.lines[-1])
        if len(tables) == 1:
            tables = [self._headed(tables[0], literal, variable)]
            self._variables[variable] = tables[0]
        return tables

    def _headed(self, table: Table, literal: Literal, variable: str) -> Table:
        """Outside a program, a name or a quantity may stand beside a table or above it."""
        above = self._lines[literal.lines[0] - 2] if literal.lines[0] > 1 else ""
        words = f"{literal.before.strip() or above} {literal.after}".strip(" ,;")
        is_heading = re.fullmatch(r"(?>[\w :*\xd7,-]|=(?=\w)|\([\w =,-]++\))++", words)
        heading = heading_of(table.line, words if is_heading else "")
        if heading.copies is not None:
            self.headings.update(range(literal.lines[0] - 1, literal.lines[-1] + 1))
            rules = table.rules + heading.rules
            return table._replace(
                name=table.name or heading.name, copies=heading.copies, rules=rules
            )
        return table._replace(name=table.name or _as_name(variable) or heading.name)

    def _within(self, value: Value, keys: tuple[str, ...]) -> list[Table]:
        if table := self._table(value):
            # A variable may be named many times, so the text's own size is no bound.
            self._tables += 1
            self._marks += sum(map(len, table.rows))
            within_limit(self._tables, 2 * MAX_PIECES, "or more tables")
            within_limit(self._marks, MAX_PIECES * USUAL_PIECE_SIZE, "or more marks in tables")
            if set(table.rows) >= _STEPS and ("0", "0") not in table.rows:
                self.not_shapes.add(keys[0])
                return []
            return [table._replace(keys=keys)]
        if isinstance(value, Fields):
            return self._among(value, keys)
        if not isinstance(value, Items):
            return []
        pairs = [("", each) for each in value.values]
        tables = self._among(Fields(value.line, pairs, [value.line] * len(pairs)), keys)
        return [each._replace(siblings=each.siblings or id(value)) for each in tables]

    def _table(self, value: Value) -> Table | None:
        if isinstance(value, Expression):
            return self._variables.get(value.name) if value.name else None
        return _table(value) if isinstance(value, Items) else None

    def _among(self, fields: Fields, keys: tuple[str, ...]) -> list[Table]:
        """Either the fields of one piece, or a collection in which each item is a piece."""
        pairs = fields.pairs
        found = [
            []
            if _OTHER_KEY.fullmatch(key.lower()) or is_cell_rule(key)
            else self._within(_drawing(value, key, line) or value, (*keys, key))
            for (key, value), line in zip(pairs, fields.lines, strict=True)
        ]
        holders = [n for n, tables in enumerate(found) if tables]
        if not holders:
            return []
        names = [key.lower() for key, _ in pairs]
        shapes = [n for n in holders if _SHAPE_KEY.fullmatch(names[n])]
        if shapes and len(keys) > 1 and not any(_SET_KEY.fullmatch(names[n]) for n in holders):
            holders = [min(shapes, key=lambda n: names[n] == "pattern")]
        elif holders[1:]:  # beside a board, a pattern is a rule
            holders = [n for n in holders if names[n] != "pattern"]
        others = [n for n, name in enumerate(names) if not _OTHER_KEY.fullmatch(name)]
        others = sorted(set(others).difference(holders))
        rules = condensed(x for n in others for x in rules_in(fields.lines[n], *pairs[n]))
        name, tables = names[holders[0]], found[holders[0]]
        is_nested = tables[1:] or tables[0].keys[len(keys) + 1 :]
        is_set = is_nested and (name == "piece" or _SET_KEY.fullmatch(name))
        is_described = any(isinstance(pairs[n][1], str | int) for n in others)
        if not holders[1:] and not is_set and (is_described or _SHAPE_KEY.fullmatch(name)):
            return _described(tables, pairs, rules)
        for key, value in (pairs[n] for n in others if not found[n]):
            if _is_lost(key, value) and not kind_of(key):
                raise _computed(value.line if isinstance(value, Items | Expression | Fields) else 0)
        return [
            each._replace(
                name=each.name or ("" if found[n][1:] else _as_name(pairs[n][0])),
                outer=each.outer + rules,
            )
            for n in holders
            for each in found[n]
        ]


def _is_plain_object(literal: Literal) -> bool:
    """Such as {"block": "#"}, whose strings are no drawings."""
    if not literal.is_flat or not isinstance(literal.value, Fields):
        return False
    return not any(_SHAPE_KEY.fullmatch(key.lower()) for key, _ in literal.value.pairs)


def _described(
    tables: list[Table], pairs: list[tuple[str, Value]], rules: tuple[StatedRule, ...]
) -> list[Table]:
    fields = {k.lower(): v for k, v in reversed(pairs) if isinstance(v, str | int | float)}
    names = (fields[key] for key in _NAME_KEYS if key in fields)
    name = next((_mark(each) for each in names if not _drawing(each, "", 0)), "")
    if tables[1:] and not any(each.kind == "max" and each.value != 1 for each in rules):
        return [each._replace(outer=each.outer + rules) for each in tables]
    numbers = (str(v) for k, v in pairs if k.lower() in _NUMBER_KEYS and isinstance(v, int))
    number = next((int(n) for n in numbers if re.fullmatch("[0-9]{1,9}", n) and n != name), None)
    return [
        each._replace(name=name or each.name, rules=each.rules + rules, number=number)
        for each in tables
    ]


def _table(items: Items) -> Table | None:
    values = items.values
    if values and all(isinstance(each, str) for each in values):
        rows = [tuple(str(each)) for each in values]
        return Table(items.line, rows, is_drawn=True) if _is_drawing(rows) else None
    if values and all(isinstance(each, Fields) for each in values):
        cells = [cell for each in values if isinstance(each, Fields) for cell in _cell(each)]
        return Table(items.line, cells, has_axes=True) if len(cells) == len(values) else None
    lists = [each.values for each in values if isinstance(each, Items)]
    marks = [mark for row in lists for mark in row]
    if len(lists) < len(values) or not marks:
        return None
    if any(isinstance(each, Items | Fields | Expression) for each in marks):
        return None
    drawn = [each for each in marks if isinstance(each, str) and _is_drawing([tuple(each)])]
    if len(drawn) == len(marks) and max(map(len, drawn)) > 1:
        return None  # each row is a drawing of its own
    has_booleans = any(isinstance(each, bool) for each in marks)
    rows = [tuple(map(_mark, row)) for row in lists]
    return Table(items.line, rows, has_booleans=has_booleans, has_strings=len(drawn) == len(marks))


def _cell(fields: Fields) -> Iterator[tuple[str, ...]]:
    values = {key.lower(): value for key, value in fields.pairs}
    for axes in (*AXIS_NAMES, ("r", "c")):
        if values.keys() == set(axes):
            yield tuple(_mark(values[axis]) for axis in axes)


def _drawing(value: Value, key: str, line: int) -> Items | None:
    """A string such as "##/#.", or a board's size, as a list of its rows."""
    if not isinstance(value, str):
        return None
    if key.lower() == "board" and (size := size_in(value)):
        with at(f"line {line}"):
            return Items(line, list(Board(int(size[1]), int(size[2])).to_text().split("\n")))
    rows = dedented(re.split("[/\n]", value.rstrip().lstrip("\n")))
    is_plain = (
        re.search("[/\n]", value)
        or _SHAPE_KEY.fullmatch(key.lower())
        or re.fullmatch("[#.]*#[#.]*", value)
    )
    return Items(line, list(rows)) if is_plain and _is_drawing(list(map(tuple, rows))) else None


def _is_drawing(rows: Sequence[tuple[str, ...]]) -> bool:
    """Whether strings are rows of marks, rather than words."""
    marks = [mark for row in rows for mark in row]
    kinds = set(marks) - GAPS
    if not marks or kinds & set("/\n"):
        return False
    is_grid = len(set(map(len, rows))) == 1 and len(rows) > 1 and len(marks) > 2 * len(kinds)
    has_gaps = not GAPS.isdisjoint(set(marks) - {"0", "-", "_"})
    return len(kinds) < 2 or (is_grid and (len(kinds) == 2 or has_gaps))


def _mark(value: object) -> str:
    if isinstance(value, bool) or (isinstance(value, float) and value.is_integer()):
        value = int(value)
    return BLANK if value is None else str(value).strip() or BLANK


def _as_name(key: str) -> str:
    return "" if _SHAPE_KEY.fullmatch(key.lower()) or _SET_KEY.fullmatch(key.lower()) else key


def _is_lost(key: str, value: Value) -> bool:
    """Whether an item that gave no shape stands where a shape should."""
    if isinstance(value, Items):
        is_flat_row = all(each in (0, 1) for each in value.values)
        is_nested = any(isinstance(each, Items | Expression) for each in value.values)
        return bool(value.values) and (not key or is_flat_row or is_nested)
    return isinstance(value, Expression) or (isinstance(value, Fields) and not key)


def _computed(line: int) -> PuzzleError:
    return PuzzleError(
        f"line {line}: this is no table of marks or list of cells, and code is never run; "
        "write the shape out, as in [[1, 1], [1, 0]]"
    )
