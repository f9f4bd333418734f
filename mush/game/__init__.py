"""Ties the world, combat and display together."""
