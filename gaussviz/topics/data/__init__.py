"""The Data topic: a table's Gaussian, its outliers, and whether a Gaussian suits it."""
