"""Pictures in characters: plain letters, or colour."""
