"""New things, rooms, exits, copies and players."""

import copy
from collections.abc import Collection

from commands.building import linking, rules
from commands.building.rules import label, tell
from commands.core import events, finding, shell
from commands.core.call import DENIED, Call, Refusal
from commands.core.mush import Mush
from commands.core.naming import object_name
from commands.core.registry import command
from mush.combat.consent import POLICY
from mush.engine.inputs import MAP
from mush.game.starter import create_player
from mush.names import NoMatch
from mush.text import plain
from mush.world import accounts, attributes, locks, permissions
from mush.world.new_objects import give_defaults
from mush.world.objects import GOD, NO_COMMAND_BY_DEFAULT, NOTHING, Kind, Obj

LAST_CREATED = "last_created"  # In the maker's `data`: a dbref for each kind.
_COSTS = {Kind.THING: "object_cost", Kind.ROOM: "room_cost", Kind.EXIT: "exit_cost"}


def make(
    game: Mush, actor: Obj, kind: Kind, name: str, location: int = NOTHING, *models: Obj
) -> Obj:
    name = object_name(name, kind)
    rules.require_quota(game, actor)
    paid = rules.charge(game, actor, _COSTS[kind])
    obj = game.world.create(kind, name, actor.owner, location)
    if paid:
        obj.data[rules.DEPOSIT] = paid
    obj.zone = actor.zone
    give_defaults(game, obj)
    if kind is Kind.THING:
        here = game.world.get(permissions.place_of(actor))
        if here and rules.can_link_to(game, actor, here, "ABODE"):
            obj.home = here.id
        else:
            housed = actor.kind in (Kind.PLAYER, Kind.THING)
            obj.home = actor.home if housed else permissions.owner_of(game, actor).home
    actor.data.setdefault(LAST_CREATED, {})[kind.value] = obj.id
    game.world.save(actor)
    events.queue(game, actor, "OBJECT`CREATE", obj, *models)
    return obj


def _hands(actor: Obj) -> int:
    return actor.location if actor.kind is Kind.EXIT else actor.id


def create(game: Mush, actor: Obj, name: str) -> Obj:
    thing = make(game, actor, Kind.THING, name, _hands(actor))
    mux = f"{thing.name} created as object {thing.ref}"
    tell(game, actor, f"Created: Object {thing.ref}.", mux)
    return thing


def _source(game: Mush, actor: Obj, name: str) -> Obj:
    room = finding.match(game, actor, name or "here")
    if game.mux and room.kind in (Kind.THING, Kind.PLAYER):
        rules.require_control(game, actor, room)
        return room
    if room.kind is not Kind.ROOM:
        raise Refusal("Sorry, you can only make exits out of rooms.")
    if not rules.can_open_from(game, actor, room):
        raise Refusal(DENIED)
    rules.audit_builder(game, actor, room, "@open: Opened an exit from")
    return room


def open_exit(game: Mush, actor: Obj, name: str, to: str = "", source: str = "") -> Obj:
    """An exit that cannot be linked is left unlinked."""
    way = make(game, actor, Kind.EXIT, name, _source(game, actor, source).id)
    tell(game, actor, f"Opened exit {way.ref}", "Opened.")
    if to:
        tell(game, actor, "Trying to link...", "")
        try:
            target = linking.destination(game, actor, to)
            rules.charge(game, actor, "link_cost")
            way.home = target
        except (Refusal, NoMatch) as refusal:
            game.sessions.tell(actor, str(refusal))
        else:
            game.world.save(way)
            tell(game, actor, f"Linked exit {way.ref} to #{way.home}", "Linked.")
    return way


def dig(game: Mush, actor: Obj, name: str, way_in: str = "", way_back: str = "") -> Obj:
    """The room stays even if an exit is refused."""
    room = make(game, actor, Kind.ROOM, name)
    penn = f"{room.name} created with room number {room.id}."
    tell(game, actor, penn, f"{room.name} created as room {room.ref}.")
    for way, to, source in ((way_in, room.ref, "here"), (way_back, "here", room.ref)):
        try:
            if way:
                open_exit(game, actor, way, to, source)
        except (Refusal, NoMatch) as refusal:
            game.sessions.tell(actor, str(refusal))
    return room


