"""What the lab does, without a screen."""
