"""Bots for board fights."""
