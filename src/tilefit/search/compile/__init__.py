"""From a puzzle to a problem without geometry, and from that to a plan."""
