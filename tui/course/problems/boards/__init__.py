"""The pictures on which a learner performs an algorithm. Each move gives a new one."""
