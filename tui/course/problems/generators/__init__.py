"""Problems written in Python. `best_cut.py` is the problem "best-cut", and has `make(rng)`."""
