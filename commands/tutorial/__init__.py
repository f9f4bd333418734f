"""A first fight, taught step by step."""

OPTIONAL = True
