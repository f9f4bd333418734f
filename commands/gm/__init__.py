"""The GM's desk, and watching fights."""
