"""The Slice topic: a level or vertical plane through the surface."""
