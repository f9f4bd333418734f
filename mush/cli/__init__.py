"""The mush command."""
