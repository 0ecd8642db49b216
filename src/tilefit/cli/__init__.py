"""The `tilefit` command, one module for each subcommand."""
