"""Why a puzzle has no solution, and what small change would give it one."""
