"""Figures for the primer: the little statistics that the course leans on."""
