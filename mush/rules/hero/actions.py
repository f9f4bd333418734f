"""Each kind of order: why it might be impossible, and what it does."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import attrs

from mush.engine.inputs import LEAVE, Order
from mush.names import matches
from mush.rules.hero import (
    blows,
    endurance,
    events,
    health,
    holds,
    raising,
    ruled,
    techniques,
    using,
    withholding,
)
from mush.rules.hero.attack_stats import (
    FULL_POWER,
    AttackStats,
    Wielded,
    is_attack,
    knows,
    move_for,
    strength_end,
)
from mush.rules.hero.catalog import Covers, ManeuverEffect
from mush.rules.hero.deflection import Deflection
from mush.rules.hero.derived_stats import Reach
from mush.rules.hero.effects.barrier import Englobed
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.map import verbs as map_verbs
from mush.rules.hero.rulebook import (
    DRAW,
    INVOKE,
    PARAMEDICS,
    POWER,
    RECOVER,
    SETTING,
    SLING,
    TARGET,
    Rulebook,
)
from mush.rules.hero.standard import SET
from mush.rules.hero.supporting import needs_no_touch

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight

TOO_TIRED, RESTRAINED = "too_tired", "restrained"


@attrs.frozen
class Action:
    # The reason why the order is impossible, if it is. Asked when it is typed and when it is due.
    obstacle: Callable[["HeroFight", Fighter, Order], str | None]
    # Carries it out. The Phase is already spent.
    perform: Callable[["HeroFight", Fighter, Order], None]
    end_cost: Callable[[Fighter, Order], int] = lambda fighter, order: 0
    touches: bool = False  # Its target must be in the fight.
    hostile: bool = False
    repeatable: bool = False


def action_for(book: Rulebook, verb: str) -> Action | None:
    if is_attack(book, verb):
        return _ATTACK
    if maneuver := book.all_maneuvers.get(verb):
        return _ESCAPE if maneuver.effect is ManeuverEffect.ESCAPE else DEFEND
    if verb not in book.grantable and verb.startswith(f"{INVOKE} "):
        return _RAISE if raising.raised_by(book, verb) else _RULED
    return _SUPPORT if verb in book.powers and book.powers[verb].is_support else _OTHERS.get(verb)


def enrol(verb: str, action: Action) -> None:
    """Add a kind of order that is built on these."""
    _OTHERS[verb] = action


def disarms_nothing(move: AttackStats, other: Fighter) -> bool:
    disarms = move.hinders == ManeuverEffect.DISARM
    return disarms and other.wielded is None and withholding.exposed(other) is None


def attack_obstacle(fight: "HeroFight", fighter: Fighter, order: Order) -> str | None:
    move = move_for(fighter.derived, order.verb, order.options, fighter.wielded)
    if isinstance(move, str):
        return move
    if fighter.conditions and fighter.restrained and move.reach is not Reach.MENTAL:
        return RESTRAINED
    if move.source is not None and (reason := fighter.obstacle_to(move.source, move.hooks)):
        return reason
    if (move.elements or move.series or move.whole_phase) and (
        why := techniques.obstacle(fight, fighter, order, move)
    ):
        return why
    if fight.arena is not None:
        if reason := _own_target(fighter, order) or fight.arena.approach_obstacle(fighter, order):
            return reason
        if not fight.arena.side_sees(fighter.team, order.target):  # A chase after someone unseen.
            return None
    elif move.charging or (order.terms and map_verbs.AT in order.terms):
        return map_verbs.NO_MAP
    if fighter.spares and order.target in fighter.spares and (fight.arena or not fight.timed):
        return _own_target(fighter, order) or "spared"
    other = fight.fighters.get(order.target or "")
    if other and disarms_nothing(move, other):
        return "unarmed"
    return _own_target(fighter, order) or _dead_target(fight, order)


def _dead_target(fight: "HeroFight", order: Order) -> str | None:
    other = fight.fighters.get(order.target or "")
    return "target_dead" if other is not None and other.dead else None


def _support_obstacle(fight: "HeroFight", fighter: Fighter, order: Order) -> str | None:
    if order.verb not in fighter.derived.grants:
        return "not_known"
    hooks = fighter.derived.powers[order.verb].hooks
    return fighter.obstacle_to(order.verb, hooks) or _reach_obstacle(fight, fighter, order)


def _reach_obstacle(fight: "HeroFight", fighter: Fighter, order: Order) -> str | None:
    """One who is held can tend only themselves."""
    if fighter.restrained and order.target != fighter.id:
        return RESTRAINED
    if needs_no_touch(fight, fighter, order):
        return _dead_target(fight, order)
    if fight.arena is not None and (reason := fight.arena.approach_obstacle(fighter, order)):
        return reason
    return _dead_target(fight, order)


def _support(fight: "HeroFight", fighter: Fighter, order: Order) -> None:
    arena = fight.arena
    if arena is None or needs_no_touch(fight, fighter, order) or arena.approach(fighter, order):
        using.support(fight, fighter, order)
    elif fighter.up:
        fighter.end += _support_end(fighter, order)


def _support_end(fighter: Fighter, order: Order) -> int:
    power = fighter.derived.powers[order.verb]
    end = power.end_for(fighter.derived.book.tables, power.points)
    return endurance.own_share(fighter, order.verb, end)


def _attack_end(fighter: Fighter, order: Order) -> int:
    move = blows.move_of(fighter, order)
    if not fighter.derived.draws_on:
        return move.end
    return endurance.own_share(fighter, move.source, move.end)


def _escape_obstacle(fight: "HeroFight", fighter: Fighter, order: Order) -> str | None:
    if order.verb not in fighter.derived.grants:
        return "not_known"
    return None if fighter.restrained or Englobed.name in fighter.conditions else "not_held"


def _escape(fight: "HeroFight", fighter: Fighter, order: Order) -> None:
    if not raising.get_out(fight, fighter, order):
        holds.escape(fight, fighter, order)


def _escape_end(fighter: Fighter, order: Order) -> int:
    """A teleport, or a blow at a globe, pays for itself."""
    struggles = fighter.restrained and not raising.teleport_of(fighter)
    return strength_end(fighter.derived) if struggles else 0


def _unrestrained(fight: "HeroFight", fighter: Fighter, order: Order) -> str | None:
    return RESTRAINED if fighter.restrained else None


def _rest(fight: "HeroFight", fighter: Fighter, order: Order) -> None:
    fighter.maneuver = RECOVER
    fight.emit(events.Rested(fighter.id, *health.regain(fighter)))
    if fighter.stun >= fighter.derived.max_stun and fighter.end >= fighter.derived.max_end:
        using.job_done(fight, fighter, order)


def _defend_obstacle(fight: "HeroFight", fighter: Fighter, order: Order) -> str | None:
    known = knows(fighter.derived, order.verb)
    return _unrestrained(fight, fighter, order) if known else "not_known"


def _defend_end(fighter: Fighter, order: Order) -> int:
    maneuver = fighter.derived.book.all_maneuvers[order.verb]
    return maneuver.end if isinstance(maneuver, Deflection) else 0


def _defend(fight: "HeroFight", fighter: Fighter, order: Order) -> None:
    maneuver = fighter.derived.book.all_maneuvers[order.verb]
    if maneuver.effect is ManeuverEffect.DIVE:
        techniques.dive(fight, fighter, order)
        return
    unprompted = order.repeat or order.automatic
    outcome = "again" if unprompted and fighter.maneuver == order.verb else maneuver.effect.value
    fighter.maneuver = order.verb
    fight.emit(events.Defended(fighter.id, order.verb, maneuver.label, outcome))


def _target_obstacle(fight: "HeroFight", fighter: Fighter, order: Order) -> str | None:
    unseen = fight.arena is not None and not fight.arena.side_sees(fighter.team, order.target)
    return _own_target(fighter, order) or ("unseen" if unseen else None)


def _own_target(fighter: Fighter, order: Order) -> str | None:
    if order.target is None:
        return "no_target"
    return "own_target" if order.target == fighter.id else None


def take_aim(fight: "HeroFight", fighter: Fighter, order: Order) -> None:
    turn_to(fighter, order.target)
    fighter.maneuver = None
    fight.posed.paid_for.pop(fighter.id, None)
    fight.emit(events.Targeted(fighter.id, order.target or ""))


def turn_to(fighter: Fighter, target: str | None) -> None:
    """A standing attack follows the target."""
    fighter.target, standing = target, fighter.standing
    if standing is not None and standing.target and is_attack(fighter.derived.book, standing.verb):
        fighter.standing = attrs.evolve(standing, target=target)


def _weapons_named(fighter: Fighter, text: str) -> list[str]:
    weapons = fighter.derived.book.weapons
    carried = {key: (key, weapons[key].label) for key in fighter.derived.grants if key in weapons}
    return matches(text, carried) if text else list(carried)


def _draw_obstacle(fight: "HeroFight", fighter: Fighter, order: Order) -> str | None:
    found = _weapons_named(fighter, order.argument)
    if fighter.restrained:
        return RESTRAINED
    if len(found) != 1:
        return "which_weapon" if found else "not_carried" if order.argument else "no_weapon"
    return "already_drawn" if fighter.wielded and fighter.wielded.weapon == found[0] else None


def _draw(fight: "HeroFight", fighter: Fighter, order: Order) -> None:
    (key,) = _weapons_named(fighter, order.argument)
    fighter.put_away()
    first_setting = next(iter(fight.book.weapons[key].settings))
    fighter.wielded = fighter.slung.pop(key, Wielded(key, first_setting))
    _handled(fight, fighter, DRAW, fighter.wielded)
    techniques.draw_fast(fight, fighter, order)


def _handled(fight: "HeroFight", fighter: Fighter, outcome: str, held: Wielded) -> None:
    fighter.maneuver = None
    label = fight.book.weapons[held.weapon].label
    fight.emit(events.Handled(fighter.id, outcome, label, held.setting, held.percent))


def _adjusted(fighter: Fighter, order: Order) -> Wielded | str:
    """The weapon in hand as SLING, SETTING or POWER would leave it, or why they cannot."""
    if (held := fighter.wielded) is None:
        return "nothing_drawn"
    weapon = fighter.derived.book.weapons[held.weapon]
    if order.verb == SETTING:
        others = [name for name in weapon.settings if name != held.setting]
        found = matches(order.argument, {name: (name,) for name in weapon.settings})
        chosen = found if order.argument else others
        return attrs.evolve(held, setting=chosen[0]) if len(chosen) == 1 else "no_such_setting"
    if order.verb == POWER:
        if not weapon.adjustable:
            return "not_adjustable"
        digits = order.argument.removesuffix("%").strip()
        if not (digits.isdecimal() and len(digits) <= 3 and 1 <= int(digits) <= FULL_POWER):
            return "bad_power_level"
        return attrs.evolve(held, percent=int(digits))
    return held


def _adjust_obstacle(fight: "HeroFight", fighter: Fighter, order: Order) -> str | None:
    result = _adjusted(fighter, order)
    return result if isinstance(result, str) else None


def _adjust(fight: "HeroFight", fighter: Fighter, order: Order) -> None:
    held = _adjusted(fighter, order)
    assert isinstance(held, Wielded), "the obstacle was not checked"
    fighter.wielded = held
    if order.verb == SLING:
        fighter.put_away()
    _handled(fight, fighter, order.verb, held)


def _tend_obstacle(fight: "HeroFight", fighter: Fighter, order: Order) -> str | None:
    if not fighter.derived.levels[Covers.FIRST_AID]:
        return "not_known"
    if order.target is None:
        return "no_patient"
    if fight.arena is not None and not fight.arena.side_sees(fighter.team, order.target):
        return "unseen"
    patient = fight.fighters.get(order.target)
    if patient is not None and patient.body >= patient.derived.max_body:
        return "not_wounded"
    return _reach_obstacle(fight, fighter, order)


def _tend(fight: "HeroFight", fighter: Fighter, order: Order) -> None:
    if fight.arena is not None and not fight.arena.approach(fighter, order):
        return
    patient = fight.fighters[order.target or ""]
    outcome = "again" if fighter.maneuver == PARAMEDICS else "begun"
    if patient.bleeding:
        outcome = "stabilised"
    patient.stabilised = patient.tended = True
    fighter.maneuver = PARAMEDICS
    # Treatment goes on until the patient is whole, or the medic does something else.
    fighter.standing = attrs.evolve(order, repeat=True)
    fight.emit(events.Tended(fighter.id, patient.id, outcome))


def _leave(fight: "HeroFight", fighter: Fighter, order: Order) -> None:
    fighter.drop_orders()
    fight.emit(events.Fled(fighter.id))
    fight.release(fighter, way=order.argument)


def _map_obstacle(fight: "HeroFight", fighter: Fighter, order: Order) -> str | None:
    if fight.arena is None:
        return map_verbs.NO_MAP
    return fight.arena.action(order.verb).obstacle(fight, fighter, order)


def _map_deed(fight: "HeroFight", fighter: Fighter, order: Order) -> None:
    assert fight.arena is not None, "the obstacle was not checked"
    fight.arena.action(order.verb).perform(fight, fighter, order)


_ATTACK = Action(
    attack_obstacle,
    techniques.attack,
    end_cost=_attack_end,
    touches=True,
    hostile=True,
    repeatable=True,
)
DEFEND = Action(_defend_obstacle, _defend, _defend_end, repeatable=True)
_SUPPORT = Action(_support_obstacle, _support, _support_end, touches=True, repeatable=True)
_ESCAPE = Action(_escape_obstacle, _escape, _escape_end, repeatable=True)
_RAISE = Action(raising.obstacle, raising.perform, raising.end_cost)
_RULED = Action(ruled.obstacle, ruled.invoke, ruled.end_cost, touches=True)
_ADJUST = Action(_adjust_obstacle, _adjust)
_OTHERS = {
    **{
        verb: Action(_map_obstacle, _map_deed, repeatable=verb in map_verbs.REPEATABLE)
        for verb in map_verbs.NAMES
    },
    TARGET: Action(_target_obstacle, take_aim),
    SET: Action(techniques.set_obstacle, techniques.set_aim),
    DRAW: Action(_draw_obstacle, _draw),
    SLING: _ADJUST,
    SETTING: _ADJUST,
    POWER: _ADJUST,
    PARAMEDICS: Action(_tend_obstacle, _tend, touches=True, repeatable=True),
    LEAVE: Action(_unrestrained, _leave),
    RECOVER: Action(lambda fight, fighter, order: None, _rest, repeatable=True),
}
