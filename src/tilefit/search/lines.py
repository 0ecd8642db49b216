"""Batches of solutions as the lines of a .txt or a .jsonl file, written by the kernel.

They are just the lines that `to_line` and `to_json_line` give for arrangements.
"""

from collections.abc import Iterator
from itertools import chain

from tilefit._kernel import grid_writer, lists_writer
from tilefit.cover.solutions import Batch
from tilefit.formats.line.writer import GAP, hole_mark
from tilefit.model.board import rows_of_places
from tilefit.search.compile.puzzle import PuzzleProblem

CHUNK_BYTES = 100_000  # roughly, in whole lines; so much stays in the cache


class BatchWriter:
    def __init__(self, problem: PuzzleProblem, as_json: bool) -> None:
        puzzle, board = problem.puzzle, problem.puzzle.board
        names = [piece.name for piece in puzzle.pieces]
        numbers = {name: number for number, name in enumerate(names)}
        cells = sorted(board.cells) if as_json else list(chain(*rows_of_places(board)))
        spots = {cell: number for number, cell in enumerate(cells)}
        placed = [(numbers[each.piece], [spots[c] for c in each.cells]) for each in puzzle.placed]
        given = problem.placements.kernel, [spots[cell] for cell in problem.cells]
        if as_json:
            import json

            heads = [f'{{"piece": {json.dumps(name)}, "cells": [' for name in names]
            texts = [str(list(cell)) for cell in cells]
            self._writer = lists_writer(
                *given, heads, placed, texts, '{"placements": [', "]}", "]}"
            )
        else:
            hole = hole_mark(puzzle)
            blank = "".join([GAP if place in board.cells else hole for place in cells])
            self._writer = grid_writer(*given, names, placed, blank, board.width)

    def __call__(self, batch: Batch) -> Iterator[tuple[int, bytes]]:
        """Chunks of text, each with its number of lines."""
        start = 0
        while start < len(batch.words):
            before = self._writer.lines
            text, start = self._writer.write(batch.words, start, CHUNK_BYTES)
            yield self._writer.lines - before, text
