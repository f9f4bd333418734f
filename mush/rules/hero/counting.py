"""Counts the rolls of the dice that give each total, hit location and harm."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import lru_cache
from itertools import zip_longest

import attrs

from mush.rules.hero import attack
from mush.rules.hero.catalog import Damage
from mush.rules.hero.damage import (
    DamageDice,
    Impact,
    Roll,
    floored,
    halves,
    harm_done,
    has_floors,
    read_dice,
    roll_of,
    separate_steps,
    split_body,
    standard_faces,
    steps_for,
)
from mush.rules.hero.rulebook import Rulebook
from mush.rules.hero.tables import Location, Region

FACES = range(1, 7)

_Aim = str | Region | None
Spot = tuple[Location | None, int]  # Where a hit lands, or else the multiplier's die.
Ways = Mapping[int, int]  # By result: how many equally likely rolls give it.


@lru_cache(maxsize=512)
def harm_ways(book: Rulebook, impact: Impact, aim: _Aim, located: bool) -> tuple[Ways, Ways]:
    """The STUN and the BODY taken."""
    return harm_at(book, impact, tuple(landing_spots(book, aim, located, impact.dice.kind).items()))


@lru_cache(maxsize=512)
def harm_at(
    book: Rulebook, impact: Impact, spots: tuple[tuple[Spot, int], ...]
) -> tuple[Ways, Ways]:
    stuns: dict[int, int] = defaultdict(int)
    wounds: dict[int, int] = defaultdict(int)
    for (place, face), weight in spots:
        for stun, wound, stun_ways, body_ways in _results(book, impact, place, face):
            stuns[stun] += weight * stun_ways
            wounds[wound] += weight * body_ways
    return stuns, wounds


def _results(
    book: Rulebook, impact: Impact, place: Location | None, face: int
) -> list[tuple[int, int, int, int]]:
    """The STUN and BODY of a hit on one spot, each with its weight toward STUN and toward BODY."""
    steps, dice = steps_for(impact, book.options), impact.dice
    if impact.traits.standard:
        roll = roll_of(impact, standard_faces(dice), place, face)
        return [(*harm_done(steps, impact, roll), 1, 1)]
    if impact.traits.split:
        return _split_results(book, impact, place, face)
    mixed = has_floors(impact, book.options) and all(part.separable for part in impact.hooks)
    if not mixed or (dice.kind is Damage.KILLING and not impact.traits.penetrating):
        return [
            (*harm_done(steps, impact, Roll(total, body, place, face)), stun_ways, body_ways)
            for total, body, stun_ways, body_ways in _rolls(impact)
        ]
    # Only the last step mixes the two readings, so the others are walked once for each reading.
    steps, (totals, bodies) = separate_steps(impact, book.options), _readings(dice)
    by_total = {n: harm_done(steps, impact, Roll(n, 0, place, face)) for n in totals}
    by_body = {n: (roll := Roll(0, n, place, face), harm_done(steps, impact, roll)) for n in bodies}
    killing, results = dice.kind is Damage.KILLING, []
    for (total, body), ways in _pairs(dice).items():
        (stun, wound), (roll, harm) = by_total[total], by_body[body]
        results.append((*floored(impact, roll, stun, wound if killing else harm[1]), ways, ways))
    return results


def _split_results(
    book: Rulebook, impact: Impact, place: Location | None, face: int
) -> list[tuple[int, int, int, int]]:
    """As `_results`, with Reduced Penetration."""
    rolls, options = _distinct_triples(book, impact), book.options
    if not all(part.separable for part in impact.hooks):
        steps = steps_for(impact, options)
        return [
            (*harm_done(steps, impact, Roll(total, body, place, face, first)), ways, ways)
            for (total, body, first), ways in rolls.items()
        ]
    steps, killing = separate_steps(impact, options), impact.dice.kind is Damage.KILLING
    totals, bodies = _readings(impact.dice)
    stuns = {n: harm_done(steps, impact, Roll(n, 0, place, face))[0] for n in totals}
    floors = {n: Roll(0, n, place, face) for n in bodies} if has_floors(impact, options) else {}
    wounds: dict[tuple[int, int], int] = {}
    results = []
    for (total, body, first), ways in rolls.items():
        if (wound := wounds.get(key := (total if killing else body, first))) is None:
            wound = wounds[key] = harm_done(steps, impact, Roll(total, body, place, face, first))[1]
        stun = stuns[total]
        if floors:
            stun, wound = floored(impact, floors[body], stun, wound)
        results.append((stun, wound, ways, ways))
    return results


@lru_cache(maxsize=64)
def _distinct_triples(book: Rulebook, impact: Impact) -> Mapping[tuple[int, int, int], int]:
    """`_triples`, with one first half standing for all that get the same BODY past the defence."""
    killing = impact.dice.kind is Damage.KILLING
    stand_ins: dict[tuple[int, int], int] = {}  # By the BODY rolled, and the first half's.
    by_result: dict[tuple[int, int], int] = {}  # By the BODY rolled, and what is left of it.
    merged: dict[tuple[int, int, int], int] = defaultdict(int)
    for (total, body, first), ways in _triples(impact.dice).items():
        if (key := (total if killing else body, first)) not in stand_ins:
            left = split_body(impact, book.options, Roll(total, body, None, 0, first))
            stand_ins[key] = by_result.setdefault((key[0], left), first)
        merged[total, body, stand_ins[key]] += ways
    return merged


@lru_cache(maxsize=64)
def _triples(dice: DamageDice) -> Mapping[tuple[int, int, int], int]:
    """The results of `read_dice`, with the BODY of the first half of the dice."""
    first, second = map(_pairs, halves(dice))
    triples: dict[tuple[int, int, int], int] = defaultdict(int)
    for (total, body), ways in first.items():
        own = total if dice.kind is Damage.KILLING else body
        for (more, more_body), more_ways in second.items():
            triples[total + more, body + more_body, own] += ways * more_ways
    return triples


def _rolls(impact: Impact) -> list[tuple[int, int, int, int]]:
    """Pairs of `read_dice`'s readings, each with its weight toward STUN and toward BODY.

    Usually STUN and BODY each follow from just one reading, so the readings are counted apart and
    set side by side. Counting their true pairs costs the square of the dice.
    """
    dice = impact.dice
    if not all(part.separable for part in impact.hooks):
        return [(total, body, ways, ways) for (total, body), ways in _pairs(dice).items()]
    totals, bodies = _readings(dice)
    if dice.kind is Damage.KILLING or not (dice.kind is Damage.NORMAL or impact.does_body):
        return [(total, 0, ways, ways) for total, ways in totals.items()]
    side_by_side = zip_longest(totals.items(), bodies.items(), fillvalue=(0, 0))
    return [(total, body, ways, body_ways) for (total, ways), (body, body_ways) in side_by_side]


@lru_cache(maxsize=256)
def _pairs(dice: DamageDice) -> Mapping[tuple[int, int], int]:
    """The results of `read_dice`, with both readings together."""
    if not dice.whole:
        return Counter(read_dice(dice, [face]) for face in (FACES if dice.half else [1]))
    one = [read_dice(DamageDice(dice.kind, 1), [face]) for face in FACES]
    pairs: dict[tuple[int, int], int] = defaultdict(int)
    for (total, body), ways in _pairs(attrs.evolve(dice, whole=dice.whole - 1)).items():
        for more, more_body in one:
            pairs[total + more, body + more_body] += ways
    return pairs


@lru_cache(maxsize=256)
def landing_spots(
    book: Rulebook, aim: _Aim, located: bool, kind: Damage
) -> Counter[tuple[Location | None, int]]:
    """Where it may land, or else what the multiplier's die may show."""
    if isinstance(aim, str):
        return Counter([(book.tables.locations[aim], 0)])
    if aim is not None:
        rolled = [(attack.location_in(book, aim, t), n) for t, n in sums(aim.dice).items()]
    elif located:
        rolled = [(book.location_by_roll[total], n) for total, n in sums(3).items()]
    else:
        return Counter((None, face) for face in (FACES if kind is Damage.KILLING else [0]))
    places: Counter[tuple[Location | None, int]] = Counter()
    for (_, place), ways in rolled:
        places[place, 0] += ways
    return places


def sums(count: int) -> Ways:
    return _readings(DamageDice(Damage.NORMAL, count))[0]


@lru_cache(maxsize=256)
def _readings(dice: DamageDice) -> tuple[Ways, Ways]:
    """The two results of `read_dice`.

    A die is a polynomial whose powers are its readings, and a roll is their product. Each is
    packed into one integer, `bits` to a coefficient, so that Python does the multiplying.
    """
    whole = [read_dice(DamageDice(dice.kind, 1), [face]) for face in FACES]
    rest = attrs.evolve(dice, whole=0)
    last = [read_dice(rest, [face]) for face in (FACES if dice.half else [1])]
    bits = (len(FACES) ** dice.count).bit_length()

    def count(which: int) -> Ways:
        least = min(reading[which] for reading in last)
        packed = sum(1 << bits * reading[which] for reading in whole) ** dice.whole
        packed *= sum(1 << bits * (reading[which] - least) for reading in last)
        powers = range(packed.bit_length() // bits + 1)
        return {least + at: n for at in powers if (n := (packed >> bits * at) % (1 << bits))}

    return count(0), count(1)
