"""Range, attachments, penetration and damage, with the exact odds of each."""

from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from types import MappingProxyType

import attrs

from mush.engine.dice import Dice, Forced
from mush.rules.magnum.book import Book
from mush.rules.magnum.challenge import up
from mush.rules.magnum.tables import Armour, Band, Roll, Weapon

OUT_OF_RANGE = -90


def fitted(book: Book, weapon_key: str, attachments: Iterable[str] = ()) -> Weapon:
    """The weapon with these attachments on it."""
    return _fitted(book, weapon_key, tuple(attachments))


@lru_cache(maxsize=512)
def _fitted(book: Book, weapon_key: str, attachments: tuple[str, ...]) -> Weapon:
    weapon = book.weapons[weapon_key]
    for part in (book.attachments[key] for key in attachments):
        near = weapon.range.min + part.range.min
        effective = weapon.range.effective + part.range.effective
        far = max(weapon.range.max + part.range.max, near + effective)
        weapon = attrs.evolve(
            weapon,
            range=Band(near, effective, far),
            weight=weapon.weight + part.weight,
            relief=weapon.relief + part.relief,
            bonus=weapon.bonus + part.bonus,
            band_bonus=weapon.band_bonus + part.band_bonus,
            burst_bonus=weapon.burst_bonus + part.burst_bonus,
            noise=up(weapon.noise * part.noise, 100),
            magazine=up(weapon.magazine * part.magazine, 100),
        )
    return weapon


def in_band(band: Band, distance: int) -> bool:
    return band.min < distance <= band.min + band.effective


def range_modifier(band: Band, distance: int) -> int:
    if distance > band.max:
        return OUT_OF_RANGE
    if distance <= band.min:
        return up(OUT_OF_RANGE * (band.min + 1 - distance), band.min + 1)
    last = band.min + band.effective
    return up(OUT_OF_RANGE * max(0, distance - last), band.max - last + 1)


def shot_modifiers(weapon: Weapon, distance: int) -> list[tuple[str, int]]:
    """What range and sights do to a fitted weapon, labelled, leaving out what is 0."""
    found = [
        ("range", range_modifier(weapon.range, distance)),
        ("sight", weapon.bonus),
        ("scope", weapon.band_bonus if in_band(weapon.range, distance) else 0),
    ]
    return [(label, value) for label, value in found if value]


def penetration_roll(book: Book, weapon: Weapon, ammunition: str | None = None) -> Roll:
    """The ammunition's roll plus the calibre's bonus, or the weapon's own roll."""
    if weapon.penetration is not None:
        return weapon.penetration
    load = book.ammunition[ammunition or weapon.ammunition[0]]
    calibre = book.calibres[load.calibre or str(weapon.calibre)]
    return attrs.evolve(load.roll, plus=load.roll.plus + calibre.bonus)


def damage(rolled: int, level: int, armour: Armour, percent: int = 100) -> int:
    """From the weapon's roll, the penetration level, and the ammunition's percentage."""
    if level <= 0:
        return 0
    return max(0, up(rolled * min(200, 80 + 20 * level) * percent, 10_000) - armour.reduction)


def throw(dice: Dice, who: str, label: str, roll: Roll, forced: Forced | None = None) -> int:
    return sum(dice.roll(who, label, roll.count, roll.sides, forced)) + roll.plus


@lru_cache(maxsize=256)
def ways(roll: Roll) -> Mapping[int, int]:
    """In how many ways the dice give each total."""
    totals = Counter({roll.plus: 1})
    for _ in range(roll.count):
        before, totals = totals, Counter()
        for total, count in before.items():
            for face in range(1, roll.sides + 1):
                totals[total + face] += count
    return MappingProxyType(totals)


@lru_cache(maxsize=1024)
def damage_odds(
    rolled: Roll, penetration: Roll, armour: Armour, percent: int = 100
) -> Mapping[int, Fraction]:
    """The chance of each amount of damage from one hit, 0 included."""
    found: Counter[int] = Counter()
    for pierced, pierce_ways in ways(penetration).items():
        for total, count in ways(rolled).items():
            found[damage(total, pierced - armour.absorbs, armour, percent)] += pierce_ways * count
    every = found.total()
    return MappingProxyType({amount: Fraction(found[amount], every) for amount in sorted(found)})


def mean(odds: Mapping[int, Fraction]) -> Fraction:
    return sum((amount * chance for amount, chance in odds.items()), Fraction(0))
