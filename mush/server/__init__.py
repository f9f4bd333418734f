"""Wires the world to the network, the clock and the store."""
