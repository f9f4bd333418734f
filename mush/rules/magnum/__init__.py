"""Magnum: squad firefights under percentile rules."""
