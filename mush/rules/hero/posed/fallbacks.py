"""What an order comes to when its turn arrives, and what it falls back on."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import attrs

from mush.engine.inputs import Order
from mush.rules.hero import orders
from mush.rules.hero.actions import TOO_TIRED, action_for
from mush.rules.hero.bystanders import leaves_alone
from mush.rules.hero.catalog import Covers
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.posed import placed
from mush.rules.hero.posed.events import FellBack
from mush.rules.hero.posed.words import (
    AT,
    BELOW,
    CONDITIONS,
    ELSE,
    FAVOUR,
    HEAL,
    NEAREST,
    SPELLINGS,
    is_conditional,
    term,
)
from mush.rules.hero.powers import Support
from mush.rules.hero.rulebook import PARAMEDICS

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight

TARGET_DOWN = "target_down"
_ANY_ENEMY = ("enemy", "foe")
_GAUGES = ("stun", "body")
_MOST_DIGITS = 4
_Option = tuple[Order, FellBack | None]


def respelt(order: Order) -> Order:
    if not order.terms:
        return order
    terms = {SPELLINGS.get(word, word): value for word, value in order.terms.items()}
    return attrs.evolve(order, terms=terms)


def is_hostile(fight: "HeroFight", order: Order) -> bool:
    action = action_for(fight.fighters[order.who].derived.book, order.verb)
    return action is not None and action.hostile


def mistake(fight: "HeroFight", fighter: Fighter, order: Order) -> str | None:
    """What is wrong with the way that its conditions are written."""
    terms = order.terms or {}
    if not is_hostile(fight, order) and terms.keys() & {ELSE, NEAREST, FAVOUR}:
        return "needs_attack"
    if FAVOUR in terms:
        if terms[FAVOUR].lower() not in ("target", "position"):
            return "bad_favour"
        if terms[FAVOUR].lower() == "position" and AT not in terms:
            return "favour_needs_tile"
    if AT in terms and fight.arena is None:
        return "no_tiles"
    if terms.get(ELSE) == fighter.id:
        return "own_target"
    if ELSE in terms and not _known(fight, fighter, terms[ELSE]):
        return "else_absent"
    if HEAL in terms or BELOW in terms:
        if HEAL not in terms or _threshold(order) is None:
            return "bad_heal"
        patient = fight.fighters.get(terms[HEAL])
        if patient is None or patient.team != fighter.team:
            return "not_an_ally"
        if not _cures(fighter):
            return "cannot_heal"
    return None


def _known(fight: "HeroFight", fighter: Fighter, who: str) -> bool:
    return who in fight.fighters and fight.sees(fighter.id, who)


def _threshold(order: Order) -> tuple[str, int] | None:
    digits, _, gauge = (term(order, BELOW) or "").lower().partition(" ")
    gauge = gauge.strip() or _GAUGES[0]
    readable = digits.isdecimal() and len(digits) <= _MOST_DIGITS and gauge in _GAUGES
    return (gauge, int(digits)) if readable else None


def _cures(fighter: Fighter) -> list[str]:
    derived = fighter.derived
    found = [
        key for key, power in derived.powers.items() if isinstance(power, Support) and power.heals
    ]
    return [*found, PARAMEDICS] if derived.levels[Covers.FIRST_AID] else found


def nearest(fight: "HeroFight", fighter: Fighter, kind: str) -> list[Fighter]:
    """The standing enemies of a species or side, nearest first, and then the present target."""
    word = kind.casefold()
    kinds = {word, word.removesuffix("s")}
    found = [
        other
        for other in fight.roster
        if other.up and other.team != fighter.team and other.id not in (fighter.spares or ())
        if word in _ANY_ENEMY or kinds & {other.derived.sheet.species, other.team.casefold()}
        if fight.sees(fighter.id, other.id) and not leaves_alone(fight, fighter, other)
    ]
    return sorted(found, key=lambda f: (placed.distance(fight, fighter, f), f.id != fighter.target))


def plain(order: Order) -> Order:
    terms = {word: v for word, v in (order.terms or {}).items() if word not in CONDITIONS}
    return attrs.evolve(
        order, terms=terms or None, repeat=order.repeat and not is_conditional(order)
    )


def obstacle(fight: "HeroFight", fighter: Fighter, order: Order) -> str | None:
    """Why an order without conditions could not be carried out now."""
    action = action_for(fighter.derived.book, order.verb)
    if reason := orders.obstacle(fight, fighter, order, action):
        return reason
    assert action is not None
    if action.touches and order.target not in fight.fighters:
        return "not_here"
    return TOO_TIRED if action.end_cost(fighter, order) > fighter.end else None


def choose(fight: "HeroFight", fighter: Fighter, order: Order) -> _Option | str:
    """The first course that is possible now, or else why the order itself is not."""
    for cure in _healing(fight, fighter, order):
        if obstacle(fight, fighter, cure) is None:
            return cure, FellBack(fighter.id, HEAL, cure.target)
    first = None
    for option, why in _options(fight, fighter, order):
        victim = fight.fighters.get(option.target or "") if is_hostile(fight, option) else None
        meant = why is None and fighter.id in fight.posed.merciless
        fallen = victim and not victim.up and not meant and fight.sees(fighter.id, victim.id)
        reason = TARGET_DOWN if fallen else obstacle(fight, fighter, option)
        if reason is None and why is None and placed.turned_difficult(fight, fighter, option):
            reason = "path_difficult"
        if reason is None:
            return option, why
        first = first or reason
    return first or "none_near"


def apply(fight: "HeroFight", fighter: Fighter, order: Order) -> None:
    """On the clock, an order left from a round keeps its conditions."""
    if is_conditional(order) and not isinstance(chosen := choose(fight, fighter, order), str):
        (fighter.queued, why), fighter.easy = chosen, False
        if why is not None:
            fight.emit(why)


def _healing(fight: "HeroFight", fighter: Fighter, order: Order) -> Iterator[Order]:
    patient, threshold = fight.fighters.get(term(order, HEAL) or ""), _threshold(order)
    if patient and threshold and getattr(patient, threshold[0]) < threshold[1]:
        for verb in _cures(fighter):
            yield Order(fighter.id, verb, patient.id, automatic=order.automatic, dice=order.dice)


def _options(fight: "HeroFight", fighter: Fighter, order: Order) -> Iterator[_Option]:
    base, me, kind = plain(order), fighter.id, term(order, NEAREST)
    favour = (term(order, FAVOUR) or "").lower()
    targets: list[tuple[str | None, FellBack | None]] = []
    if order.target is not None or kind is None:
        targets.append((order.target, None))
    if (second := term(order, ELSE)) and second not in (fighter.spares or ()):
        targets.append((second, FellBack(me, ELSE, second)))
    if kind is not None:
        targets += [(f.id, FellBack(me, NEAREST, f.id)) for f in nearest(fight, fighter, kind)]
    for target, why in targets:
        aimed = attrs.evolve(base, target=target)
        yield aimed, why
        closes = favour == "target" or (why is not None and favour != "position")
        if closes and (why is None or term(aimed, AT)):
            terms = {word: value for word, value in (aimed.terms or {}).items() if word != AT}
            yield attrs.evolve(aimed, terms=terms or None), why or FellBack(me, "target", target)
    if favour == "position" and (move := placed.move_only(fight, fighter, base)):
        yield move, FellBack(me, "position")
    for target, why in targets:
        quarry = fight.fighters.get(target or "")
        wanted = why.outcome == NEAREST if why else favour == "target"
        if quarry and wanted and (quarry.up or not fight.sees(me, quarry.id)):
            for pursuit in placed.pursuits(fight, fighter, attrs.evolve(base, target=target)):
                yield pursuit, FellBack(me, "pursuit", target)
