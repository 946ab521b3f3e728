"""Problems written in Python. `drop_a_row.py` is the problem "drop-a-row", and has `make(rng)`."""

import pkgutil

GENERATORS = [found.name.replace("_", "-") for found in pkgutil.iter_modules(__path__)]
