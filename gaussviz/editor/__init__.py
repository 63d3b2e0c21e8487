"""The editor of the selected Gaussian."""
