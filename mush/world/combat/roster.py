"""Keeps each fighter in exactly one place: a room's fight, the lull, or parked.

The lull is one more fight, on the game's own count, in which no blow is struck. It holds those
outside any fight who still have something due. The rest are parked as JSON, and cost nothing.
"""

import json
import secrets
from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from mush.bots.styles import styles_for
from mush.engine.fight import Fight, Footing, Mode
from mush.engine.inputs import (
    FighterId,
    Join,
    Json,
)
from mush.names import NoMatch
from mush.world.combat import bout as bouts
from mush.world.combat import character as characters
from mush.world.combat.archive import Archive
from mush.world.combat.bout import Bout
from mush.world.combat.character import Character
from mush.world.objects import Kind, Obj
from mush.world.saved import Contents

if TYPE_CHECKING:
    from mush.world.game import Game

LINK_DEAD_STYLE = "guard"
_SAVED_AT_ONCE = 8
_CLOCK = "clock"


class Standpoint(NamedTuple):
    """The fighter for whom someone gives orders, and where that fighter is."""

    bout: Bout | None
    fight: Fight
    mode: Mode
    who: FighterId


class Roster:
    def __init__(self, game: "Game", mode: Mode) -> None:
        self.game = game
        self.mode = mode  # That of the world's own characters. A mission may have another.
        self.styles = styles_for(mode.rules)
        self.characters: dict[Obj, Character] = {}
        self.bouts: dict[int, Bout] = {}  # By room.
        self._bout_of: dict[Obj, Bout] = {}
        self.archive = Archive(game)
        self.due: dict[int | str, None] = {}  # Rooms and fighters that the Turn's save awaits.
        self._seeds = 0
        self.lull = mode.start(self.new_seed(), game.world.note(_CLOCK, 1), Footing.LULL)

    def load(self, contents: Contents) -> None:
        world = self.game.world
        held_until = self.game.steady.now() + self.game.settings.game.resume_wait_seconds
        for room, body in contents.records.get(bouts.RECORD, {}).items():
            stored = json.loads(body)
            mode = self.game.mode_named(stored["record"]["mode"])
            if stored["extras"]:  # A mission ends under the data that it began with.
                mode = self.archive.mode_of(stored, mode)
            bout = self.bouts[int(room)] = Bout.from_json(int(room), stored, mode)
            for member in self.members(bout):
                self._bout_of[member] = bout
                if member.kind is Kind.PLAYER and not bout.idle:
                    bout.held_until = held_until
        for dbref, body in contents.records.get(characters.RECORD, {}).items():
            obj, stored = world.objects[int(dbref)], json.loads(body)
            self.characters[obj] = Character.from_json(stored)
            if obj in self._bout_of:
                self.assign_bot(obj)
            elif not stored["resting"]:
                self.holder(obj)

    # Asking

    @property
    def now(self) -> int:
        return self.lull.now

    def fights(self, obj: Obj) -> bool:
        """Whether it can fight at all. Every player can."""
        return obj.kind is Kind.PLAYER or obj in self.characters

    def bout_of(self, obj: Obj) -> Bout | None:
        return self._bout_of.get(obj)

    def fight_of(self, obj: Obj) -> Bout | None:
        """Their bout, unless it has only given them a place and no blow has been struck."""
        bout = self._bout_of.get(obj)
        return bout if bout is not None and bout.in_earnest else None

    def fights_going_on(self) -> dict[int, Bout]:
        """By room."""
        return {room: bout for room, bout in self.bouts.items() if not bout.idle}

    def is_active(self, obj: Obj) -> bool:
        """Whether it is in a fight or the lull, and not parked."""
        return obj in self._bout_of or obj.ref in self.lull.members()

    def members(self, bout: Bout) -> list[Obj]:
        """The objects that fight in it."""
        return [] if bout.extras else [self.obj(who) for who in bout.fight.members()]

    def players(self, bout: Bout) -> list[Obj]:
        """Those who give orders in it, connected or not."""
        readers = map(self.game.post.reader_of, self.members(bout))
        seated = filter(None, map(self.game.world.get, bout.seats))
        return [obj for obj in (*readers, *seated) if obj.kind is Kind.PLAYER]

    def standpoint(self, obj: Obj) -> Standpoint:
        """In a mission, their chosen fighter, unless only another of theirs is waited for."""
        if (bout := self.bouts.get(obj.location)) and (seat := bout.seats.get(obj.id)):
            waiting = bout.fight.waiting_for()
            who = next((who for who in seat if who in waiting), seat[0])
            return Standpoint(bout, bout.fight, bout.mode, who)
        bout = self._bout_of.get(obj)
        return Standpoint(bout, bout.fight if bout else self.holder(obj), self.mode, obj.ref)

    def mode_around(self, obj: Obj) -> Mode:
        """The mode whose orders they can type."""
        bout = self.bouts.get(obj.location)
        return bout.mode if bout and obj.id in bout.seats else self.mode

    def hides(self, other: Obj, viewer: Obj) -> bool:
        """Whether the fog of a fight keeps one from the other."""
        if (bout := self._bout_of.get(other)) is None or other is viewer:
            return False
        eyes = self.game.post.fighter_of(viewer)
        return not bout.fight.sees(eyes.ref if self._bout_of.get(eyes) is bout else None, other.ref)

    def obj(self, who: str) -> Obj:
        return self.game.world.objects[int(who[1:])]

    def character(self, obj: Obj) -> Character:
        if not self.fights(obj):  # Or a mortal's thing would get a sheet by asking for it.
            raise NoMatch(f"{obj.title} has no sheet. A wizard can give it one with @npc.")
        return self.characters.get(obj) or self.enlist(obj, {}, "a new character")

    def holder(self, obj: Obj) -> Fight:
        """The fight that holds this fighter, bringing a parked one into the lull."""
        if bout := self._bout_of.get(obj):
            return bout.fight
        if obj.ref not in self.lull.members():
            self.lull.apply(Join(json.loads(self.character(obj).parked)))
        return self.lull

    def status(self, obj: Obj) -> Json:
        return self.holder(obj).status(obj.ref)

    def view(self, obj: Obj) -> Any:
        return self.holder(obj).view(obj.ref)

    # Changing

    def enlist(self, obj: Obj, description: Json, source: str, at: str = "") -> Character:
        """Give an object that has no sheet a fresh one."""
        state = self.mode.recruit(obj.ref, description, source, at)
        character = self.characters[obj] = Character(json.dumps(state))
        self.save(obj)
        return character

    def assign_bot(self, obj: Obj) -> None:
        """Settle who gives this fighter's orders: their player, their bot, or the link-dead's."""
        if bout := self._bout_of.get(obj):
            style = None if obj in self.game.post.pilots else self.characters[obj].bot
            if obj.kind is Kind.PLAYER:
                away = obj not in self.game.post.online and bout.fight.timed
                style = LINK_DEAD_STYLE if away else None
            if style is not None and style in self.styles:
                bout.bots[obj.ref] = self.styles[style]
            else:
                bout.bots.pop(obj.ref, None)

    def new_seed(self) -> int:
        fixed = self.game.settings.game.seed
        self._seeds += 1
        return secrets.randbits(128) if fixed is None else fixed * 1_000_003 + self._seeds

    # Saving

    def save(self, obj: Obj) -> None:
        """Save a character now, with the fight that holds them."""
        self.game.world.changes.record(characters.RECORD, str(obj.id), lambda: self._stored(obj))
        self.game.world.set_note(_CLOCK, self.now)
        if bout := self._bout_of.get(obj):
            self.save_bout(bout.room)

    def save_all(self) -> None:
        self._fall_due(self.bouts)
        while self.save_some():
            pass

    def _fall_due(self, rooms: Iterable[int]) -> None:
        self.due |= dict.fromkeys((*rooms, *self.lull.members()))
        self.game.world.set_note(_CLOCK, self.now)
        self.game.steady.save()

    def save_some(self) -> bool:
        """Go on with the Turn's save, a slice at a time, and say whether more is due."""
        for due in list(islice(self.due, _SAVED_AT_ONCE)):
            del self.due[due]
            if isinstance(due, int):
                self.save_bout(due)
            elif due in self.lull.members():
                self.save(self.obj(due))
        return bool(self.due)

    def _stored(self, obj: Obj) -> Json | None:
        if (character := self.characters.get(obj)) is None:
            return None
        return character.to_json(self.holder(obj).export(obj.ref) if self.is_active(obj) else None)

    def save_bout(self, room: int) -> None:
        def stored() -> Json | None:
            return self.bouts[room].to_json() if room in self.bouts else None

        self.game.world.changes.record(bouts.RECORD, str(room), stored)
        if room in self.bouts:
            self.archive.keep(self.bouts[room])
