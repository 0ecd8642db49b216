"""Finding the rules among the keys of JSON, and among the variables of a program."""

import re
from collections.abc import Iterator, Sequence, Set

from tilefit.formats.freehand.rule_lines import QUANTITY_IN_COMMENT
from tilefit.formats.freehand.rule_phrases import LONGEST, doubtful_words, wording_of
from tilefit.formats.stated_rules import StatedRule, kind_of
from tilefit.formats.structured.literals import Expression, Fields, Items, Literal, Value
from tilefit.grids.grid import MOVES

_CELL_RULES = re.compile(
    r"(?i)(?:within|covers|required|optional|open|(?:pre_?)?placed|rules|constraints)(?:_?cells)?"
)
_STRICT = re.compile("(?i)rules|constraints")  # whatever these hold is a rule
_PROSE = re.compile("(?i)title|description|notes?|comment|rules|constraints|orientation")
_CONTAINER = re.compile(r"(?i)\w*(?:rules|constraints|settings|options|config|params|properties)")
_ASSIGNED = re.compile(
    r"(?P<indent>\s*+)(?>(?:export|const|let|var|static|final|bool|boolean|int|#define) )*+"
    r"""(?P<key>\w++)(?: *+: *+\w++)?(?: *+=)? *+(?P<value>["'][\w -]++["']|\w++)[ ;]*+(?:$|#|//)"""
)
# The others are too often a program's own affairs, as in `count = 0` or `open = False`.
_KINDS_OF_VARIABLE = {
    "moves",
    "turn",
    "flip",
    "one-sided",
    "goal",
    "apart",
    "wrap",
    "torus",
    "repeat",
}


def is_cell_rule(key: str) -> bool:
    """Whether its cells would pass for a shape."""
    return bool(_CELL_RULES.fullmatch(key))


def rules_in(line: int, key: str, value: Value) -> Iterator[StatedRule]:
    """Those of a key that holds no shape. Any key is passed on, so that it can be reported."""
    if isinstance(value, Fields) and _CONTAINER.fullmatch(key):
        for (inner, each), number in zip(value.pairs, value.lines, strict=True):
            is_unknown = _STRICT.fullmatch(key) and not kind_of(inner)
            yield from rules_in(number, f"{key}.{inner}" if is_unknown else inner, each)
    elif isinstance(value, Items | Fields):
        if isinstance(value, Fields):  # under any other key, "min" or "flip" may mean anything
            inner_rules = rules_in(line, "settings", value)
            yield from (each for each in inner_rules if each.kind in ("moves", "goal", "wrap"))
        is_empty = not (value.values if isinstance(value, Items) else value.pairs)
        if kind_of(key) or (key and not is_empty):
            yield StatedRule(line, key, None if is_empty else ...)
    elif isinstance(value, Expression):
        if kind_of(key):
            yield StatedRule(line, key, ...)
    elif isinstance(value, str) and (not kind_of(key) or _STRICT.fullmatch(key)):
        yield from _rules_in_words(line, key, value)
    else:
        yield StatedRule(line, key, value)


def _rules_in_words(line: int, key: str, text: str) -> Iterator[StatedRule]:
    """Such as a title's, or a description's."""
    wording = wording_of(line, text)
    if not key and text in MOVES:
        yield StatedRule(line, "moves", text)
    elif wording.rules and not wording.rest and not _PROSE.fullmatch(key):
        if key.lower() not in ("name", "id", "label"):  # as in "position": "fixed"
            raise StatedRule(line, key).refusal()
    elif wording.rules and wording.is_general:
        yield from wording.rules
    elif words := doubtful_words(text):
        raise StatedRule(line, words).refusal()
    else:
        yield StatedRule(line, key, text)


def rules_of_variable(variable: str, literal: Literal) -> Iterator[StatedRule]:
    """Those of a literal that holds no shape, such as `RULES = {...}` or `COUNTS = [2, 1]`."""
    value, line = literal.value, literal.lines[0]
    if literal.before[:1].isspace():  # a function's own
        return
    if isinstance(value, Fields) and (_CONTAINER.fullmatch(variable) or not literal.before):
        yield from (each for each in rules_in(line, variable or "settings", value) if each.kind)
    elif is_cell_rule(variable) or kind_of(variable) in ("unread", "holes", "max"):
        yield from rules_in(line, variable, value)


def assigned_rules(
    lines: Sequence[str], in_literals: Set[int], is_program: bool
) -> Iterator[StatedRule]:
    """A program's constants, such as `ALLOW_FLIP = False`. A quantity in a comment is refused."""
    for number, line in enumerate(lines, 1):
        is_by_a_literal = number in in_literals or number + 1 in in_literals
        if is_by_a_literal and (quantity := QUANTITY_IN_COMMENT.search(line[-LONGEST:])):
            raise StatedRule(number, quantity[1]).refusal()
        match = _ASSIGNED.match(line[:LONGEST]) if is_program else None
        if not match or number in in_literals:
            continue
        key, value = match["key"], match["value"]
        is_constant = key.isupper() or key.lower().startswith("allow")
        is_plain = value[0] in "\"'" or value.lower() in ("true", "false")
        if kind_of(key) in _KINDS_OF_VARIABLE and (
            is_constant or (is_plain and not match["indent"])
        ):
            yield StatedRule(
                number,
                key,
                int(value) if value.isascii() and value.isdecimal() else value.strip("\"'"),
            )
