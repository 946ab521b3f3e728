"""Many trees together: bagging, forests, boosting and BART."""
