"""The percentile challenge, which every test in these rules is."""

from collections.abc import Collection

from mush.rules.magnum.book import Book
from mush.rules.magnum.tables import WayName

LOWEST_RATE, HIGHEST_RATE = 5, 95


def up(numerator: int, denominator: int) -> int:
    """The quotient, rounded up."""
    return -(-numerator // denominator)


def rate(
    constant: int, challenge: int, resistance: int, modifiers: int = 0, efficiency: int = 100
) -> int:
    """The highest d100 that succeeds."""
    # Each factor stops at 0, or a hopeless gap times a hopeless modifier would be a fine chance.
    raw = up(max(0, constant + challenge - resistance) * 357 * max(0, 100 + modifiers), 100_000)
    return at_efficiency(min(HIGHEST_RATE, max(LOWEST_RATE, raw)), efficiency)


def at_efficiency(chance: int, efficiency: int) -> int:
    return up(chance * efficiency, 100)


def lock_resistance(book: Book, lock: str, way: WayName, carried: Collection[str]) -> int | None:
    """The least that the lock offers to someone with these items. None if that way always fails."""
    ways = book.locks[lock].ways.get(way, ())
    return min((w.value for w in ways if w.tool is None or w.tool in carried), default=None)
