"""The questions of "The tile factory", the brief of the Serres Hackathon 5.0 (2023)."""
