"""The powers that move their owner, and Clinging."""

from typing import TYPE_CHECKING, ClassVar, Self

import attrs

from mush.engine.inputs import Json
from mush.rules.hero.bought import Bought
from mush.rules.hero.effects import Condition, Power, condition, effect
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.motion import ALOFT, METRES_PER_INCH, Gait
from mush.rules.hero.physique import Physique
from mush.rules.hero.tables import Tables

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight

_FREE_METRES = 4  # Of Leaping and Swimming, which what is bought adds to.
_ROCK = 6  # The PD that Tunneling must pass to get through a wall.


@condition(ALOFT)
class Aloft(Condition):
    """In the air, by Flight or Gliding."""

    lingers = False


class Bodily(Power):
    """A power that changes where its owner is, how tall, or who perceives them."""

    def on_switch(self, fight: "HeroFight", user: Fighter, key: str, on: bool) -> None:
        if fight.arena is not None:
            fight.arena.refit(user)


@effect("movement")
@attrs.frozen(slots=False, kw_only=True)
class Movement(Bodily):
    """A way to move `amount` metres in a Phase. On a map, MOVE uses it where it beats walking."""

    designer_ids = tuple(gait.name for gait in Gait)
    designer_adders = ("DEFBONUS",)
    designer_modifiers = ("GLIDING", "MUSTPASSTHROUGHSPACE", "SAFEBLINDTELEPORT", "ONLYONSURFACE")
    example: ClassVar[Json] = {"gait": "flight"}

    gait: Gait
    grounded: bool = False  # Flight that keeps to a surface, or a teleport that walls stop.
    blind: bool = False  # A teleport that needs no sight of its end.
    hardest: int = _ROCK  # The most PD that it tunnels through.

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self | None:
        purchase = bought.purchase
        gait = Gait.GLIDING if bought.modifier("GLIDING") else Gait[purchase.xmlid]
        if purchase.levels <= 0 or bought.modifier("UOO"):
            return None
        metres = purchase.levels * (METRES_PER_INCH if purchase.edition == 5 else 1)
        extra = bonus.levels if (bonus := purchase.adder("DEFBONUS")) else 0
        return cls(
            label=bought.label,
            amount=min(metres + _FREE_METRES * (gait in (Gait.LEAPING, Gait.SWIMMING)), 1000),
            gait=gait,
            grounded=any(map(bought.modifier, ("MUSTPASSTHROUGHSPACE", "ONLYONSURFACE"))),
            blind=bought.modifier("SAFEBLINDTELEPORT") is not None,
            hardest=extra + (purchase.levels if purchase.edition == 5 else 1),
        )

    @property
    def flies(self) -> bool:
        return self.gait in (Gait.FLIGHT, Gait.GLIDING) and not self.grounded

    def modify_physique(self, physique: Physique) -> Physique:
        best = max(physique.gaits.get(self.gait, 0), self.points)
        return attrs.evolve(physique, gaits={**physique.gaits, self.gait: best})

    def on_switch(self, fight: "HeroFight", user: Fighter, key: str, on: bool) -> None:
        if not self.flies:
            return
        if any(isinstance(p, Movement) and p.flies for p in user.derived.hooks.parts):
            user.put(Aloft())
        else:
            user.lift(ALOFT)
            if fight.arena is not None:
                fight.arena.come_down(user)
        super().on_switch(fight, user, key, on)

    def describe(self, tables: Tables) -> str:
        return f"{self.gait}, {self.points} m"


@effect("clinging")
class Clinging(Power):
    """Climbs any cliff in one try, takes no fall from a push, and is harder to knock back."""

    designer_ids = ("CLINGING",)

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self:
        return cls(label=bought.label)

    def modify_physique(self, physique: Physique) -> Physique:
        return attrs.evolve(physique, clings=True)

    def describe(self, tables: Tables) -> str:
        return "clings to walls"
