"""Where solutions go: to standard output, or to the file that --output names."""
