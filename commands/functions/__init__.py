"""Softcode functions that ask or change the world."""
