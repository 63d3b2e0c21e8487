"""The Transform topic: every Gaussian is a stretched standard one."""
