"""Roles and duties."""
