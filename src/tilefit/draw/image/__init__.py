"""Drawings as SVG and PNG, alone or side by side."""
