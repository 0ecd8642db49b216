"""Batches of solutions as the lines of a .txt or a .jsonl file, written by the kernel.

They are just the lines that `formats/line/listing.py` gives for arrangements.
"""

from collections.abc import Iterator

from tilefit._kernel import grid_writer, lists_writer
from tilefit.formats.line.writer import GAP, hole_mark
from tilefit.search.batch import Batch
from tilefit.search.compile.puzzle import PuzzleProblem

CHUNK_BYTES = 100_000  # roughly, in whole lines; so much stays in the cache


class BatchWriter:
    def __init__(self, problem: PuzzleProblem, as_json: bool) -> None:
        puzzle, board = problem.puzzle, problem.puzzle.board
        names = [piece.name for piece in puzzle.pieces]
        numbers = {name: number for number, name in enumerate(names)}
        cells = sorted(board.cells)
        spots = {c: n if as_json else c[0] * board.width + c[1] for n, c in enumerate(cells)}
        placed = [(numbers[each.piece], [spots[c] for c in each.cells]) for each in puzzle.placed]
        given = problem.placements.kernel, [spots[cell] for cell in problem.cells]
        if as_json:
            import json

            heads = [f'{{"piece": {json.dumps(name)}, "cells": [' for name in names]
            texts = [f"[{row}, {column}]" for row, column in cells]
            self._writer = lists_writer(
                *given, heads, placed, texts, '{"placements": [', "]}", "]}"
            )
        else:
            marks = str.maketrans("#.?", hole_mark(puzzle) + 2 * GAP, "\n")
            self._writer = grid_writer(
                *given, names, placed, board.to_text().translate(marks), board.width
            )

    def __call__(self, batch: Batch) -> Iterator[tuple[int, bytes]]:
        """Chunks of text, each with its number of lines."""
        start = 0
        while start < len(batch.words):
            before = self._writer.lines
            text, start = self._writer.write(batch.words, start, CHUNK_BYTES)
            yield self._writer.lines - before, text
