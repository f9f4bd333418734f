"""Exact odds: every roll is counted, and judged by the functions that judge it in a fight."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import zip_longest

import attrs

from mush.names import NoMatch, pick
from mush.rules.hero import attack
from mush.rules.hero.attack_stats import AttackStats, Wielded, is_attack
from mush.rules.hero.catalog import Damage
from mush.rules.hero.damage import DamageDice, Defence, read_dice
from mush.rules.hero.derived_stats import derive_stats
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.rulebook import PARAMEDICS, RECOVER, SHOOT, Rulebook
from mush.rules.hero.sheet import Sheet
from mush.rules.hero.tables import Location
from mush.rules.hero.view import Seen

MOST_DICE = 40  # Beyond this, counting would hold up the clock.
NOTHING_IN_FORCE = "none"
_FACES = range(1, 7)
_SOMEONE = "someone"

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
    block_needs, needs = attack.rolls_needed(book, move, defender.guard, ocv)
    rolls = _sums(3).items()
    every = works = unblocked = sum(ways for _, ways in rolls)
    if (activation := move.modifiers.activation) is not None:
        works = sum(ways for total, ways in rolls if total <= activation)
    if block_needs is not None:
        unblocked -= sum(ways for total, ways in rolls if attack.succeeds(book, total, block_needs))
    hits = sum(ways for total, ways in rolls if attack.succeeds(book, total, needs))
    return works * unblocked * hits / every**3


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
    stun, body = _harm(derived.book, _Harmful(move), attack.defence_against(move, defender), plus)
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
    return Fighter.fresh(_SOMEONE, derive_stats(book, Sheet.of_species(book, known).to_json()))


def as_seen(book: Rulebook, seen: Seen) -> Fighter:
    """A usual member of the species, in the state that anyone can see."""
    fighter, conditions = usual(book, seen.species), seen.conditions
    fighter.maneuver = seen.maneuver
    fighter.stunned, fighter.out = seen.state == "stunned", seen.state in ("out", "dead")
    fighter.blind_until = int("blind" in conditions)
    fighter.charged = "off balance" in conditions
    fighter.entangle_body = int("entangled" in conditions)
    fighter.held_by = _SOMEONE if "held" in conditions else None
    fighter.holding = _SOMEONE if "holding" in conditions else None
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


def _bearing_on_harm(move: AttackStats) -> object:
    return move.dice, move.aim, move.pulled, move.modifiers.area


@attrs.frozen
class _Harmful:
    """A cache key that moves share if they do the same damage."""

    move: AttackStats = attrs.field(eq=_bearing_on_harm)


@lru_cache(maxsize=512)
def _harm(book: Rulebook, key: _Harmful, defence: Defence, plus: int) -> tuple[Ways, Ways]:
    """The STUN and the BODY taken.

    Each follows from just one of a roll's two readings, so the readings are counted apart and
    passed in side by side. Counting their pairs would cost the square of the dice.
    """
    move = key.move
    totals, bodies = _readings(move.dice)
    rolls = list(zip_longest(totals.items(), bodies.items(), fillvalue=(0, 0)))
    stuns: Counter[int] = Counter()
    wounds: Counter[int] = Counter()
    for (place, face), weight in _places(book, move).items():
        for (total, total_ways), (body, body_ways) in rolls:
            rolled = attack.modified((total, body), plus)
            stun, wound = attack.harm_done(book, move, rolled, defence, place, face)
            stuns[stun] += weight * total_ways
            wounds[wound] += weight * (body_ways if move.dice.kind is Damage.NORMAL else total_ways)
    return stuns, wounds


def _places(book: Rulebook, move: AttackStats) -> Counter[tuple[Location | None, int]]:
    """Where it may land, or else what the multiplier's die may show."""
    if isinstance(move.aim, str):
        return Counter([(book.tables.locations[move.aim], 0)])
    if move.aim is not None:
        region = move.aim
        rolled = [(attack.location_in(book, region, t), n) for t, n in _sums(region.dice).items()]
    elif attack.has_location(book, move):
        rolled = [(book.location_by_roll[total], n) for total, n in _sums(3).items()]
    else:
        return Counter((None, f) for f in (_FACES if move.dice.kind is Damage.KILLING else [0]))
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
