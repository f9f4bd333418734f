"""The load generator and the rows of compare.py. Linux only."""
