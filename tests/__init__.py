"""A package, so that the benchmarks import these helpers and no other project's `tests`."""
