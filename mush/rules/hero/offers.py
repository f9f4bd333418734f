"""A client's buttons: the orders that a fighter could give, with the odds that +odds shows.

Unlike the menu, they reach a target who is not yet in the same fight.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, cast

import attrs

from mush.engine.fight import RemoteTarget
from mush.engine.inputs import CANCEL, PASS, Order
from mush.engine.shown import Choice, Rank
from mush.rules.hero import endings, equipping, free, levels, odds, standard, wearing
from mush.rules.hero.actions import action_for, disarms_nothing
from mush.rules.hero.attack_stats import AttackStats, all_attacks, is_attack, is_defence
from mush.rules.hero.catalog import ManeuverEffect
from mush.rules.hero.derived_stats import Reach
from mush.rules.hero.effects.captive import load_of
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.map.verbs import CHARGE
from mush.rules.hero.naming import raising_verb
from mush.rules.hero.orders import can_afford
from mush.rules.hero.posed.words import MARK
from mush.rules.hero.rulebook import (
    ABORT,
    ATTACK,
    DRAW,
    INVOKE,
    RECOVER,
    RELEASE,
    SETTING,
    SLING,
    Rulebook,
)
from mush.rules.hero.view import seen

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight


def circumstances(fight: "HeroFight", me: Fighter, remote: RemoteTarget | None) -> object:
    theirs: tuple[object, ...] = ()
    if remote is not None:
        other = _fighter(remote)
        theirs = seen(other), other.stance, remote.open_sheet and other.guard, remote.allowed
        theirs += (not other.up and _endings(fight, me),)  # Someone else may have picked them up.
    means = me.derived, me.next_shifts, me.modifiers, me.wielded, me.end, me.used
    waiting = [name for name, until in (me.timers or {}).items() if until > fight.now]
    ordered = bool(me.queued or me.standing)
    timing = me.holds_phase(fight.now), me.spent >= fight.now, ordered, waiting
    return (
        seen(me),
        means,
        waiting,
        timing,
        theirs,
        fight.fight_kind,
        fight.begun,
        _setting(fight, me),
    )


def _fighter(remote: RemoteTarget) -> Fighter:
    return cast("HeroFight", remote.fight).fighters[remote.who]


def _setting(fight: "HeroFight", me: Fighter) -> object:
    """What a round or a map adds to the circumstances."""
    status = None if fight.timed else fight.status(me.id)
    if (ground := fight.view(me.id).map) is None:
        return status
    aim = me.target is not None and ground.may_aim(me.target)
    return status, me.stance, me.mob, ground.known.version, ground.bodies(), aim


def offers(fight: "HeroFight", me: Fighter, remote: RemoteTarget | None) -> list[Choice]:
    usual = [*_attacks(fight, me, remote), *_defences(fight, me), *_others(fight, me)]
    if not fight.timed or fight.arena is not None:
        listed = [choice.order for choice in usual]  # Terms make an order unhashable.
        listed += (Order(me.id, order.verb) for order in standard_orders(me))
        usual += [choice for choice in _added(fight, me) if choice.order not in listed]
    allowed = remote is not None and remote.allowed
    last = [Choice(o, o.verb, "other") for o in _endings(fight, me) if allowed or not o.target]
    extra = [*_standard(fight, me, remote), *last]
    return [_ranked(me, c, at, at >= len(usual)) for at, c in enumerate((*usual, *extra))]


def _ranked(me: Fighter, choice: Choice, at: int, extra: bool) -> Choice:
    maneuver = me.derived.book.all_maneuvers.get(choice.order.verb)
    if maneuver is not None and maneuver.effect is ManeuverEffect.ESCAPE:
        return attrs.evolve(choice, rank=Rank.PRESSING)
    # The keys that the plainest attacks leave are kept for a character's own.
    common = choice.kind == "attack" and maneuver is not None and maneuver.everyone and at > 1
    if (
        extra
        or common
        or choice.order.verb == CHARGE
        or (choice.kind in ("other", "move") and choice.order.verb != RECOVER)
    ):
        return attrs.evolve(choice, rank=Rank.EXTRA)
    return choice


def _endings(fight: "HeroFight", me: Fighter) -> list[Order]:
    return [order for order in endings.offered(fight, me) if can_afford(fight, me, order)]


def standard_orders(me: Fighter) -> Iterator[Order]:
    """But for any whose name the game has taken, and aiming with nothing to shoot."""
    book = me.derived.book
    shoots = any(move.reach is Reach.RANGED for move in all_attacks(me.derived, me.wielded))
    for verb in standard.OFFERED:
        if verb not in book.grantable and (shoots or verb not in (standard.SET, standard.BRACE)):
            hostile = verb == standard.PRESENCE or is_attack(book, verb)
            yield Order(me.id, verb, me.target if hostile else None)


def kind_of(book: Rulebook, verb: str) -> str:
    if is_attack(book, verb):
        return "attack"
    return "defence" if verb == ABORT or is_defence(book, verb) else "other"


def label_of(me: Fighter, order: Order) -> str:
    book, argument = me.derived.book, order.argument
    entry = book.grantable.get(order.verb) or book.all_maneuvers.get(order.verb)
    if entry is None and " " in order.verb and order.verb not in me.derived.loadout.items:
        return f"Raise {me.derived.label_of(order.verb.replace(INVOKE, ATTACK, 1))}"
    if argument in me.derived.loadout.items:
        argument = me.derived.label_of(argument)
    elif order.verb in free.FREE_ORDERS:
        argument = argument.replace("_", " ")
    return f"{entry.label if entry else me.derived.label_of(order.verb)} {argument}".strip()


def _standard(fight: "HeroFight", me: Fighter, remote: RemoteTarget | None) -> Iterator[Choice]:
    """Only with someone to fight, and only those that can be given now."""
    if remote is None or not remote.allowed:
        return
    book = me.derived.book
    able = [order for order in standard_orders(me) if can_afford(fight, me, order)]
    hostile = [order.verb for order in able if is_attack(book, order.verb)]
    moves = {choice.order.verb: choice for choice in _attacks(fight, me, remote, hostile)}
    for order in able:
        plain = Choice(Order(me.id, order.verb), "", kind_of(book, order.verb))
        yield attrs.evolve(moves.get(order.verb, plain), label=label_of(me, order))


def as_placed(fight: "HeroFight", me: Fighter, move: AttackStats) -> AttackStats:
    """The attack, with what a map's range and cover do to it against a target in sight."""
    target = fight.fighters.get(me.target or "")
    if fight.arena is None or target is None or not fight.sees(me.id, target.id):
        return move
    return fight.arena.placed(move, me, target)


