"""The running game: everything that a command can reach."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, Protocol, TypeVar

from mush.bots.worker import Question
from mush.combat.archive import Archive
from mush.combat.clock import FightClock
from mush.combat.crashes import Crashes
from mush.combat.fighters import FighterRegistry
from mush.combat.gm.actions import GmActions
from mush.combat.gm.undo import Undo
from mush.combat.listener import Listeners
from mush.combat.manager import FightManager
from mush.combat.missions.bots import MissionBots
from mush.combat.missions.fight import MissionFight
from mush.combat.missions.joining import Missions
from mush.combat.missions.parties import Parties
from mush.combat.missions.runner import MissionRunner
from mush.combat.modes import GameModes
from mush.combat.order_checks import OrderChecks
from mush.combat.orders import Orders
from mush.combat.places import Places
from mush.combat.recovery import Recovery
from mush.combat.room_fight import RoomFight, WorldFight
from mush.combat.room_rules import RoomRules
from mush.combat.room_setup import RoomSetup
from mush.combat.round_bots import RoundBots
from mush.combat.turn_timer import BotDriver, TurnTimer
from mush.display.missed_lines import MissedLines
from mush.display.presenter import FightPresenter
from mush.engine.fight import Mode
from mush.engine.inputs import Json
from mush.fight_rows import KeptFights
from mush.game import new_data
from mush.game.timings import Timings
from mush.settings import Settings
from mush.world.accounts import Passwords
from mush.world.base_game import BaseGame, Clocks
from mush.world.objects import Obj
from mush.world.saved import Contents, JournalRow
from mush.world.session import Session

T = TypeVar("T")


class Services(Clocks, Protocol):
    """What the game needs of the server."""

    fights: KeptFights
    timings: Timings

    @property
    def connections(self) -> Collection[Session]:
        """Every connection, those at the login screen too."""

    def background(
        self, session: Session | None, work: Callable[[], T], then: Callable[[T], None]
    ) -> None:
        """Do slow work on a thread, then go on with its result. The session's input waits."""

    def read_record(self, kind: str, key: str) -> str | None:
        """The JSON of a record that is read on demand, with any change not yet saved."""

    def read_journal(
        self, journal: str, *, subject: str | None = None, search: str | None = None, limit: int
    ) -> Sequence[JournalRow]:
        """Newest first. It is slow: call it through `background`."""

    def run_module(
        self, module: str, request: Json, then: Callable[[Any], None]
    ) -> Callable[[], None]:
        """Ask a Python module in a process of its own, and return a way to cancel it.

        Unless it is cancelled, `then` gets its JSON answer, or None if it failed.
        """

    def think(self, question: Question, then: Callable[[Json], None]) -> None:
        """Ask a bot in another process. Later, `then` gets what `BotWorker.answer` gives."""

    def shut_down(self) -> None: ...

    def reboot(self, notice: str, refused: Callable[[str], None]) -> None:
        """Load new code, giving everyone the notice first; or say to `refused` why not."""


class Game(BaseGame):
    """The world with its fights. Each part is given the earlier ones that it needs."""

    services: Services

    def __init__(
        self,
        settings: Settings,
        services: Services,
        contents: Contents,
        mode: Mode,
        load_mode: Callable[[str], Mode],
    ) -> None:
        super().__init__(settings, services, contents)
        self.passwords = Passwords(cheap=settings.server.bench)
        self.modes = modes = GameModes(new_data.last_used(self.world, mode), load_mode)
        self.mode_named = modes.named
        self.listeners = listeners = Listeners()
        self.room_rules = rules = RoomRules(self, modes)
        archive = Archive(self, modes, services.fights, listeners)
        self.fighters = fighters = FighterRegistry(self, modes, archive, contents)
        self.is_present = fighters.is_present
        self.presenter = presenter = FightPresenter(self, fighters)
        self.missed_lines = MissedLines(self, fighters, presenter, contents)
        self.fights = fights = FightManager(self, fighters, rules, archive, listeners)
        checks = OrderChecks(self, fighters, fights)
        self.places = places = Places(self, contents)
        setup = self.room_setup = RoomSetup(
            self, fighters, fights, rules, checks, places, listeners
        )
        self.crashes = Crashes(self, fighters, fights)
        self.recovery = Recovery(self, fighters, fights, rules, setup)
        self.orders = Orders(self, fighters, fights, checks, setup, listeners)
        self.mission_bots = MissionBots(
            self,
            fights,
            services.think,
            presenter.line_for,
            lambda s: services.timings.bots.append(s),
        )
        bots: dict[type[RoomFight], BotDriver] = {MissionFight: self.mission_bots}
        bots[WorldFight] = RoundBots(fighters, fights)
        self.turn_timer = timer = TurnTimer(self, fighters, fights, rules, listeners, bots)
        self.parties = Parties(self, fighters, fights, listeners)
        self.missions = Missions(self, fighters, fights, rules, self.parties, listeners)
        runner = MissionRunner(self, fighters, rules, self.missions, self.parties, listeners)
        self.clock = FightClock(self, fighters, fights, self.orders, archive, listeners)
        undo = Undo(self, fighters, fights, setup, self.recovery)
        self.gm = GmActions(
            self, fighters, fights, self.orders, self.clock, setup, self.recovery, undo, listeners
        )
        listeners.add(self.missed_lines, presenter, timer, runner, setup, self.recovery)
        listeners.add(self.orders, undo, self.gm, self.crashes)

        for room in {f.room for f in fighters.room_fights.values() if not self.world.get(f.room)}:
            fights.call_off(room)
        if modes.own is not mode:
            new_data.change_data(self, mode)

    @property
    def mode(self) -> Mode:
        """The mode of the world's own characters. A mission may have another."""
        return self.modes.own

    def tick(self) -> None:
        self.steady.save_if_stepped()
        self.clock.tick()
        if not self.paused:
            self.recovery.tick()

    def hides(self, other: Obj, viewer: Obj) -> bool:
        return self.fighters.hides(other, viewer)

    def relocate(self, obj: Obj, place: Obj) -> None:
        came_from = obj.location
        if place.id != came_from:
            self.missions.leave(obj)
            self.fights.withdraw(obj)
            self.orders.cancel_leaving(obj)
            self.recovery.undo_mock(obj)
            self.places.drop_spot(obj)
        self.world.place(obj, place.id)
        self.sessions.follow(obj, came_from)
        self.room_setup.take_place(obj)

    def discharge(self, obj: Obj) -> None:
        """Take away an object's sheet, and its part in any fight, for good."""
        self.missions.leave(obj)
        self.fights.withdraw(obj)
        self.fighters.discharge(obj)
        self.listeners.removed(obj)

    def forget(self, obj: Obj) -> None:
        """Take an object out of the game. What it held or owned must be seen to first."""
        self.discharge(obj)
        self.world.remove(obj)
        self.fights.call_off(obj.id)  # Its map may have been set up again as it emptied.
        self.places.forget(obj)
