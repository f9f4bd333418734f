"""Puts what happens in a room into its scene, and tells those there that it is logged."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from commands.core import authors, extensions
from commands.core.finding import blind_to
from commands.core.mush import Mush
from commands.scenes.store import MOST_MEMBERS, MOST_SCENES, Entry, Kind, Scene, Scenes
from mush.combat.listener import FightListener
from mush.combat.room_fight import RoomFight
from mush.display.narration import Detail
from mush.engine.count import moment_of
from mush.engine.events import Clearance, Event, Narrated, Rolled
from mush.reports.account import gauges_of
from mush.reports.refereeing import referee_lines
from mush.text import plain
from mush.world import objects
from mush.world.objects import Obj
from mush.world.permissions import owner_of
from mush.world.saved import Contents

MOST_DECLINED = 200


def notice(scene: Scene) -> str:
    return (
        f"Scene {scene.number} is being logged here: {scene.title}. To speak, roll or fight is to "
        "join it, and +scene/leave keeps your words out. It is shared only if all in it agree."
    )


def tell_room(game: Mush, scene: Scene, text: str, members: bool = False) -> None:
    """Tell those in its room, and with `members` those of it who are elsewhere."""
    room = game.world.by_ref(scene.room)
    told = [session.player for session in game.sessions.in_room(room.id)] if room else []
    told += map(game.world.by_ref, scene.members if members else ())
    for player in filter(None, dict.fromkeys(told)):
        game.sessions.announce(player, text)


def obstacle(game: Mush, scene: Scene | None, player: Obj) -> str | None:
    """Why they cannot join this scene or start one, if they cannot."""
    if scene and player.objid in scene.members:
        return None
    if scene and len(scene.members) >= MOST_MEMBERS:
        return f"A scene holds {MOST_MEMBERS} players, and this one is full."
    if len(game.part(Scenes).numbers(player.objid)) >= MOST_SCENES:
        return f"You are in {MOST_SCENES} scenes, which is the most. +scene/erase frees one."
    return None


def join(game: Mush, scene: Scene, player: Obj) -> None:
    game.part(Scenes).join(scene, player)
    tell_room(game, scene, f"{player.name} joins scene {scene.number}, which is logged.")


def stop(game: Mush, scene: Scene, why: str) -> None:
    game.part(Scenes).stop(scene)
    share = f"+scene/share {scene.number} agrees to put it on the web."
    tell_room(game, scene, f"Scene {scene.number} is over: {why}. Logging stops. {share}", True)


def _add(game: Mush, scene: Scene, entries: list[Entry]) -> None:
    game.part(Scenes).add(scene, entries)
    if scene.full:
        stop(game, scene, "its log is full, so start another")


def _author(game: Mush, scene: Scene, actor: Obj, room: int, aloud: bool = False) -> Obj | None:
    """The member who answers for what the actor does.

    A player who acts in the room joins, unless that would give away one whom fog hides.
    """
    player = owner_of(game, actor)
    is_new = actor is player and actor.location == room and player.objid not in scene.members
    is_new = is_new and (aloud or not blind_to(game, player))
    if is_new and player.objid not in scene.declined and not obstacle(game, scene, player):
        join(game, scene, player)
    member = scene.members.get(player.objid)
    return player if member and member.active else None


def present_in(game: Mush, scene: Scene, room: int) -> list[Obj]:
    members = (game.world.by_ref(who) for who, member in scene.members.items() if member.active)
    return [player for player in members if player and player.location == room]


def _take_turn(game: Mush, scene: Scene, author: Obj) -> None:
    member = scene.members[author.objid]
    member.posed, member.turn = float(game.services.now()), scene.entries + 1


def _among(kind: Kind, line: str, by: Obj, present: list[Obj], seeing: list[Obj]) -> Entry:
    """A line told in fog. Only those who saw it read it, and the page has it if all did."""
    own = {player.objid: line for player in seeing}
    return Entry(kind, "", line if seeing == present else "", by.objid, own)


@extensions.SPOKE
def _spoke(game: Mush, speaker: Obj, room: int, line: str, left_out: Collection[Obj]) -> None:
    if (scene := game.part(Scenes).in_room(room)) is None or not line:
        return
    # A game's own +emit speaks for whoever typed it.
    speaker_for = next(iter(authors.behind(game, speaker)), speaker)
    if (author := _author(game, scene, speaker_for, room, aloud=True)) is None:
        return
    deaf = [obj for obj in left_out if obj.kind is objects.Kind.PLAYER and obj is not author]
    # An ignored line was no secret. It is left out as the log is read.
    ignoring = authors.deaf_to(game, speaker)
    unseen = [obj.objid for obj in deaf if obj not in ignoring]
    if speaker.kind is objects.Kind.PLAYER or speaker.owner != author.id:
        _take_turn(game, scene, author)
    shared = "" if unseen else None
    _add(game, scene, [Entry(Kind.POSE, plain(line), shared, author.objid, unseen=unseen)])


@extensions.ROLLED
def _rolled(game: Mush, by: Obj, room: int, line: str, blind: Collection[Obj]) -> None:
    if (scene := game.part(Scenes).in_room(room)) is None:
        return
    if (author := _author(game, scene, by, room)) is None:
        return
    entry = Entry(Kind.ROLL, line := plain(line), by=author.objid)
    if blind:
        present = present_in(game, scene, room)
        seeing = [player for player in present if game.sessions.fighter_of(player) not in blind]
        entry = _among(Kind.ROLL, line, author, present, seeing)
    _add(game, scene, [entry])


@extensions.part
class FightRecorder(FightListener):
    """Words each event for each member there, and once more as all of them knew it."""

    def __init__(self, game: Mush, _: Contents) -> None:
        self._game = game
        self._gauges: dict[int, dict[tuple[int, str], dict[str, int]]] = {}  # The last, by room.
        game.listeners.add(self)

    def disbanding(self, room_fight: RoomFight) -> None:
        self._gauges.pop(room_fight.room, None)

    def reported(self, events: Sequence[Event], room_fight: RoomFight | None) -> None:
        game = self._game
        for event in events:
            if isinstance(event, Narrated) and event.who:
                self._posed(event, event.who, room_fight)
        if not (events and room_fight and (scene := game.part(Scenes).in_room(room_fight.room))):
            return
        if not (number := room_fight.log.number):
            return
        for player in room_fight.players():
            if player.kind is objects.Kind.PLAYER and player in game.sessions.online:
                _author(game, scene, player, room_fight.room)
        present = present_in(game, scene, room_fight.room)
        told = (e for e in events if not isinstance(e, Rolled | Narrated))  # Those are in already.
        entries = [entry for event in told if (entry := self._entry(event, present, room_fight))]
        moment = moment_of(events[-1].turn, events[-1].segment)
        entries += self._readings(scene, present, room_fight, moment)
        if game.presenter.narrators[room_fight.mode.rules].by_round:
            scene.by_round = sorted({*scene.by_round, number})
        if entries:
            scene.last_fight = number
            _add(game, scene, entries)

    def _posed(self, event: Narrated, who: str, room_fight: RoomFight | None) -> None:
        """Log the pose that came with an order, as its player's."""
        game = self._game
        if (actor := room_fight.reader_of(who) if room_fight else game.world.by_ref(who)) is None:
            return
        room = room_fight.room if room_fight else actor.location
        if (scene := game.part(Scenes).in_room(room)) is None:
            return
        if (author := _author(game, scene, actor, room)) is None:
            return
        entry = Entry(Kind.POSE, event.text, by=author.objid)
        if room_fight and event.fog is not None:
            present, visible = present_in(game, scene, room), game.presenter.visible
            eyes = {player: room_fight.eyes_of(player, event) for player in present}
            seeing = [p for p in present if visible(event, Clearance.ONLOOKER, eyes[p])]
            entry = _among(Kind.POSE, event.text, author, present, seeing)
        else:
            _take_turn(game, scene, author)
        _add(game, scene, [entry])

    def _entry(self, event: Event, present: list[Obj], room_fight: RoomFight) -> Entry | None:
        presenter = self._game.presenter
        narrator = presenter.narrators[room_fight.mode.rules]

        def words(viewer: str, clearance: Clearance) -> str:
            seen = presenter.visible(event, clearance, viewer)
            return plain((seen and narrator.line(seen, clearance, Detail.ROLLS, None)) or "")

        if event.clearance > Clearance.ACTOR:
            return None
        if not (eyes := {player.objid: room_fight.eyes_of(player, event) for player in present}):
            return None
        # On a map, even what all of them saw may be news to an enemy who joins later.
        in_the_open = event.fog is None and room_fight.fight.picture(None) is None
        text = words("", Clearance.ONLOOKER) if in_the_open else ""
        views = {who: words(viewer, event.clearance_of(viewer)) for who, viewer in eyes.items()}
        own = {who: line for who, line in views.items() if line != text}
        shared = ""
        if event.clearance is Clearance.ONLOOKER:
            least = min(Clearance.TARGET, *map(event.clearance_of, eyes.values()))
            first, *others = (presenter.visible(event, least, viewer) for viewer in eyes.values())
            alike = first and all(other == first for other in others)
            if first and alike and words(next(iter(eyes.values())), Clearance.ONLOOKER):
                gauges = [name.upper() for name in room_fight.mode.harms]
                shared = plain("\n".join(referee_lines(first, narrator, Detail.ROLLS, gauges)))
        if not (text or own or shared):
            return None
        moment = moment_of(event.turn, event.segment)
        return Entry(Kind.FIGHT, text, shared, own=own, fight=room_fight.log.number, moment=moment)

    def _readings(
        self, scene: Scene, present: list[Obj], room_fight: RoomFight, moment: int
    ) -> Iterator[Entry]:
        """The gauges that have changed, of members' own fighters only."""
        last, fight = self._gauges.setdefault(room_fight.room, {}), room_fight.fight
        fighting = fight.members()
        for player in present:
            for who in room_fight.seats.get(player.id) or [player.ref]:
                if who not in fighting:
                    continue
                gauges = {name: now for name, (now, _) in gauges_of(fight.vitals(who)).items()}
                if last.get((scene.number, who)) != gauges:
                    last[scene.number, who] = gauges
                    yield Entry(
                        Kind.GAUGES,
                        by=player.objid,
                        fight=room_fight.log.number,
                        moment=moment,
                        fighter=room_fight.name_of(who),
                        gauges=gauges,
                    )