def _added(fight: "HeroFight", me: Fighter) -> Iterator[Choice]:
    """By a map or a round. An attack names nobody, and so goes to the current target."""
    for choice in fight.menu(me.id):
        order = choice.order
        hostile = choice.kind == "attack" or order.verb == MARK
        if order.verb not in (ABORT, PASS) and (hostile or order.target is None):
            plain = Order(me.id, order.verb, argument=order.argument, terms=order.terms)
            yield attrs.evolve(choice, order=plain)
    if not fight.timed and me.up:
        yield Choice(Order(me.id, PASS), PASS, "other")


def _cost(end: int) -> str:
    return f"{end} END" if end else ""


def _attacks(
    fight: "HeroFight", me: Fighter, remote: RemoteTarget | None, verbs: list[str] | None = None
) -> Iterator[Choice]:
    """Those with these verbs, or else all on the sheet."""
    defender = None
    if remote is not None:
        defender = _fighter(remote)
        if not remote.open_sheet:
            defender = odds.as_seen(fight.book, seen(defender))
    allowed = remote is not None and remote.allowed
    attacker = attrs.evolve(me)
    levels.take_effect(attacker)
    for move in all_attacks(attacker.derived, me.wielded, verbs):
        legal = allowed and can_afford(fight, me, Order(me.id, move.verb, me.target))
        legal = legal and not (remote and disarms_nothing(move, _fighter(remote)))
        aimed = as_placed(fight, me, move)
        chance = odds.chance_to_land(attacker, aimed, defender) if defender else None
        entry = me.derived.book.grantable.get(move.verb)
        label = entry.label if entry else move.verb
        yield Choice(Order(me.id, move.verb), label, "attack", legal, chance, _cost(move.end))


def _defences(fight: "HeroFight", me: Fighter) -> Iterator[Choice]:
    labels = {verb: me.derived.book.maneuvers[verb].label for verb in fight.view(me.id).defences()}
    for verb, label in (*labels.items(), (ABORT, ABORT)):
        order = Order(me.id, verb)
        yield Choice(order, label, "defence", can_afford(fight, me, order))


def _others(fight: "HeroFight", me: Fighter) -> Iterator[Choice]:
    """RECOVER, and the rest only while they can be given."""
    book, rest = me.derived.book, Order(me.id, RECOVER)
    yield Choice(rest, RECOVER, "other", can_afford(fight, me, rest))
    offered = [(verb, Order(me.id, verb)) for verb in (SLING, SETTING)]
    for key in me.derived.grants:
        if key in book.weapons:
            offered.append((f"{DRAW} {book.weapons[key].label}", Order(me.id, DRAW, argument=key)))
        elif key in book.powers and book.powers[key].is_support:
            offered.append((f"{book.powers[key].label} on yourself", Order(me.id, key, me.id)))
        elif key in book.powers and book.powers[key].is_raised:
            offered.append((f"Raise {book.powers[key].label}", Order(me.id, raising_verb(key))))
        elif key in book.maneuvers and not (is_attack(book, key) or is_defence(book, key)):
            offered.append((book.maneuvers[key].label, Order(me.id, key)))
    offered += [(f"{o.verb} {o.argument}".replace("_", " "), o) for o in equipping.conceivable(me)]
    offered += [(f"{o.verb} {me.derived.label_of(o.argument)}", o) for o in wearing.offered(me)]
    for label, order in offered:
        if (action := action_for(book, order.verb)) and can_afford(fight, me, order):
            yield Choice(order, label, "other", cost=_cost(action.end_cost(me, order)))
    for order in free.conceivable_free_orders(fight, me):
        if can_afford(fight, me, order):
            yield Choice(order, label_of(me, order), "other")
    if me.holding or load_of(me):
        yield Choice(Order(me.id, RELEASE), RELEASE, "other")
    if me.queued or me.standing:
        yield Choice(Order(me.id, CANCEL), CANCEL, "other")
