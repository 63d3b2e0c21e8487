"""The Density topic: the formula in stages, Σ term by term, and why Σ must be positive semi-definite."""
