"""A Hero bot that picks by the odds, and attacks between its enemy's Phases.

It takes the enemy for a usual member of their species, as `+odds` does. A sheet with
purchases is played by `powered`.
"""

from functools import lru_cache

import attrs

from mush.bots.hero.appraisal import appraise
from mush.bots.hero.mishaps import put_right
from mush.bots.policy import Asked
from mush.engine.count import SEGMENTS_PER_TURN
from mush.engine.inputs import Order
from mush.rules.hero import odds
from mush.rules.hero.attack_stats import (
    AttackStats,
    Wielded,
    all_attacks,
    is_defence,
    plain_attacks,
    strength_end,
)
from mush.rules.hero.catalog import ManeuverEffect
from mush.rules.hero.conditions import CONDITIONS
from mush.rules.hero.derived_stats import DerivedStats, Reach
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.rulebook import ABORT, DRAW, TARGET
from mush.rules.hero.view import Seen, View

_SLIGHT = 0.01  # STUN added to every worth, so that harmless attacks still rank.
_HAYMAKER_AND_ABORT = 4  # Segments: the enemy's, winding up, landing, and aborting.


@attrs.frozen
class _Plan:
    foe: Fighter
    hardest: list[AttackStats]
    trading: list[AttackStats]  # By what each gives for what it leaves open.
    defence: str | None
    counters: bool  # Whether the defence is worth every other Phase.


def tactical(asked: Asked) -> Order | None:
    """Keeps its guard up over the enemy's Phase if the odds say that pays, and attacks after it."""
    view: View = asked.view
    me = view.me
    if (enemy := view.other(view.enemy(asked.dice))) is None:
        return None
    if bought := bool(me.derived.loadout.items):
        from mush.bots.hero import powered  # It loads many effects, which a plain fight can spare.

        if order := powered.free_order(asked, enemy):
            return order
    if me.restrained:
        return powered.struggle(view, _escape(me)) if bought else _escape(me)
    if order := put_right(view):
        return order
    if (weapon := appraise(view).better_weapon) is not None:
        return Order(me.id, DRAW, argument=weapon, automatic=True)
    if enemy.id != me.target:
        return Order(me.id, TARGET, enemy.id, automatic=True)
    if bought:
        return powered.act(view, enemy)
    looks = attrs.evolve(enemy, id="", side="", bleeding=False, place=None)
    hampering = tuple(name for name, held in me.conditions.items() if held.lingers)
    plan = _plan(me.derived, me.wielded, hampering, looks)

    soon, theirs = view.now + 1, plan.foe.phase_after(view.now)
    if plan.foe.stunned:
        theirs = plan.foe.phase_after(theirs)
    elif not view.now:  # A staged fight starts with everyone holding a Phase.
        theirs = soon
    guarded, mine = me.maneuver == plan.defence, me.phase_after(soon)
    # An enemy who acts on every segment leaves no gap to wait for.
    if plan.counters and theirs == soon and plan.foe.phase_after(soon) > soon + 1:
        return None if guarded else _defend(view, plan, urgently=True)
    covered = mine < theirs or (plan.counters and mine == theirs)
    # A haymaker must cost no second Phase, and land while there is still time to abort.
    can_wind_up = mine > soon + 1 + (covered and mine == theirs)
    for move in plan.hardest if covered else plan.trading:
        if move.delayed and not can_wind_up:
            continue
        if move.end <= me.end and me.can_use(move):
            return Order(me.id, move.verb, enemy.id, automatic=True)
    return None if guarded else _defend(view, plan, urgently=False)


def _defend(view: View, plan: _Plan, urgently: bool) -> Order | None:
    """An ordinary order might resolve after the enemy's blow. ABORT comes before it."""
    me = view.me
    if plan.defence is None:
        return None
    can_abort = me.holds_phase(view.now) or me.spent < view.now
    if urgently and can_abort and me.derived.dex <= plan.foe.derived.dex:
        return Order(me.id, ABORT, argument=plan.defence, automatic=True)
    return Order(me.id, plan.defence, automatic=True)


def _escape(me: Fighter) -> Order | None:
    ways = {
        key: maneuver.strength_plus
        for key, maneuver in me.derived.book.maneuvers.items()
        if maneuver.effect is ManeuverEffect.ESCAPE and key in me.derived.grants
    }
    if not ways or strength_end(me.derived) > me.end:
        return None
    return Order(me.id, max(ways, key=ways.__getitem__), automatic=True)


@lru_cache(maxsize=2048)
def _plan(
    derived: DerivedStats, wielded: Wielded | None, conditions: tuple[str, ...], looks: Seen
) -> _Plan:
    book = derived.book
    me, foe = Fighter.fresh("", derived), odds.as_seen(book, looks)
    me.conditions = {name: CONDITIONS[name]() for name in conditions}
    replies = plain_attacks(foe.derived, foe.wielded)
    if foe.maneuver is None:  # They last used no maneuver, so expect what they have at range.
        replies = [move for move in replies if move.reach is not Reach.HAND] or replies

    def threat(verb: str) -> float:
        exposed = attrs.evolve(me, maneuver=verb if verb in book.maneuvers else None)
        return max((_worth(foe, reply, exposed) for reply in replies), default=_SLIGHT)

    moves = [move for move in all_attacks(derived, wielded) if not move.hinders]
    worth = {move.verb: _worth(me, move, foe) for move in moves}
    trade = {verb: value / threat(verb) for verb, value in worth.items()}
    defence = min(
        (key for key in derived.grants if is_defence(book, key)), key=threat, default=None
    )
    counters = False
    if defence is not None and moves:
        roomy = SEGMENTS_PER_TURN // derived.speed >= _HAYMAKER_AND_ABORT
        best = max((worth[move.verb] for move in moves if roomy or not move.delayed), default=0)
        counters = best / 2 / threat(defence) > max(trade.values())
    return _Plan(
        foe,
        sorted(moves, key=lambda move: -worth[move.verb]),
        sorted(moves, key=lambda move: -trade[move.verb]),
        defence,
        counters,
    )


def _worth(attacker: Fighter, move: AttackStats, defender: Fighter) -> float:
    """The mean STUN of one attempt. Stunning costs a Phase, so its blow counts twice."""
    move = odds.countable(move)
    blow = odds.landed(move, defender)
    lands = odds.chance_to_land(attacker, move, defender)
    return lands * blow.mean_stun * (1 + blow.stun) + _SLIGHT
