"""A room's fight."""

from collections.abc import Sequence

import attrs

from mush.bots.policy import Policy, bot_dice
from mush.engine.chronicle import witness
from mush.engine.dice import Dice
from mush.engine.events import Event
from mush.engine.fight import Fight, Footing, Mode
from mush.engine.inputs import MODE, TICK, FighterId, Input, Json, Order
from mush.engine.record import DATA, Record, Step
from mush.world.combat.fight_log import FightLog
from mush.world.combat.mission_state import Undertaking

RECORD = "fight"


@attrs.define
class Pause:
    by: str
    until: float  # By the steady clock.
    orders: dict[FighterId, Step] = attrs.field(factory=dict)  # Typed meanwhile.


@attrs.define
class Wait:
    """An untimed fight's wait for orders."""

    number: int  # `Fight.waits`
    waited: float = 0  # Seconds, not counting pauses or the server's time down.
    reminders: int = 0  # How many have been sent.
    mailed: list[int] = attrs.field(factory=list)  # The players who have had one by mail.


@attrs.define
class Proposal:
    """To go on under another mode, once every player agrees."""

    mode: str
    until: float  # By the steady clock.
    agreed: list[int] = attrs.field(factory=list)


@attrs.define(eq=False)
class Bout:
    room: int
    mode: Mode
    fight: Fight
    record: Record
    thinking: Dice
    bots: dict[FighterId, Policy] = attrs.field(factory=dict)
    held_until: float = 0  # After a restart it waits for its players, until this steady time.
    pause: Pause | None = None
    pace: int = 1  # How many of the game's segments each of its own takes.
    spectators: list[int] = attrs.field(factory=list)  # Not stored, as connections are not.
    log: FightLog = attrs.field(factory=FightLog)
    staged: bool = False  # Its room has a map or a mode, so it lasts even before a blow.
    # A mission's fighters are no objects, and their ids are their names. By id: the bot's style.
    extras: dict[FighterId, str | None] = attrs.field(factory=dict)
    seats: dict[int, list[FighterId]] = attrs.field(factory=dict)  # By player; the chosen first.
    mission: Undertaking | None = None
    wait: Wait | None = None  # While it is untimed. The pacer stores it.
    proposal: Proposal | None = None
    pose_length: int = 0  # Of all those in its record.

    @property
    def in_earnest(self) -> bool:
        """Whether it holds its fighters as a fight does."""
        return not self.staged or self.fight.begun or self.pause is not None or bool(self.extras)

    @property
    def idle(self) -> bool:
        """It only keeps everyone's place on a map: no attack has even been declared."""
        return self.fight.timed and not self.in_earnest

    @property
    def deserted(self) -> bool:
        """A mission stands still while it has no player, in case one comes back."""
        return self.mission is not None and not self.seats

    @property
    def mode_name(self) -> str:
        """Which of its mode's kin it is under now."""
        changes = (step[1] for step in reversed(self.record.in_force()) if step[0] == "arrange")
        return next((c["value"] for c in changes if c["change"] == MODE), self.record.mode)

    @classmethod
    def open(
        cls, room: int, mode: Mode, seed: int, now: int, footing: Footing = Footing.LIVE
    ) -> "Bout":
        record = Record(mode.name, mode.version, mode.digest, seed, now, footing)
        return cls(room, mode, mode.start(seed, now, footing), record, bot_dice(seed))

    def apply(self, given: Input) -> Sequence[Event]:
        """The entrance to a room's fight, so that its record misses nothing."""
        self.record.add(given)
        if type(given) is Order:
            self.pose_length += len(given.pose)
        events, steps = self.fight.apply(given), self.record.steps
        if sighting := witness(len(steps) - 1, steps[-1], events, self.fight):
            self.log.unsaved.append(sighting)
        return events

    def coast(self) -> bool:
        """Take a tick the quick way, if nothing can come of it."""
        if coasted := self.fight.begun and self.fight.coast():
            self.record.add(TICK)
        return coasted

    def runs(self, now: float, moment: int) -> bool:
        """Whether it moves on when the game's count reaches this moment."""
        ready = self.fight.timed and self.pause is None and self.held_until <= now
        return ready and not (moment % self.pace or (self.mission and self.deserted))

    def run_under(self, mode: Mode) -> None:
        """Note that the data has changed, if it has."""
        self.mode = mode
        changes = (step[1] for step in reversed(self.record.steps) if step[0] == DATA)
        if next(changes, self.record.data) != mode.digest:
            self.record.steps.append([DATA, mode.digest])

    def to_json(self) -> Json:
        return {
            "fight": self.fight.snapshot(),
            "record": self.record.to_json(),
            "thinking": self.thinking.counts,
            "pause": self.pause and attrs.asdict(self.pause),
            "pace": self.pace,
            "log": self.log.to_json(),
            "staged": self.staged,
            "extras": self.extras,
            "seats": self.seats,
            "mission": self.mission and attrs.asdict(self.mission),
            "proposal": self.proposal and attrs.asdict(self.proposal),
            "pose_length": self.pose_length,
        }

    @classmethod
    def from_json(cls, room: int, stored: Json, mode: Mode) -> "Bout":
        fight = mode.restore(stored["fight"])
        record = Record.from_json(stored["record"])
        thinking = bot_dice(record.seed)
        thinking.counts.update(stored["thinking"])
        bout = cls(room, mode, fight, record, thinking)
        bout.log = FightLog(**stored["log"])
        bout.pause = stored["pause"] and Pause(**stored["pause"])
        bout.proposal = stored["proposal"] and Proposal(**stored["proposal"])
        bout.mission = stored["mission"] and Undertaking(**stored["mission"])
        bout.pose_length = stored["pose_length"]
        bout.pace, bout.staged, bout.extras = stored["pace"], stored["staged"], stored["extras"]
        bout.seats = {int(player): seat for player, seat in stored["seats"].items()}
        bout.run_under(mode)
        return bout
