"""Gaussians and their geometry: arrays in, arrays out."""
