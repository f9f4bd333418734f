"""Keeps each fighter in exactly one place: a room's fight, the out-of-combat fight, or dormant.

The out-of-combat fight runs on the game's own count, and no blow is struck in it. It holds those
outside any room's fight who still have something due. The rest are dormant JSON, and cost nothing.
"""

import json
import logging
import secrets
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import attrs

from mush.bots.styles import styles_for
from mush.combat import character as characters
from mush.combat.archive import Archive
from mush.combat.character import Character
from mush.combat.missions.fight import MissionFight
from mush.combat.modes import GameModes
from mush.combat.room_fight import RECORD, RoomFight, Wait, WorldFight
from mush.combat.stored_log import StoredLog
from mush.engine.fight import Fight, FightKind, Mode
from mush.engine.input_log import InputLog
from mush.engine.inputs import FighterId, Join, Json, Leave
from mush.engine.shown import FighterStatus
from mush.fight_rows import KeptLog, steps_in
from mush.modes import MODE_NAMES
from mush.names import NoMatch
from mush.world.base_game import BaseGame
from mush.world.objects import Kind, Obj
from mush.world.saved import Contents

log = logging.getLogger(__name__)

LINK_DEAD_STYLE = "guard"
_NO_PLUGIN = "The mission in #%d needs the mode %s, whose plugin is not loaded. It is kept."
RUNNING = "running"  # A note of the world's: the fights may have gone on since their save.
_SAVED_AT_ONCE = 8
_CLOCK = "clock"  # A note of the world's.
_WAIT = "wait"  # A record apart from its fight, which is large and changes seldom.


class Controlled(NamedTuple):
    """The fighter for whom someone gives orders, and where that fighter is."""

    room_fight: RoomFight | None
    fight: Fight
    mode: Mode
    who: FighterId


