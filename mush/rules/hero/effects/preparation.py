"""The conditions of one who is taking Extra Time. `preparing.py` has the rules."""

from typing import TYPE_CHECKING, ClassVar

import attrs

from mush.engine.count import SEGMENTS_PER_TURN
from mush.engine.events import Clearance, Event, secret
from mush.engine.inputs import Json
from mush.rules.hero.conditions import TimedCondition, condition
from mush.rules.hero.fighter import Fighter

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight


@attrs.define
class Readying(Event):
    type = "readying"

    label: str
    outcome: str  # begun, abandoned or broken
    segments: int = secret(Clearance.ACTOR, 0)


@attrs.frozen
class Preparation(TimedCondition):
    key: str = ""
    label: str = ""
    alone: bool = False  # Any other action ends it.

    def on_hurt(self, fight: "HeroFight", fighter: Fighter) -> None:
        give_up(fight, fighter, "broken")

    def keep(self, fight: "HeroFight", fighter: Fighter) -> None:
        """It is ready, and stays so for a Turn."""
        fighter.put(Prepared(fight.now + SEGMENTS_PER_TURN + 1, self.key, self.label, self.alone))


@condition("preparing")
@attrs.frozen
class Preparing(Preparation):
    """Spending time on a power before it can be used."""

    messages: ClassVar[Json] = {
        "readying": {
            "begun": {
                "actor": "You begin to ready {label}. It takes {segments} segment(s).",
                "other": "{who} begins to ready {label}.",
            },
            "abandoned": {
                "actor": "You stop readying {label}.",
                "other": "{who} stops readying {label}.",
            },
            "broken": {
                "actor": "You are hurt, and lose the time that you spent on {label}.",
                "other": "{who} is interrupted.",
            },
        },
        "refused": {"too_slow": {"actor": "That takes too long to do during a fight."}},
    }

    def on_end(self, fight: "HeroFight", fighter: Fighter) -> None:
        self.keep(fight, fighter)

    def fade(self, fight: "HeroFight", fighter: Fighter) -> None:
        idle = fighter.next_order is None and fight.now - fighter.acted_at >= SEGMENTS_PER_TURN
        if idle or not fighter.up:
            give_up(fight, fighter, "abandoned")


@condition("prepared")
@attrs.frozen
class Prepared(Preparation):
    """Has spent the time that a power takes."""


def in_hand(fighter: Fighter) -> Preparation | None:
    return fighter.condition(Preparing) or fighter.condition(Prepared)


def give_up(fight: "HeroFight", fighter: Fighter, outcome: str) -> None:
    """Lose the time that was spent. An order that still stands begins again."""
    if (held := in_hand(fighter)) is not None:
        fighter.lift(held.name)
        fighter.spend_phases_to(fighter.spent)
        fight.emit(Readying(fighter.id, held.label, outcome))
        fight.schedule(fighter)
