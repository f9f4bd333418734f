"""Charges that come in clips, last, can be boosted or picked up, or are for a switched power."""

from typing import TYPE_CHECKING, ClassVar, Self

import attrs

from mush.datafile import between
from mush.engine.inputs import Json
from mush.rules.hero import durations, switching
from mush.rules.hero.bought import Bought
from mush.rules.hero.fighter import FOR_GOOD, Fighter
from mush.rules.hero.modifiers import modifier
from mush.rules.hero.modifiers.charges import Charges
from mush.rules.hero.modifiers.mishaps import Breakdown, broken
from mush.rules.hero.powers import Power, Weapon
from mush.rules.hero.purchase import Purchase

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight

_SPANS = between(durations.NEXT_PHASE, durations.LONGEST)
_MOST_DOUBLINGS = 10


def _span(adder: Purchase | None) -> int:
    return (durations.segments_in(adder.option) or 0) if adder else 0


@modifier("special_charges")
@attrs.frozen(slots=False, kw_only=True)
class SpecialCharges(Charges):
    """Charges with clips to RELOAD or another option. A switched power spends one each Phase."""

    designer_adders = ("CLIPS", "INCREASEDRELOAD", "RECOVERABLE", "NEVERRECOVER")
    example: ClassVar[Json] = {"uses": 6, "clips": 2}

    clips: int = attrs.field(default=1, validator=between(1, 2**_MOST_DOUBLINGS))
    reload: int = attrs.field(default=0, validator=_SPANS)  # Segments, beyond the Phase.
    lasts: int = attrs.field(default=0, validator=_SPANS)  # Segments, for a Continuing Charge.
    fuel: bool = False  # What is left of a charge is kept when its power goes off.
    recoverable: bool = False
    never_recover: bool = False
    boostable: bool = False

    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self | None:
        if (uses := cls.uses_of(written)) is None:
            return None
        clips = written.adder("CLIPS")
        return cls(
            uses=uses,
            clips=2 ** min(max(clips.levels, 1), _MOST_DOUBLINGS) if clips else 1,
            reload=_span(written.adder("INCREASEDRELOAD")),
            lasts=_span(written.adder("CONTINUING")),
            fuel=bool(written.adder("FUEL")),
            recoverable=bool(written.adder("RECOVERABLE")),
            never_recover=bool(written.adder("NEVERRECOVER")),
            boostable=bool(written.adder("BOOSTABLE")),
        )

    def fits(self, entry: Power | Weapon) -> bool:
        return isinstance(entry, Weapon) or durations.is_started(entry)

    def adders_on(self, power: Power) -> tuple[str, ...]:
        own = self.designer_adders
        if durations.is_passive(power):
            return (*own, "CONTINUING", "FUEL")
        constant = power.is_attack and power.bought and power.bought.modifier("CONTINUOUS")
        return own + ("BOOSTABLE",) * power.is_attack + ("CONTINUING",) * bool(constant)

    def tally(self, user: Fighter, key: str) -> str:
        return super().tally(user, key) + FOR_GOOD * self.never_recover

    def _clip_tally(self, user: Fighter, key: str) -> str:
        return f"clips of {self.tally(user, key)}"

    def spare_clips(self, user: Fighter, key: str) -> int:
        return user.charges_left(self._clip_tally(user, key), self.clips - 1) or 0

    def refill(self, user: Fighter, key: str) -> None:
        """Put in a fresh clip, or without one pick up a charge."""
        if clip := self.spare_clips(user, key) > 0:
            user.note_used(self._clip_tally(user, key), 1)
        user.note_used(self.tally(user, key), -self.uses if clip else -1)

    def _fuel_left(self, user: Fighter, key: str) -> int:
        return (user.used or {}).get(f"{key} fuel", 0)

    def obstacle(self, user: Fighter, key: str) -> str | None:
        if self._fuel_left(user, key):
            return None
        if (reason := super().obstacle(user, key)) and self.spare_clips(user, key):
            return "clip_empty"
        return reason or broken(user, key)

    def on_use(self, user: Fighter, key: str) -> None:
        if not self._fuel_left(user, key):
            super().on_use(user, key)

    def on_switch(self, fight: "HeroFight", user: Fighter, key: str, on: bool) -> None:
        if on:
            left = self._fuel_left(user, key)
            user.note_used(f"{key} fuel", -left)
            user.set_timer(f"{key} charge", fight.now + (left or self._segments(user, fight.now)))
            return
        if self.fuel:
            user.note_used(f"{key} fuel", max(self._ends_at(user, key) - fight.now, 0))
        user.set_timer(f"{key} charge", None)

    def _segments(self, user: Fighter, now: int) -> int:
        phase = user.phase_after(now)
        if self.lasts == durations.NEXT_PHASE:
            return user.phase_after(phase) - now
        return self.lasts or phase - now

    def _ends_at(self, user: Fighter, key: str) -> int:
        return (user.timers or {}).get(f"{key} charge", 0)

    def keep_up(self, fight: "HeroFight", user: Fighter, key: str) -> bool:
        if fight.now < self._ends_at(user, key):
            return True
        # One that was on from the start has yet to begin a charge.
        if (self.lasts and self._ends_at(user, key)) or self.obstacle(user, key):
            return False
        self.on_use(user, key)
        self.on_switch(fight, user, key, True)
        return True

    def each_turn(self, fight: "HeroFight", user: Fighter, key: str) -> None:
        """Its time runs out for an owner who does nothing, too."""
        idle = user.acted_at < self._ends_at(user, key) <= fight.now and user.holds_phase(fight.now)
        if (idle or self.lasts) and not self.keep_up(fight, user, key):
            switching.switch_off(fight, user, (key,))

    def supply(self, user: Fighter, key: str) -> str:
        spare = f", {self.spare_clips(user, key)} spare" * (self.clips > 1)
        return super().supply(user, key) + spare

    def describe(self) -> str:
        return f"{self.clips} clips of " * (self.clips > 1) + super().describe()


@attrs.frozen(slots=False, kw_only=True)
class Boosted(Breakdown):
    """An attack that spends extra charges, and may burn out."""

    charges: SpecialCharges
    extra: int

    def obstacle(self, user: Fighter, key: str) -> str | None:
        left = user.charges_left(self.charges.tally(user, key), self.charges.uses) or 0
        return None if left > self.extra else "no_charges"

    def on_use(self, user: Fighter, key: str) -> None:
        tally = self.charges.tally(user, key)
        user.note_used(tally, min(self.extra, user.charges_left(tally, self.charges.uses) or 0))
