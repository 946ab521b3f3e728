"""Exports from Canvas, Moodle, Brightspace and Blackboard: as a roster, and filled with marks."""
