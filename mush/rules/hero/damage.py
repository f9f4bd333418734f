"""From points to dice, from dice to STUN and BODY, and what defences leave of them."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

import attrs

from mush.rules.hero.arithmetic import scaled
from mush.rules.hero.catalog import Against, Damage
from mush.rules.hero.hooks import Hooks
from mush.rules.hero.tables import Location, Options, Tables

Harm = tuple[int, int]  # STUN and BODY.
DefenceKind = Against | Literal[Damage.MENTAL]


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


class Protection(NamedTuple):
    """One contribution to a defence."""

    source: Hooks | None  # The power that gives it, or None for one's own PD or ED.
    against: DefenceKind
    total: int
    resistant: int = 0
    sustained: bool = False  # It is down while its owner is out, or cannot pay their upkeep.


@attrs.frozen(cache_hash=True)
class Defence:
    """What stands against one kind of attack. `total` includes `resistant`."""

    total: int = 0
    resistant: int = 0
    parts: tuple[Protection, ...] = ()

    @classmethod
    def of(cls, protections: Iterable[Protection], against: DefenceKind) -> "Defence":
        parts = tuple(part for part in protections if part.against is against)
        return cls(sum(part.total for part in parts), sum(part.resistant for part in parts), parts)


class Impact(NamedTuple):
    """Everything but the roll that a hit's harm depends on. Exact odds are cached by it."""

    dice: DamageDice
    against: DefenceKind
    defence: Defence
    hooks: tuple[Hooks, ...] = ()  # Those with `after_defence`: the target's, then the attack's.
    pulled: bool = False
    plus: int = 0  # What a GM has added to the total of the dice.


class Roll(NamedTuple):
    """How a hit's dice fell."""

    total: int
    body: int  # The dice counted as a normal attack's BODY.
    place: Location | None = None
    face: int = 0  # The die for a killing attack's STUN, where there is no place.


Step = Callable[[Impact, Roll, int, int], Harm]  # It is given the STUN and BODY so far.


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


def steps_for(impact: Impact, options: Options) -> tuple[Step, ...]:
    """The steps from a roll to the harm taken, in order. Fights and exact odds both walk them."""
    steps: tuple[Step, ...] = _STEPS[impact.dice.kind]
    if options.killing_body_by_location and impact.dice.kind is Damage.KILLING:
        steps += (_locate_body,)
    if impact.pulled:
        steps += (_pull,)
    for part in impact.hooks:
        steps += (part.after_defence,)
    return steps


def harm_done(steps: Iterable[Step], impact: Impact, roll: Roll) -> Harm:
    stun, body = max(roll.total + impact.plus, 0), roll.body
    for step in steps:
        stun, body = step(impact, roll, stun, body)
    return stun, body


def _multiply(impact: Impact, roll: Roll, total: int, _: int) -> Harm:
    """A killing attack's total is its BODY, and its STUN is a multiple of that."""
    return total * (roll.place.killing_stun if roll.place else max(roll.face - 1, 1)), total


def _defend(impact: Impact, roll: Roll, stun: int, body: int) -> Harm:
    stopped = impact.defence.total
    return stun - stopped if stun > stopped else 0, body - stopped if body > stopped else 0


def _resist(impact: Impact, roll: Roll, stun: int, body: int) -> Harm:
    stopped = impact.defence.resistant
    return max(stun - stopped, 0), max(body - stopped, 0)


def _locate(impact: Impact, roll: Roll, stun: int, body: int) -> Harm:
    if (place := roll.place) is None:
        return stun, body
    return stun and scaled(stun, place.normal_stun), body and scaled(body, place.body)


def _locate_body(impact: Impact, roll: Roll, stun: int, body: int) -> Harm:
    return stun, scaled(body, roll.place.body) if roll.place else body


def _stun_only(impact: Impact, roll: Roll, stun: int, body: int) -> Harm:
    return stun, 0


def _pull(impact: Impact, roll: Roll, stun: int, body: int) -> Harm:
    return stun, body // 2


_STEPS: dict[Damage, tuple[Step, ...]] = {
    Damage.NORMAL: (_defend, _locate),
    Damage.KILLING: (_multiply, _resist),
    Damage.MENTAL: (_defend, _stun_only),
}
