"""The solver of exact covers. It knows no grid, rule or name. `strategy.py` is the way in."""
