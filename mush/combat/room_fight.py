"""A room's fight."""

from collections.abc import Sequence

import attrs

from mush.bots.policy import Policy, bot_dice
from mush.combat.fight_log import FightLog
from mush.combat.missions.state import MissionState
from mush.engine.dice import Dice
from mush.engine.events import Event
from mush.engine.fight import Fight, FightKind, Mode
from mush.engine.history import result_of
from mush.engine.input_log import DATA, InputLog, Step
from mush.engine.inputs import MODE, TICK, FighterId, Input, Json, Order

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
class RoomFight:
    room: int
    mode: Mode
    fight: Fight
    input_log: InputLog
    thinking: Dice
    bots: dict[FighterId, Policy] = attrs.field(factory=dict)
    held_until: float = 0  # After a restart it waits for its players, until this steady time.
    pause: Pause | None = None
    pace: int = 1  # How many of the game's segments each of its own takes.
    spectators: list[int] = attrs.field(factory=list)  # Not stored, as connections are not.
    log: FightLog = attrs.field(factory=FightLog)
    staged: bool = False  # Its room has a map or a mode, so it lasts even before a blow.
    # A mission's fighters are no objects, and their ids are their names. By id: the bot's style.
    mission_fighters: dict[FighterId, str | None] = attrs.field(factory=dict)
    seats: dict[int, list[FighterId]] = attrs.field(factory=dict)  # By player; the chosen first.
    mission: MissionState | None = None
    wait: Wait | None = None  # While it is untimed. The turn timer stores it.
    proposal: Proposal | None = None
    pose_length: int = 0  # Of all those in its record.

    @property
    def in_earnest(self) -> bool:
        """Whether it holds its fighters as a fight does."""
        return (
            not self.staged
            or self.fight.begun
            or self.pause is not None
            or bool(self.mission_fighters)
        )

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
        """Which of the compatible modes it is under now."""
        changes = (step[1] for step in reversed(self.input_log.in_force()) if step[0] == "arrange")
        return next((c["value"] for c in changes if c["change"] == MODE), self.input_log.mode)

    @classmethod
    def open(
        cls, room: int, mode: Mode, seed: int, now: int, fight_kind: FightKind = FightKind.LIVE
    ) -> "RoomFight":
        input_log = InputLog(mode.name, mode.version, mode.digest, seed, now, fight_kind)
        return cls(room, mode, mode.start(seed, now, fight_kind), input_log, bot_dice(seed))

    def apply(self, given: Input) -> Sequence[Event]:
        """The entrance to a room's fight, so that its record misses nothing."""
        self.input_log.add(given)
        if type(given) is Order:
            self.pose_length += len(given.pose)
        events, steps = self.fight.apply(given), self.input_log.steps
        if result := result_of(len(steps) - 1, steps[-1], events, self.fight):
            self.log.unsaved.append(result)
        return events

    def skip_tick(self) -> bool:
        """Take a tick the quick way, if nothing can come of it."""
        if skipped := self.fight.begun and self.fight.skip_tick():
            self.input_log.add(TICK)
        return skipped

    def runs(self, now: float, moment: int) -> bool:
        """Whether it moves on when the game's count reaches this moment."""
        ready = self.fight.timed and self.pause is None and self.held_until <= now
        return ready and not (moment % self.pace or (self.mission and self.deserted))

    def run_under(self, mode: Mode) -> None:
        """Note that the data has changed, if it has."""
        self.mode = mode
        changes = (step[1] for step in reversed(self.input_log.steps) if step[0] == DATA)
        if next(changes, self.input_log.data) != mode.digest:
            self.input_log.steps.append([DATA, mode.digest])

    def to_json(self) -> Json:
        return {
            "fight": self.fight.snapshot(),
            "record": self.input_log.to_json(),
            "thinking": self.thinking.counts,
            "pause": self.pause and attrs.asdict(self.pause),
            "pace": self.pace,
            "log": self.log.to_json(),
            "staged": self.staged,
            "extras": self.mission_fighters,
            "seats": self.seats,
            "mission": self.mission and attrs.asdict(self.mission),
            "proposal": self.proposal and attrs.asdict(self.proposal),
            "pose_length": self.pose_length,
        }

    @classmethod
    def from_json(cls, room: int, stored: Json, mode: Mode) -> "RoomFight":
        fight = mode.restore(stored["fight"])
        input_log = InputLog.from_json(stored["record"])
        thinking = bot_dice(input_log.seed)
        thinking.counts.update(stored["thinking"])
        room_fight = cls(room, mode, fight, input_log, thinking)
        room_fight.log = FightLog(**stored["log"])
        room_fight.pause = stored["pause"] and Pause(**stored["pause"])
        room_fight.proposal = stored["proposal"] and Proposal(**stored["proposal"])
        room_fight.mission = stored["mission"] and MissionState(**stored["mission"])
        room_fight.pose_length = stored["pose_length"]
        room_fight.pace, room_fight.staged, room_fight.mission_fighters = (
            stored["pace"],
            stored["staged"],
            stored["extras"],
        )
        room_fight.seats = {int(player): seat for player, seat in stored["seats"].items()}
        room_fight.run_under(mode)
        return room_fight
