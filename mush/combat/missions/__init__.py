"""Missions: room fights whose fighters are their own."""
