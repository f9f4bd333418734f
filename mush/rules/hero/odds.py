"""Exact odds: every roll is counted, and judged by the functions that judge it in a fight."""

from collections import Counter, defaultdict
from collections.abc import Collection
from functools import lru_cache

import attrs

from mush.rules.hero import attack, meeting, senses, walls
from mush.rules.hero.attack_stats import AttackStats, Wielded
from mush.rules.hero.conditions import CONDITIONS, SOMEONE, Condition
from mush.rules.hero.counting import FACES, Spot, Ways, harm_at, harm_ways, landing_spots, sums
from mush.rules.hero.damage import Impact
from mush.rules.hero.derived_stats import derive_stats
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.hooks import Hooks
from mush.rules.hero.powers import Power
from mush.rules.hero.rulebook import Rulebook
from mush.rules.hero.sheet import Sheet
from mush.rules.hero.traits import frame_of, traits_of
from mush.rules.hero.view import Seen

MOST_DICE = 40  # Beyond this, counting would hold up the clock.
MOST_SPLIT_DICE = 14  # With Reduced Penetration, whose halves are counted apart.
MOST_CASES = 64  # Of defences that work or fail.
_THREE_DICE = 6**3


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
        ways *= sum(n for total, n in sums(3).items() if total <= part.activation_roll())
        every *= _THREE_DICE
    return ways / every


@lru_cache(maxsize=256)
def _successes(book: Rulebook, needs: int) -> int:
    return sum(ways for total, ways in sums(3).items() if attack.succeeds(book, total, needs))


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
        return harm_ways(book, meeting.impact_of(move, defender, plus), aim, located)
    cases: dict[Impact, Counter[Spot]] = defaultdict(Counter)
    impacts: dict[tuple[int, ...], Impact] = {}
    rolled = len(meeting.unsure_defences(defender.derived))
    for spot, weight in landing_spots(book, aim, located, move.dice.kind).items():
        for down, ways in _failures(list(meeting.covers(defender, move, spot[0])), rolled):
            if (key := tuple(map(id, down))) not in impacts:
                impacts[key] = meeting.impact_of(move, defender, plus, down)
            cases[impacts[key]][spot] += weight * ways
    stuns, wounds = Counter[int](), Counter[int]()
    for impact, spots in cases.items():
        scale = len(FACES) ** (move.dice.count - impact.dice.count)  # Negation rolls fewer.
        scale = 1 if impact.traits.standard else scale
        stun, body = harm_at(book, impact, tuple(spots.items()))
        stuns.update({result: ways * scale for result, ways in stun.items()})
        wounds.update({result: ways * scale for result, ways in body.items()})
    return stuns, wounds


def _failures(covers: list[tuple[Power, int]], rolled: int) -> list[tuple[list[Hooks], int]]:
    """Each set of defences that may fail together, and its ways among `rolled` rolls of 3d6."""
    cases: list[tuple[list[Hooks], int]] = [([], _THREE_DICE ** (rolled - len(covers)))]
    for power, needs in covers:
        works = sum(ways for total, ways in sums(3).items() if total <= needs)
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
    for total, ways in sums(3).items():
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


def percent(chance: float) -> str:
    """To one place, never rounded to a certainty."""
    if 0 < chance < 0.001:
        return "<0.1"
    return ">99.9" if 0.999 < chance < 1 else f"{100 * chance:.1f}"


def _mean(ways: Ways) -> float:
    return sum(result * count for result, count in ways.items()) / sum(ways.values())


def _chance_above(ways: Ways, limit: int) -> float:
    return sum(count for result, count in ways.items() if result > limit) / sum(ways.values())
