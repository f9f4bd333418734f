"""Seeded, labelled dice. Each roller has a stream of their own."""

from collections.abc import Mapping, Sequence
from functools import cache
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")

Forced = Mapping[str, Sequence[int]]


class ForcedRollError(ValueError):
    """A forced roll does not fit the dice that the rules ask for."""


@cache
def _faces(sides: int) -> tuple[bytes, bytes]:
    """A table from byte to face, and the bytes to throw away so that no face is favoured."""
    fair = 256 - 256 % sides
    return bytes(byte % sides + 1 for byte in range(256)), bytes(range(fair, 256))


class Dice:
    """Roll N of a stream is a keyed hash of N.

    So the whole state is one counter for each stream, and past rolls reveal nothing of the next.
    """

    __slots__ = ("_keyed", "counts", "seed")

    def __init__(self, seed: int, counts: Mapping[str, int] | None = None) -> None:
        self.seed = seed
        self.counts = dict(counts or {})
        self._keyed = blake2b(key=blake2b(str(seed).encode(), digest_size=32).digest())

    def roll(
        self,
        who: str,
        label: str,
        count: int,
        sides: int = 6,
        forced: Forced | None = None,
        aside: str = "",
    ) -> list[int]:
        """Roll `count` dice of at most 255 sides, unless `forced` names this label.

        A secret roll is made `aside`, from a stream of that name, so that it shifts no other.
        """
        who = f"{who}\n{aside}" if aside else who
        table, unfair = _faces(sides)
        faces = self._next(who).translate(table, unfair)
        while len(faces) < count:
            faces += self._next(who).translate(table, unfair)
        if forced and label in forced:
            return _checked(label, forced[label], count, sides)
        return list(faces[:count])

    def below(self, who: str, limit: int) -> int:
        return int.from_bytes(self._next(who)[:16]) % limit

    def choose(self, who: str, choices: Sequence[T]) -> T:
        return choices[self.below(who, len(choices))]

    def tiebreak(self, who: str, moment: int) -> bytes:
        """A sort key that uses up no roll, so a tie with someone unseen shifts nobody's dice."""
        return self._digest(f"tie {moment} {who}")

    def _next(self, who: str) -> bytes:
        count = self.counts[who] = self.counts.get(who, 0) + 1
        return self._digest(f"{count} {who}")

    def _digest(self, message: str) -> bytes:
        digest = self._keyed.copy()
        digest.update(message.encode())
        return digest.digest()


def _checked(label: str, faces: Sequence[int], count: int, sides: int) -> list[int]:
    if len(faces) < count:
        raise ForcedRollError(f"the {label} roll needs {count} dice, but {len(faces)} are given")
    if not all(1 <= face <= sides for face in faces):
        raise ForcedRollError(f"each die of the {label} roll must be from 1 to {sides}")
    return list(faces[:count])
