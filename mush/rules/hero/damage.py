"""From points to dice, from dice to STUN and BODY, and what defences leave of them."""

from collections.abc import Sequence
from fractions import Fraction

import attrs

from mush.rules.hero.arithmetic import nearest, scaled
from mush.rules.hero.catalog import Damage
from mush.rules.hero.tables import Location, Options, Tables


@attrs.frozen
class DamageDice:
    kind: Damage
    whole: int
    half: bool = False  # Rolled last.
    pips: int = 0

    @property
    def count(self) -> int:
        return self.whole + self.half

    def __str__(self) -> str:
        if not self.count:
            return f"{self.pips} pip" if self.pips else "0d6"
        return f"{self.whole}{'.5' if self.half else ''}d6{f'{self.pips:+}' if self.pips else ''}"


@attrs.frozen
class Defence:
    """Against one kind of attack. `total` includes `resistant`."""

    total: int = 0
    resistant: int = 0

    def pierced(self) -> "Defence":
        return Defence(nearest(self.total, 2), nearest(self.resistant, 2))


def dice_for(tables: Tables, kind: Damage, points: int, per_die: int | None = None) -> DamageDice:
    per_die = per_die or tables.points_per_die[kind]
    whole, left = divmod(max(points, 0), per_die)
    share = Fraction(left, per_die)
    if share >= tables.part_die.less_one:
        return DamageDice(kind, whole + 1, pips=-1)
    if share >= tables.part_die.half:
        return DamageDice(kind, whole, half=True)
    return DamageDice(kind, whole, pips=int(share >= tables.part_die.pip))


def read_dice(dice: DamageDice, faces: Sequence[int]) -> tuple[int, int]:
    """The sum of a roll, and the BODY that it would do as a normal attack."""
    whole = faces[: dice.whole]
    total = sum(whole) + dice.pips
    body = dice.whole - whole.count(1) + whole.count(6)
    if dice.half:
        total += (faces[-1] + 1) // 2
        body += faces[-1] >= 4
    return total, body


def normal_harm(stun: int, body: int, defence: Defence, place: Location | None) -> tuple[int, int]:
    stun, body = max(stun - defence.total, 0), max(body - defence.total, 0)
    if place is None:
        return stun, body
    return scaled(stun, place.normal_stun), scaled(body, place.body)


def killing_harm(
    body: int, multiplier: int, defence: Defence, place: Location | None, options: Options
) -> tuple[int, int]:
    stun = max(body * multiplier - defence.resistant, 0)
    body = max(body - defence.resistant, 0)
    if place is not None and options.killing_body_by_location:
        body = scaled(body, place.body)
    return stun, body


def mental_harm(stun: int, defence: Defence) -> tuple[int, int]:
    return max(stun - defence.total, 0), 0


def rolled_multiplier(face: int) -> int:
    """The killing STUN multiplier when hit locations are off."""
    return max(face - 1, 1)
