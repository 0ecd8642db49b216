"""Values as the plain data of the JSON output."""

from tilefit.model.arrangement import Arrangement


def placements_data(arrangement: Arrangement | None) -> list[dict[str, object]]:
    placements = arrangement.placements if arrangement else ()
    return [{"piece": each.piece, "cells": each.cells} for each in placements]
