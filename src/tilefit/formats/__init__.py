"""One module for each file format: text in, values out, and back."""
