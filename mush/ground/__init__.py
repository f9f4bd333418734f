"""Tile maps: terrain, paths and sight, for any rule set."""
