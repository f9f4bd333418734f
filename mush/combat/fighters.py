"""Keeps each fighter in exactly one place: a room's fight, the out-of-combat fight, or dormant.

The out-of-combat fight runs on the game's own count, and no blow is struck in it. It holds those
outside any room's fight who still have something due. The rest are dormant JSON, and cost nothing.
"""

import json
import secrets
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from mush.bots.styles import styles_for
from mush.combat import character as characters
from mush.combat import room_fight as room_fights
from mush.combat.archive import Archive
from mush.combat.character import Character
from mush.combat.room_fight import RoomFight
from mush.engine.fight import Fight, FightKind, Mode
from mush.engine.inputs import (
    FighterId,
    Join,
    Json,
)
from mush.engine.shown import FighterStatus
from mush.names import NoMatch
from mush.world.objects import Kind, Obj
from mush.world.saved import Contents

if TYPE_CHECKING:
    from mush.game.game import Game

LINK_DEAD_STYLE = "guard"
_SAVED_AT_ONCE = 8
_CLOCK = "clock"


class Controlled(NamedTuple):
    """The fighter for whom someone gives orders, and where that fighter is."""

    room_fight: RoomFight | None
    fight: Fight
    mode: Mode
    who: FighterId


class FighterRegistry:
    def __init__(self, game: "Game", mode: Mode) -> None:
        self.game = game
        self.mode = mode  # That of the world's own characters. A mission may have another.
        self.styles = styles_for(mode.rules)
        self.characters: dict[Obj, Character] = {}
        self.room_fights: dict[int, RoomFight] = {}  # By room.
        self._room_fight_of: dict[Obj, RoomFight] = {}
        self.archive = Archive(game)
        self.due: dict[int | str, None] = {}  # Rooms and fighters that the Turn's save awaits.
        self._seeds = 0
        self.out_of_combat = mode.start(
            self.new_seed(), game.world.note(_CLOCK, 1), FightKind.OUT_OF_COMBAT
        )

    def load(self, contents: Contents) -> None:
        world = self.game.world
        held_until = self.game.steady.now() + self.game.settings.game.resume_wait_seconds
        for room, body in contents.records.get(room_fights.RECORD, {}).items():
            stored = json.loads(body)
            mode = self.game.mode_named(stored["record"]["mode"])
            if stored["extras"]:  # A mission ends under the data that it began with.
                mode = self.archive.mode_of(stored, mode)
            room_fight = self.room_fights[int(room)] = RoomFight.from_json(int(room), stored, mode)
            for member in self.members(room_fight):
                self._room_fight_of[member] = room_fight
                if member.kind is Kind.PLAYER and not room_fight.idle:
                    room_fight.held_until = held_until
        for dbref, body in contents.records.get(characters.RECORD, {}).items():
            obj, stored = world.objects[int(dbref)], json.loads(body)
            self.characters[obj] = Character.from_json(stored)
            if obj in self._room_fight_of:
                self.assign_bot(obj)
            elif not stored["resting"]:
                self.holder(obj)

    # Asking

    @property
    def now(self) -> int:
        return self.out_of_combat.now

    def fights(self, obj: Obj) -> bool:
        """Whether it can fight at all. Every player can."""
        return obj.kind is Kind.PLAYER or obj in self.characters

    def room_fight_of(self, obj: Obj) -> RoomFight | None:
        return self._room_fight_of.get(obj)

    def fight_of(self, obj: Obj) -> RoomFight | None:
        """Their room fight, unless it has only given them a place and no blow has been struck."""
        room_fight = self._room_fight_of.get(obj)
        return room_fight if room_fight is not None and room_fight.in_earnest else None

    def fights_going_on(self) -> dict[int, RoomFight]:
        """By room."""
        return {
            room: room_fight for room, room_fight in self.room_fights.items() if not room_fight.idle
        }

    def is_active(self, obj: Obj) -> bool:
        """Whether it is in a fight or the out-of-combat fight, and not dormant."""
        return obj in self._room_fight_of or obj.ref in self.out_of_combat.members()

    def members(self, room_fight: RoomFight) -> list[Obj]:
        """The objects that fight in it."""
        return (
            []
            if room_fight.mission_fighters
            else [self.obj(who) for who in room_fight.fight.members()]
        )

    def players(self, room_fight: RoomFight) -> list[Obj]:
        """Those who give orders in it, connected or not."""
        readers = map(self.game.sessions.reader_of, self.members(room_fight))
        seated = filter(None, map(self.game.world.get, room_fight.seats))
        return [obj for obj in (*readers, *seated) if obj.kind is Kind.PLAYER]

    def controlled(self, obj: Obj) -> Controlled:
        """In a mission, their chosen fighter, unless only another of theirs is waited for."""
        if (room_fight := self.room_fights.get(obj.location)) and (
            seat := room_fight.seats.get(obj.id)
        ):
            waiting = room_fight.fight.waiting_for()
            who = next((who for who in seat if who in waiting), seat[0])
            return Controlled(room_fight, room_fight.fight, room_fight.mode, who)
        room_fight = self._room_fight_of.get(obj)
        return Controlled(
            room_fight, room_fight.fight if room_fight else self.holder(obj), self.mode, obj.ref
        )

    def mode_around(self, obj: Obj) -> Mode:
        """The mode whose orders they can type."""
        room_fight = self.room_fights.get(obj.location)
        return room_fight.mode if room_fight and obj.id in room_fight.seats else self.mode

    def hides(self, other: Obj, viewer: Obj) -> bool:
        """Whether the fog of a fight keeps one from the other."""
        if (room_fight := self._room_fight_of.get(other)) is None or other is viewer:
            return False
        eyes = self.game.sessions.fighter_of(viewer)
        return not room_fight.fight.sees(
            eyes.ref if self._room_fight_of.get(eyes) is room_fight else None, other.ref
        )

    def obj(self, who: str) -> Obj:
        return self.game.world.objects[int(who[1:])]

    def character(self, obj: Obj) -> Character:
        if not self.fights(obj):  # Or a mortal's thing would get a sheet by asking for it.
            raise NoMatch(f"{obj.title} has no sheet. A wizard can give it one with @npc.")
        return self.characters.get(obj) or self.enlist(obj, {}, "a new character")

    def holder(self, obj: Obj) -> Fight:
        """The fight that holds this fighter, waking a dormant one."""
        if room_fight := self._room_fight_of.get(obj):
            return room_fight.fight
        if obj.ref not in self.out_of_combat.members():
            self.out_of_combat.apply(Join(json.loads(self.character(obj).dormant)))
        return self.out_of_combat

    def status(self, obj: Obj) -> FighterStatus:
        return self.holder(obj).status(obj.ref)

    def vitals(self, obj: Obj) -> Mapping[str, int]:
        return self.holder(obj).vitals(obj.ref)

    # Changing

    def enlist(self, obj: Obj, description: Json, source: str, at: str = "") -> Character:
        """Give an object that has no sheet a fresh one."""
        state = self.mode.recruit(obj.ref, description, source, at)
        character = self.characters[obj] = Character(json.dumps(state))
        self.save(obj)
        return character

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
            self.save_fight(room_fight.room)

    def save_all(self) -> None:
        self._fall_due(self.room_fights)
        while self.save_some():
            pass

    def _fall_due(self, rooms: Iterable[int]) -> None:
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

        self.game.world.changes.record(room_fights.RECORD, str(room), stored)
        if room in self.room_fights:
            self.archive.keep(self.room_fights[room])
