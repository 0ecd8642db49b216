"""Pages to print: the puzzle sheet, and the booklet of challenges."""
