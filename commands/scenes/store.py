"""What is kept of scenes. Only those under way are in memory, each with the end of its log."""

import enum
from collections.abc import Callable, Iterator

import attrs

from commands.core.extensions import part
from commands.core.mush import Mush
from commands.core.records import Documents, Records
from mush.world.objects import Obj
from mush.world.saved import Contents

PAGE = 20  # Entries in one document, so that a pose rewrites no more than these.
MOST_ENTRIES, MOST_CHARACTERS, MOST_MEMBERS = 5000, 1_000_000, 50  # In one scene.
MOST_SCENES = 500  # For one player.
MOST_ON_SHOW = 100  # In the list of the latest that were shared.


class Kind(enum.StrEnum):
    POSE = "pose"
    ROLL = "roll"
    FIGHT = "fight"
    GAUGES = "gauges"


@attrs.frozen
class Entry:
    """One thing that happened. Players are named by objid."""

    kind: Kind
    text: str = ""  # What any member may read, unless they are in `unseen` or `own`.
    shared: str | None = None  # What the page shows, if that is not `text`.
    by: str = ""
    own: dict[str, str] = attrs.Factory(dict)  # What these read instead.
    unseen: list[str] = attrs.Factory(list)
    fight: int = 0
    moment: int = 0
    fighter: str = ""  # The name of the one whose gauges these are.
    gauges: dict[str, int] = attrs.Factory(dict)

    def read_by(self, objid: str) -> str:
        return "" if objid in self.unseen else self.own.get(objid, self.text)

    @property
    def on_page(self) -> str:
        return self.text if self.shared is None else self.shared


@attrs.define
class Member:
    name: str
    active: bool = True  # They have not left.
    consents: bool = False
    posed: float = 0.0
    turn: int = 0  # The length of the log at their last pose, which gives the pose order.


@attrs.define
class Scene:
    number: int
    title: str
    room: str  # Its objid.
    place: str
    owner: str
    began: float
    ended: float | None = None
    members: dict[str, Member] = attrs.Factory(dict)
    summary: str = ""
    entries: int = 0
    characters: int = 0
    by_round: list[int] = attrs.Factory(list)  # Its fights that count rounds, not segments.
    last_fight: int = 0
    declined: list[str] = attrs.Factory(list)  # They left without ever joining.
    barred: bool = False  # A moderator took it off the web.
    revision: int = 0

    @property
    def shared(self) -> bool:
        consents = [member.consents for member in self.members.values()]
        return self.ended is not None and bool(consents) and all(consents)

    @property
    def full(self) -> bool:
        return self.entries >= MOST_ENTRIES or self.characters >= MOST_CHARACTERS


_SCENES = Documents("scenes", Scene)
_LOGS = Documents("scene_logs", list[Entry])
_LISTS = Documents("scene_lists", list[int])  # By a player's objid, or under SHARED.
_UNDER_WAY = Records("scenes_under_way", int)  # By the room's objid.
_COUNT = Records("scene_count", int)
SHARED = "shared"


