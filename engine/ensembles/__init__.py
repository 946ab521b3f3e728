"""Many trees together: bagging, forests and boosting."""
