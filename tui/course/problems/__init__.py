"""Small problems to work by hand. `best_cut.py` is the problem "best-cut", and has `make(rng)`."""
