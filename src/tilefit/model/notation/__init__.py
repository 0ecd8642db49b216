"""How sizes, drawings, patterns and labels are typed, in files, flags and calls alike."""
