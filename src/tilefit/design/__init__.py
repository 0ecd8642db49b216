"""From a puzzle to something on the table: challenges, and files to print or to cut."""
