"""Tells each player what they may know of a fight, as text and as GMCP."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from mush.combat.consent import is_private
from mush.combat.missions import seats
from mush.combat.room_fight import RoomFight
from mush.display.narration import Narrator
from mush.display.preferences import StatusStyle, detail_of, status_style_of
from mush.display.status_line import SHOWN, status_line
from mush.engine.events import Clearance, Ended, Event, visible_fields
from mush.engine.inputs import FighterId, Json
from mush.world.objects import Obj
from mush.world.session import Session
from mush.world.sessions import defang

if TYPE_CHECKING:
    from mush.game.game import Game

_USUAL_NAMES = ("hp", "mp", "mv")  # Which stock clients draw their three gauges from.


def _for_clients(vitals: Mapping[str, int]) -> Json:
    names = [name for name in vitals if f"max{name}" in vitals]
    pairs = list(zip(_USUAL_NAMES, names, strict=False))
    aliases = {pre + usual: vitals[pre + ours] for pre in ("", "max") for usual, ours in pairs}
    return {**aliases, **vitals, "gauges": names}


class FightPresenter:
    def __init__(self, game: "Game", narrator: Narrator) -> None:
        self.game = game
        self.narrator = narrator  # For the world's own rule set.
        self.narrators: dict[str, Narrator] = {}  # For the others.
        self._vitals: dict[Obj, Mapping[str, int]] = {}  # As last sent.
        self._shown: dict[Obj, object] = {}  # What the last status line said.
        self._stale: dict[Obj, bool] = {}  # True if even an unchanged prompt is due.
        self.dirty: set[int] = set()  # Where fighters have changed, until the feed has looked.

    def narrator_for(self, rules: str) -> Narrator:
        if rules == self.game.fights.mode.rules:
            return self.narrator
        if rules not in self.narrators:
            self.narrators[rules] = Narrator.load(rules, self.game.data_folder)
        return self.narrators[rules]

    def name_of(self, who: str) -> str:
        if who[0] != "#":
            return defang(who)
        obj = self.game.world.objects.get(int(who[1:]))
        return defang(obj.name) if obj else "someone"

    def side_name(self, side: str) -> str:
        return self.name_of(side) if self.game.world.by_ref(side) else side

    def report(self, events: Sequence[Event], room_fight: RoomFight | None) -> None:
        """With no room fight, an event happens wherever its fighter is."""
        fights, sessions = self.game.fights, self.game.sessions
        room: Sequence[Session] = ()
        if room_fight is not None:
            fights.archive.seal(room_fight)
            if not room_fight.fight.timed:
                fights.missed_lines.note(events, room_fight)
            self.dirty.add(room_fight.room)
            room = sessions.in_room(room_fight.room)
            if room_fight.spectators:
                room = list(dict.fromkeys((*room, *self.gallery(room_fight))))
            if room_fight.mission_fighters:
                self._report_mission(events, room_fight, room)
                return
        involved: dict[str | None, None] = {}
        for event in events:
            if event.clearance is Clearance.HOST:
                continue
            involved[event.who] = involved[target := event.involves()] = None
            if event.clearance is not Clearance.ONLOOKER:
                readers = [
                    sessions.reader_of(fights.obj(who)) for who in (event.who, target) if who
                ]
                self._deliver(event, [s for reader in readers for s in sessions.of(reader)])
            elif room_fight is not None:
                self._deliver(event, room)
            elif party := event.who or target:
                self._deliver(event, sessions.in_room(fights.obj(party).location))
        for who in filter(None, involved):
            self.refresh(fights.obj(who))
        for player in (
            fights.players(room_fight) if room_fight and not room_fight.fight.timed else ()
        ):
            self.refresh(player, involved=False)
        for listener in fights.listeners:
            listener.reported(events, room_fight)

    def _report_mission(
        self, events: Sequence[Event], room_fight: RoomFight, room: Sequence[Session]
    ) -> None:
        if room_fight.mission is not None:
            seats.settle(room_fight)
        for event in events:
            if event.clearance is not Clearance.HOST:
                self._deliver(event, room, room_fight)
        if room_fight.mission is not None:
            self.game.fights.missions.runner.reported(events, room_fight)
        for player in self.game.fights.players(room_fight):
            self.refresh(player)
        for listener in self.game.fights.listeners:
            listener.reported_mission(events, room_fight)

    def spectators(self, room_fight: RoomFight) -> list[Obj]:
        world = self.game.world
        if is_private(world.get(room_fight.room)):
            return []
        return [player for player in map(world.get, room_fight.spectators) if player is not None]

    def gallery(self, room_fight: RoomFight) -> list[Session]:
        return [s for player in self.spectators(room_fight) for s in self.game.sessions.of(player)]

    def _deliver(
        self, event: Event, audience: Sequence[Session], mission: RoomFight | None = None
    ) -> None:
        sessions = self.game.sessions
        narrator = self.narrator_for(mission.mode.rules) if mission else self.narrator
        borrowed_eyes = mission is not None or bool(sessions.pilots)
        told: dict[object, tuple[Json, str | None]] = {}  # Once for each kind of viewer.
        for session in audience:
            if (player := session.player) is None:
                continue
            viewer = self._eyes(event, player, mission) if borrowed_eyes else player.ref
            clearance = event.clearance_of(viewer)
            detail = detail_of(player, spoken := session.screen_reader)
            kind = clearance if event.fog is None else viewer, detail, spoken
            if kind not in told:
                if (seen := self._facts(event, clearance, viewer)) is None:
                    continue
                seconds = self.game.segment_seconds if "segments" in seen else None
                told[kind] = seen, narrator.line(seen, clearance, detail, seconds, spoken)
            seen, line = told[kind]
            if session.wants_signals:
                sessions.signal(session, "Combat.Event", seen)
            if line:
                sessions.write(session, line)

    def _eyes(self, event: Event, player: Obj, room_fight: RoomFight | None) -> str:
        if room_fight is not None and (seat := room_fight.seats.get(player.id)):
            return max(seat, key=event.clearance_of)
        return self.game.sessions.fighter_of(player).ref

    def line_for(self, event: Event, player: Obj, room_fight: RoomFight) -> str | None:
        """What a player who is not connected would have read."""
        viewer = self._eyes(event, player, room_fight)
        if (seen := self._facts(event, clearance := event.clearance_of(viewer), viewer)) is None:
            return None
        narrator = self.narrator_for(room_fight.mode.rules)
        return narrator.line(seen, clearance, detail_of(player, False), None)

    def _facts(self, event: Event, clearance: Clearance, viewer: str) -> Json | None:
        if (seen := visible_fields(event, clearance, self.name_of, viewer)) is None:
            return None
        if isinstance(event, Ended) and event.winner is not None:
            seen["winner"] = self.side_name(event.winner)
        if "argument" in seen:
            seen["argument"] = defang(seen["argument"])
        return seen

    def refresh(self, player: Obj, involved: bool = True) -> None:
        """Have `show_status` see to the player's vitals and status line.

        One who is not involved gets no prompt unless it is new, as it could betray a hidden deed.
        """
        self.dirty.add(player.location)
        sessions = self.game.sessions
        if (player := sessions.reader_of(player)) in sessions.online:
            self._stale[player] = involved or self._stale.get(player, False)

    def resend(self, fighter: Obj) -> None:
        """Send vitals and a status line, changed or not."""
        self.forget(self.game.sessions.reader_of(fighter))
        self.refresh(fighter)

    def greet(self, session: Session, player: Obj) -> None:
        _, fight, _, who = self.game.fights.controlled(self.game.sessions.fighter_of(player))
        vitals = self._vitals[player] = fight.vitals(who)
        self.game.sessions.signal(session, "Char.Vitals", _for_clients(vitals))

    def forget(self, player: Obj) -> None:
        self._vitals.pop(player, None)
        self._shown.pop(player, None)

    def show_other(self, player: Obj, who: FighterId) -> None:
        """The status line of one of their fighters who is not the chosen one, and can still act."""
        _, fight, mode, chosen = self.game.fights.controlled(player)
        if who == chosen or who not in fight.waiting_for():
            return
        if status_style_of(player) is not StatusStyle.OFF:
            mark = self.narrator_for(mode.rules).mark_at(fight.now)
            line = status_line(fight.vitals(who), fight.status(who), who)
            for session in self.game.sessions.of(player):
                if not session.screen_reader:
                    self.game.sessions.write(session, f"{mark} {line}")

    def show_status(self) -> None:
        """Vitals and one status line for each player whose situation has changed.

        They follow all else, as their place among events would tell of steps taken out of sight.
        """
        if not self._stale:
            return
        stale, self._stale = self._stale, {}
        sessions, fights = self.game.sessions, self.game.fights
        off, as_prompt = StatusStyle.OFF, StatusStyle.PROMPT
        for player, involved in stale.items():
            if not (connected := sessions.online.get(player)):
                continue
            room_fight, fight, mode, who = fights.controlled(sessions.fighter_of(player))
            if (vitals := fight.vitals(who)) != self._vitals.get(player):
                self._vitals[player] = vitals
                for session in connected:
                    if session.wants_signals:
                        sessions.signal(session, "Char.Vitals", _for_clients(vitals))
            if (style := status_style_of(player)) is off:
                continue
            status, name = (
                fight.status(who),
                who if room_fight and room_fight.mission_fighters else "",
            )
            shown = vitals, status[:SHOWN], name
            if not (status.busy or (room_fight and not (room_fight.staged and room_fight.idle))):
                self._shown.pop(player, None)
            elif (involved and style is as_prompt) or shown != self._shown.get(player):
                self._shown[player] = shown
                mark = self.narrator_for(mode.rules).mark_at(fight.now)
                line = f"{mark} {status_line(vitals, status, name)}"
                for session in connected:
                    if session.screen_reader:
                        continue
                    if style is as_prompt:
                        session.prompt = f"{line} > "
                        sessions.unsent.add(session)
                    else:
                        sessions.write(session, line)
