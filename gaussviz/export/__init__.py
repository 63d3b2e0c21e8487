"""Figures as PNG, SVG, PDF and GIF, for the window and the command line alike."""
