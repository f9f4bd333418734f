"""Being knocked down, and getting up."""

from typing import TYPE_CHECKING, ClassVar

import attrs

from mush.engine.events import Event
from mush.engine.inputs import Json, Order
from mush.rules.hero import rolls
from mush.rules.hero.attack_stats import AttackStats, is_attack, move_for
from mush.rules.hero.catalog import Element
from mush.rules.hero.conditions import Condition, condition
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.map.verbs import SPRINT

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight


@attrs.define
class Fell(Event):
    type = "prone"

    outcome: str  # down, kept (their feet), up, or sprang (up, in no time)


@condition("prone")
class Prone(Condition):
    """On the ground, until the fighter's next action."""

    halves_dcv = True
    messages: ClassVar[Json] = {
        "prone": {
            "style": "magenta",
            "down": {"actor": "You go down, and are at half DCV.", "other": "{who} goes down."},
            "kept": {"actor": "You keep your feet.", "other": "{who} stays upright."},
            "up": {"actor": "You get up.", "other": "{who} gets up."},
            "sprang": {"actor": "You spring to your feet.", "other": "{who} springs up."},
        }
    }

    def fade(self, fight: "HeroFight", fighter: Fighter) -> None:
        if not fight.raging and fighter.up:
            fighter.lift(self.name)


def knock_down(
    fight: "HeroFight", fighter: Fighter, breakfall: int | None = 0, order: Order | None = None
) -> bool:
    """Whether they are left on the ground.

    `breakfall` modifies their Breakfall roll to stay upright, and None allows no roll.
    """
    if fighter.dead or Prone.name in fighter.conditions:
        return not fighter.dead
    if breakfall is not None and _tumbles(fight, fighter, ("BREAKFALL",), breakfall, order):
        fight.emit(Fell(fighter.id, "kept"))
        return False
    fighter.put(Prone())
    fighter.winding = None
    if fighter.up:
        fight.emit(Fell(fighter.id, "down"))
    return True


def rise(fight: "HeroFight", fighter: Fighter, order: Order) -> bool:
    """Get up for an action, if need be. True if that has taken the half move that it needed."""
    if Prone.name not in fighter.conditions or fighter.restrained:
        return False
    fighter.lift(Prone.name)
    if _tumbles(fight, fighter, ("BREAKFALL", "ACROBATICS"), 0, order):
        fight.emit(Fell(fighter.id, "sprang"))
        return False
    fight.emit(Fell(fighter.id, "up"))
    move = None
    if is_attack(fighter.derived.book, order.verb):
        move = move_for(fighter.derived, order.verb, order.options, fighter.wielded)
    if isinstance(move, AttackStats) and (move.whole_phase or Element.FULL_MOVE in move.elements):
        return True
    return order.verb == SPRINT or needs_steps(fight, fighter, order)


def needs_steps(fight: "HeroFight", fighter: Fighter, order: Order) -> bool:
    """Whether the order would first close in on its target."""
    if fight.arena is None or order.target is None:
        return False
    from mush.rules.hero.map import plans  # An open room never loads the ground.

    plan = plans.plan(fight.arena, fighter, order)
    return isinstance(plan, plans.Plan) and bool(plan.steps)


def _tumbles(
    fight: "HeroFight", fighter: Fighter, skills: tuple[str, ...], plus: int, order: Order | None
) -> bool:
    """Whether they have one of these skills, are fit to use it, and make the roll."""
    if fighter.state != "ok" or fighter.restrained or not fighter.derived.loadout.items:
        return False
    known = [roll for skill in skills if (roll := rolls.skill_roll(fighter.derived, skill))]
    if not known:
        return False
    faces = fight.dice.roll(fighter.id, "skill", 3, 6, order.dice if order else None)
    return rolls.succeeds(sum(faces), max(known) + plus)
