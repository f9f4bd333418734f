"""A fighter's foci and the things that stand for them follow each other."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from commands.building.destroying import remove_all
from commands.core import extensions
from commands.hero import derived_of
from mush.combat.listener import FightListener
from mush.combat.room_fight import RoomFight
from mush.engine.events import Event
from mush.game import focus_things
from mush.rules.hero.foci import FALLEN, FOCUS, GONE, STOWED
from mush.rules.hero.withholding import FocusMoved
from mush.world.objects import Obj
from mush.world.saved import Contents

if TYPE_CHECKING:
    from commands.core.mush import Mush

_HELD = (None, STOWED)
_EDITS = ("sheet", "restore", "carry", "undo")


def reconcile(game: "Mush", owner: Obj, moved: str | None = None) -> None:
    """Make things and rules agree. The rules are right, but for the focus that has just `moved`."""
    if owner not in game.fighters.characters:
        return
    derived, had = derived_of(game, owner), focus_things.things_of(game, owner)
    foci = derived.loadout.foci
    things = {k: had.get(k) or focus_things.make(game, owner, f.label) for k, f in foci.items()}
    focus_things.note(game, owner, things)
    # One that has left the sheet must not be missing if it is ever bought again.
    changes: dict[str, str | None] = {
        key: None for key in derived.absent if key.startswith("focus ") and key not in foci
    }
    for key, thing in things.items():
        was = derived.absent.get(key)
        if key != moved and key in had:
            _follow(game, owner, thing, was)
        if (now := _place_of(game, owner, thing, was)) != was:
            changes[key] = now
        _conceal(game, thing, thing.location == owner.id and not foci[key].obvious)
    if changes:
        game.fights.edit(owner, "foci", changes)
    if spare := {thing.id: thing for key, thing in had.items() if key not in things}:
        remove_all(game, spare)


def _follow(game: "Mush", owner: Obj, thing: Obj, place: str | None) -> None:
    """Move the thing to where the rules have it."""
    held = thing.location == owner.id
    if place in _HELD and not held:
        game.relocate(thing, owner)
    elif place == FALLEN and held and (room := game.world.get(owner.location)):
        game.relocate(thing, room)


def _place_of(game: "Mush", owner: Obj, thing: Obj, was: str | None) -> str | None:
    """In a fight, one that comes back into its owner's hands still takes a Phase to put on."""
    if thing.location != owner.id:
        return FALLEN if thing.location == owner.location else GONE
    return was if was in _HELD else STOWED if game.fighters.fight_of(owner) else None


def _conceal(game: "Mush", thing: Obj, hidden: bool) -> None:
    if hidden != ("DARK" in thing.flags):
        thing.flags = thing.flags | {"DARK"} if hidden else thing.flags - {"DARK"}
        game.world.save(thing)


@extensions.part
class Foci(FightListener):
    """Keeps the things in step with what fights and sheets do to foci."""

    def __init__(self, game: "Mush", _: Contents) -> None:
        self.game = game
        game.listeners.add(self)

    def settled(self, events: Sequence[Event], room_fight: RoomFight | None) -> None:
        for event in events:
            if type(event) is FocusMoved and (owner := self.game.world.by_ref(event.who or "")):
                reconcile(self.game, owner)

    def edited(self, obj: Obj, change: str) -> None:
        if change in _EDITS:
            reconcile(self.game, obj)

    def removed(self, obj: Obj) -> None:
        """A fighter's foci go with their sheet, and a focus that is destroyed is made anew."""
        game = self.game
        if things := focus_things.things_of(game, obj):
            focus_things.note(game, obj, {})
            remove_all(game, {thing.id: thing for thing in things.values()})
        elif found := focus_things.owner_of(game, obj):
            owner, key = found
            kept = focus_things.things_of(game, owner)
            focus_things.note(game, owner, {k: its for k, its in kept.items() if k != key})
            reconcile(game, owner)


@extensions.STARTED
def _started(game: "Mush") -> None:
    for obj, character in list(game.fighters.characters.items()):
        if FOCUS in character.dormant and focus_things.FOCI not in obj.data:
            reconcile(game, obj)


@extensions.MOVED
def _moved(game: "Mush", obj: Obj, came_from: int) -> None:
    if obj.data.get(focus_things.FOCI):
        reconcile(game, obj)
    elif found := focus_things.owner_of(game, obj):
        owner, key = found
        reconcile(game, owner, key)
        if derived_of(game, owner).absent.get(key) == STOWED:
            game.sessions.announce(owner, f"You have {obj.name} back. EQUIP puts it to use.")


@extensions.DESTROYING
def _destroying(game: "Mush", obj: Obj) -> None:
    """Their foci are among what is going, and must not be made anew."""
    focus_things.note(game, obj, {})
