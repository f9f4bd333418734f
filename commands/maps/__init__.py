"""Seeing the ground of a fight, and building it."""
