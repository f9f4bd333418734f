"""Telnet and the sockets under it. Knows nothing of the game."""
