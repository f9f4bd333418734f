"""The mobility pool: what each step takes from it, and the exact odds of getting through."""

import enum
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from math import ceil, comb
from typing import Protocol

from mush.rules.hero.map.numbers import MapNumbers

SIDES = 10
_MOST_CASES = 6000  # Beyond this, counting would hold up the clock.


class Cost(Protocol):
    @property
    def yards(self) -> float: ...
    @property
    def tn(self) -> int: ...
    @property
    def difficult(self) -> bool: ...


class Paid(enum.Enum):
    WALKED = enum.auto()
    HURRIED = enum.auto()
    DELAYED = enum.auto()  # To be tried as the segment ends.
    HAMPERED = enum.auto()
    SPENT = enum.auto()  # The allowance or the tile limit is used up.


class Pool:
    """One move's dice, allowance and tile limit, spent step by step."""

    def __init__(self, numbers: MapNumbers, faces: Iterable[int], yards: float, tiles: int) -> None:
        self.numbers = numbers
        self.dice = sorted(faces)
        self.yards = yards
        self.tiles = tiles

    def pay(self, step: Cost) -> Paid:
        if self.tiles <= 0:
            return Paid.SPENT
        if step.yards > self.yards:
            return self._final(step)
        if not self._spend(step):
            return Paid.HAMPERED
        self.yards -= step.yards
        self.tiles -= 1
        return Paid.WALKED

    def hurried_cost(self, step: Cost) -> int:
        return ceil(step.yards - (0 if step.difficult else self.yards))

    def delayed_roll(self, step: Cost) -> tuple[int, int]:
        """The dice to roll for a delayed step, and the successes that it needs."""
        count = self.numbers.delayed_dice + ceil(step.yards)
        return count, max(count - len(self.dice), 0)

    def _final(self, step: Cost) -> Paid:
        self.tiles = 0
        cost, first = self.hurried_cost(step), bisect_left(self.dice, step.tn)
        if len(self.dice) - first >= cost:
            del self.dice[first : first + cost]
            return Paid.HURRIED
        return Paid.HAMPERED if step.difficult and not self._spend(step) else Paid.DELAYED

    def _spend(self, step: Cost) -> bool:
        cost, dice = ceil(step.yards), self.dice
        first = bisect_left(dice, step.tn) if step.difficult else 0
        make_up = max(cost - (len(dice) - first), 0) * self.numbers.make_up_dice
        if make_up > first:
            return False
        del dice[first : first + cost]
        del dice[:make_up]
        return True


def at_best(
    numbers: MapNumbers, size: int, yards: float, tiles: int, steps: Sequence[Cost], delay: bool
) -> int:
    """How many of the steps the luckiest roll would take. A delayed one counts if `delay`."""
    pool = Pool(numbers, [SIDES] * size, yards, tiles)
    for taken, step in enumerate(steps):
        paid = pool.pay(step)
        if paid is Paid.DELAYED:
            return taken + delay
        if paid in (Paid.HAMPERED, Paid.SPENT):
            return taken
    return len(steps)


def chances(
    numbers: MapNumbers, size: int, yards: float, tiles: int, steps: Sequence[Cost]
) -> tuple[float, float] | None:
    """Of taking every step at once, and of getting there only by a delayed step.

    Dice between the same two target numbers are alike, so only their counts are run through.
    """
    tested = [*(step for step in steps if step.difficult), *steps[-1:]]
    lows = sorted({1, *(step.tn for step in tested if step.tn <= SIDES)})
    if comb(size + len(lows) - 1, size) > _MOST_CASES:
        return None
    at_once, late = 0, 0.0
    for faces, ways in _rolls(size, lows):
        pool = Pool(numbers, faces, yards, tiles)
        for index, step in enumerate(steps, 1):
            paid = pool.pay(step)
            if paid is Paid.DELAYED and index == len(steps):
                late += ways * chance_of_successes(*pool.delayed_roll(step), step.tn)
            if paid not in (Paid.WALKED, Paid.HURRIED):
                break
        else:
            at_once += ways
    return at_once / SIDES**size, late / SIDES**size


def _rolls(size: int, lows: Sequence[int]) -> Iterator[tuple[list[int], int]]:
    if len(lows) == 1:
        yield [lows[0]] * size, (SIDES + 1 - lows[0]) ** size
        return
    for count in range(size + 1):
        ways = comb(size, count) * (lows[1] - lows[0]) ** count
        for faces, more in _rolls(size - count, lows[1:]):
            yield [lows[0]] * count + faces, ways * more


def chance_of_successes(count: int, needs: int, tn: int) -> float:
    good = max(SIDES + 1 - tn, 0)
    hits = range(max(needs, 0), count + 1)
    ways: int = sum(comb(count, n) * good**n * (SIDES - good) ** (count - n) for n in hits)
    return float(ways / SIDES**count)


def successes(faces: Iterable[int], tn: int) -> int:
    return sum(face >= tn for face in faces)
