"""Concentration and Incantations: what a power asks of its user's mind and voice."""

from typing import TYPE_CHECKING, ClassVar, Self

import attrs

from mush.engine.events import Event
from mush.engine.inputs import Json, Order
from mush.rules.hero import durations, switching
from mush.rules.hero.attack_stats import is_defence
from mush.rules.hero.bought import Bought
from mush.rules.hero.conditions import condition
from mush.rules.hero.effects.postures import Posture
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.modifiers import Modifier, modifier
from mush.rules.hero.powers import Power, Weapon
from mush.rules.hero.purchase import Purchase
from mush.rules.hero.using import Hit, Use

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight

_HURT = "voice broken"  # The timer that holds the segment in which they were last hurt.


@condition("concentrating")
@attrs.frozen(slots=False, kw_only=True)
class Concentrating(Posture):
    """At half DCV until their next action."""

    halves_dcv = True
    messages: ClassVar[Json] = {
        "refused": {"oblivious": {"actor": "You are concentrating too deeply to defend yourself."}}
    }

    oblivious: bool = False

    def forbids(self, fighter: Fighter, order: Order) -> str | None:
        unaware = self.oblivious and is_defence(fighter.derived.book, order.verb)
        return "oblivious" if unaware else None


@condition("engrossed")
@attrs.frozen(slots=False, kw_only=True)
class Engrossed(Concentrating):
    """At DCV 0 until their next action."""

    pins = True


class _Effort(Modifier):
    """With `throughout`, a power that is on goes off when its owner is hurt."""

    throughout: bool

    def fits(self, entry: Power | Weapon) -> bool:
        return isinstance(entry, Power) and durations.is_started(entry)

    def on_hurt(self, fight: "HeroFight", user: Fighter, key: str) -> None:
        if self.throughout:
            switching.switch_off(fight, user, (key,))


@modifier("concentration")
@attrs.frozen(slots=False, kw_only=True)
class Concentration(_Effort):
    """Leaves its user at half DCV, or with `zero` at DCV 0, until their next action."""

    designer_ids = ("CONCENTRATION",)
    designer_adders = ("OBLIVIOUS", "CONTINUOUSCONCENTRATION")

    zero: bool = False
    throughout: bool = False
    oblivious: bool = False

    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self | None:
        extras = {extra.xmlid for extra in (*written.adders, *written.modifiers)}
        return cls(
            zero=written.option == "ZERO",
            throughout="CONTINUOUSCONCENTRATION" in extras,
            oblivious="OBLIVIOUS" in extras,
        )

    def on_prepare(self, user: Fighter, key: str) -> None:
        user.put((Engrossed if self.zero else Concentrating)(oblivious=self.oblivious))

    def after_attempt(self, use: Use, worked: bool) -> None:
        self.on_prepare(use.user, use.key)

    def keep_up(self, fight: "HeroFight", user: Fighter, key: str) -> bool:
        if self.throughout:
            self.on_prepare(user, key)
        return True

    def on_hit(self, hit: Hit) -> None:
        """Each hit of a Constant attack."""
        if self.throughout:
            self.on_prepare(hit.attacker, "")


@attrs.define
class Incanted(Event):
    type = "incanted"

    label: str
    outcome: str  # spoken or broken


@modifier("incantations")
@attrs.frozen(slots=False, kw_only=True)
class Incantations(_Effort):
    """Must be spoken aloud: not in a grab, and it fails in a segment in which its user is hurt."""

    designer_ids = ("INCANTATIONS",)
    designer_adders = ("CONSTANT",)
    messages: ClassVar[Json] = {
        "incanted": {
            "spoken": {"actor": "You speak the words of {label}.", "other": "{who} chants aloud."},
            "broken": {
                "actor": "The pain breaks the words of {label}.",
                "other": "{who}'s chant breaks off.",
            },
        },
        "refused": {"silenced": {"actor": "You cannot speak the words while you are in a grab."}},
    }

    throughout: bool = False

    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self | None:
        return cls(throughout=bool(written.modifier("CONSTANT") or written.adder("CONSTANT")))

    def obstacle(self, user: Fighter, key: str) -> str | None:
        return "silenced" if user.held_by else None

    def attempt(self, use: Use) -> bool:
        whole = (use.user.timers or {}).get(_HURT) != use.fight.now
        use.fight.emit(Incanted(use.user.id, use.label, "spoken" if whole else "broken"))
        return whole

    def keep_up(self, fight: "HeroFight", user: Fighter, key: str) -> bool:
        return not (self.throughout and user.held_by)

    def on_hurt(self, fight: "HeroFight", user: Fighter, key: str) -> None:
        user.set_timer(_HURT, fight.now)
        super().on_hurt(fight, user, key)
