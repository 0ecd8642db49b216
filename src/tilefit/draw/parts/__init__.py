"""Real parts: flat ones for a laser cutter, and solid ones for a 3D printer."""
