"""Solving, counting and listing. Front ends come in through `entry.py`."""
