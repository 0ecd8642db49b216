"""The rules that loose text states beside its shapes, such as "moves": "fixed" or "count": 2.

Such text follows no format, so a key is known by its words. One that can change the answer is read
where its meaning is plain, and refused where it is not. Lists of cells are never plain: they may be
(row, column) or (x, y), from 0 or from 1.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice
from types import EllipsisType
from typing import Any, NamedTuple

from tilefit.errors import PuzzleError, at
from tilefit.formats.draft import PuzzleDraft, Source
from tilefit.grids.grid import MOVES, Moves
from tilefit.model.board import WRAPS
from tilefit.model.limits import within_limit
from tilefit.model.piece import APART, Piece
from tilefit.model.puzzle import GOALS
from tilefit.model.validation import grid_name, keyword
from tilefit.model.wording import listed, shown
from tilefit.record import replace

MOST_RULES = 30
_COPIES = "count|quantity|qty|copies|amount|times|instances|multiplicity|stock|uses"
_KINDS = {
    "moves": "moves",
    "turn": "rotat(e|ed|able|ing|ions?)|turn(able|ing)",
    "flip": "flip(s|pable|ping)?|(mirror|reflect)(s|able|ing|ions?)?|(two|double) sided|turn over",
    "one-sided": "(one|single) ?sided",
    "goal": "goal|objective",
    "apart": "apart",
    "touch": "touch(ing)?",
    "wrap": "wrap(s|ped|ping)?( ?around)?( [xy]| horizontal| vertical)?|periodic|cylinder",
    "torus": "torus|toroidal",
    "grid": "grid( type)?|lattice|topology",
    "min": f"min(imum)?( ({_COPIES}))?|at least",
    "max": f"((max(imum)?|num|number|n) ){{0,2}}({_COPIES})|max(imum)?|at most|limit",
    "value": "value",
    "repeat": "repeat(s|ed|able)?|repetitions?|re ?us(e|able)|unlimited|infinite",
    "required": "required|mandatory|must( used?)?",
    "optional": "optional",
    "enabled": "enabled|included?|available|filled",
    "holes": r"(\w+ )?(holes?|blocked|blockers|obstacles|walls|forbidden)( \w+)?",
    "unread": "within|covers|open|(pre ?)?placed|fixed|locked|pinned|disabled|excluded?|pattern"
    r"|orientations|transform(ation)?s|counts|quantities|amounts|(rules|constraints)( \w+)*",
}
_PERMISSIONS = {"allow", "allowed", "can", "may", "permit", "enable", "use", "with"}
_FILLERS = _PERMISSIONS | {"is", "be", "of", "default", "piece", "pieces", "board", "cell", "cells"}
_DENIALS = {"no", "not", "cannot", "disable", "disallow", "forbid"}
_YES, _NO = ("true", "yes", "on", "1", "allowed"), ("false", "no", "off", "0", "none")
_MOVES: dict[tuple[bool, bool], Moves] = {  # by whether a piece may turn, and may flip
    (True, True): "free",
    (True, False): "rotate",
    (False, True): "flip",
    (False, False): "fixed",
}
_WAYS = {moves: {"turn": turn, "flip": flip} for (turn, flip), moves in _MOVES.items()}
_CHOICES: dict[str, tuple[str, ...]] = {"goal": GOALS, "apart": APART, "wrap": WRAPS}


class StatedRule(NamedTuple):
    line: int
    key: str
    value: str | float | EllipsisType | None = ...  # the dots for a list, an object or code

    @property
    def kind(self) -> str | None:
        return kind_of(self.key)

    def refusal(self, why: str = "may change the answer, and is not read here") -> PuzzleError:
        return PuzzleError(
            f"line {self.line}: {shown(self.key)} {why}; take it out, or write a puzzle file"
        )


class _Setting(NamedTuple):
    value: Any
    stated: StatedRule


def _words(key: str) -> list[str]:
    return [word.lower() for word in re.findall("[A-Z]?[a-z]+|[A-Z]+(?![a-z])", key[:60])]


@lru_cache(maxsize=256)
def kind_of(key: str) -> str | None:
    """The rule that a key such as "allowFlip" is about, if any."""
    stem = " ".join(word for word in _words(key) if word not in _FILLERS | _DENIALS)
    if key.lower() in ("rotated", "available"):  # a piece's state in a game
        return None
    return next((kind for kind, form in _KINDS.items() if re.fullmatch(form, stem)), None)


def meaning_of(stated: StatedRule) -> dict[str, object]:
    """What it sets. That is nothing for a key that is no rule, or for one that is switched off."""
    kind, value = stated.kind, stated.value
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    text = f"{value:.15g}" if isinstance(value, float) else str(value).strip().lower()
    is_on = (text in _YES) != (not _DENIALS.isdisjoint(_words(stated.key)))
    switch = is_on if text in _YES + _NO else None
    if kind is None or (kind != "max" and value in (None, "")):
        return {}
    if value is ... and kind not in ("value", "grid"):
        raise stated.refusal()
    with at(f"line {stated.line}: {shown(stated.key)}"):
        match kind:
            case "min" | "max":
                if not re.fullmatch("[0-9]{1,9}|any", text):
                    raise PuzzleError(f"a quantity is a whole number or 'any', not {shown(value)}")
                return {kind: text if text == "any" else int(text)}
            case "value":
                return {kind: int(text)} if re.fullmatch("[0-9]{1,9}", text) else {}
            case "moves" | "goal" | "grid" if is_number or not text[:1].isalpha():  # as in a game
                return {}
            case "turn" if is_number and _words(stated.key) == ["rotation"]:
                return {"angle": True}
            case "holes" if is_number and value:
                return {kind: value}
            case "moves" if switch is None:
                return {**_WAYS[keyword(value, MOVES, kind)]}
            case "grid" if switch is None:
                return {kind: grid_name(value)}
            case "goal" | "apart" | "wrap" if switch is None:
                return {kind: keyword(value, _CHOICES[kind], kind)}
    match kind, switch:
        case "turn" | "flip" | "required", bool():
            return {kind: switch}
        case "one-sided", bool():
            return {"flip": not switch}
        case "optional", bool():
            return {"required": not switch}
        case "torus", True:
            return {"wrap": "both"}
        case "repeat", True:
            return {"max": "any"}
        case "touch" | "enabled", True:
            return {}
        case _, False if kind not in ("touch", "enabled"):
            return {}
    raise stated.refusal()


def condensed(rules: Iterable[StatedRule]) -> tuple[StatedRule, ...]:
    """Without repeats, and with few of the other keys, since every shape carries them along."""
    distinct = {(each.key, each.value): each for each in rules}.values()
    ruling = [each for each in distinct if each.kind or each.key.lower() in ("board", "pieces")]
    within_limit(len(ruling), MOST_RULES, "different rules in one place")
    return (*ruling, *islice((each for each in distinct if each not in ruling), MOST_RULES))


def _settings(rules: Iterable[StatedRule]) -> dict[str, _Setting]:
    settings: dict[str, _Setting] = {}
    for stated in rules:
        for name, value in meaning_of(stated).items():
            earlier = settings.setdefault(name, _Setting(value, stated))
            if earlier.value != value:
                other = f"{shown(earlier.stated.key)} on line {earlier.stated.line}"
                raise stated.refusal(f"disagrees with {other}")
    if (
        settings.pop("angle", None)
        and "flip" in settings
        and not _words(settings["flip"].stated.key)[1:]
    ):
        raise settings["flip"].stated.refusal("beside an angle may be a rule, or how a piece lies")
    return settings


def _take_moves(settings: dict[str, _Setting], outer: Sequence[StatedRule] = ()) -> Moves | None:
    """What the piece's own settings leave open, the `outer` rules say."""
    if not (own := {way: settings.pop(way) for way in ("turn", "flip") if way in settings}):
        return None
    ways = _settings(outer) | own
    may_turn = ways["turn"].value if "turn" in ways else True
    if "flip" in ways:
        return _MOVES[may_turn, ways["flip"].value]
    if not may_turn:
        raise ways["turn"].stated.refusal("leaves open whether a piece may flip, as 'moves' says")
    return None


