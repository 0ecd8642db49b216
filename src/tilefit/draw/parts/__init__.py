"""Real parts: flat ones for a laser cutter, and solid ones for a 3D printer."""

# Every file of parts has this ahead of any user's text, for `design/sheet_series.py` to fill in.
BLANK_SEAL = "tilefit 0000 " + 16 * "0"
