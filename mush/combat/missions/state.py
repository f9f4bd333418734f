"""What a room fight keeps of its mission, so that it needs the file no more."""

import attrs

from mush.engine.inputs import FighterId, Json


@attrs.define
class MissionState:
    """Players are keyed by dbref, as `Obj.ref` spells it."""

    name: str
    title: str
    briefing: str
    difficulty: str
    objectives: list[tuple[str, str]]  # A side, and a label.
    seatable: dict[FighterId, Json]  # Those whom players may command, with their descriptions.
    sides: dict[str, str] = attrs.field(factory=dict)  # Of each player who has ever had a seat.
    own: dict[str, FighterId] = attrs.field(factory=dict)  # By player: their own character.
    paid: dict[str, list[Json]] = attrs.field(factory=dict)  # By player: sheets before and after.
