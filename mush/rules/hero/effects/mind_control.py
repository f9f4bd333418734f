"""Mind Control, and the state of being under it. `compelling.py` has the controller's orders."""

from typing import TYPE_CHECKING, Any, ClassVar

import attrs

from mush.engine.events import Event
from mush.engine.inputs import FighterId, Json, Order
from mush.rules.hero.bought import Bought
from mush.rules.hero.effects import condition, effect
from mush.rules.hero.effects.mental import Grip, MentalPower
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.using import Hit

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight

IDLE = "nothing"  # The command to stand still.
TO_STOP, TO_BETRAY = 10, 20  # The levels that it takes to stop someone, and to turn them.


@attrs.define
class Compelled(Event):
    type = "compelled"

    target: FighterId
    action: str

    def involves(self) -> FighterId:
        return self.target


@condition("controlled")
@attrs.frozen(slots=False, kw_only=True)
class Controlled(Grip):
    """Under Mind Control. While a command stands, it is the only order that they can carry out."""

    messages: ClassVar[Json] = {
        "compelled": {
            "style": "magenta",
            "actor": "You give {target} a command: {action}.",
            "target": "{who} gives you a command that you must obey: {action}.",
            "other": "{who} gives {target} a command.",
        },
        "refused": {
            "controlled": {"actor": "Your will is not your own, until you break out."},
            "no_thrall": {"actor": "You control nobody's mind, or your control allows no orders."},
            "bad_command": {
                "actor": "COMPEL takes an attack or a defence of theirs, RECOVER or NOTHING."
            },
            "weak_control": {
                "actor": "It takes EGO+10 to stop someone fighting, and EGO+20 to turn them."
            },
        },
    }

    verb: str = ""  # The command that stands.
    whom: FighterId | None = None
    fixed: bool = False  # The controller can give no other.

    def forbids(self, fighter: Fighter, order: Order) -> str | None:
        obeys = order.verb == self.verb and order.target == self.whom
        plain = not (order.options or order.repeat or order.terms)
        return None if not self.verb or (obeys and plain) else "controlled"

    def on_phase(self, fight: "HeroFight", fighter: Fighter) -> None:
        foe = fight.fighters.get(self.whom or "")
        if self.whom is not None and not (foe and foe.up):
            idle = IDLE if self.level >= TO_STOP else ""
            fighter.put(attrs.evolve(self, verb=idle, whom=None))
            fighter.queued = None
        elif self.verb and fighter.up:
            order = Order(fighter.id, self.verb, self.whom, automatic=True)
            fighter.queued, fighter.standing = None if self.verb == IDLE else order, None

    def end(self, fight: "HeroFight", fighter: Fighter, event: Event) -> None:
        if self.verb:
            fighter.queued = None
        super().end(fight, fighter, event)


@effect("mind_control")
@attrs.frozen(slots=False, kw_only=True)
class MindControl(MentalPower):
    """Lets its user COMPEL the victim's combat orders, until they break out."""

    designer_ids = ("MINDCONTROL",)
    designer_modifiers = (
        *MentalPower.designer_modifiers,
        *("STOPSWHENSTUNNED", "STOPSWHENKOD", "SETEFFECT"),
    )
    meanings = (
        *("what they would do anyway", "what they don't mind"),
        *("what they dislike", "what they abhor"),
    )
    usual = TO_STOP

    fixed: bool = False  # Its one command is to stand still.

    @classmethod
    def fields_from(cls, bought: Bought) -> dict[str, Any]:
        return super().fields_from(bought) | {"fixed": bought.modifier("SETEFFECT") is not None}

    def take_hold(self, hit: Hit, grip: Json) -> None:
        if stopped := grip["level"] >= TO_STOP:
            hit.victim.drop_orders()
        hit.inflict(Controlled(**grip, verb=IDLE if stopped else "", fixed=self.fixed))
