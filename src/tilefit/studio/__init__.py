"""The web studio and the game: a local server, and the pages in static/."""
