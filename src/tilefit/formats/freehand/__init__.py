"""Boards and pieces as people draw them, in no agreed format."""
