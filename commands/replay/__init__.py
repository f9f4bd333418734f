"""Watching a finished fight again."""
