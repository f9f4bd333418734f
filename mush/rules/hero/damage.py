"""From points to dice, from dice to STUN and BODY, and what defences leave of them."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

import attrs

from mush.rules.hero.arithmetic import scaled
from mush.rules.hero.catalog import Against, Damage
from mush.rules.hero.hooks import Hooks
from mush.rules.hero.tables import Location, Options, Rules, Tables
from mush.rules.hero.traits import PLAIN, Exotic, Traits

Harm = tuple[int, int]  # STUN and BODY.
DefenceKind = Against | Exotic | Literal[Damage.MENTAL]

_ONE = Fraction(1)
_ORIGINAL = Rules.ORIGINAL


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
    hardened: int = 0  # The levels of Armor Piercing that it withstands.
    impenetrable: int = 0  # The levels of Penetrating.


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
    traits: Traits = PLAIN
    stun_times: Fraction = _ONE  # Vulnerabilities.
    body_times: Fraction = _ONE
    helpless: bool = False  # The target takes double STUN.
    takes_no_stun: bool = False
    negated: int = 0  # The damage classes that Damage Negation takes off.
    stopped: bool = False  # It does nothing at all.

    @property
    def does_body(self) -> bool:
        traits = self.traits
        unusual = traits.versus or traits.mental or self.dice.kind is Damage.MENTAL
        return not traits.stun_only and (traits.does_body or not unusual)

    @property
    def penetrates(self) -> bool:
        levels = self.traits.penetrating
        return bool(levels) and all(part.impenetrable < levels for part in self.defence.parts)


class Roll(NamedTuple):
    """How a hit's dice fell."""

    total: int
    body: int  # The dice counted as a normal attack's BODY.
    place: Location | None = None
    face: int = 0  # The die for a killing attack's STUN, where there is no place.
    first: int = 0  # The BODY of the first half of the dice, for Reduced Penetration.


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


