"""The simulations that lessons run."""
