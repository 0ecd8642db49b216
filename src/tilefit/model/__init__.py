"""The values: shapes, pieces, boards, puzzles and arrangements. Nothing here searches."""
