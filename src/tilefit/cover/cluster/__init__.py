"""Giving a search's tasks to an executor, which may be a cluster's."""
