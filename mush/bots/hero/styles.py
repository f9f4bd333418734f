"""Bot styles for Hero fights. In an open room, each costs the same in a crowd as in a duel."""

from collections.abc import Mapping, Sequence
from functools import wraps

from mush.bots.hero.appraisal import Appraisal, appraise
from mush.bots.hero.in_rounds import in_rounds
from mush.bots.hero.mishaps import put_right
from mush.bots.hero.on_maps import on_maps
from mush.bots.hero.rearming import rearming
from mush.bots.hero.summoning import summoning
from mush.bots.hero.tactical import tactical
from mush.bots.policy import Asked, Policy
from mush.engine.inputs import FighterId, Order
from mush.rules.hero.attack_stats import AttackStats, strength_dice, strength_end
from mush.rules.hero.catalog import ManeuverEffect
from mush.rules.hero.rulebook import DRAW, RECOVER, SETTING, SLING, TARGET
from mush.rules.hero.view import Seen, View


def escaping(policy: Policy) -> Policy:
    """The same style, but that it first gets out of any hold, resting if it must."""

    @wraps(policy)
    def decide(asked: Asked) -> Order | None:
        me = asked.view.me
        if not (me.conditions and me.restrained):
            return put_right(asked.view) or policy(asked)
        derived = me.derived
        efforts = {
            key: strength_dice(derived, maneuver)
            for key, maneuver in derived.book.maneuvers.items()
            if maneuver.effect is ManeuverEffect.ESCAPE and key in derived.grants
        }
        able = efforts and strength_end(derived) <= me.end
        verb = max(efforts, key=efforts.__getitem__) if able else RECOVER
        return Order(me.id, verb, automatic=True)

    return decide


@escaping
def aggressive(asked: Asked) -> Order | None:
    """Hits as hard as it can, and defends only when too tired to attack."""
    view: View = asked.view
    if (enemy := view.enemy(asked.dice)) is None:
        return None
    appraisal = appraise(view)
    return _offence(view, enemy, appraisal, appraisal.hardest) or _defence(view, appraisal)


@escaping
def defensive(asked: Asked) -> Order | None:
    """Keeps its guard up until it sees an opening, and defends more often the more it is hurt."""
    view: View = asked.view
    if (enemy := view.enemy(asked.dice)) is None:
        return None
    me, appraisal = view.me, appraise(view)
    # At death's door it still attacks one time in three, so that two of them finish a fight.
    wary = asked.dice.below(me.id, 3 * me.derived.max_stun) < 2 * (me.derived.max_stun - me.stun)
    opening = _exposed(view, view.other(enemy))
    if wary and not opening and (order := _defence(view, appraisal)):
        return order
    ranked = appraisal.hardest if opening else appraisal.safest
    return _offence(view, enemy, appraisal, ranked) or _defence(view, appraisal)


@escaping
def at_random(asked: Asked) -> Order | None:
    """Any legal order. All the enemies that it might target count as one choice."""
    view: View = asked.view
    if (enemy := view.enemy(asked.dice)) is None:
        return None
    me = view.me
    choices = [(verb, "") for verb in view.defences()]
    choices += [(DRAW, key) for key in view.weapons() if not me.wielded or key != me.wielded.weapon]
    if me.wielded is not None:
        choices.append((SLING, ""))
        if len(me.derived.book.weapons[me.wielded.weapon].settings) == 2:
            choices.append((SETTING, ""))
    if enemy == me.target:
        at_enemy = [move.verb for move in appraise(view).hardest if move.end <= me.end]
        at_enemy = [verb for verb in at_enemy if _is_ready(view, verb, enemy)]
    else:
        at_enemy = [TARGET]
    if not (choices := choices + [(verb, "") for verb in at_enemy]):
        return None
    verb, argument = asked.dice.choose(me.id, choices)
    return Order(me.id, verb, enemy if verb in at_enemy else None, argument, automatic=True)


@escaping
def guard(asked: Asked) -> Order | None:
    """Only ever defends. With its guard up it holds its Phase, for a player who may come back."""
    view: View = asked.view
    order = _defence(view, appraise(view))
    # A standing attack would take the Phase that is left unused.
    in_force = order is not None and order.verb == view.me.maneuver and view.me.standing is None
    return None if in_force else order


def dummy(asked: Asked) -> Order | None:
    """Does nothing."""
    return None


def _offence(
    view: View, enemy: FighterId, appraisal: Appraisal, ranked: Sequence[AttackStats]
) -> Order | None:
    me = view.me
    if appraisal.better_weapon is not None:
        return Order(me.id, DRAW, argument=appraisal.better_weapon, automatic=True)
    if not ranked and me.wielded is not None:  # A spent weapon is in the way of every blow.
        return Order(me.id, SLING, automatic=True)
    if enemy != me.target:
        return Order(me.id, TARGET, enemy, automatic=True)
    for move in ranked:
        if move.end <= me.end and _is_ready(view, move.verb, enemy):
            return Order(me.id, move.verb, enemy, automatic=True)
    return None


def _is_ready(view: View, verb: str, enemy: FighterId) -> bool:
    """A purchase may lack room in its framework, or not work on this enemy."""
    me = view.me
    return " " not in verb or view.map is not None or view.can(Order(me.id, verb, enemy))


def _defence(view: View, appraisal: Appraisal) -> Order | None:
    me = view.me
    enemy = view.other(me.target)
    shoots = enemy and enemy.weapon and me.derived.book.weapons[enemy.weapon].ranged
    verb = appraisal.against_ranged if shoots else appraisal.against_hand
    return None if verb is None else Order(me.id, verb, automatic=True)


def _exposed(view: View, enemy: Seen | None) -> bool:
    if enemy is None:
        return False
    maneuver = view.me.derived.book.maneuvers.get(enemy.maneuver or "")
    return enemy.state == "stunned" or (maneuver is not None and maneuver.dcv < 0)


HINT = "tactical"
STYLES: Mapping[str, Policy] = {
    "aggressive": in_rounds(rearming(summoning(on_maps(aggressive)))),
    "defensive": in_rounds(rearming(summoning(on_maps(defensive)))),
    "random": in_rounds(on_maps(at_random)),
    "guard": in_rounds(on_maps(guard, roams=False)),
    "dummy": in_rounds(dummy),
    "tactical": in_rounds(rearming(summoning(on_maps(tactical)))),
}
