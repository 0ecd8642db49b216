"""Saving a search, and going on with it in a later run or a later release."""
