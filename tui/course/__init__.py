"""Lessons as data: parsing, checking and marking."""
