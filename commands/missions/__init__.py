"""Missions: fights from files, in which players command fighters who are not objects."""

OPTIONAL = True
