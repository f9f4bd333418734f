"""Susceptibility: harm from what is harmless to others."""

import re
from typing import TYPE_CHECKING, ClassVar, Self

import attrs

from mush.datafile import between
from mush.engine.events import Event
from mush.engine.inputs import Json
from mush.rules.hero import health
from mush.rules.hero.bought import Bought
from mush.rules.hero.catalog import Damage
from mush.rules.hero.damage import DamageDice, read_dice
from mush.rules.hero.effects import effect
from mush.rules.hero.events import Harmed
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.meeting import words_of
from mush.rules.hero.powers import Power
from mush.rules.hero.tables import Tables
from mush.rules.hero.traits import keywords
from mush.rules.hero.using import Hit
from mush.text import lower

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight

INSTANT, PHASE = "instant", "phase"
_SEGMENTS = {"segment": 1, "turn": 12, "1minute": 60, "5minutes": 300, "20minutes": 1200}
_SEGMENTS |= {"1hour": 3600, "6hours": 21_600, "1day": 86_400}
_EXPOSURE = keywords(
    "being by contact exposed exposure from immersed immersion in intense to touch touched"
    " touching when with"
)


@attrs.define
class Suffered(Event):
    type = "susceptible"

    cause: str


@effect("susceptibility")
@attrs.frozen(slots=False, kw_only=True)
class Susceptibility(Power):
    """Does dice of STUN, past all defences, on contact with a special effect or a surface."""

    designer_ids = ("SUSCEPTIBILITY",)
    designer_adders = ("DICE", "DAMAGE", "CONDITION")
    example: ClassVar[Json] = {"to": "water"}
    messages: ClassVar[Json] = {
        "susceptible": {
            "style": "red",
            "actor": "Your weakness tells: {cause}.",
            "other": "{who} recoils in pain.",
        }
    }

    to: str
    d6: int = attrs.field(default=1, validator=between(1, 100))
    every: str = attrs.field(default=INSTANT, converter=lower)

    def __attrs_post_init__(self) -> None:
        if self.every not in (known := (INSTANT, PHASE, *_SEGMENTS)):
            raise ValueError(f"every must be one of: {', '.join(known)}")

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self | None:
        purchase = bought.purchase
        dice, interval = purchase.adder("DICE"), purchase.adder("DAMAGE")
        count = dice and re.match(r"\d+", dice.option or dice.option_alias)
        if not keywords(to := purchase.input or purchase.name or purchase.sfx):
            return None
        every = (interval and interval.option) or INSTANT
        return cls(label=bought.label, to=to, d6=int(count[0]) if count else 1, every=every)

    def _is_to(self, words: frozenset[str]) -> bool:
        """Whether they have all the words of one alternative, so that water is not holy water."""
        named = (keywords(part) - _EXPOSURE for part in re.split(r"(?i)[/,]| or | and ", self.to))
        return any(part and part <= words for part in named)

    def when_struck(self, hit: Hit) -> None:
        if self._is_to(words_of(hit.move)):
            if self.every == INSTANT:
                self.set_off(hit.fight, hit.victim)
            else:
                self._expose(hit.fight, hit.victim)

    def on_surface(self, fight: "HeroFight", owner: Fighter, surface: str) -> None:
        if self._is_to(keywords(surface)):
            self._expose(fight, owner)

    def _expose(self, fight: "HeroFight", owner: Fighter) -> None:
        """It hurts once an interval. An instant one hurts again only after a break in contact."""
        timer, now = f"exposed {self.to}", fight.now
        due = (owner.timers or {}).get(timer, 0) <= now
        if self.every == INSTANT:
            owner.set_timer(timer, now + 2)
        elif due:
            wait = _SEGMENTS.get(self.every)
            owner.set_timer(timer, now + wait if wait else owner.phase_after(now))
        if due:
            self.set_off(fight, owner)

    def set_off(self, fight: "HeroFight", owner: Fighter) -> None:
        if owner.dead:
            return
        faces = fight.dice.roll(owner.id, "damage", self.d6, aside="susceptibility")
        stun, body = read_dice(DamageDice(Damage.NORMAL, self.d6), faces)
        body = body if owner.out else 0
        fight.emit(Suffered(owner.id, self.to))
        fight.emit(Harmed(owner.id, stun, body))
        health.hurt(fight, owner, stun, body)

    def describe(self, tables: Tables) -> str:
        return f"takes {self.d6}d6 from {self.to} ({self.every})"
