"""Exact odds: every roll is counted, and judged by the functions that judge it in a fight."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from itertools import zip_longest

import attrs

from mush.engine.verbs import in_capitals
from mush.names import NoMatch, pick
from mush.rules.hero import attack, meeting, senses, walls
from mush.rules.hero.attack_stats import AttackStats, Wielded, is_attack
from mush.rules.hero.catalog import Damage
from mush.rules.hero.conditions import CONDITIONS, SOMEONE, Condition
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
from mush.rules.hero.derived_stats import derive_stats
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.hooks import Hooks
from mush.rules.hero.powers import Power
from mush.rules.hero.rulebook import PARAMEDICS, RECOVER, SHOOT, Rulebook
from mush.rules.hero.sheet import Sheet
from mush.rules.hero.tables import Location, Region
from mush.rules.hero.traits import frame_of, traits_of
from mush.rules.hero.view import Seen

MOST_DICE = 40  # Beyond this, counting would hold up the clock.
MOST_SPLIT_DICE = 14  # With Reduced Penetration, whose halves are counted apart.
MOST_CASES = 64  # Of defences that work or fail.
NOTHING_IN_FORCE = "none"
_FACES = range(1, 7)
_THREE_DICE = 6**3

_Aim = str | Region | None
_Spot = tuple[Location | None, int]  # Where a hit lands, or else the multiplier's die.
Ways = Mapping[int, int]  # By result: how many equally likely rolls give it.


class TooManyDice(ValueError):
    """Its message is a sentence for the player."""


@attrs.frozen
class Blow:
    """What an attack does once it has landed."""

    mean_stun: float = 0.0
    mean_body: float = 0.0
    stun: float = 0.0  # More STUN than CON, whether or not that also knocks out.
    knockout: float = 0.0  # STUN falls below 0.
    kill: float = 0.0


def chance_to_land(attacker: Fighter, move: AttackStats, defender: Fighter) -> float:
    """That it activates, is not blocked, and hits."""
    ways = senses.ways(move, attacker, defender)
    return sum(share * _chance_as_met(attacker, met, defender) for share, met in ways)


def _chance_as_met(attacker: Fighter, move: AttackStats, defender: Fighter) -> float:
    book, ocv = attacker.derived.book, sum(attack.ocv_of(move, attacker).values())
    guard = attack.guard_against(book, move, defender.guard)
    block_needs, needs = attack.rolls_needed(book, move, guard, ocv, defender)
    if meeting.passes_through(attacker, move, defender):
        return 0.0
    ways, every = _successes(book, needs), _THREE_DICE
    if block_needs is not None:
        ways, every = ways * (_THREE_DICE - _successes(book, block_needs)), every * _THREE_DICE
    for part in move.hooks[Hooks.activation_roll]:
        ways *= sum(n for total, n in _sums(3).items() if total <= part.activation_roll())
        every *= _THREE_DICE
    return ways / every


@lru_cache(maxsize=256)
def _successes(book: Rulebook, needs: int) -> int:
    return sum(ways for total, ways in _sums(3).items() if attack.succeeds(book, total, needs))


def countable(move: AttackStats) -> AttackStats:
    """The attack with no more dice than can be counted, for a bot, which needs some answer."""
    if move.dice.count <= (most := _most_dice(move)):
        return move
    return attrs.evolve(move, dice=attrs.evolve(move.dice, whole=most, half=False))


def _most_dice(move: AttackStats) -> int:
    return MOST_SPLIT_DICE if traits_of(move.hooks).split else MOST_DICE


def landed(
    move: AttackStats, defender: Fighter, plus: int = 0, attacker: Fighter | None = None
) -> Blow:
    """Against the defender as they are now. A grab, a flash and the like do no damage.

    `plus` is the attacker's `damage_modifier`. Their state counts toward the hits of Autofire.
    """
    if move.hinders:
        return Blow()
    if defender.conditions or (attacker and attacker.conditions):
        move = walls.as_met(move, attacker, defender)
    if move.dice.count > (most := _most_dice(move)):
        raise TooManyDice(f"Odds go up to {most} dice, and {move.verb.upper()} is {move.dice}.")
    derived, frame = defender.derived, frame_of(defender.derived.hooks)
    stun, body = _one_hit(move, defender, plus)
    stuns = _chance_above(stun, max(derived.con, 0))
    if frame.cannot_be_stunned:
        stuns = _chance_above(body, 0) * frame.jarred_by_body
    fatal = defender.body + derived.max_body - 1
    if traits_of(move.hooks).shots == 1:
        knockout, kill = _chance_above(stun, defender.stun), _chance_above(body, fatal)
        return Blow(_mean(stun), _mean(body), stuns, knockout, kill)
    hits = _hits(attack.as_loaded(move, attacker) if attacker else move, defender, attacker)
    return Blow(
        mean_stun=_mean(stun) * _mean(hits),
        mean_body=_mean(body) * _mean(hits),
        stun=sum(ways * (1 - (1 - stuns) ** n) for n, ways in hits.items()) / sum(hits.values()),
        knockout=_sum_above(stun, hits, defender.stun),
        kill=_sum_above(body, hits, fatal),
    )


def left_out(attacker: Fighter, moves: Collection[AttackStats], defender: Fighter) -> list[str]:
    """Sentences on what the figures for these attacks do not count."""
    notes, derived = [], attacker.derived
    if any(len(derived.together(move.verb)) > 1 for move in moves):
        notes.append("The parts of a compound attack are counted one at a time, not added up.")
    if any(move.source in derived.loadout.arrangement.bound for move in moves):
        notes.append("A Linked attack is not added to its partner.")
    if any(move.source in derived.slow for move in moves):
        notes.append("Extra Time, and the chance of being interrupted, are not counted.")
    if any(move.hooks[Hooks.after_attempt] for move in moves):
        notes.append("What Side Effects or Concentration cost the attacker is not counted.")
    if any(move.series for move in moves):
        notes.append("Only the first attack of a Multiple Attack is counted.")
    if any(move.area for move in moves):
        notes.append("On a map a missed area may still catch its target. That is not counted.")
    shields = (type(held).intercept for held in defender.conditions.values())
    if any(shield is not Condition.intercept for shield in shields):
        notes.append("The damage that an Entangle takes for its victim is not counted.")
    if derived.book.options.has_knockback:
        notes.append("The damage of knockback is not counted.")
    if most := {_most_dice(move) for move in moves if move.dice.count > _most_dice(move)}:
        notes += [f"Damage is counted only up to {MOST_DICE} dice."] * (MOST_DICE in most)
        split = f"Reduced Penetration is counted only up to {MOST_SPLIT_DICE} dice."
        notes += [split] * (MOST_SPLIT_DICE in most)
    return notes


def _one_hit(move: AttackStats, defender: Fighter, plus: int) -> tuple[Ways, Ways]:
    """The STUN and the BODY that one hit does, over every place and every roll of a defence."""
    book = defender.derived.book
    aim, located = attack.aim_at(book, move, defender)
    if not meeting.unsure_defences(defender.derived):
        return _harm(book, meeting.impact_of(move, defender, plus), aim, located)
    cases: dict[Impact, Counter[_Spot]] = defaultdict(Counter)
    impacts: dict[tuple[int, ...], Impact] = {}
    rolled = len(meeting.unsure_defences(defender.derived))
    for spot, weight in _places(book, aim, located, move.dice.kind).items():
        for down, ways in _failures(list(meeting.covers(defender, move, spot[0])), rolled):
            if (key := tuple(map(id, down))) not in impacts:
                impacts[key] = meeting.impact_of(move, defender, plus, down)
            cases[impacts[key]][spot] += weight * ways
    stuns, wounds = Counter[int](), Counter[int]()
    for impact, spots in cases.items():
        scale = len(_FACES) ** (move.dice.count - impact.dice.count)  # Negation rolls fewer.
        scale = 1 if impact.traits.standard else scale
        stun, body = _harm_at(book, impact, tuple(spots.items()))
        stuns.update({result: ways * scale for result, ways in stun.items()})
        wounds.update({result: ways * scale for result, ways in body.items()})
    return stuns, wounds


def _failures(covers: list[tuple[Power, int]], rolled: int) -> list[tuple[list[Hooks], int]]:
    """Each set of defences that may fail together, and its ways among `rolled` rolls of 3d6."""
    cases: list[tuple[list[Hooks], int]] = [([], _THREE_DICE ** (rolled - len(covers)))]
    for power, needs in covers:
        works = sum(ways for total, ways in _sums(3).items() if total <= needs)
        both = [([], works), ([power], _THREE_DICE - works)]
        cases = [([*down, *more], n * ways) for down, n in cases for more, ways in both if ways]
        if len(cases) > MOST_CASES:
            raise TooManyDice("Odds cannot be counted against so many defences that need a roll.")
    return cases


def _hits(move: AttackStats, defender: Fighter, attacker: Fighter | None) -> Ways:
    """How many shots hit, among the rolls on which any does."""
    book = defender.derived.book
    ocv = move.ocv if attacker is None else sum(attack.ocv_of(move, attacker).values())
    _, needs = attack.rolls_needed(
        book, move, attack.guard_against(book, move, defender.guard), ocv
    )
    hits = Counter[int]()
    for total, ways in _sums(3).items():
        if attack.succeeds(book, total, needs):
            hits[attack.hits_made(move, total, needs)] += ways
    return hits or {1: 1}


def _sum_above(one: Ways, hits: Ways, limit: int) -> float:
    """The chance that the hits come to more than `limit` together."""
    every, within, chance = sum(one.values()), {0: 1.0}, 0.0
    steps = sorted((result, ways / every) for result, ways in one.items() if result <= limit)
    for count in range(1, max(hits) + 1):
        before, within = within, defaultdict(float)
        for total, share in before.items():
            for result, more in steps:
                if total + result > limit:
                    break
                within[total + result] += share * more
        if count * max(one) > limit:
            chance += hits.get(count, 0) * max(1 - sum(within.values()), 0)
    return chance / sum(hits.values())


def usual(book: Rulebook, species: str) -> Fighter:
    """An unhurt member of a species, or of the default one if the data has lost it."""
    known = species if species in book.species else book.tables.default_species.lower()
    return Fighter.fresh(SOMEONE, derive_stats(book, Sheet.of_species(book, known).to_json()))


def as_seen(book: Rulebook, seen: Seen) -> Fighter:
    """A usual member of the species, in the state that anyone can see."""
    fighter, conditions = usual(book, seen.species), seen.conditions
    fighter.maneuver = seen.maneuver
    fighter.stunned, fighter.out = seen.state == "stunned", seen.state in ("out", "dead")
    fighter.charged = "off balance" in conditions
    fighter.conditions = {name: CONDITIONS[name]() for name in conditions if name in CONDITIONS}
    if (weapon := book.weapons.get(key := seen.weapon or "")) is not None:
        fighter.wielded = Wielded(key, next(iter(weapon.settings)))
    return fighter


def stances(book: Rulebook) -> list[str | None]:
    """All that a defender may have in force."""
    return [None, *book.maneuvers, RECOVER, PARAMEDICS]


def find_stance(book: Rulebook, text: str) -> str | None:
    """Shooting and using a power may be named too: they leave nothing in force."""
    others = [NOTHING_IN_FORCE, SHOOT, *(key for key in book.powers if is_attack(book, key))]
    key = pick(text, _names(book, [*filter(None, stances(book)), *others]), "maneuver")
    return key if key in stances(book) else None


def find_attack(book: Rulebook, text: str) -> tuple[str, tuple[str, ...]]:
    """The verb and options of `ATTACK[/option...]`."""
    name, *options = (word.strip() for word in text.lower().split("/"))
    verbs = [key for key in (*book.grantable, SHOOT) if is_attack(book, key)]
    if name in book.grantable and name not in verbs:
        raise NoMatch(f"{name.upper()} is not an attack.")
    if name not in verbs and is_attack(book, name):  # A standard maneuver, such as MOVEBY.
        verbs.append(name)
    return pick(name, _names(book, verbs), "attack"), tuple(options)


def percent(chance: float) -> str:
    """To one place, never rounded to a certainty."""
    if 0 < chance < 0.001:
        return "<0.1"
    return ">99.9" if 0.999 < chance < 1 else f"{100 * chance:.1f}"


def _names(book: Rulebook, keys: Iterable[str]) -> dict[str, tuple[str, ...]]:
    """A purchase goes first by its own name, unless an order of the game has it."""
    names = {}
    for key in keys:
        label = book.grantable[key].label if key in book.grantable else key
        whole, short = key.replace("_", " "), in_capitals(key).lower()
        own = (whole if short in book.grantable else short, whole) if " " in key else ()
        names[key] = (*own, key, label)
    return names


@lru_cache(maxsize=512)
def _harm(book: Rulebook, impact: Impact, aim: _Aim, located: bool) -> tuple[Ways, Ways]:
    """The STUN and the BODY taken."""
    return _harm_at(book, impact, tuple(_places(book, aim, located, impact.dice.kind).items()))


@lru_cache(maxsize=512)
def _harm_at(
    book: Rulebook, impact: Impact, spots: tuple[tuple[_Spot, int], ...]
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
        return Counter(read_dice(dice, [face]) for face in (_FACES if dice.half else [1]))
    one = [read_dice(DamageDice(dice.kind, 1), [face]) for face in _FACES]
    pairs: dict[tuple[int, int], int] = defaultdict(int)
    for (total, body), ways in _pairs(attrs.evolve(dice, whole=dice.whole - 1)).items():
        for more, more_body in one:
            pairs[total + more, body + more_body] += ways
    return pairs


@lru_cache(maxsize=256)
def _places(
    book: Rulebook, aim: _Aim, located: bool, kind: Damage
) -> Counter[tuple[Location | None, int]]:
    """Where it may land, or else what the multiplier's die may show."""
    if isinstance(aim, str):
        return Counter([(book.tables.locations[aim], 0)])
    if aim is not None:
        rolled = [(attack.location_in(book, aim, t), n) for t, n in _sums(aim.dice).items()]
    elif located:
        rolled = [(book.location_by_roll[total], n) for total, n in _sums(3).items()]
    else:
        return Counter((None, face) for face in (_FACES if kind is Damage.KILLING else [0]))
    places: Counter[tuple[Location | None, int]] = Counter()
    for (_, place), ways in rolled:
        places[place, 0] += ways
    return places


