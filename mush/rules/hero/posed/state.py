"""What a fight keeps for its rounds. Declared orders are simply the fighters' queued ones."""

import attrs

from mush.engine.inputs import FighterId, Json, Order


@attrs.define
class Round:
    """One segment's wait for orders, and then their resolution."""

    announced: list[FighterId] = attrs.field(factory=list)  # Told that it waits for them.
    number: int = 0  # From 1, once it is opened.
    turns: list[FighterId] | None = None  # Who is still to act, once it is resolving.
    resolved: list[FighterId] = attrs.field(factory=list)
    asked: int = 0  # How often the first of `turns` has been asked again.
    defaulted: list[FighterId] = attrs.field(factory=list)


@attrs.define
class Mark:
    blow: Order
    until: int  # The moment of the marker's next turn.
    yards: float = 0  # Of movement left, for a step.
    quarry_at: str | None = None  # The tile on which the quarry was last checked.


@attrs.define
class Posed:
    round: Round | None = None  # None on the clock.
    passed: dict[FighterId, int] = attrs.field(factory=dict)  # Not waited for until then.
    engaging: list[FighterId] = attrs.field(factory=list)  # Their orders wait for the host.
    merciless: list[FighterId] = attrs.field(factory=list)  # Their target was already down.
    idle_rounds: int = 0
    # These outlast a switch to the clock.
    rounds: int = 0  # How many have been opened.
    # For each who has chosen a new target without a Phase, the last that they spent one on.
    paid_for: dict[FighterId, FighterId | None] = attrs.field(factory=dict)
    overdue: list[FighterId] = attrs.field(factory=list)  # Turns left in this segment.
    marks: dict[FighterId, Mark] = attrs.field(factory=dict)
    barred: dict[FighterId, int] = attrs.field(factory=dict)  # No mark until then.

    def forget(self, who: FighterId) -> None:
        for table in (self.passed, self.marks, self.barred, self.paid_for):
            table.pop(who, None)
        lists = [self.engaging, self.merciless, self.overdue]
        if (current := self.round) is not None:
            if current.turns and current.turns[0] == who:
                current.asked = 0
            lists += current.turns or [], current.announced, current.resolved, current.defaulted
        for names in lists:
            if who in names:
                names.remove(who)

    def to_json(self) -> Json:
        return attrs.asdict(self)

    @classmethod
    def from_json(cls, stored: Json) -> "Posed":
        posed = cls(**_copied(stored))
        posed.round = Round(**_copied(stored["round"])) if stored["round"] else None
        posed.marks = {
            who: Mark(**{**mark, "blow": Order.from_json(mark["blow"])})
            for who, mark in stored["marks"].items()
        }
        return posed


def _copied(stored: Json) -> Json:
    return {key: v.copy() if isinstance(v, list | dict) else v for key, v in stored.items()}
