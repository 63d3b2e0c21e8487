"""The plane, the surface and the small plots."""
