"""The solver of exact covers. It knows no grid, rule or name. `strategy/` is the way in."""
