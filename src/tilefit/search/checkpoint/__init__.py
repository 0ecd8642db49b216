"""Tying a checkpoint to its puzzle. The solver's `checkpoint/` saves and resumes the search."""
