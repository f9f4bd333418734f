"""Chat channels."""

OPTIONAL = True
