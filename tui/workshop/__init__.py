"""The workshop, without its screen: exercises, running the learner's code, and marking it."""
