"""The world that a new database starts with."""

import re
from collections.abc import Callable
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

import attrs

from mush.combat.consent import POLICY, RoomPolicy
from mush.combat.missions.file import MISSIONS
from mush.combat.room_rules import DEADLINE, LONGEST_DEADLINE, SHORTEST_DEADLINE
from mush.data_folder import data_files
from mush.datafile import DataError, between, read_toml, structure, suggest
from mush.engine.inputs import MAP, MODE, PLACE
from mush.game import armoury
from mush.game.game import Game
from mush.ground.layout import load_map, read_layout
from mush.modes import LEFT_OUT, MODE_NAMES
from mush.world import attributes, flags, locks, money
from mush.world.accounts import PASSWORD
from mush.world.base_game import MASTER_ROOM
from mush.world.new_objects import give_defaults
from mush.world.objects import GOD, WIZARD, Kind, Obj

FIRST_WIZARD = "Wizard"
_MASTER = "master"  # The key of the room whose contents hold the global commands.


@attrs.frozen(kw_only=True)
class StarterObject:
    name: str
    description: str = ""
    attributes: dict[str, str] = attrs.field(factory=dict)
    flags: tuple[str, ...] = ()
    locks: dict[str, str] = attrs.field(factory=dict)  # A key names an object as `me` or by dbref.

    def __attrs_post_init__(self) -> None:
        if not self.name.strip():
            raise ValueError("'name' is empty")


@attrs.frozen(kw_only=True)
class StarterRoom(StarterObject):
    combat: RoomPolicy = RoomPolicy.SAFE
    exits: dict[str, str] = attrs.field(factory=dict)  # Name and aliases, to a room's key.
    map: str | None = None  # The name of a file in maps/.
    mode: str | None = None
    last: bool = False  # It is made after everything else, so that adding it moves no dbref.
    missions: tuple[str, ...] | None = None  # Names of files in missions/; else all of its mode.
    deadline: int | None = attrs.field(  # Seconds.
        default=None,
        validator=attrs.validators.optional(between(SHORTEST_DEADLINE, LONGEST_DEADLINE)),
    )


@attrs.frozen(kw_only=True)
class StarterThing(StarterObject):
    room: str
    bot: str | None = None
    place: str | None = None  # Its tile on the room's map.
    fighter: dict[str, Any] | None = None


@attrs.frozen
class Starter:
    rooms: dict[str, StarterRoom]  # The first is the lobby.
    things: dict[str, StarterThing] = attrs.field(factory=dict)

    def __attrs_post_init__(self) -> None:
        if not self.rooms:
            raise ValueError("rooms needs at least a lobby")


def create_player(game: Game, name: str, password_hash: str) -> Obj:
    start = game.start_room
    home = game.room_option("player_starting_home") or start
    player = game.world.create(Kind.PLAYER, name, None, start.id, home.id)
    money.add(game, player, max(game.options.number("starting_money"), 0))
    player.data[PASSWORD] = password_hash
    give_defaults(game, player)
    game.fighters.character(player)
    return player


def _furnish(game: Game, obj: Obj, plan: StarterObject, at: str) -> None:
    def resolve(name: str) -> str:
        if (found := obj if name.lower() == "me" else game.world.by_ref(name)) is None:
            raise locks.BadKey(f'"{name}" is neither me nor the dbref of an earlier object')
        return found.ref

    for name, text in {"DESCRIBE": plan.description, **plan.attributes}.items():
        try:
            attributes.store(game.world, obj, name.upper(), text.strip(), GOD)
        except attributes.AttributeRefused as error:
            raise DataError(f"{at}.attributes.{name}: {error}") from error
    for name in plan.flags:
        flag = flags.index("flags").get(name.upper())
        if flag is None or obj.kind not in flag.kinds:
            raise DataError(f'{at}.flags: a {obj.kind} has no flag "{name}"')
        obj.flags.add(flag.name)
    for kind, text in plan.locks.items():
        try:
            key = str(locks.parse(text, resolve))
        except locks.BadKey as error:
            raise DataError(f"{at}.locks.{kind}: {error}") from error
        obj.data.setdefault(locks.LOCKS, {})[kind.capitalize()] = {"key": key, "flags": []}
    game.world.save(obj)


def _stage(game: Game, room: Obj, plan: StarterRoom, folder: Traversable | None, at: str) -> None:
    if plan.map is not None:
        try:
            room.data[MAP] = load_map(plan.map, None if folder is None else Path(str(folder)))
        except DataError as error:
            raise DataError(f"{at}.map: {error}") from error
    if plan.mode is not None:
        if (mode := plan.mode.lower()) not in MODE_NAMES:
            hint = suggest(mode, MODE_NAMES)
            raise DataError(f'{at}.mode: there is no mode "{plan.mode}"; {hint}')
        if mode != game.mode.name:
            room.data[MODE] = mode
    if plan.missions is not None:
        known = game.missions.catalogue.names()
        room.data[MISSIONS] = [name.casefold() for name in plan.missions]
        for name in room.data[MISSIONS]:
            if name not in known:
                hint = suggest(name, known)
                raise DataError(f'{at}.missions: there is no mission "{name}"; {hint}')
    if plan.deadline is not None:
        room.data[DEADLINE] = plan.deadline


