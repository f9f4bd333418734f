"""Exact odds: every roll is counted, and judged by the functions that judge it in a fight."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import zip_longest

import attrs

from mush.names import NoMatch, pick
from mush.rules.hero import attack
from mush.rules.hero.attack_stats import AttackStats, Wielded, is_attack
from mush.rules.hero.catalog import Damage
from mush.rules.hero.conditions import CONDITIONS, SOMEONE
from mush.rules.hero.damage import DamageDice, Impact, Roll, harm_done, read_dice, steps_for
from mush.rules.hero.derived_stats import derive_stats
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.hooks import Hooks
from mush.rules.hero.rulebook import PARAMEDICS, RECOVER, SHOOT, Rulebook
from mush.rules.hero.sheet import Sheet
from mush.rules.hero.tables import Location, Region
from mush.rules.hero.view import Seen

MOST_DICE = 40  # Beyond this, counting would hold up the clock.
NOTHING_IN_FORCE = "none"
_FACES = range(1, 7)
_THREE_DICE = 6**3

_Aim = str | Region | None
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
    book, ocv = attacker.derived.book, sum(attack.ocv_of(move, attacker).values())
    guard = attack.guard_against(book, move, defender.guard)
    block_needs, needs = attack.rolls_needed(book, move, guard, ocv)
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
    """The attack with no more than `MOST_DICE`, for a bot, which needs some answer."""
    if move.dice.count <= MOST_DICE:
        return move
    return attrs.evolve(move, dice=attrs.evolve(move.dice, whole=MOST_DICE, half=False))


def landed(move: AttackStats, defender: Fighter, plus: int = 0) -> Blow:
    """Against the defender as they are now. A grab, a flash and the like do no damage.

    `plus` is the attacker's `damage_modifier`.
    """
    if move.hinders:
        return Blow()
    if move.dice.count > MOST_DICE:
        raise TooManyDice(
            f"Odds go up to {MOST_DICE} dice, and {move.verb.upper()} is {move.dice}."
        )
    derived = defender.derived
    impact, located = (
        attack.impact_of(move, defender, plus),
        attack.has_location(derived.book, move),
    )
    stun, body = _harm(derived.book, impact, move.aim, located)
    return Blow(
        mean_stun=_mean(stun),
        mean_body=_mean(body),
        stun=_chance_above(stun, max(derived.con, 0)),
        knockout=_chance_above(stun, defender.stun),
        kill=_chance_above(body, defender.body + derived.max_body - 1),
    )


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
    return pick(name, _names(book, verbs), "attack"), tuple(options)


def percent(chance: float) -> str:
    """To one place, never rounded to a certainty."""
    if 0 < chance < 0.001:
        return "<0.1"
    return ">99.9" if 0.999 < chance < 1 else f"{100 * chance:.1f}"


def _names(book: Rulebook, keys: Iterable[str]) -> dict[str, tuple[str, str]]:
    return {k: (k, book.grantable[k].label if k in book.grantable else k) for k in keys}


@lru_cache(maxsize=512)
def _harm(book: Rulebook, impact: Impact, aim: _Aim, located: bool) -> tuple[Ways, Ways]:
    """The STUN and the BODY taken."""
    steps, rolls = steps_for(impact, book.options), _rolls(impact)
    stuns: dict[int, int] = defaultdict(int)
    wounds: dict[int, int] = defaultdict(int)
    for (place, face), weight in _places(book, aim, located, impact.dice.kind).items():
        for total, body, stun_ways, body_ways in rolls:
            stun, wound = harm_done(steps, impact, Roll(total, body, place, face))
            stuns[stun] += weight * stun_ways
            wounds[wound] += weight * body_ways
    return stuns, wounds


def _rolls(impact: Impact) -> list[tuple[int, int, int, int]]:
    """Pairs of `read_dice`'s readings, each with its weight toward STUN and toward BODY.

    Usually STUN and BODY each follow from just one reading, so the readings are counted apart and
    set side by side. Counting their true pairs costs the square of the dice.
    """
    dice = impact.dice
    if not all(part.separable for part in impact.hooks):
        return [(total, body, ways, ways) for (total, body), ways in _pairs(dice).items()]
    totals, bodies = _readings(dice)
    if dice.kind is not Damage.NORMAL:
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
