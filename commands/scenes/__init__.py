"""Scenes: logs of poses with the fights among them, which their players may share on the web."""

OPTIONAL = True
COMMUNITY = True
