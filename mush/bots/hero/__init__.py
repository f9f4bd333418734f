"""Bots for Hero fights."""
