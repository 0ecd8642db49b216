"""Everything that is drawn. A value first becomes a `Scene`, which says what to show.

`terminal/` writes a scene in characters. `paint/` turns it into a `Drawing`, which `image/` writes
as SVG or PNG, and `paper/` sets on pages. `parts/` turns it into real pieces and a tray.
"""
