"""Counting a whole family of puzzles with one sweep, for a survey.

Each function gives up where one sweep cannot serve, and the caller then counts case by case. None
raises `Impossible`: a case with no solution is just left out.
"""
