"""The tactical bot, for a sheet with purchases."""

from collections.abc import Iterator, Sequence

from mush.bots.hero.kit import Kit
from mush.bots.hero.weighing import TELLING, Outlook, Stance, Weighed, kit_of, outlook
from mush.bots.policy import Asked
from mush.engine.count import end_of_turn
from mush.engine.inputs import Order
from mush.rules.hero.attack_stats import AttackStats, move_for, strength_end
from mush.rules.hero.catalog import Stat
from mush.rules.hero.effects.tallies import tally
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.rulebook import ABORT, LEVELS, RECOVER
from mush.rules.hero.standard import PRESENCE
from mush.rules.hero.switch_orders import SWITCH
from mush.rules.hero.view import Seen, View

_IMPOSING = 20  # PRE, from which a Presence attack may move an ordinary person.
_FAR = 6  # Tiles, beyond which a movement power is worth its END.
_FRAIL = 3  # With under one part in so many of its STUN, healing counts double.


def free_order(asked: Asked, enemy: Seen) -> Order | None:
    """Something to do first that costs no Phase. The bot is then asked again."""
    view: View = asked.view
    for order in _free_orders(view, kit_of(view.me.derived, view.me.wielded), enemy):
        if order.verb == LEVELS or view.can(order):
            asked.again = True
            return order
    return None


def _free_orders(view: View, kit: Kit, enemy: Seen) -> Iterator[Order]:
    me, on = view.me, view.me.derived.on
    for key in kit.raised:
        if key not in on and me.end > 2 * kit.derived.upkeep.get(key, 0):
            yield _switch(me, key, "on")
    if kit.derived.shifts and not (me.derived.shifts or me.next_shifts) and not me.conditions:
        yield Order(me.id, LEVELS, argument="dcv", automatic=True)
    if kit.travel and (ground := view.map) is not None:
        key = kit.travel[0]
        far = (ground.distance(enemy.id) or 0) > _FAR and 2 * me.end > me.derived.max_end
        if far != (key in on) and ground.cell not in ground.hazards():
            yield _switch(me, key, "on" if far else "off")
    if me.derived.stats[Stat.PRE] >= _IMPOSING and "wary" not in enemy.conditions:
        yield Order(me.id, PRESENCE, enemy.id, automatic=True)


def _switch(me: Fighter, key: str, state: str) -> Order:
    return Order(me.id, SWITCH, argument=f"{key.rpartition(' ')[2]} {state}", automatic=True)


def struggle(view: View, escape: Order | None) -> Order | None:
    """Held fast, it escapes, or rests until it has the END to."""
    me = view.me
    return escape if strength_end(me.derived) <= me.end else Order(me.id, RECOVER, automatic=True)


def act(view: View, enemy: Seen) -> Order | None:
    """The best use of a Phase against the bot's target."""
    me = view.me
    kit = kit_of(me.derived, me.wielded)
    maneuver = enemy.maneuver if enemy.maneuver in kit.derived.book.maneuvers else None
    if enemy.maneuver == RECOVER:
        maneuver = RECOVER
    theirs = Stance(maneuver, _telling(enemy.conditions), enemy.state == "stunned")
    seen = outlook(kit, ("blind",) * me.blind, theirs)

    covered = False
    if seen.counters and view.timed and view.map is None and _in_step(view, enemy):
        soon = view.now + 1
        if me.phase_after(view.now) != soon and view.now:
            covered = True
        elif me.maneuver == seen.defence:
            return None
        elif view.can(abort := Order(me.id, ABORT, argument=_name(seen.defence), automatic=True)):
            return abort

    short = me.end < seen.end_needed
    ranked = seen.covered if covered else seen.thrifty if short else seen.lavish
    price = seen.end_price * short
    order, worth = _attack(view, enemy, ranked, price, covered)
    for other, value in _respites(me, kit, seen, price, covered):
        if value > worth and view.can(other):
            order, worth = other, value
    if kit.cures and (aid := _first_aid(view, kit)):
        return aid
    return order


def _first_aid(view: View, kit: Kit) -> Order | None:
    """A cure for an ally who is down, which may put a whole fighter back in the fight."""
    me = view.me
    for ally in view.others():
        if ally.side == me.team and ally.state == "out":
            orders = (Order(me.id, key, ally.id, automatic=True) for key, _ in kit.cures)
            # What is left to heal cannot be seen, so it tries only in the last Phase of each Turn.
            if me.phase_after(view.now) == end_of_turn(view.now + 1):
                return next(filter(view.can, orders), None)
    return None


def _name(verb: str | None) -> str:
    return (verb or "").rpartition(" ")[2]


def _telling(conditions: Sequence[str]) -> tuple[str, ...]:
    return tuple(name for name in conditions if name in TELLING) if conditions else ()


def _in_step(view: View, enemy: Seen) -> bool:
    """Whether the enemy has been acting in the bot's own Phases, with gaps to strike in."""
    me, now = view.me, view.now
    last = view.last_acted(enemy.id)
    if me.phase_after(me.phase_after(now)) == me.phase_after(now) + 1:
        return False
    return not now or (
        last in (me.phase_after(last - 1), me.acted_at) and me.phase_after(last) > now
    )


def _attack(
    view: View, enemy: Seen, ranked: Sequence[Weighed], price: float, covered: bool
) -> tuple[Order | None, float]:
    """The first that it can make without losing the powers that it keeps up, and its worth."""
    me = view.me
    spare = me.end - 2 * sum(me.derived.upkeep.values())
    for each in ranked:
        move = each.ploy.move
        if move.end and move.end > spare and move.source not in me.derived.draws_on:
            continue
        order = Order(me.id, move.verb, enemy.id, options=each.ploy.options, automatic=True)
        # On a map, getting into reach comes later.
        if view.can(order) if view.map is None else _has(me, order):
            return order, each.gain - price * move.end - (0 if covered else each.risk)
    return None, -float("inf")


def _has(me: Fighter, order: Order) -> bool:
    move = move_for(me.derived, order.verb, order.options, me.wielded)
    return isinstance(move, AttackStats) and me.can_use(move)


def _respites(
    me: Fighter, kit: Kit, seen: Outlook, price: float, covered: bool
) -> Iterator[tuple[Order, float]]:
    """Healing and recovering, each with its worth."""
    derived = me.derived
    hurt, tired = derived.max_stun - me.stun, derived.max_end - me.end
    dear = 2 if _FRAIL * me.stun < derived.max_stun else 1
    if hurt and not me.healed:
        for key, mean in kit.cures:
            left = 12 * mean / 7 - tally(me, "healed simple STUN")
            worth = dear * min(mean, hurt, left) - (0 if covered else seen.threat)
            yield Order(me.id, key, me.id, automatic=True), worth
    if hurt or tired:
        # STUN counts for half, or two who rest in turn would never finish.
        worth = min(derived.recovery, hurt) / 2 * bool(price) + price * min(derived.recovery, tired)
        yield Order(me.id, RECOVER, automatic=True), worth - (0 if covered else seen.resting_risk)
