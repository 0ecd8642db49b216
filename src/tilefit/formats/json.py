"""Values as the plain data of the JSON output."""

from __future__ import annotations

from tilefit.model.arrangement import Arrangement
from tilefit.model.placement import Placement


def placements_data(arrangement: Arrangement | None) -> list[dict[str, object]]:
    placements = arrangement.placements if arrangement else ()
    return [placement_data(each) for each in placements]


def placement_data(placement: Placement) -> dict[str, object]:
    return {"piece": placement.piece, "cells": placement.cells}
