"""Presence attacks."""

from typing import TYPE_CHECKING, ClassVar

import attrs

from mush.engine.count import SEGMENTS_PER_TURN
from mush.engine.events import Clearance, Event, secret
from mush.engine.fight import FightKind
from mush.engine.inputs import FighterId, Json, Order
from mush.rules.hero import covering, free, health
from mush.rules.hero.arithmetic import nearest
from mush.rules.hero.bought import Bought
from mush.rules.hero.catalog import Covers, Skill, Stat, Use
from mush.rules.hero.conditions import Condition, TimedCondition, condition
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.loadout import reads
from mush.rules.hero.standard import PRESENCE

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight

_PRE_PER_DIE, _PER_STEP = 5, 10
_OUTCOMES = ("unmoved", "impressed", "shaken", "stricken", "cowed")


@attrs.define
class Overawed(Event):
    type = "presence"

    target: FighterId
    outcome: str
    total: int = secret(Clearance.TARGET, 0)
    rolls: dict[str, list[int]] = secret(Clearance.TARGET, attrs.Factory(dict))

    def involves(self) -> FighterId:
        return self.target


def _told(actor: str, target: str) -> Json:
    return {
        "actor": f"You roll {{total}} for Presence. {{target}} {actor}.",
        "target": f"{{who}} rolls {{total}} for Presence. You {target}.",
        "other": f"{{who}} makes a show of force. {{target}} {actor}.",
    }


@condition("awed")
@attrs.frozen
class Awed(TimedCondition):
    """They act last in their segment. One who hesitates has only a half Phase."""

    hesitates: bool = False

    messages: ClassVar[Json] = {
        "presence": {
            "style": "magenta",
            "unmoved": _told("is unmoved", "are unmoved"),
            "impressed": _told("is impressed", "are impressed, and act last in your next Phase"),
            "shaken": _told("hesitates", "hesitate, and have only half of your next Phase"),
            "stricken": _told("is awestruck", "are awestruck: you lose a Phase, at half DCV"),
            "cowed": _told("is cowed", "are cowed: you can do nothing for a Turn, at DCV 0"),
        },
        "refused": {"no_audience": {"actor": "They must be on their feet, and in your fight."}},
    }


@condition("awestruck")
class Awestruck(TimedCondition):
    halves_dcv = True


@condition("cowed")
class Cowed(TimedCondition):
    pins = True


@condition("wary")
@attrs.frozen
class Wary(Condition):
    """Each Presence attack that they have faced in this fight takes a die from the next."""

    times: int = 0

    def fade(self, fight: "HeroFight", fighter: Fighter) -> None:
        if not fight.raging:
            fighter.lift(self.name)


@reads("STRIKING_APPEARANCE")
def _striking_appearance(bought: Bought) -> Skill | None:
    """One that works only on some group is left to a GM."""
    if bought.purchase.option == "GROUP":
        return None
    return Skill(bought.label, Covers.SOME, use=Use.PRESENCE, attacks=(covering.ALL,))


def _obstacle(fight: "HeroFight", fighter: Fighter, order: Order) -> str | None:
    if (name := order.target or fighter.target) is None:
        return "no_target"
    if name == fighter.id:
        return "own_target"
    if order.options:
        return "bad_option"
    if fight.arena is not None and not fight.sees(fighter.id, name):
        return "unseen"
    other = fight.fighters.get(name)
    if other is None or not other.up or fight.fight_kind is FightKind.OUT_OF_COMBAT:
        return "no_audience"
    if name in (fighter.spares or ()):
        return "spared"
    if fighter.condition(Cowed) or fighter.condition(Awestruck):
        return "hesitating"
    return free.ONCE_A_PHASE if free.done_this_phase(fight, fighter, PRESENCE) else None


def _dice(fight: "HeroFight", fighter: Fighter, other: Fighter) -> int:
    derived = fighter.derived
    fame = sum(
        item.bought.purchase.levels
        for item in derived.loadout.items.values()
        if item.bought.purchase.xmlid == "REPUTATION" and item.bought.purchase.section == "perks"
    )
    looks = covering.levels(derived, Use.PRESENCE)
    lost = fight.begun + fighter.restrained + (other.condition(Wary) or Wary()).times
    return max(nearest(derived.stats[Stat.PRE], _PRE_PER_DIE) + fame + looks - lost, 0)


def _overawe(fight: "HeroFight", fighter: Fighter, order: Order) -> None:
    other = fight.fighters[order.target or fighter.target or ""]
    free.do_this_phase(fight, fighter, PRESENCE)
    faces = fight.dice.roll(fighter.id, "damage", _dice(fight, fighter, other), 6, order.dice)
    margin = sum(faces) - max(other.derived.stats[Stat.PRE], other.derived.stats[Stat.EGO], 1)
    step = min(max(margin // _PER_STEP + 1, 0), len(_OUTCOMES) - 1)
    other.put(Wary(times=(other.condition(Wary) or Wary()).times + 1))
    fight.emit(Overawed(fighter.id, other.id, _OUTCOMES[step], sum(faces), {"damage": faces}))
    match _OUTCOMES[step]:
        case "impressed" | "shaken" as outcome:
            other.put(Awed(until=fight.acts_at(other) + 2, hesitates=outcome == "shaken"))
        case "stricken":
            other.spend_phases_to(fight.acts_at(other))
            other.put(Awestruck(until=other.phase_at))
        case "cowed":
            other.drop_orders()
            health.let_go(fight, other)
            other.spend_phases_to(fight.now + SEGMENTS_PER_TURN)
            other.put(Cowed(until=fight.now + SEGMENTS_PER_TURN))
    fight.schedule(other)


free.FREE_ORDERS[PRESENCE] = free.FreeOrder(_obstacle, _overawe)