def _sums(count: int) -> Ways:
    return _readings(DamageDice(Damage.NORMAL, count))[0]


@lru_cache(maxsize=256)
def _readings(dice: DamageDice) -> tuple[Ways, Ways]:
    """The two results of `read_dice`.

    A die is a polynomial whose powers are its readings, and a roll is their product. Each is
    packed into one integer, `bits` to a coefficient, so that Python does the multiplying.
    """
    whole = [read_dice(DamageDice(dice.kind, 1), [face]) for face in _FACES]
    rest = attrs.evolve(dice, whole=0)
    last = [read_dice(rest, [face]) for face in (_FACES if dice.half else [1])]
    bits = (len(_FACES) ** dice.count).bit_length()

    def count(which: int) -> Ways:
        least = min(reading[which] for reading in last)
        packed = sum(1 << bits * reading[which] for reading in whole) ** dice.whole
        packed *= sum(1 << bits * (reading[which] - least) for reading in last)
        powers = range(packed.bit_length() // bits + 1)
        return {least + at: n for at in powers if (n := (packed >> bits * at) % (1 << bits))}

    return count(0), count(1)


def _mean(ways: Ways) -> float:
    return sum(result * count for result, count in ways.items()) / sum(ways.values())


def _chance_above(ways: Ways, limit: int) -> float:
    return sum(count for result, count in ways.items() if result > limit) / sum(ways.values())
