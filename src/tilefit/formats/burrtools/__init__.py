"""BurrTools' .xmpuzzle files."""
