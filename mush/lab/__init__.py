"""Fights without a server."""
