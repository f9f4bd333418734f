"""Keeps each client's picture of the game current, by sending what has changed."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import TYPE_CHECKING

from commands.core import extensions
from commands.feed import moves, sights
from commands.feed.pictures import Pictures
from mush.engine.count import SEGMENTS_PER_TURN, segment_of, turn_of
from mush.engine.inputs import Json
from mush.rules.hero.view import View
from mush.text import plain
from mush.world.objects import Obj
from mush.world.saved import Contents
from mush.world.session import Session

if TYPE_CHECKING:
    from commands.core.mush import Mush

NAME, ROOM, COMMANDS = "Char.Name", "Room.Info", "Char.Commands"
CLOCK, STATUS, FIGHTERS, MOVES = "Combat.Clock", "Combat.Status", "Combat.Fighters", "Combat.Moves"
PICTURE = "Combat.Picture"
ON_REQUEST = (CLOCK, STATUS, FIGHTERS, MOVES, PICTURE, COMMANDS)
STATES = frozenset((NAME, ROOM, *ON_REQUEST))  # Each message replaces the last of its package.


@extensions.part
class Feed:
    def __init__(self, game: "Mush", _: Contents) -> None:
        self.game = game
        self._sent: dict[Session, dict[str, object]] = {}  # By package.
        # For those who asked for combat: by package, what a costly one was last made from.
        self._subscribers: dict[Session, dict[str, object]] = {}
        self._pilots: dict[Obj, Obj] = {}
        self._mode = game.referee.mode
        self._pictures = Pictures(game)

    def subscribe(self, session: Session, wanted: bool) -> None:
        if wanted:
            self._subscribers.setdefault(session, {})
            self.greet(session)
        elif self._subscribers.pop(session, None) is not None:
            for package in ON_REQUEST:
                self._sent.get(session, {}).pop(package, None)

    def greet(self, session: Session) -> None:
        if session.player is not None:
            self.game.world.stirred.add(session.player.location)

    def forget(self, session: Session) -> None:
        self._sent.pop(session, None)
        self._subscribers.pop(session, None)

    def publish(self, ticked: bool = False) -> None:
        """Look again at the places where something has happened, and at the clock if it moved."""
        game, post = self.game, self.game.post
        places, game.world.stirred = game.world.stirred, set()
        fought_in, game.herald.stirred = game.herald.stirred, set()
        if post.pilots != self._pilots:
            places.update(p.location for p in (*self._pilots.values(), *post.pilots.values()))
            self._pilots = dict(post.pilots)
        if game.referee.mode is not self._mode:
            self._mode = game.referee.mode
            places.update(player.location for player in post.online)
        if places:
            self._show_places(places)
        if self._subscribers and (ticked or places or fought_in):
            self._show_combat(places | fought_in, ticked)

    def _send(self, session: Session, package: str, data: object) -> None:
        sent = self._sent.setdefault(session, {})
        if sent.get(package) != data:
            sent[package] = data
            self.game.post.signal(session, package, data)

    def _show_places(self, places: Iterable[int]) -> None:
        game, rooms = self.game, dict[Obj, Json]()
        for session in (s for place in places for s in game.post.sessions_in(place)):
            if session.wants_signals and (player := session.player) is not None:
                fighter = game.post.fighter_of(player)
                self._send(session, NAME, {"name": sights.name_of(fighter), "id": fighter.ref})
                if (place := game.world.get(player.location)) is not None:
                    if place not in rooms:
                        rooms[place] = sights.room_info(game, place)
                    self._send(session, ROOM, rooms[place])

    def _show_combat(self, places: set[int], ticked: bool) -> None:
        game, referee = self.game, self.game.referee

        @cache
        def crowd_in(place: int) -> sights.Crowd:
            return sights.Crowd(game, game.world.get(place))

        for session in self._subscribers:
            if (player := session.player) is None:
                continue
            fighter = game.post.fighter_of(player)
            stirred = fighter.location in places or player.location in places
            if stirred or ticked:
                self._send(session, CLOCK, self._clock(fighter))
            if stirred or (ticked and referee.is_active(fighter)):
                self._show_own(session, fighter)
            if stirred or (ticked and fighter.location in referee.bouts):
                target = sights.fighter_of(game, fighter).target
                self._send(
                    session, FIGHTERS, crowd_in(fighter.location).as_seen_by(fighter, target)
                )
            if stirred:
                self._show_commands(session, player.is_wizard)
            if stirred or ticked:
                self._show_picture(session, player)

    def _show_picture(self, session: Session, player: Obj) -> None:
        picture, sent = self._pictures.of(player), self._sent.get(session, {}).get(PICTURE)
        if picture is not sent:
            self._send(session, PICTURE, picture or {"kind": None})

    def _send_anew(
        self, session: Session, package: str, basis: object, make: Callable[[], object]
    ) -> None:
        if self._subscribers[session].get(package) != basis:
            self._subscribers[session][package] = basis
            self._send(session, package, make())

    def _show_own(self, session: Session, fighter: Obj) -> None:
        game = self.game
        self._send(session, STATUS, self._status(fighter))
        basis = moves.circumstances(game, fighter)
        self._send_anew(session, MOVES, basis, lambda: moves.moves(game, fighter))

    def _show_commands(self, session: Session, wizard: bool) -> None:
        def words() -> list[str]:
            usable = (word for word, c in self.game.commands.items() if wizard or not c.wizard)
            return sorted({*usable, *self._mode.verbs})

        self._send_anew(session, COMMANDS, (wizard, self._mode), words)

    def _now(self, fighter: Obj) -> int:
        bout = self.game.referee.bout_of(fighter)
        return bout.fight.now if bout else self.game.referee.now

    def _clock(self, fighter: Obj) -> Json:
        game, bout = self.game, self.game.referee.bout_of(fighter)
        now = self._now(fighter)
        held = bout is not None and (
            bout.pause is not None or bout.held_until > game.services.now()
        )
        return {
            "turn": turn_of(now),
            "segment": segment_of(now),
            "seconds": game.segment_seconds * (bout.pace if bout else 1),
            "paused": game.paused or held,
        }

    def _status(self, fighter: Obj) -> Json:
        game = self.game
        view: View = sights.fight_of(game, fighter).view(fighter.ref)
        mine, looks = view.status(), sights.onlookers_row(game, fighter)
        waits = view.me.profile.book.wait_for_phase[view.me.speed_at(self._now(fighter))]
        return {
            **{key: looks[key] for key in ("state", "fighting", "weapon", "conditions")},
            **{key: mine[key] for key in ("phase_held", "maneuver", "queued", "standing")},
            "phases": [at + 1 for at in range(SEGMENTS_PER_TURN) if waits[at] == 1],
            "next_phase": None if mine["phase_held"] else mine["next_phase"],
            "target": mine["target"] and plain(game.herald.name_of(mine["target"])),
            "target_id": mine["target"],
        }
