"""Fights in the live game: who is in which, and what the world does about them."""
