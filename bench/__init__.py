"""Benchmarks. Every figure is a ratio between things timed in the same run."""