class FighterRegistry:
    """Knows where every fighter and fight is, and marks them to be saved. It tells nobody."""

    def __init__(
        self, game: BaseGame, modes: GameModes, archive: Archive, contents: Contents
    ) -> None:
        self.game, self.modes, self.archive = game, modes, archive
        self.styles = styles_for(modes.own.rules)
        self.characters: dict[Obj, Character] = {}
        self.room_fights: dict[int, RoomFight] = {}  # By `RoomFight.key`.
        self._missions: dict[MissionFight, None] = {}  # Those of the room fights that are.
        self._entered: dict[int, MissionFight] = {}  # By player: where they last took a seat.
        self._room_fight_of: dict[Obj, RoomFight] = {}
        self.room_fight_of = self._room_fight_of.get
        self.due: dict[int | str, None] = {}  # Rooms and fighters that the Turn's save awaits.
        self._seeds = 0
        now = game.world.note(_CLOCK, 1)
        self.out_of_combat = modes.own.start(self.new_seed(), now, FightKind.OUT_OF_COMBAT)
        fights = {int(k): json.loads(body) for k, body in contents.records.get(RECORD, {}).items()}
        logs = archive.stored.logs([each["log_id"] for each in fights.values()]) if fights else {}
        for place, fight in fights.items():
            if (name := fight["record"]["mode"]) in MODE_NAMES:
                self._load_fight(place, fight, logs[fight["log_id"]])
            else:
                log.warning(_NO_PLUGIN, fight.get("room", place), name)
        for room, body in contents.records.get(_WAIT, {}).items():
            if room_fight := self.room_fights.get(int(room)):
                room_fight.wait = Wait(**json.loads(body))
        for key, room_fight in list(self.room_fights.items()):
            if key != room_fight.key:  # A mission that was stored under its room.
                self.add(self.room_fights.pop(key))
                for each in (key, room_fight.key):
                    self.save_fight(each)
                    self.save_wait(each)
        for dbref, body in contents.records.get(characters.RECORD, {}).items():
            obj, stored = game.world.objects[int(dbref)], json.loads(body)
            self.characters[obj] = Character.from_json(stored)
            if obj in self._room_fight_of:
                self.assign_bot(obj)
            elif not stored["resting"]:
                self.holder(obj)

    def _load_fight(self, room: int, stored: Json, kept: KeptLog) -> None:
        game, mode = self.game, self.modes.named(stored["record"]["mode"])
        whole = {**stored, "record": {**stored["record"], "steps": list(steps_in(kept.steps))}}
        kind: type[RoomFight] = WorldFight
        if stored.get("mission"):  # A mission ends under the data that it began with.
            digest = InputLog.from_json(whole["record"]).last_digest()
            kind, mode = MissionFight, self.archive.mode_with(digest, mode) or mode
        room_fight = self.room_fights[room] = kind.from_json(game, room, whole, mode)
        saved, points = len(room_fight.input_log.steps), kept.checkpoints
        room_fight.stored_log = StoredLog(stored["log_id"], saved, points, len(points))
        room_fight.run_under(mode)
        room_fight.stored_log.note_rules(room_fight.input_log, room_fight.fight, mode.version)
        self._note_mission(room_fight)
        for obj in room_fight.objects():
            self._room_fight_of[obj] = room_fight
            if obj.kind is Kind.PLAYER and room_fight.holds(obj):
                room_fight.held_until = game.steady.now() + game.settings.game.resume_wait_seconds
        self.archive.keep(room_fight)  # The data may have changed under it.

    # Asking

    @property
    def now(self) -> int:
        return self.out_of_combat.now

    def can_fight(self, obj: Obj) -> bool:
        """Whether it has a sheet, or may have one. Every player may."""
        return obj.kind is Kind.PLAYER or obj in self.characters

    def is_present(self, obj: Obj) -> bool:
        """Whether it is there to be seen. A player who has left is, while a fight holds them."""
        away = obj.kind is Kind.PLAYER and obj not in self.game.sessions.online
        return not away or obj in self._room_fight_of

    def fight_of(self, obj: Obj) -> RoomFight | None:
        """Their room fight, unless no blow has been struck or it has only given them a place."""
        room_fight = self._room_fight_of.get(obj)
        if room_fight is None or not room_fight.in_earnest:
            return None
        return None if room_fight.fight.stands_by(obj.ref) else room_fight

    def fights_going_on(self) -> dict[int, RoomFight]:
        """The fights that are neither idle nor suspended, by key."""
        every = self.room_fights.items()
        return {key: each for key, each in every if not (each.idle or each.suspended)}

    def missions(self, room: int | None = None) -> list[MissionFight]:
        """Every mission that is under way or suspended, or those of one room."""
        return [each for each in self._missions if room is None or each.room == room]

    def seated(self, player: Obj) -> MissionFight | None:
        """The mission in which a player commands fighters."""
        found = self._entered.get(player.id)
        return found if found is not None and player.id in found.seats else None

    def fight_around(self, obj: Obj) -> RoomFight | None:
        """The mission in which they have a seat, or else their room's fight."""
        return self.seated(obj) or self.room_fights.get(obj.location)

    def is_active(self, obj: Obj) -> bool:
        """Whether some fight holds it, so that it is not dormant."""
        return obj in self._room_fight_of or obj.ref in self.out_of_combat.members()

    def controlled(self, obj: Obj, waking: bool = True) -> Controlled:
        """Who gets their next order: themselves, or the first ready fighter of their seat."""
        if mission := self.seated(obj):
            seat, waiting = mission.seats[obj.id], mission.fight.waiting_for()
            who = next((who for who in seat if who in waiting), seat[0])
            return Controlled(mission, mission.fight, mission.mode, who)
        if room_fight := self._room_fight_of.get(obj):
            return Controlled(room_fight, room_fight.fight, self.modes.own, obj.ref)
        fight = self.holder(obj) if waking else self.peek(obj)
        return Controlled(None, fight, self.modes.own, obj.ref)

    def mode_around(self, obj: Obj) -> Mode:
        """The mode whose orders they can type."""
        return mission.mode if (mission := self.seated(obj)) else self.modes.own

    def hides(self, other: Obj, viewer: Obj) -> bool:
        """Whether the fog of a fight keeps one from the other."""
        if (room_fight := self._room_fight_of.get(other)) is None or other is viewer:
            return False
        eyes = self.game.sessions.fighter_of(viewer)
        inside = self._room_fight_of.get(eyes) is room_fight
        return not room_fight.fight.sees(eyes.ref if inside else None, other.ref)

    def obj(self, who: str) -> Obj:
        return self.game.world.objects[int(who[1:])]

    def character(self, obj: Obj) -> Character:
        if not self.can_fight(obj):  # Or a mortal's thing would get a sheet by asking for it.
            raise NoMatch(f"{obj.title} has no sheet. A wizard can give it one with @npc.")
        return self.characters.get(obj) or self.enlist(obj, {}, "a new character")

    def holder(self, obj: Obj) -> Fight:
        """The fight that holds this fighter, waking a dormant one."""
        if room_fight := self._room_fight_of.get(obj):
            return room_fight.fight
        if obj.ref not in self.out_of_combat.members():
            self.out_of_combat.apply(Join(json.loads(self.character(obj).dormant)))
        return self.out_of_combat

    def peek(self, obj: Obj) -> Fight:
        """A fight that holds this fighter, only to be read. Waking one would cost a save."""
        if self.is_active(obj):
            return self.holder(obj)
        return _alone(self.modes.own, self.character(obj).dormant)

    def status(self, obj: Obj) -> FighterStatus:
        return self.holder(obj).status(obj.ref)

    def vitals(self, obj: Obj) -> Mapping[str, int]:
        return self.holder(obj).vitals(obj.ref)

    # Changing

    def add(self, room_fight: RoomFight) -> None:
        """Keep a fight, or note that players have taken seats in one that is kept."""
        self.room_fights[room_fight.key] = room_fight
        self._note_mission(room_fight)

    def _note_mission(self, room_fight: RoomFight) -> None:
        if isinstance(room_fight, MissionFight):
            self._missions[room_fight] = None
            self._entered |= dict.fromkeys(room_fight.seats, room_fight)

    def remove(self, room_fight: RoomFight) -> None:
        del self.room_fights[room_fight.key]
        if isinstance(room_fight, MissionFight):
            del self._missions[room_fight]
            self._entered = {p: f for p, f in self._entered.items() if f is not room_fight}

    def enlist(self, obj: Obj, description: Json, source: str, at: str = "") -> Character:
        """Give an object that has no sheet a fresh one."""
        state = self.modes.own.recruit(obj.ref, description, source, at)
        character = self.characters[obj] = Character(json.dumps(state))
        self.save(obj)
        return character

    def put(self, obj: Obj, room_fight: RoomFight | None) -> None:
        """Note which room fight holds someone now, if any, and drop them from the last."""
        if before := self._room_fight_of.pop(obj, None):
            before.bots.pop(obj.ref, None)
        elif obj.ref in self.out_of_combat.members():
            self.out_of_combat.apply(Leave(obj.ref))
        if room_fight is not None:
            self._room_fight_of[obj] = room_fight
            self.assign_bot(obj)
        self.save(obj)

    def discharge(self, obj: Obj) -> None:
        """Drop a character, who must be in no room's fight, for good."""
        if self.characters.pop(obj, None) is not None:
            self.put(obj, None)

    def assign_bot(self, obj: Obj) -> None:
        """Settle who gives this fighter's orders: their player, their bot, or the link-dead's."""
        if room_fight := self._room_fight_of.get(obj):
            style = None if obj in self.game.sessions.pilots else self.characters[obj].bot
            if obj.kind is Kind.PLAYER:
                away = obj not in self.game.sessions.online and room_fight.fight.timed
                style = LINK_DEAD_STYLE if away else None
            if style is not None and style in self.styles:
                room_fight.bots[obj.ref] = self.styles[style]
            else:
                room_fight.bots.pop(obj.ref, None)

    def new_seed(self) -> int:
        fixed = self.game.settings.game.seed
        self._seeds += 1
        return secrets.randbits(128) if fixed is None else fixed * 1_000_003 + self._seeds

    # Saving

    def save(self, obj: Obj) -> None:
        """Save a character now, with the fight that holds them."""
        self.game.world.changes.record(characters.RECORD, str(obj.id), lambda: self._stored(obj))
        self.game.world.set_note(_CLOCK, self.now)
        if room_fight := self._room_fight_of.get(obj):
            self.save_fight(room_fight.key)

    def save_all(self) -> None:
        self.fall_due(self.room_fights)
        while self.save_some():
            pass

    def save_to_stop(self) -> None:
        """Save everything, as the last thing that the game does."""
        self.save_all()
        self.game.world.set_note(RUNNING, False)

    def fall_due(self, rooms: Iterable[int]) -> None:
        """Begin a save of these rooms' fights, and of everyone who is out of combat."""
        self.due |= dict.fromkeys((*rooms, *self.out_of_combat.members()))
        self.game.world.set_note(_CLOCK, self.now)
        self.game.steady.save()

    def save_some(self) -> bool:
        """Go on with the Turn's save, a slice at a time, and say whether more is due."""
        for due in list(islice(self.due, _SAVED_AT_ONCE)):
            del self.due[due]
            if isinstance(due, int):
                self.save_fight(due)
            elif due in self.out_of_combat.members():
                self.save(self.obj(due))
        return bool(self.due)

    def _stored(self, obj: Obj) -> Json | None:
        if (character := self.characters.get(obj)) is None:
            return None
        return character.to_json(self.holder(obj).export(obj.ref) if self.is_active(obj) else None)

    def save_fight(self, room: int) -> None:
        def stored() -> Json | None:
            return self.room_fights[room].to_json() if room in self.room_fights else None

        self.game.world.changes.record(RECORD, str(room), stored)
        if room in self.room_fights:
            self.archive.keep(self.room_fights[room])

    def save_wait(self, room: int) -> None:
        def stored() -> Json | None:
            room_fight = self.room_fights.get(room)
            return attrs.asdict(room_fight.wait) if room_fight and room_fight.wait else None

        self.game.world.changes.record(_WAIT, str(room), stored)


@lru_cache(maxsize=512)
def _alone(mode: Mode, dormant: str) -> Fight:
    state = json.loads(dormant)
    fight = mode.start(0, state.get("phase_at") or 1, FightKind.OUT_OF_COMBAT)
    fight.apply(Join(state))
    return fight