@extensions.MOVED
def _moved(game: Mush, obj: Obj, came_from: int) -> None:
    if obj.location != came_from:
        _warn(game, obj)


@extensions.CONNECTED
def _warn(game: Mush, obj: Obj) -> None:
    if scene := game.part(Scenes).in_room(obj.location):
        game.sessions.announce(game.sessions.reader_of(obj), notice(scene))


@extensions.FORGETTING
def _forget(game: Mush, player: Obj) -> None:
    scenes = game.part(Scenes)
    for scene in scenes.each(scenes.numbers(player.objid)):
        scenes.erase(scene, player.objid)


@extensions.DESTROYING
def _destroying(game: Mush, obj: Obj) -> None:
    if scene := game.part(Scenes).in_room(obj.id):
        stop(game, scene, "its room is gone")
    if obj.kind is objects.Kind.PLAYER:  # Nobody is left to give or withdraw their consent.
        _forget(game, obj)


@extensions.EXPORTING
def _export(game: Mush, player: Obj, data: dict[str, Any]) -> None:
    scenes, me = game.part(Scenes), player.objid
    data["scenes"] = [
        {
            "number": scene.number,
            "title": scene.title,
            "began": scene.began,
            "consents": scene.members[me].consents,
            "log": [line for entry in scenes.log(scene) if (line := entry.read_by(me))],
        }
        for scene in scenes.each(scenes.numbers(me))
    ]
