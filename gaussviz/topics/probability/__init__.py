"""The Probability topic: the volume over an ellipse, a rectangle or a half-plane."""
