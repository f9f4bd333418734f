"""Tells each player what they may know of a fight, as text and as GMCP."""

from collections.abc import Sequence

from mush import tasks
from mush.combat.consent import audience
from mush.combat.fighters import FighterRegistry
from mush.combat.listener import FightListener
from mush.combat.room_fight import RoomFight
from mush.display.narration import Detail, Narrator, Narrators
from mush.display.preferences import detail_of
from mush.display.status_updates import StatusUpdates
from mush.engine.events import Clearance, Ended, Event, Narrated, visible_fields
from mush.engine.input_log import seal
from mush.engine.inputs import Json
from mush.world.base_game import BaseGame
from mush.world.objects import Obj
from mush.world.session import Heard, Session
from mush.world.sessions import defang, system_line

_FEW_EVENTS = 8
SEAL_DIGITS = 32  # As many as fit on a line. GMCP has all 64.


class FightPresenter(FightListener):
    """Words each event once for each kind of viewer. It changes no fight and stores nothing."""

    def __init__(self, game: BaseGame, fighters: FighterRegistry) -> None:
        self._game, self._fighters = game, fighters
        self.narrators = Narrators(game.data_folder)
        self.narrators[fighters.modes.own.rules]  # So that a mistake in it stops the launch.
        self.status = StatusUpdates(game.sessions, fighters, self.narrators)

    @property
    def narrator(self) -> Narrator:
        """That of the world's own rule set."""
        return self.narrators[self._fighters.modes.own.rules]

    def name_of(self, who: str) -> str:
        if who[0] != "#":
            return defang(who)
        obj = self._game.world.objects.get(int(who[1:]))
        return defang(obj.name) if obj else "someone"

    def side_name(self, side: str) -> str:
        return self.name_of(side) if self._game.world.by_ref(side) else side

    def reported(self, events: Sequence[Event], room_fight: RoomFight | None) -> None:
        """With no room fight, an event happens wherever its fighter is."""
        sessions, refresh = self._game.sessions, self.status.refresh
        find = room_fight.obj if room_fight else self._fighters.obj
        room: Sequence[Session] = ()
        if room_fight is not None:
            self.status.dirty.add(room_fight.key)
            room = audience(self._fighters, room_fight)
        involved: dict[str | None, None] = {}
        crowded = len(events) > _FEW_EVENTS
        for event in events:
            if event.clearance is Clearance.HOST:
                continue
            if crowded:
                tasks.check_segment()
            involved[event.who] = involved[target := event.involves()] = None
            if event.clearance is not Clearance.ONLOOKER:
                readers = {
                    self._reader(who, room_fight): None for who in (event.who, target) if who
                }
                told = [s for reader in readers if reader for s in sessions.of(reader)]
                self._deliver(event, told, room_fight)
            elif room_fight is not None:
                self._deliver(event, room, room_fight)
            elif party := event.who or target:
                self._deliver(event, sessions.in_room(self._fighters.obj(party).location), None)
        for who in involved:
            if who and (obj := find(who)):
                refresh(obj)
        if room_fight is not None and (room_fight.seats or not room_fight.fight.timed):
            for player in room_fight.players():
                refresh(player, involved=player.id in room_fight.seats)

    def changed(self, obj: Obj, afresh: bool = False) -> None:
        if afresh:
            self.status.forget(self._game.sessions.reader_of(obj))
        self.status.refresh(obj)

    def disbanding(self, room_fight: RoomFight) -> None:
        for player in filter(None, map(self._game.world.get, room_fight.seats)):
            self.status.refresh(player)  # Their own gauges again.

    def _reader(self, who: str, room_fight: RoomFight | None) -> Obj | None:
        if room_fight is not None:
            return room_fight.reader_of(who)
        return self._game.sessions.reader_of(self._fighters.obj(who))

    def _deliver(
        self, event: Event, audience: Sequence[Session], room_fight: RoomFight | None
    ) -> None:
        sessions = self._game.sessions
        narrator = self.narrators[room_fight.mode.rules] if room_fight else self.narrator
        seats, pilots = room_fight.seats if room_fight else None, sessions.pilots
        told: dict[object, tuple[Json, str | None]] = {}  # Once for each kind of viewer.
        if type(event) is Narrated:
            audience = self._hearing(event, audience, room_fight)
        for session in audience:
            if (player := session.player) is None:
                continue
            if room_fight and seats:
                viewer = room_fight.eyes_of(player, event)
            else:
                viewer = (sessions.fighter_of(player) if pilots else player).ref
            clearance = event.clearance_of(viewer)
            detail = detail_of(player, spoken := session.screen_reader)
            kind = clearance if event.fog is None else viewer, detail, spoken
            if kind not in told:
                if (seen := self.visible(event, clearance, viewer)) is None:
                    continue
                seconds = self._game.segment_seconds if "segments" in seen else None
                told[kind] = seen, narrator.line(seen, clearance, detail, seconds, spoken)
            seen, line = told[kind]
            if session.wants_signals:
                sessions.signal(session, "Combat.Event", seen)
            if line:
                sessions.write(session, line)

    def _hearing(
        self, pose: Narrated, audience: Sequence[Session], room_fight: RoomFight | None
    ) -> Sequence[Session]:
        """Those who do not ignore its author. They keep it for a report."""
        if (author := self._author(pose, room_fight)) is None:
            return audience
        deaf = self._game.sessions.ignored_by.get(author, ())
        audience = [session for session in audience if session.player not in deaf]
        line = Heard(self._game.services.now(), pose.text, author, [author], None)
        if pose.fog is None:
            line.keep_for(audience)
        return audience

    def _author(self, event: Event, room_fight: RoomFight | None) -> Obj | None:
        """The player whose own words an event holds."""
        if type(event) is not Narrated or not event.who:
            return None
        writer = self._reader(event.who, room_fight)
        return writer and self._game.world.get(writer.owner)

    def line_for(self, event: Event, player: Obj, room_fight: RoomFight) -> str | None:
        """What a player who is not connected would have read."""
        author = self._author(event, room_fight)
        if author and player in self._game.sessions.ignored_by.get(author, ()):
            return None
        viewer = room_fight.eyes_of(player, event)
        if (seen := self.visible(event, clearance := event.clearance_of(viewer), viewer)) is None:
            return None
        narrator = self.narrators[room_fight.mode.rules]
        return narrator.line(seen, clearance, detail_of(player, False), None)

    def visible(self, event: Event, clearance: Clearance, viewer: str) -> Json | None:
        if (seen := visible_fields(event, clearance, self.name_of, viewer)) is None:
            return None
        if isinstance(event, Ended) and event.winner is not None:
            seen["winner"] = self.side_name(event.winner)
        if "argument" in seen:
            seen["argument"] = defang(seen["argument"])
        return seen

    # The dice

    def sealed(self, room_fight: RoomFight) -> None:
        number, digest = room_fight.log.number, seal(room_fight.fight.dice.seed)
        line = f"Fight {number}: dice seal {digest[:SEAL_DIGITS]}"
        self._tell_all(room_fight, line, "Combat.Seal", {"fight": number, "seal": digest})

    def revealed(self, room_fight: RoomFight) -> None:
        number, seeds = room_fight.log.number, [str(seed) for seed in room_fight.input_log.seeds()]
        line = f"Fight {number}: dice seed{'s' * (len(seeds) > 1)} {' '.join(seeds)}"
        self._tell_all(room_fight, line, "Combat.Seeds", {"fight": number, "seeds": seeds})

    def _tell_all(self, room_fight: RoomFight, line: str, package: str, data: Json) -> None:
        """Tell the room, the spectators, and any fighter who has left."""
        sessions = self._game.sessions
        fighters = filter(None, map(self._game.world.by_ref, room_fight.log.objids.values()))
        away = [session for fighter in fighters for session in sessions.of(fighter)]
        for session in dict.fromkeys((*audience(self._fighters, room_fight), *away)):
            sessions.signal(session, package, data)
            # Read out digit by digit, these would drown the fight's first blows.
            listener = session.player if session.screen_reader else None
            if listener is None or detail_of(listener, spoken=True) is not Detail.BRIEF:
                sessions.write(session, system_line(line))