def _post(room: Obj, tile: str, at: str) -> str:
    if MAP not in room.data:
        raise DataError(f"{at}.place: {room.name} has no map")
    layout = read_layout(room.data[MAP], room.name)
    if (cell := layout.cell(tile)) is None:
        raise DataError(f'{at}.place: {layout.name} has no tile "{tile}"')
    return layout.name_of(cell)


def _fitted(game: Game, starter: Starter) -> Starter:
    """The shipped world, without the rooms and fighters that need what the game has left out."""
    gone = {key for key, room in starter.rooms.items() if room.mode in LEFT_OUT}

    def without_ways(room: StarterRoom) -> StarterRoom:
        text, exits = room.description, {k: to for k, to in room.exits.items() if to not in gone}
        for key in gone:
            text = re.sub(rf"To [^.]*, type {key}\. ?", "", text)
        return attrs.evolve(room, description=text, exits=exits)

    def can_be_made(key: str, thing: StarterThing) -> bool:
        try:
            game.mode.recruit(key, thing.fighter or {}, "", key)
        except DataError:
            return False
        return thing.room not in gone

    return Starter(
        {key: without_ways(room) for key, room in starter.rooms.items() if key not in gone},
        {key: thing for key, thing in starter.things.items() if can_be_made(key, thing)},
    )


def build_starter_world(game: Game, wizard_hash: str, folder: Traversable | None) -> None:
    shipped, *own = data_files("world/starter.toml", folder)
    file = own[-1] if own else shipped
    starter, rooms = structure(read_toml(file), Starter, str(file)), dict[str, Obj]()
    starter = starter if own else _fitted(game, starter)
    late = {key.lower() for key, plan in list(starter.rooms.items())[1:] if plan.last}

    def build(last: bool) -> None:
        def due(*keys: str) -> bool:
            return any(key.lower() in late for key in keys) == last

        _build(game, starter, rooms, due, wizard_hash, file, folder)

    build(last=False)
    build(last=True)


def _build(
    game: Game,
    starter: Starter,
    rooms: dict[str, Obj],
    due: Callable[..., bool],
    wizard_hash: str,
    file: Traversable,
    folder: Traversable | None,
) -> None:
    """Make the rooms, exits and things that are `due`, by the keys of the rooms that they touch."""
    world = game.world
    for key, plan in starter.rooms.items():
        if not due(key):
            continue
        room = rooms[key.lower()] = world.create(Kind.ROOM, plan.name, GOD)
        room.data[POLICY] = plan.combat.value
        _stage(game, room, plan, folder, f"{file}: rooms.{key}")
        _furnish(game, room, plan, f"{file}: rooms.{key}")
        if key.lower() == _MASTER:
            world.set_note(MASTER_ROOM, room.id)
        if len(rooms) == 1:  # So that the lobby is #0 and the first wizard #1, as on any MUSH.
            create_player(game, FIRST_WIZARD, wizard_hash).flags.add(WIZARD)

    def room_id(key: str, at: str) -> int:
        if key.lower() not in rooms:
            raise DataError(f'{file}: {at}: there is no room "{key}"')
        return rooms[key.lower()].id

    for key, plan in starter.rooms.items():
        for name, leads_to in plan.exits.items():
            if not due(key, leads_to):
                continue
            destination = room_id(leads_to, f"rooms.{key}.exits.{name}")
            world.create(Kind.EXIT, name, GOD, rooms[key.lower()].id, destination)
    for room in rooms.values():
        for way in sorted(world.exits(room.id), key=lambda way: -way.id):
            world.place(way, room.id)  # So that they are listed as the file has them.
    for key, thing in starter.things.items():
        if not due(thing.room):
            continue
        place = room_id(thing.room, f"things.{key}.room")
        obj = world.create(Kind.THING, thing.name, GOD, place, place)
        _furnish(game, obj, thing, f"{file}: things.{key}")
        if thing.bot is not None and thing.bot not in game.fighters.styles:
            styles = ", ".join(game.fighters.styles)
            raise DataError(f"{file}: things.{key}.bot: expected one of {styles}")
        if thing.place is not None:
            obj.data[PLACE] = _post(world.objects[place], thing.place, f"{file}: things.{key}")
        if thing.fighter is not None:
            at = f"things.{key}.fighter"
            game.fighters.enlist(obj, thing.fighter, str(file), at).bot = thing.bot
            armoury.equip(game, obj)
