"""The geometry of cells: how they adjoin, turn and slide."""
