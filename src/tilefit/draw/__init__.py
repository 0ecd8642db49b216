"""Pictures of values, for terminals and as files."""
