"""From an idea to a puzzle on the table: surveys, challenges, and files to print or to cut."""
