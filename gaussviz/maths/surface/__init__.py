"""Draws a surface without OpenGL. Everything here is in scene units: the floor is centred on the origin."""
