"""What the studio does, apart from HTTP."""
