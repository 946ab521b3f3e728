"""Lessons as data: parsing, checking, marking and saved progress."""
