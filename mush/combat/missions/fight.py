"""A mission under way, and who commands whom in it."""

import copy
import json
from collections.abc import Iterable, Sequence
from typing import Self

import attrs

from mush import plugins
from mush.bots.styles import styles_for
from mush.combat.room_fight import RoomFight
from mush.engine.events import Clearance, Event, is_refusal, visible_fields
from mush.engine.fight import Fight, Mode
from mush.engine.inputs import FighterId, Input, Json, Order, Stop, Tick, Timeout
from mush.world.base_game import BaseGame
from mush.world.objects import Obj

_COUNT = "missions"  # A note of the world's: the latest number.


class Declined(Exception):
    """Why it cannot be done, as a sentence for the player. Nothing has changed."""


@attrs.define
class MissionState:
    """What is kept of a mission's file, and of its players, who are keyed by `Obj.ref`."""

    name: str
    title: str
    briefing: str
    difficulty: str
    objectives: list[tuple[str, str]]  # A side, and a label.
    seatable: dict[FighterId, Json]  # Those whom players may command, with their descriptions.
    sides: dict[str, str] = attrs.field(factory=dict)  # Of each player who has ever had a seat.
    own: dict[str, FighterId] = attrs.field(factory=dict)  # By player: their own character.
    paid: dict[str, list[Json]] = attrs.field(factory=dict)  # By player: sheets before and after.
    number: int = 0  # Of this instance, among all that the game has started.
    essential: list[FighterId] = attrs.field(factory=list)  # No player's character replaces these.
    party: list[str] = attrs.field(factory=list)  # Those who may resume it. The first leads.
    invited: list[str] = attrs.field(factory=list)
    open: bool = False  # To anyone.
    orders: int = 0  # How many its players have given.
    present: dict[str, int] = attrs.field(factory=dict)  # By player: how many, while seated.


