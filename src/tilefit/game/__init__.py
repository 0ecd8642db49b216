"""Tetrofit, the game: its puzzles, and its advice to a player."""
