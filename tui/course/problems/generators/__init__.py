"""Problems written in Python. `drop_a_row.py` is the problem "drop-a-row", and has `make(rng)`."""
