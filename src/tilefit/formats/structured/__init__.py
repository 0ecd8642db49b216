"""Boards and pieces as data: the literals of JSON and of programs, and lists of coordinates."""
