"""Requests: what players ask of staff, with the applications and reports that wait for them."""

OPTIONAL = True
COMMUNITY = True
