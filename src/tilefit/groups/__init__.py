"""Groups: two different pieces that touch along an edge and enclose no empty cell."""