@part
class Scenes:
    def __init__(self, game: Mush, _: Contents) -> None:
        self._game = game
        self._open: dict[int, Scene] = {}
        self._tails: dict[int, list[Entry]] = {}

    def get(self, number: int) -> Scene | None:
        if (scene := self._open.get(number)) is None:
            scene = _SCENES.of(self._game).get(str(number))
            if scene and scene.ended is None:
                self._open[number] = scene
        return scene

    def in_room(self, dbref: int) -> Scene | None:
        under_way = _UNDER_WAY.of(self._game)
        room = self._game.world.get(dbref) if under_way else None
        return self.get(under_way[room.objid]) if room and room.objid in under_way else None

    def numbers(self, whose: str) -> list[int]:
        """The oldest comes first."""
        return _LISTS.of(self._game).get(whose) or []

    def each(self, numbers: list[int]) -> Iterator[Scene]:
        return filter(None, map(self.get, numbers))

    def _relist(self, whose: str, number: int, wanted: bool, most: int = MOST_SCENES) -> None:
        if (number in (numbers := self.numbers(whose))) == wanted:
            return
        if kept := [*numbers, number] if wanted else [n for n in numbers if n != number]:
            _LISTS.of(self._game)[whose] = kept[-most:]
        else:
            del _LISTS.of(self._game)[whose]

    def save(self, scene: Scene) -> None:
        scene.revision += 1
        _SCENES.of(self._game)[str(scene.number)] = scene
        if scene.ended is not None:
            self._relist(SHARED, scene.number, scene.shared, MOST_ON_SHOW)

    def start(self, room: Obj, owner: Obj, title: str) -> Scene:
        game = self._game
        number = _COUNT.of(game)["last"] = _COUNT.of(game).get("last", 0) + 1
        scene = Scene(number, title, room.objid, room.name, owner.objid, float(game.services.now()))
        self._open[number] = scene
        _UNDER_WAY.of(game)[room.objid] = number
        self.join(scene, owner)
        return scene

    def join(self, scene: Scene, player: Obj) -> None:
        scene.members.setdefault(player.objid, Member(player.name)).active = True
        scene.declined = [who for who in scene.declined if who != player.objid]
        self._relist(player.objid, scene.number, True)
        self.save(scene)

    def stop(self, scene: Scene) -> None:
        scene.ended = float(self._game.services.now())
        del _UNDER_WAY.of(self._game)[scene.room]
        self._open.pop(scene.number, None)
        self._tails.pop(scene.number, None)
        self.save(scene)

    def add(self, scene: Scene, entries: list[Entry]) -> None:
        logs = _LOGS.of(self._game)
        if (tail := self._tails.get(scene.number)) is None:
            tail = self._tails[scene.number] = self.page(scene, scene.entries // PAGE)
        for count, entry in enumerate(entries, 1):
            tail.append(entry)
            if len(tail) == PAGE or count == len(entries):
                logs[f"{scene.number}/{scene.entries // PAGE}"] = tail
            if len(tail) == PAGE:
                tail.clear()
            scene.entries += 1
            scene.characters += sum(map(len, (entry.text, entry.shared or "", *entry.own.values())))
        self.save(scene)

    def page(self, scene: Scene, index: int) -> list[Entry]:
        return _LOGS.of(self._game).get(f"{scene.number}/{index}") or []

    def log(self, scene: Scene, pages: range | None = None) -> Iterator[Entry]:
        for index in pages_of(scene) if pages is None else pages:
            yield from self.page(scene, index)

    def _rewrite(self, scene: Scene, change: Callable[[Entry], Entry]) -> None:
        self._tails.pop(scene.number, None)
        for index in pages_of(scene):
            if (changed := list(map(change, page := self.page(scene, index)))) != page:
                _LOGS.of(self._game)[f"{scene.number}/{index}"] = changed

    def erase(self, scene: Scene, objid: str) -> None:
        """Take a member out with all that they wrote. A scene goes with its last member."""

        def without(entry: Entry) -> Entry:
            if entry.by == objid:
                return Entry(entry.kind)
            return attrs.evolve(entry, own={k: v for k, v in entry.own.items() if k != objid})

        del scene.members[objid]
        scene.declined.append(objid)
        self._relist(objid, scene.number, False)
        if scene.members:
            if scene.owner == objid:
                scene.owner, scene.summary = next(iter(scene.members)), ""
                scene.title = scene.place
            self._rewrite(scene, without)
            self.save(scene)
            return
        if scene.ended is None:
            self.stop(scene)
        self._relist(SHARED, scene.number, False)
        for index in pages_of(scene):
            del _LOGS.of(self._game)[f"{scene.number}/{index}"]
        del _SCENES.of(self._game)[str(scene.number)]


def pages_of(scene: Scene) -> range:
    return range(-(-scene.entries // PAGE))
