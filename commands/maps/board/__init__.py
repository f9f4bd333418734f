"""Showing the board."""