def ruled_piece(piece: Piece, rules: Sequence[StatedRule], outer: Sequence[StatedRule]) -> Piece:
    """With the rules that stand beside it. The `outer` ones are those of the whole file."""
    settings = _settings(rules)
    fields: dict[str, Any] = {"moves": _take_moves(settings, outer)}
    required = settings.pop("required", None)
    for name, (value, stated) in settings.items():
        if name not in ("min", "max", "value", "apart"):
            raise stated.refusal("is for the whole puzzle, not for one piece")
        fields[name] = value
    if required and "min" not in fields:
        most = fields.get("max", piece.max)
        fields["min"] = 0 if not required.value else 1 if most == "any" else most
    with at(f"line {rules[0].line}"):
        return replace(piece, **fields)


def ruled(source: Source, rules: Sequence[StatedRule]) -> Source:
    """With the rules that the file states for all that it holds."""
    settings = _settings(rules)
    draft = source.draft | PuzzleDraft(moves=_take_moves(settings))
    for name, (value, stated) in settings.items():
        board, pieces = draft.board, draft.pieces or ()
        if name in ("goal", "apart"):
            draft = replace(draft, **{name: value})
        elif name == "wrap" and board:
            with at(f"line {stated.line}"):
                draft = replace(draft, board=replace(board, wrap=value))
        elif value == "any" and pieces and all(piece.max in (1, "any") for piece in pieces):
            draft = replace(draft, pieces=tuple(replace(each, max="any") for each in pieces))
        elif not _only_describes(draft, name, value, stated.key):
            raise stated.refusal()
    return source._replace(draft=draft).noting(*notes_on(rules))


def _only_describes(draft: PuzzleDraft, name: str, value: object, key: str) -> bool:
    """Whether it says what is so anyway, as the number of the pieces does."""
    board, pieces = draft.board, draft.pieces or ()
    if name == "grid":
        return value == (board.grid if board else pieces[0].shape.grid)
    if name == "holes":
        return board is not None and value == len(board.holes)
    if name == "max" and "count" in _words(key):
        copies = sum(piece.max for piece in pieces if piece.max != "any")
        return not pieces or value in (len(pieces), copies)
    return name == "value"


def notes_on(rules: Iterable[StatedRule]) -> list[str]:
    """What was read, beyond the quantities that every report has, and what was not."""
    taken, passed = dict[str, None](), dict[str, None]()
    for each in rules:
        meaning = meaning_of(each).keys()
        if meaning - {"max", "angle", "holes", "grid"}:
            taken[f"{shown(each.key)} (line {each.line})"] = None
        elif each.kind is None and not isinstance(each.value, str | None):
            passed[shown(each.key or each.value)] = None
    notes = [f"These were taken as rules: {listed(taken, 5)}."] * bool(taken)
    return notes + [f"These were not taken as rules: {listed(passed, 8)}."] * bool(passed)
