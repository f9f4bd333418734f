"""A room's fight."""

import attrs

from mush.bots.policy import Policy, bot_dice
from mush.engine.dice import Dice
from mush.engine.fight import Fight, Mode
from mush.engine.inputs import FighterId, Json

RECORD = "fight"


@attrs.define(eq=False)
class Bout:
    room: int
    fight: Fight
    thinking: Dice
    bots: dict[FighterId, Policy] = attrs.field(factory=dict)
    held_until: float = 0  # After a restart it waits for its players, up to this Unix time.

    def to_json(self) -> Json:
        return {"fight": self.fight.snapshot(), "thinking": self.thinking.counts}

    @classmethod
    def from_json(cls, room: int, stored: Json, mode: Mode) -> "Bout":
        fight = mode.restore(stored["fight"])
        thinking = bot_dice(fight.dice.seed)
        thinking.counts.update(stored["thinking"])
        return cls(room, fight, thinking)
