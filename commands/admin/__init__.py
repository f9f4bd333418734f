"""Wizards' commands."""
