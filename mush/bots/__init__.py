"""Policies that give orders as players do."""
