"""The Samples topic: seeded points, and what can be estimated from them."""
