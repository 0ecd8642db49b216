"""Values as the plain data of the JSON output."""

from __future__ import annotations

from tilefit.errors import PuzzleError
from tilefit.model.arrangement import Arrangement
from tilefit.model.placement import Placement


def placements_data(arrangement: Arrangement | None) -> list[dict[str, object]]:
    placements = arrangement.placements if arrangement else ()
    return [placement_data(each) for each in placements]


def placement_data(placement: Placement) -> dict[str, object]:
    return {"piece": placement.piece, "cells": placement.cells}


def placements_in(line: str) -> list[Placement]:
    """Those of one line of JSON, as `list` and `solve` print it."""
    import json

    try:
        return [Placement(each["piece"], each["cells"]) for each in json.loads(line)["placements"]]
    except PuzzleError:
        raise
    except (ValueError, KeyError, TypeError, RecursionError):
        form = '{"placements": [{"piece": "L", "cells": [[0, 0], ...]}, ...]}'
        raise PuzzleError(f"a line of JSON must be of the form {form}") from None
