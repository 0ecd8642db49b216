"""The one-line form of an arrangement."""
