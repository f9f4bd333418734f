"""A room's fight: the rules' own fight, with its log and the players in it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Self

import attrs

from mush.bots.policy import Policy, Prompter, bot_dice
from mush.combat.fight_log import FightLog
from mush.combat.life import BEFORE_A_BLOW, IN_EARNEST, MOVES, OVER, Life
from mush.combat.order_allowance import OrderAllowance
from mush.combat.stored_log import StoredLog
from mush.engine.dice import Dice
from mush.engine.events import Event
from mush.engine.fight import Fight, FightKind, Mode
from mush.engine.history import result_of
from mush.engine.input_log import DATA, InputLog, Step
from mush.engine.inputs import TICK, FighterId, Input, Join, Json, Order
from mush.engine.shown import FighterStatus
from mush.engine.verbs import in_capitals
from mush.world.base_game import BaseGame
from mush.world.objects import Kind, Obj

RECORD = "fight"


@attrs.define
class Pause:
    """A GM's hold on a fight."""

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
class RoomFight(ABC):
    """What every kind of room fight has. The kinds differ in who their fighters are."""

    game: BaseGame
    room: int
    mode: Mode
    fight: Fight
    input_log: InputLog
    thinking: Dice
    # Whether its room has a map or a mode of its own, so that it stands even before a blow.
    has_setup: bool = False
    life: Life = Life.FIGHTING
    pause: Pause | None = None
    bots: dict[FighterId, Policy] = attrs.field(factory=dict)
    held_until: float = 0  # After a restart it waits for its players, until this steady time.
    pace: int = 1  # How many of the game's segments each of its own takes.
    spectators: list[int] = attrs.field(factory=list)  # Not stored, as connections are not.
    log: FightLog = attrs.field(factory=FightLog)
    # The fighters whom each player commands besides themselves, the chosen one first.
    seats: dict[int, list[FighterId]] = attrs.field(factory=dict)
    proposal: Proposal | None = None
    stored_log: StoredLog = attrs.field(factory=StoredLog)
    allowances: dict[FighterId, OrderAllowance] = attrs.field(factory=dict)  # Not stored.
    wait: Wait | None = None  # While it is untimed. It is a record of its own.
    counted_to: float | None = None  # Monotonic. It is not stored, so time down is free.
    prompter: Prompter = attrs.field(factory=Prompter)

    @classmethod
    def open(
        cls, game: BaseGame, room: int, mode: Mode, seed: int, now: int, kind: FightKind
    ) -> Self:
        input_log = InputLog(mode.name, mode.version, mode.digest, seed, now, kind)
        return cls(game, room, mode, mode.start(seed, now, kind), input_log, bot_dice(seed))

    @property
    def key(self) -> int:
        """What it is kept and saved under: its room, which has only one fight of this kind."""
        return self.room

    # Who is in it

    @abstractmethod
    def obj(self, who: FighterId) -> Obj | None:
        """The object that a fighter is, if they are one."""

    @abstractmethod
    def reader_of(self, who: FighterId) -> Obj | None:
        """Who is told what this fighter knows."""

    @abstractmethod
    def took_part(self, player: Obj) -> bool: ...

    def objects(self) -> list[Obj]:
        """Those of its fighters that are objects."""
        return list(filter(None, map(self.obj, self.fight.members())))

    def holds(self, obj: Obj) -> bool:
        """Whether one of its objects has more than a place in it, and so stays if they log off."""
        return not (self.idle or self.fight.stands_by(obj.ref))

    def name_of(self, who: FighterId) -> str:
        return obj.name if (obj := self.obj(who)) else who

    def players(self) -> list[Obj]:
        """Those who give orders in it, connected or not."""
        readers = map(self.game.sessions.reader_of, self.objects())
        seated = filter(None, map(self.game.world.get, self.seats))
        return list(dict.fromkeys(obj for obj in (*readers, *seated) if obj.kind is Kind.PLAYER))

    def fighting_players(self) -> list[Obj]:
        """Its players, but for bystanders."""
        fighter_of = self.game.sessions.fighter_of
        return [each for each in self.players() if not self.fight.stands_by(fighter_of(each).ref)]

    def player_of(self, who: FighterId) -> Obj | None:
        """Who gives this fighter's orders, if it is a player."""
        reader = None if who in self.bots else self.reader_of(who)
        return reader if reader and reader.kind is Kind.PLAYER else None

    def eyes_of(self, player: Obj, event: Event) -> FighterId:
        """The fighter through whom a player perceives an event."""
        if seat := self.seats.get(player.id):
            return max(seat, key=event.clearance_of)
        return self.game.sessions.fighter_of(player).ref

    def awaited(self) -> list[Obj]:
        """The players who have yet to give an order."""
        return list(dict.fromkeys(filter(None, map(self.player_of, self.fight.waiting_for()))))

    def kept_order(self, who: FighterId) -> Order | None:
        """What they typed during the pause, if there is one."""
        step = self.pause.orders.get(who) if self.pause else None
        return Order.from_json(step[1]) if step else None

    def status(self, who: FighterId) -> FighterStatus:
        """The rules' own, with an order that waits for the end of a pause as the queued one."""
        status = self.fight.status(who)
        if (order := self.kept_order(who)) is None:
            return status
        return status._replace(plan=f"next {in_capitals(order.verb)}", queued=order.verb, busy=True)

    def is_up(self, who: FighterId) -> bool:
        return not self.fight.status(who).down

    def deadline_runs(self) -> bool:
        return True

    def follow_fight(self) -> None:
        """Bring what is kept beside the rules' fight level with it."""
        return

    # Its life

    @property
    def idle(self) -> bool:
        return self.life is Life.IDLE

    @property
    def suspended(self) -> bool:
        """Whether it stands still until a player comes back to it."""
        return False

    @property
    def in_earnest(self) -> bool:
        """Whether it holds its fighters as a fight does, or did so until it ended."""
        return self.life in IN_EARNEST

    @property
    def live(self) -> bool:
        return self.life not in OVER

    def move_to(self, life: Life) -> None:
        if life is not self.life and life not in MOVES[self.life]:
            raise RuntimeError(f"a fight cannot go from {self.life.name} to {life.name}")
        self.life = life

    def unpaused_life(self) -> Life:
        if self.fight.begun or not self.has_setup:
            return Life.FIGHTING
        return Life.IDLE if self.fight.timed else Life.CHALLENGE

    def hold(self, by: str, until: float) -> None:
        self.move_to(Life.PAUSED)
        self.pause = Pause(by, until, self.pause.orders if self.pause else {})

    def resume(self) -> dict[FighterId, Step]:
        """End any pause, and return the orders that were typed in it."""
        pause, self.pause, self.held_until = self.pause, None, 0
        if self.life is Life.PAUSED:
            self.move_to(self.unpaused_life())
        return pause.orders if pause else {}

    def start_afresh(self) -> None:
        """Forget its wait, since its mode has changed or an undo has replaced its fight."""
        self.wait = self.proposal = None
        self.held_until, self.prompter = 0, Prompter()

    def runs(self, now: float, moment: int) -> bool:
        """Whether it moves on when the game's count reaches this moment."""
        ready = self.fight.timed and self.pause is None and self.held_until <= now
        return ready and not moment % self.pace

    # Its inputs

    @property
    def mode_name(self) -> str:
        """Which of the compatible modes it is under now."""
        return self.input_log.last_mode()

    def apply(self, given: Input) -> Sequence[Event]:
        """The entrance to a room's fight, so that its input log misses nothing."""
        self.input_log.add(given)
        events, steps = self.fight.apply(given), self.input_log.steps
        if result := result_of(len(steps) - 1, steps[-1], events, self.fight):
            self.log.unsaved.append(result)
        if self.life in BEFORE_A_BLOW:
            self.move_to(self.unpaused_life())
        return events

    def skip_tick(self) -> bool:
        """Take a tick the quick way, if nothing can come of it."""
        if skipped := self.fight.begun and self.fight.skip_tick():
            self.input_log.add(TICK)
        return skipped

    def run_under(self, mode: Mode) -> None:
        """Note that the data has changed, if it has."""
        self.mode = mode
        if self.input_log.last_digest() != mode.digest:
            self.input_log.steps.append([DATA, mode.digest])

    def to_json(self) -> Json:
        """All but its steps and checkpoints, which have rows of their own."""
        return {
            "fight": self.fight.snapshot(),
            "record": self.input_log.header(),
            "log_id": self.stored_log.id,
            "thinking": self.thinking.counts,
            "pause": self.pause and attrs.asdict(self.pause),
            "pace": self.pace,
            "log": self.log.to_json(),
            "staged": self.has_setup,
            "proposal": self.proposal and attrs.asdict(self.proposal),
        }

    @classmethod
    def from_json(cls, game: BaseGame, room: int, stored: Json, mode: Mode) -> Self:
        """From `to_json`, with the steps added to its "record"."""
        input_log = InputLog.from_json(stored["record"])
        thinking = bot_dice(input_log.seed)
        thinking.counts.update(stored["thinking"])
        self = cls(game, room, mode, mode.restore(stored["fight"]), input_log, thinking)
        self.log, self.has_setup = FightLog(**stored["log"]), stored["staged"]
        self.pause = stored["pause"] and Pause(**stored["pause"])
        self.life = Life.PAUSED if self.pause else self.unpaused_life()
        self.proposal = stored["proposal"] and Proposal(**stored["proposal"])
        self.pace = stored["pace"]
        return self


class WorldFight(RoomFight):
    """A fight among the world's players and things. Their ids are their dbrefs."""

    def obj(self, who: FighterId) -> Obj:
        return self.game.world.objects[int(who[1:])]

    def reader_of(self, who: FighterId) -> Obj:
        return self.game.sessions.reader_of(self.obj(who))

    def took_part(self, player: Obj) -> bool:
        mine = {player.ref, self.game.sessions.fighter_of(player).ref}
        return not mine.isdisjoint(self.input_log.joiners().difference(self.log.bystanders))

    def apply(self, given: Input) -> Sequence[Event]:
        log, fight = self.log, self.fight
        newcomer = given.state["id"] if type(given) is Join else None
        if newcomer is not None and newcomer not in self.input_log.joiners():
            log.bystanders.append(newcomer)
        events = RoomFight.apply(self, given)
        if log.bystanders and (events or newcomer):
            members = fight.members()
            log.bystanders = [w for w in log.bystanders if w not in members or fight.stands_by(w)]
        return events
