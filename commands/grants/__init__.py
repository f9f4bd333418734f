"""Wizards' changes to characters."""
