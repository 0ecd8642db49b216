"""Choosing a method and running it within limits. The only user of the kernel."""
