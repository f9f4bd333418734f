"""Keeps each client's picture of the game current, by sending what has changed."""

from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import TYPE_CHECKING, cast

from commands.core import extensions
from commands.gmcp import keys, missions, moves, sights, timing
from commands.gmcp.pictures import Pictures
from commands.maps.vantage import Vantage, named_picture
from mush import tasks
from mush.combat.missions.file import MISSIONS as OFFERED
from mush.combat.room_fight import RoomFight
from mush.engine.fight import Mode
from mush.engine.inputs import MODE, Json
from mush.world.duties import duties_of
from mush.world.objects import Obj
from mush.world.saved import Contents
from mush.world.session import Session

if TYPE_CHECKING:
    from commands.core.mush import Mush

NAME, ROOM, COMMANDS = "Char.Name", "Room.Info", "Char.Commands"
CLOCK, STATUS, FIGHTERS, MOVES = "Combat.Clock", "Combat.Status", "Combat.Fighters", "Combat.Moves"
PICTURE, MISSIONS = "Combat.Picture", "Mission.List"
ON_REQUEST = (CLOCK, STATUS, FIGHTERS, MOVES, PICTURE, COMMANDS, MISSIONS)
STATES = frozenset((NAME, ROOM, *ON_REQUEST))  # Each message replaces the last of its package.
_SEAT = "seat"  # Beside the packages: the mission that a subscriber was last seen in.


