"""Bots for Magnum fights."""
