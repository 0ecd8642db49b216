"""Cutting a search into tasks, and running those on threads, processes or a cluster."""
