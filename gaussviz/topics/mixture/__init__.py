"""The Mixture topic: the weighted sum of the Gaussians, and fitting it by EM."""
