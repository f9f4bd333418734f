"""Defining rules data in a running game."""