def halves(dice: DamageDice) -> tuple[DamageDice, DamageDice]:
    """The two parts that Reduced Penetration makes of the dice. The first has any odd die."""
    first = min((dice.count + 1) // 2, dice.whole)
    return DamageDice(dice.kind, first), attrs.evolve(dice, whole=dice.whole - first)


def roll_of(impact: Impact, faces: Sequence[int], place: Location | None, face: int) -> Roll:
    total, body = read_dice(impact.dice, faces)
    if not impact.traits.split:
        return Roll(total, body, place, face)
    first = halves(impact.dice)[0]
    readings = read_dice(first, faces)
    return Roll(total, body, place, face, readings[first.kind is not Damage.KILLING])


def standard_faces(dice: DamageDice) -> list[int]:
    """What the dice count as with Standard Effect: 3 for a die, and 1 for a half."""
    return [3] * dice.whole + [1] * dice.half


def less_classes(dice: DamageDice, classes: int) -> DamageDice:
    """The dice without so many unadvantaged damage classes."""
    if dice.kind is Damage.KILLING:
        part = 2 if dice.half else dice.pips
        whole, left = divmod(max(dice.whole * 3 + part - classes, 0), 3)
        if left == 2 and dice.pips < 0:
            return DamageDice(dice.kind, whole + 1, pips=-1)
        return DamageDice(dice.kind, whole, left == 2, int(left == 1))
    per_class = 1 if dice.kind is Damage.MENTAL else 2  # In half dice.
    left = 2 * dice.whole + dice.half - classes * per_class
    if left < 0 or (not left and dice.pips < 0):
        return DamageDice(dice.kind, 0)
    return DamageDice(dice.kind, left // 2, bool(left % 2), dice.pips)


def rolled_steps(impact: Impact, options: Options) -> tuple[Step, ...]:
    """The steps to the STUN and BODY that meet defences. Knockback goes by that BODY."""
    steps: tuple[Step, ...] = ()
    if impact.dice.kind is Damage.KILLING:
        steps = (_multiply_by_half_die if options.rules is Rules.SIXTH else _multiply,)
    if impact.helpless or impact.stun_times is not _ONE or impact.body_times is not _ONE:
        steps += (_worsen,)
    return steps


def split_body(impact: Impact, options: Options, roll: Roll) -> int:
    """The BODY that Reduced Penetration leaves to meet the defence. Nothing else reads `first`."""
    return harm_done((*rolled_steps(impact, options), _split), impact, roll)[1]


def separate_steps(impact: Impact, options: Options) -> tuple[Step, ...]:
    """The steps before `floored`. But for hooks, none mixes STUN with BODY."""
    if impact.stopped:
        return (_nothing,)
    steps, kind = rolled_steps(impact, options), impact.dice.kind
    if impact.traits.split:
        steps += (_split,)
    if kind is not Damage.KILLING:
        steps += (_defend, _locate)
    elif options.rules is _ORIGINAL:
        steps += (_resist, _locate_body) if options.killing_body_by_location else (_resist,)
    else:
        bare = options.rules is Rules.FIFTH and not impact.defence.resistant
        steps += (_resist if bare else _defend_from_killing, _locate_body)
    if (impact.traits is not PLAIN or kind is Damage.MENTAL) and not impact.does_body:
        steps += (_stun_only,)
    if impact.pulled:
        steps += (_pull,)
    for part in impact.hooks:
        steps += (part.after_defence,)
    return steps


def has_floors(impact: Impact, options: Options) -> bool:
    """Whether `floored` is a step."""
    unusual = options.rules is not _ORIGINAL or impact.traits.penetrating or impact.takes_no_stun
    return bool(unusual) and not impact.stopped


def steps_for(impact: Impact, options: Options) -> tuple[Step, ...]:
    """The steps from a roll to the harm taken, in order. Fights and exact odds both walk them."""
    steps = separate_steps(impact, options)
    return (*steps, floored) if has_floors(impact, options) else steps


def harm_done(steps: Iterable[Step], impact: Impact, roll: Roll) -> Harm:
    stun, body = max(roll.total + impact.plus, 0), roll.body
    for step in steps:
        stun, body = step(impact, roll, stun, body)
    return stun, body


def floored(impact: Impact, roll: Roll, stun: int, body: int) -> Harm:
    """Penetrating does at least the dice's normal BODY, and STUN taken is at least BODY taken."""
    if impact.traits.penetrating and impact.penetrates:
        if impact.dice.kind is Damage.KILLING and impact.does_body:
            body = max(body, roll.body)
        else:
            stun = max(stun, roll.body)
    return 0 if impact.takes_no_stun else stun if stun > body else body, body


def _multiply(impact: Impact, roll: Roll, total: int, _: int) -> Harm:
    """A killing attack's total is its BODY, and its STUN is a multiple of that."""
    return total * _multiplier(impact, roll, roll.face - 1), total


def _multiply_by_half_die(impact: Impact, roll: Roll, total: int, _: int) -> Harm:
    return total * _multiplier(impact, roll, (roll.face + 1) // 2), total


def _multiplier(impact: Impact, roll: Roll, rolled: int) -> int:
    levels = impact.traits.stun_multiplier
    if roll.place is None:
        return max(rolled + levels, 1)
    return max(roll.place.killing_stun + levels, 1) if levels else roll.place.killing_stun


def _worsen(impact: Impact, roll: Roll, stun: int, body: int) -> Harm:
    return scaled(stun, impact.stun_times) * (1 + impact.helpless), scaled(body, impact.body_times)


def _split(impact: Impact, roll: Roll, stun: int, body: int) -> Harm:
    """Each half of the BODY meets the whole defence, which the next step takes off once."""
    killing = impact.dice.kind is Damage.KILLING
    stopped = impact.defence.resistant if killing else impact.defence.total
    first = min(scaled(roll.first, impact.body_times), body)
    return stun, max(first - stopped, 0) + max(body - first - stopped, 0) + stopped


def _defend(impact: Impact, roll: Roll, stun: int, body: int) -> Harm:
    stopped = impact.defence.total
    return stun - stopped if stun > stopped else 0, body - stopped if body > stopped else 0


def _defend_from_killing(impact: Impact, roll: Roll, stun: int, body: int) -> Harm:
    return max(stun - impact.defence.total, 0), max(body - impact.defence.resistant, 0)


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


def _nothing(impact: Impact, roll: Roll, stun: int, body: int) -> Harm:
    return 0, 0
