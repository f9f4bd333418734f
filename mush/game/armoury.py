"""Weapons and armour are things. Those on a sheet are kept to those that its fighter carries."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from mush.combat.consent import is_staff_npc
from mush.world import attributes
from mush.world.objects import GOD, Kind, Obj

if TYPE_CHECKING:
    from mush.game.game import Game

WEAPON = "weapon"  # In a thing's `data`: its key in the rules.
_BARRED = "barred"  # In a weapon's `data`: the member of staff for whose NPC it was made.


def weapon_key(obj: Obj) -> str | None:
    return obj.data.get(WEAPON) if obj.kind is Kind.THING else None


def carried(game: "Game", holder: Obj, key: str) -> list[Obj]:
    return [obj for obj in game.world.contents(holder.id) if weapon_key(obj) == key]


def things(game: "Game", key: str) -> list[Obj]:
    """Every one of these weapons in the world."""
    return [obj for obj in game.world.objects.values() if weapon_key(obj) == key]


def relabel(game: "Game", old: Mapping[str, tuple[str, str]]) -> None:
    """Follow a change of data. A name or description that a wizard has given to one is kept."""
    for key, new in game.mode.gear.items():
        name, description = was = old.get(key, new)
        for thing in things(game, key) if was != new else ():
            if thing.name == name:
                game.world.rename(thing, new[0])
            if attributes.value(game.world, thing, "DESCRIBE") == description:
                attributes.store(game.world, thing, "DESCRIBE", new[1], GOD)


def _make(game: "Game", holder: Obj, key: str) -> Obj:
    """God owns it, so it costs no quota and no mortal can copy or change it."""
    label, description = game.mode.gear[key]
    thing = game.world.create(Kind.THING, label, GOD, holder.id, holder.id)
    thing.data[WEAPON] = key
    if is_staff_npc(game, holder):
        thing.data[_BARRED] = holder.owner
    attributes.store(game.world, thing, "DESCRIBE", description, GOD)
    return thing


def issue(game: "Game", holder: Obj, key: str) -> Obj:
    thing = _make(game, holder, key)
    take_stock(game, holder)
    return thing


def equip(game: "Game", holder: Obj) -> None:
    """Make the weapons that a new sheet lists, and put on it those already carried."""
    for key in game.fighters.holder(holder).weapons_of(holder.ref):
        if not carried(game, holder, key):
            _make(game, holder, key)
    take_stock(game, holder)


def take_stock(game: "Game", holder: Obj | None, without: Obj | None = None) -> None:
    """Call it whenever a weapon comes or goes, so that thing and sheet are saved together."""
    if holder is not None and game.fighters.can_fight(holder):
        held = (obj for obj in game.world.contents(holder.id) if obj is not without)
        keys = (weapon_key(obj) for obj in held if obj.data.get(_BARRED) != holder.id)
        game.fights.edit(holder, "carry", sorted(set(filter(None, keys))))


def part_with(game: "Game", holder: Obj | None, thing: Obj) -> None:
    """Take stock of one who is losing a weapon, even one that the data lacks for now."""
    key = weapon_key(thing)
    if holder is not None and game.fighters.can_fight(holder) and key not in game.mode.gear:
        game.fights.edit(holder, "revoke", key)
    take_stock(game, holder, without=thing)