@attrs.define(eq=False)
class MissionFight(RoomFight):
    """A room fight whose fighters are no objects. Their ids are their names."""

    mission: MissionState = attrs.field(init=False)
    styles: dict[FighterId, str | None] = attrs.field(factory=dict)  # Of each fighter's bot.
    # The rest is not stored, so after a restart everyone has their full time again.
    prompted: dict[Obj, int] = attrs.field(factory=dict)  # For which wait.
    asking: set[FighterId] = attrs.field(factory=set)  # Whose bots are thinking, for hints too.
    busy: bool = False  # A bot is thinking or acting, or players are reading what it did.
    played: int | None = None  # The latest wait with a player in it, or that has had its rest.

    @property
    def key(self) -> int:
        """A room has any number of missions, so each has a key that is no dbref."""
        return -self.mission.number

    @property
    def suspended(self) -> bool:
        return not self.seats

    @property
    def label(self) -> str:
        """Such as "The Depot (mission 12)"."""
        return f"{self.mission.title} (mission {self.mission.number})"

    def party(self) -> list[Obj]:
        """Its players, seated or not, with the leader first."""
        return list(filter(None, map(self.game.world.by_ref, self.mission.party)))

    def admits(self, player: Obj) -> bool:
        mission = self.mission
        if player.ref in mission.party or player.ref in mission.invited:
            return True
        return mission.open and not self.suspended

    def standing_of(self, player: Obj) -> str:
        """How someone whom it admits comes to be: "playing", "left", "invited" or "welcome"."""
        if player.ref in self.mission.party:
            return "playing" if player.id in self.seats else "left"
        return "invited" if player.ref in self.mission.invited else "welcome"

    def obj(self, who: FighterId) -> None:
        return None

    def reader_of(self, who: FighterId) -> Obj | None:
        return None if (dbref := self.holder(who)) is None else self.game.world.get(dbref)

    def took_part(self, player: Obj) -> bool:
        return player.ref in self.mission.sides

    def runs(self, now: float, moment: int) -> bool:
        """It stands still while none of its players is connected."""
        online = self.game.sessions.online
        return any(player in online for player in self.players()) and super().runs(now, moment)

    def deadline_runs(self) -> bool:
        """Only while another player is kept waiting."""
        online, awaited = self.game.sessions.online, self.awaited()
        return any(player in online and player not in awaited for player in self.players())

    def apply(self, given: Input) -> Sequence[Event]:
        """A plugin's mode first tries the input on a copy, so that a fault changes nothing.

        A fault in a bot's order or in the passing of time would come again, so it ends the mission.
        """
        if plugin := plugins.owner(type(self.mode).__module__):
            try:
                _try_out(self.mode, self.fight, given)
            except Exception as error:
                by_bot = isinstance(given, Order) and given.automatic
                if not (by_bot or isinstance(given, Tick | Timeout | Stop)):
                    raise
                plugins.log_fault(plugin, error)
                given = Stop()
        events = super().apply(given)
        by_player = isinstance(given, Order) and self.holder(given.who) is not None
        if isinstance(given, Order) and by_player and not is_refusal(events, given.who):
            self.mission.orders += 1
            for ref in (f"#{player}" for player in self.seats):
                self.mission.present[ref] = self.mission.present.get(ref, 0) + 1
        return events

    def start_afresh(self) -> None:
        super().start_afresh()
        self.played = self.fight.waits

    def follow_fight(self) -> None:
        """Settle seats and bots, since an undo or a GM may have changed who is there."""
        members = self.fight.members()
        for player, seat in list(self.seats.items()):
            seat[:] = [who for who in seat if who in members]
            if not seat:
                del self.seats[player]
            elif not self.is_up(seat[0]):
                seat.sort(key=lambda who: not self.is_up(who))
        known, seated = styles_for(self.mode.rules), {w for s in self.seats.values() for w in s}
        for who, style in self.styles.items():
            if who in members and who not in seated and style is not None and style in known:
                self.bots[who] = known[style]
            else:
                self.bots.pop(who, None)

    def side_of(self, who: FighterId) -> str:
        return self.fight.status(who).side

    def squad(self, side: str | None = None) -> list[FighterId]:
        """Those in the fight whom players may command."""
        found = (who for who in self.fight.members() if who in self.mission.seatable)
        return [who for who in found if side in (None, self.side_of(who))]

    def holder(self, who: FighterId) -> int | None:
        return next((player for player, seat in self.seats.items() if who in seat), None)

    def comrades(self, side: str) -> list[int]:
        """The seated players of a side."""
        return [player for player in self.seats if self.mission.sides.get(f"#{player}") == side]

    def is_owners(self, who: FighterId) -> bool:
        """Whether it is the own character of the player who commands it."""
        return self.mission.own.get(f"#{self.holder(who)}") == who

    def stand_in(self, stock: FighterId, among: Iterable[FighterId]) -> FighterId | None:
        """The player's own character that took a stock fighter's place, and so its description."""
        roles = self.mission.seatable
        return next((who for who in among if roles.get(who) == roles.get(stock)), None)

    def ready(self, player: Obj) -> list[FighterId]:
        """Those of a player's fighters who can act now, the chosen first."""
        waiting = () if self.fight.over else self.fight.waiting_for()
        return [who for who in self.seats.get(player.id, ()) if who in waiting]

    def choose(self, player: Obj, who: FighterId) -> None:
        """Put a fighter first. The seat turns as a ring, so going to the next visits everyone."""
        seat = self.seats[player.id]
        at = seat.index(who)
        seat[:] = seat[at:] + seat[:at]

    def hand(self, who: FighterId, player: int) -> None:
        if (before := self.holder(who)) is not None:
            self.seats[before].remove(who)
        self.seats.setdefault(player, []).append(who)

    def spare(self, player: int) -> list[FighterId]:
        """Those whom a player can be asked to part with. They keep at least one who is up."""
        standing = list(filter(self.is_up, self.seats[player]))
        return [who for who in standing if not self.is_owners(who)] if standing[1:] else []

    def share_out(self, side: str, newcomer: int) -> None:
        """The newcomer takes from those with the most, until the side is evenly split."""

        def count(player: int) -> int:
            return sum(map(self.is_up, self.seats.get(player, ())))

        while donors := [p for p in self.comrades(side) if count(p) > count(newcomer) + 1]:
            self.hand(self.spare(max(donors, key=count))[-1], newcomer)

    def to_json(self) -> Json:
        own = {"extras": self.styles, "seats": self.seats, "mission": attrs.asdict(self.mission)}
        return super().to_json() | own | {"room": self.room}

    @classmethod
    def from_json(cls, game: BaseGame, room: int, stored: Json, mode: Mode) -> Self:
        self = super().from_json(game, stored.get("room", room), stored, mode)
        self.mission, self.styles = MissionState(**stored["mission"]), stored["extras"]
        self.seats = {int(player): seat for player, seat in stored["seats"].items()}
        if not self.mission.number:
            self._make_instance()
        self.follow_fight()
        return self

    def _make_instance(self) -> None:
        """Migrate one that was stored as its room's only mission. It becomes its players' own."""
        mission, steps = self.mission, self.input_log.kept
        mission.number, mission.party = next_number(self.game), list(mission.sides)
        mission.orders = sum(s[0] == "order" and s[1]["who"] in mission.seatable for s in steps)
        mission.present = dict.fromkeys(mission.party, mission.orders)


def next_number(game: BaseGame) -> int:
    game.world.set_note(_COUNT, number := game.world.note(_COUNT, 0) + 1)
    return int(number)


def _try_out(mode: Mode, fight: Fight, given: Input) -> None:
    """Raise whatever this input would, or the save and the clock's questions after it."""
    trial = mode.restore(json.loads(json.dumps(fight.snapshot())))
    events = [visible_fields(e, Clearance.HOST, str) for e in trial.apply(copy.deepcopy(given))]
    json.dumps([trial.snapshot(), events, [dict(trial.vitals(who)) for who in trial.members()]])
    trial.waiting_for(), trial.nothing_due(), [trial.status(who) for who in trial.members()]
