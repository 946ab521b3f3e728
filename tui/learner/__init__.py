"""What a learner has done and can do, and what they should do next. No screen."""
