"""Homework and quizzes, as a learner in a class meets them."""
