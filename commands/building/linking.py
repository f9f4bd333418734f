"""Destinations, homes, drop-tos, parents and zones."""

from commands.attributes.flag_views import labelled
from commands.building import rules
from commands.building.rules import label, tell
from commands.core import finding
from commands.core.call import DENIED, Call, Refusal
from commands.core.finding import find_player
from commands.core.mush import Mush
from commands.core.registry import command
from commands.place.rules import HOME_LINK, VARIABLE_LINK
from mush import tasks
from mush.text import plain
from mush.world import attributes, locks, permissions
from mush.world.objects import NOTHING, Kind, Obj

_SPECIAL = {"variable": VARIABLE_LINK, "home": HOME_LINK}


def destination(game: Mush, actor: Obj, name: str) -> int:
    """Where an exit of the actor's would lead, if they may link to it."""
    if (special := _SPECIAL.get(name.lower())) is not None:
        return special
    place = finding.match(game, actor, name)
    fit = place.kind is Kind.ROOM or (
        place.kind is not Kind.EXIT and game.options.on("link_to_object")
    )
    if not (fit and rules.can_link_to(game, actor, place)):
        raise Refusal("You can't link to that.")
    rules.audit_builder(game, actor, place, "@link: Linked to")
    return place.id


def link(game: Mush, actor: Obj, obj: Obj, name: str, preserve: bool = False) -> None:
    if preserve and not actor.is_wizard:
        raise Refusal(DENIED)
    if not name:
        unlink(game, actor, obj)
    elif obj.kind is Kind.EXIT:
        _link_exit(game, actor, obj, name, preserve)
    elif obj.kind is Kind.ROOM:
        rules.require_control(game, actor, obj)
        target = destination(game, actor, name)
        if target != HOME_LINK and not ((to := game.world.get(target)) and to.kind is Kind.ROOM):
            raise Refusal("That is not a room!")
        obj.home = target
        tell(game, actor, "Dropto set.")
    else:
        rules.require_control(game, actor, obj)
        if name.lower() == "home":
            raise Refusal("Can't set home to home.")
        home = finding.match(game, actor, name)
        if home is obj or home.kind is Kind.EXIT:
            raise Refusal("That cannot be its home.")
        if not rules.can_link_to(game, actor, home, "ABODE"):
            raise Refusal(DENIED)
        old, obj.home = game.world.get(obj.home), home.id
        change = f"from {rules.label(old)} to" if old else "to"
        mux = f"Home of {rules.label(obj)} changed {change} {rules.label(home)}."
        tell(game, actor, "Home set.", mux, minor=True)
    game.world.save(obj)


def _link_exit(game: Mush, actor: Obj, way: Obj, name: str, preserve: bool) -> None:
    rules.require_builder(game, actor)
    target = destination(game, actor, name)
    # As on any MUSH, whoever links an unlinked exit takes it over.
    free = way.home == NOTHING and "NOMODIFY" not in way.flags
    if not permissions.may_change(game, actor, way) and not (
        free and locks.passes(game, actor, way, "Link")
    ):
        raise Refusal(DENIED)
    rules.charge(game, actor, "link_cost")
    if way.home == NOTHING and way.owner != actor.owner and not preserve:
        rules.require_quota(game, actor)
        rules.audit(game, actor, way, f"@link: Took over {label(way)}.")
        rules.disarm(game, way)
        way.zone = actor.zone
        game.world.give_to(way, actor.owner)
    way.home = target
    tell(game, actor, f"Linked exit {way.ref} to {place_name(game, target)}", "Linked.")


def place_name(game: Mush, dbref: int) -> str:
    if place := game.world.get(dbref):
        return label(place)
    return {HOME_LINK: "*HOME*", VARIABLE_LINK: "*VARIABLE*"}.get(dbref, "*NOTHING*")


def unlink(game: Mush, actor: Obj, obj: Obj) -> None:
    rules.require_control(game, actor, obj)
    if obj.kind is Kind.EXIT:
        was = place_name(game, obj.home)
        tell(game, actor, f"Unlinked exit {obj.ref} (Used to lead to {was}).", "Unlinked.")
    elif obj.kind is Kind.ROOM:
        tell(game, actor, "Dropto removed.")
    else:
        raise Refusal("You can't unlink that!")
    obj.home = NOTHING
    game.world.save(obj)


def _optional(game: Mush, actor: Obj, name: str) -> Obj | None:
    return None if name.lower() in ("", "none") else finding.match(game, actor, name)


def can_inherit(game: Mush, actor: Obj, parent: Obj) -> bool:
    if permissions.controls(game, actor, parent):
        return True
    offered = not parent.flags.isdisjoint(("LINK_OK", "PARENT_OK"))
    return offered and locks.passes(game, actor, parent, "Parent")


