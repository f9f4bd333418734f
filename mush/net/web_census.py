"""Counts connections against the caps."""

import collections

from mush.net.tcp import Limits, _identify


class Full(Exception):
    """Its message is a sentence for the player."""


class Census:
    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self._by_origin: collections.Counter[str] = collections.Counter()

    def admit(self, address: str) -> None:
        origin = _identify(address)[1]
        if 0 < self.limits.connections <= self._by_origin.total():
            raise Full("The game is full. Please try again later.")
        if 0 < self.limits.per_address <= self._by_origin[origin]:
            raise Full("There are too many connections from your address. Close one first.")
        self._by_origin[origin] += 1

    def release(self, address: str) -> None:
        self._by_origin -= collections.Counter([_identify(address)[1]])
