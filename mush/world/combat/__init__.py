"""Fights among the objects of the world."""