def set_parent(game: Mush, actor: Obj, obj: Obj, name: str) -> None:
    parent = _optional(game, actor, name)
    rules.require_control(game, actor, obj)
    if parent is obj:
        raise Refusal("A thing cannot be its own ancestor!")
    if parent is not None:
        if not can_inherit(game, actor, parent):
            raise Refusal(DENIED)
        line = attributes.lineage(game.world, parent)
        if obj in line:
            raise Refusal("You are not allowed to be your own ancestor!")
        if len(line) > min(game.options.number("max_parents"), attributes.MOST_PARENTS):
            raise Refusal("Too many ancestors.")
    obj.parent = parent.id if parent else NOTHING
    game.world.save(obj)
    tell(game, actor, "Parent changed.", "Parent set." if parent else "Parent cleared.", minor=True)


def set_zone(game: Mush, actor: Obj, obj: Obj, name: str, preserve: bool = False) -> None:
    zone = _optional(game, actor, name)
    if not permissions.may_change(game, actor, obj):
        raise Refusal("You don't have the power to shift reality.")
    if preserve and not actor.is_wizard:
        raise Refusal(DENIED)
    if zone is not None:
        if not permissions.controls(game, actor, zone) and not locks.passes(
            game, actor, zone, "Chzone", default=False
        ):
            raise Refusal("You cannot move that object to that zone.")
        if zone is obj and not permissions.is_privileged(actor):
            raise Refusal("You shouldn't zone objects to themselves!")
    _put_in_zone(game, obj, zone, preserve)
    tell(game, actor, "Zone changed.")


def _put_in_zone(game: Mush, obj: Obj, zone: Obj | None, preserve: bool) -> None:
    if zone is not None and obj.kind is not Kind.PLAYER and not preserve:
        rules.strip_privileges(obj)
    obj.zone = zone.id if zone else NOTHING
    game.world.save(obj)


@command("@link", "<object>=<place>\n/preserve <exit>=<place>", switches=("preserve",))
def link_command(call: Call) -> None:
    """Set where an exit leads, the home of a thing or player, or a room's drop-to.

    The place must be yours, or LINK_OK (for a home, ABODE). An exit may also lead to home, or be
    variable. Linking someone's unlinked exit makes it yours, unless a wizard adds /preserve.
    """
    place, obj = plain(call.right).strip(), call.find(call.left)
    link(call.game, call.actor, obj, place, "preserve" in call.switches)


@command("@unlink", "<exit>\n<room>")
def unlink_command(call: Call) -> None:
    """Make an exit lead nowhere, or remove a room's drop-to."""
    unlink(call.game, call.actor, call.find(call.text))


@command("@parent", "<object>[=<parent>]")
def parent_command(call: Call) -> None:
    """Have an object inherit another's attributes and $-commands, or with no parent, stop.

    The parent must be yours, or be LINK_OK with a parent lock that you pass.
    """
    set_parent(call.game, call.actor, call.find(call.left), plain(call.right).strip())


@command("@chzone", "<object>=<zone>\n<object>=none", switches=("preserve",))
def chzone(call: Call) -> None:
    """Put an object in a zone that you control, or whose chzone lock you pass.

    Whoever passes the zone's zone lock then controls it, so unless it is a player it loses its
    privileges. A wizard's /preserve keeps them.
    """
    zone, obj = plain(call.right).strip(), call.find(call.left)
    set_zone(call.game, call.actor, obj, zone, "preserve" in call.switches)


@command("@chzoneall", "<player>=<zone>\n<player>=none", switches=("preserve",), wizard=True)
def chzoneall(call: Call) -> None:
    """@chzone a player and all that they own."""
    game, (name, zone_name) = call.game, call.sides()
    player, zone = find_player(game, call.actor, name), _optional(game, call.actor, zone_name)
    wanted = zone.id if zone else NOTHING
    owned = [obj for obj in game.world.owned_by(player.id) if obj.zone != wanted]
    owned = [obj for obj in tasks.paced(owned) if permissions.may_change(game, call.actor, obj)]
    for obj in tasks.paced(owned):
        _put_in_zone(game, obj, zone, "preserve" in call.switches)
    game.audit(call.actor, player.name, f"@chzoneall: Changed the zone of {len(owned)} objects.")
    call.tell(f"Zone changed for {len(owned)} objects.")


@command("@firstexit", "<exit>[, <exit>...]")
def firstexit(call: Call) -> None:
    """Move each exit in turn to the head of its room's list."""
    game = call.game
    for name in plain(call.text).split(","):
        way = call.find(name.strip())
        room = game.world.get(way.location)
        if way.kind is not Kind.EXIT or room is None:
            raise Refusal("I can't see that here.")
        if not permissions.controls(game, call.actor, room):
            raise Refusal("You cannot modify exits in that room.")
        game.world.place(way, room.id)
        call.tell(f"{way.title} is now the first exit in {labelled(game, call.actor, room)}.")
