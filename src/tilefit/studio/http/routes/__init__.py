"""The HTTP API, one module for each part of the pages."""