def clone(
    game: Mush,
    actor: Obj,
    model: Obj,
    name: str = "",
    preserve: bool = False,
    how: Collection[str] = (),
) -> Obj:
    """`how` may hold inventory, parent and inherit, as @clone's switches."""
    if model.kind is Kind.PLAYER:
        raise Refusal("You cannot clone players!")
    rules.require_control(game, actor, model)
    if preserve and not actor.is_wizard:
        raise Refusal("You cannot @CLONE/PRESERVE. Use normal @CLONE instead.")
    if "parent" in how and len(attributes.lineage(game.world, model)) > attributes.MOST_PARENTS:
        raise Refusal("Too many ancestors.")
    location = NOTHING
    if model.kind is Kind.EXIT:
        location = _source(game, actor, "me" if "inventory" in how else "here").id
    elif model.kind is Kind.THING:
        location = _hands(actor) if "inventory" in how else permissions.place_of(actor)
    twin = make(game, actor, model.kind, name or model.name, location, model)
    twin.zone, twin.flags = model.zone, model.flags - {"GOING"}
    if NO_COMMAND_BY_DEFAULT not in model.data:
        twin.data.pop(NO_COMMAND_BY_DEFAULT, None)
    parent, home = game.world.get(model.parent), game.world.get(model.home)
    if parent and linking.can_inherit(game, actor, parent):
        twin.parent = parent.id
    flag = "ABODE" if model.kind is Kind.THING else "LINK_OK"
    if home is None or rules.can_link_to(game, actor, home, flag):
        twin.home = model.home
    twin.attributes = {
        key: attribute._replace(owner=twin.owner)
        for key, attribute in model.attributes.items()
        if not attributes.flagged(model, key, "no_clone")
        and (actor.id == GOD or attributes.GOD_ONLY.isdisjoint(attribute.flags))
        and (actor.is_wizard or not attributes.flagged(model, key, "wizard"))
        and permissions.can_read(game, actor, model, key, (model, attribute))
    }
    if "parent" in how:
        twin.attributes = {}
        twin.parent = model.id
    kept = model.data.keys() - twin.data.keys() - {rules.DEPOSIT}
    kept = kept if actor.is_wizard else {locks.LOCKS, POLICY, MAP}
    twin.data |= {key: copy.deepcopy(model.data[key]) for key in kept if key in model.data}
    if held := twin.data.get(locks.LOCKS):
        twin.data[locks.LOCKS] = {
            kind: lock for kind, lock in held.items() if "no_clone" not in lock.get("flags", ())
        }
    if not preserve:
        rules.strip_privileges(twin)
        if "inherit" in how and "TRUST" in model.flags and model.owner == actor.id:
            twin.flags.add("TRUST")
    game.world.save(twin)
    noun = "Object" if twin.kind is Kind.THING else twin.kind.title()
    mux = f"{model.title} cloned{f' as {name}' if name else ''}, new copy is object {twin.ref}."
    tell(game, actor, f"Cloned: {noun} {twin.ref}.", mux)
    game.runner.trigger(twin, "ACLONE", actor)
    return twin


def _names(call: Call, count: int) -> list[str]:
    return [plain(name).strip() for name in (*call.arguments, *[""] * count)][:count]


@command("@create", "<name>")
def create_command(call: Call) -> None:
    """Make a thing, which you then carry. It counts toward your @quota."""
    if not call.left:
        raise Refusal("Create what?")
    create(call.game, call.actor, call.left)


@command("@dig", "<name>[=<exit there>[, <exit back>]]", switches=("teleport",))
def dig_command(call: Call) -> None:
    """Make a room, and if you name them, exits between it and here. /teleport takes you there.

    An exit's aliases follow its name: @dig Galley=Galley;g, Out;o
    """
    game, actor = call.game, call.actor
    if not call.left:
        raise Refusal("Dig what?")
    room = dig(game, actor, call.left, *_names(call, 2))
    if "teleport" in call.switches:
        shell.run(game, call.frame, f"@teleport {room.ref}", call.session)


@command(
    "@open", "<exit>[=<destination>[, <exit back>[, <source>]]]", switches=("inventory", "location")
)
def open_command(call: Call) -> None:
    """Make an exit from a room that is yours or OPEN_OK, and link it. See also: @link"""
    if not call.left:
        raise Refusal("Open where?")
    to, back, source = _names(call, 3)
    source = "me" if "inventory" in call.switches else source
    way = open_exit(call.game, call.actor, call.left, to, source)
    if back and way.home in call.game.world.objects:
        open_exit(call.game, call.actor, back, f"#{way.location}", f"#{way.home}")


@command(
    "@clone",
    "<object>[=<new name>]",
    switches=("preserve", "nostrip", "inventory", "location", "parent", "inherit", "cost"),
)
def clone_command(call: Call) -> None:
    """Copy a thing, room or exit that you control, with its attributes, flags, locks and map.

    The copy has no sheet, is a weapon only if a wizard makes it, and has privileges only with a
    wizard's /preserve or /nostrip. /inventory puts it in your hands, /inherit keeps INHERIT, and
    /parent makes it a child of the original instead of copying attributes. Building is free, so
    the amount given with /cost is ignored.
    """
    name, model = plain(call.right).strip(), call.find(call.left)
    preserve = not call.switches.isdisjoint(("preserve", "nostrip"))
    clone(
        call.game, call.actor, model, name * ("cost" not in call.switches), preserve, call.switches
    )


@command("@pcreate", "<name>=<password>", wizard=True)
@command("@robot", "<name>=<password>", wizard=True)
def pcreate(call: Call) -> None:
    """Make a player, who starts in the lobby. @robot also sets them ROBOT."""
    game, name, password = call.game, call.left, call.secret()
    shortest = game.settings.limits.shortest_password
    problem = accounts.name_problem(game, name)
    if problem := problem or accounts.password_problem(password, shortest):
        raise Refusal(problem)

    def finish(hashed: str) -> None:
        if taken := accounts.name_problem(game, name):
            call.tell(taken)
            return
        player = create_player(game, name, hashed)
        events.queue(game, call.actor, "PLAYER`CREATE", player, name, "pcreate")
        if call.command.name == "@robot":
            player.flags.add("ROBOT")
            game.world.save(player)
        game.audit(call.actor, name, f"{call.command.name}: Created {label(player)}.")
        kind = "robot" if "ROBOT" in player.flags else "player"
        call.tell(f"New {kind} '{name}' ({player.ref}) created.")

    call.later(lambda: game.passwords.hash(password), finish)