@extensions.part
class Feed:
    def __init__(self, game: "Mush", _: Contents) -> None:
        self.game = game
        self._sent: dict[Session, dict[str, object]] = {}  # By package.
        # For those who asked for combat: by package, what a costly one was last made from.
        self._subscribers: dict[Session, dict[str, object]] = {}
        self._pilots: dict[Obj, Obj] = {}
        self._mode = game.mode
        self._party_changes = game.parties.changes
        self.pictures = Pictures(game)

    def subscribe(self, session: Session, wanted: bool) -> None:
        if wanted:
            self._subscribers.setdefault(session, {})
            self.greet(session)
        elif self._subscribers.pop(session, None) is not None:
            for package in ON_REQUEST:
                self._sent.get(session, {}).pop(package, None)

    def greet(self, session: Session) -> None:
        if session.player is not None:
            self.game.world.dirty.add(session.player.location)

    def forget(self, session: Session) -> None:
        self._sent.pop(session, None)
        self._subscribers.pop(session, None)

    def publish(self, ticked: bool = False) -> None:
        """Look again at the places where something has happened, and at the clock if it moved."""
        game, sessions = self.game, self.game.sessions
        places, game.world.dirty = game.world.dirty, set()
        fought_in, game.presenter.status.dirty = game.presenter.status.dirty, set()
        if sessions.pilots != self._pilots:
            places.update(p.location for p in (*self._pilots.values(), *sessions.pilots.values()))
            self._pilots = dict(sessions.pilots)
        if game.mode is not self._mode:
            self._mode = game.mode
            places.update(player.location for player in sessions.online)
        if places:
            self._show_places(places)
        regrouped = self._party_changes != game.parties.changes
        self._party_changes = game.parties.changes
        if self._subscribers and (ticked or places or fought_in or regrouped):
            self._show_combat(places | fought_in, ticked)

    def _send(self, session: Session, package: str, data: object) -> None:
        sent = self._sent.setdefault(session, {})
        if sent.get(package) != data:
            sent[package] = data
            self.game.sessions.signal(session, package, data)

    def _show_places(self, places: Iterable[int]) -> None:
        game = self.game
        exits_vary = cache(partial(sights.exits_vary, game))
        room_info = cache(partial(sights.room_info, game))
        for session in tasks.paced(s for place in places for s in game.sessions.in_room(place)):
            if session.wants_signals and (player := session.player) is not None:
                fighter = game.sessions.fighter_of(player)
                self._send(session, NAME, {"name": sights.name_of(fighter), "id": fighter.ref})
                if (place := game.world.get(player.location)) is not None:
                    viewer = player if exits_vary(place) else None
                    self._send(session, ROOM, room_info(place, viewer, session.is_mudlet))

    def _show_combat(self, places: set[int], ticked: bool) -> None:
        game = self.game

        @cache
        def crowd_in(place: int) -> sights.Crowd:
            return sights.Crowd(game, game.world.get(place))

        # A condition can wear off with no event, in a fight or after it.
        recovering = game.fighters.out_of_combat.members() if ticked else ()
        astir = {game.fighters.obj(who).location for who in recovering}
        for session in tasks.paced(self._subscribers):
            if (player := session.player) is None or session not in self._subscribers:
                continue
            fighter = game.sessions.fighter_of(player)
            mission, known = game.fighters.seated(fighter), self._subscribers[session]
            # Parties share a room, so each is looked at only when its own mission has moved.
            dirty = fighter.location in places or player.location in places
            dirty = mission.key in places if mission else dirty
            dirty |= _SEAT not in known or known[_SEAT] is not mission
            if (left := known.get(_SEAT)) is not mission and isinstance(left, RoomFight):
                self._show_ending(session, left)
            known[_SEAT] = mission
            room = game.world.get(player.location)
            offer = room and (room.data.get(OFFERED), room.data.get(MODE))
            basis = (game.parties.changes, player.location, offer)
            self._send_anew(session, MISSIONS, basis, partial(missions.listing, game, player))
            if dirty or ticked:
                self._send(session, CLOCK, timing.clock(game, fighter))
            if dirty or (ticked and game.fighters.is_active(fighter)):
                self._show_own(session, fighter)
            if mission:
                if dirty:
                    self._send(session, FIGHTERS, sights.mission_rows(game, fighter, mission))
            elif dirty or (
                ticked
                and (fighter.location in game.fighters.room_fights or fighter.location in astir)
            ):
                target = game.fighters.peek(fighter).target_of(fighter.ref)
                self._send(
                    session, FIGHTERS, crowd_in(fighter.location).as_seen_by(fighter, target)
                )
            if dirty:
                self._show_commands(session, player, game.fighters.mode_around(fighter))
            if dirty or ticked:
                self._show_picture(session, player)

    def _show_picture(self, session: Session, player: Obj) -> None:
        picture, sent = self.pictures.of(player), self._sent.get(session, {}).get(PICTURE)
        if picture is not sent:
            self._send(session, PICTURE, picture or {"kind": None})

    def _show_ending(self, session: Session, mission: RoomFight) -> None:
        """The last picture of a mission that is over, as the fighter last chosen sees it."""
        last = cast("Json", self._sent.get(session, {}).get(PICTURE, {}))
        if mission.fight.over and (who := last.get("you")) in mission.fight.members():
            picture = named_picture(self.game, Vantage(mission, who))
            if picture is not None:
                self._send(session, PICTURE, {**picture, "reach": {}, "threat": [], "over": True})

    def _send_anew(
        self, session: Session, package: str, basis: object, make: Callable[[], object]
    ) -> None:
        if self._subscribers[session].get(package) != basis:
            self._subscribers[session][package] = basis
            self._send(session, package, make())

    def _show_own(self, session: Session, fighter: Obj) -> None:
        game = self.game
        self._send(session, STATUS, timing.status(game, fighter))
        basis = moves.circumstances(game, fighter)
        keys_of = session.player if keys.MODULE in session.supports else None
        self._send_anew(session, MOVES, basis, partial(moves.moves, game, fighter, keys_of))

    def assign_key(self, session: Session, player: Obj, move: str, key: str) -> None:
        """Only for a move that the client has been offered."""
        offered = cast("list[Json]", self._sent.get(session, {}).get(MOVES, ()))
        if key in ("", *keys.KEYS) and any(entry.get("id") == move for entry in offered):
            who = self.game.fighters.controlled(self.game.sessions.fighter_of(player), False).who
            keys.assign(self.game, player, who, move, key)
            for each in self.game.sessions.of(player):
                if self._subscribers.get(each, {}).pop(MOVES, None) is not None:
                    self._show_own(each, self.game.sessions.fighter_of(player))

    def _show_commands(self, session: Session, player: Obj, mode: Mode) -> None:
        def words() -> list[str]:
            usable = (word for word, c in self.game.commands.items() if c.is_open_to(player))
            return sorted({*usable, *mode.verbs})

        self._send_anew(session, COMMANDS, (player.is_wizard, duties_of(player), mode), words)
