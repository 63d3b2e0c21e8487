"""The surface view: the density as a lit bell."""
