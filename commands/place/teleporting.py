"""Going somewhere without walking, and finding out where others are."""

from contextlib import suppress
from typing import TYPE_CHECKING

from commands.attributes.setting import confirm
from commands.core import restrictions
from commands.core.call import DENIED, Call, Refusal
from commands.core.finding import among, find_player, match
from commands.core.hearing import notify
from commands.core.registry import command
from commands.core.verbs import did
from commands.place import moving, rules
from commands.place.looking import seen_as
from commands.place.motion import send_away
from mush.names import Ambiguous, NoMatch
from mush.text import plain
from mush.world import locks, permissions
from mush.world.objects import GOD, Kind, Obj

if TYPE_CHECKING:
    from commands.core.mush import Mush

_BAD = "Bad destination."


def subject_named(game: "Mush", actor: Obj, name: str) -> Obj:
    try:
        return match(game, actor, name)
    except Ambiguous:
        raise
    except NoMatch:
        if _may(actor, "TPORT_ANYTHING"):
            with suppress(NoMatch):
                return find_player(game, actor, name)
        raise


def _may(actor: Obj, power: str) -> bool:
    return "ROYALTY" in actor.flags or permissions.has_power(actor, power)


def _place_named(game: "Mush", actor: Obj, name: str) -> Obj:
    """A wizard may name any room, and means it rather than the exit that leads there."""
    try:
        found: Obj | None = match(game, actor, name)
    except NoMatch:
        found = None
    if actor.is_wizard and name[0] not in "#*" and (found is None or found.kind is Kind.EXIT):
        rooms = (obj for obj in game.world.objects.values() if obj.kind is Kind.ROOM)
        try:
            found = among(name, rooms) or found
        except Ambiguous:
            if found is None:
                raise
    if found := found or game.world.player_named(name):
        return found
    raise Refusal("There is no such room." if actor.is_wizard and not game.mux else "No match.")


def _require_sway(game: "Mush", actor: Obj, subject: Obj) -> None:
    """They may move what they control, and what is in a place that they control."""
    if actor.is_wizard:
        return
    if subject is actor:
        rules.require_awake(game, actor)
    rules.require_movable(game, actor, subject)
    if subject.id == GOD or ("HEAVY" in subject.flags and subject is not actor):
        raise Refusal(DENIED)
    if _may(actor, "TPORT_ANYTHING"):
        return
    here = game.world.get(subject.location)
    landlord = here is not None and permissions.controls(game, actor, here)
    if not (landlord or permissions.controls(game, actor, subject)):
        raise Refusal(DENIED)
    if any(permissions.is_bound_by(game, obj, "FIXED") for obj in (subject, actor)):
        raise Refusal("You can't do that IC!")


def _require_way_out(game: "Mush", actor: Obj, subject: Obj, place: Obj, homeward: bool) -> None:
    around = rules.surroundings(game, subject)[1:]
    for holder in () if homeward else around:  # As in TinyMUX, this binds a wizard too.
        if not locks.passes(game, subject, holder, "Telout"):
            rules.fail(game, subject, holder, "Telout", None)
            raise Refusal(f"You can't teleport{'' if subject is actor else ' that'} out!")
    if not around or _may(actor, "TPORT_ANYWHERE") or permissions.controls(game, actor, around[-1]):
        return
    room = around[-1]
    if "NO_TEL" in room.flags or not locks.passes(game, actor, room, "Leave"):
        raise Refusal("Teleports are not allowed in this room.")
    zone = game.world.get(room.zone)
    if zone and "Z_TEL" in room.flags | zone.flags and place.zone != zone.id:
        raise Refusal("You may not teleport out of the zone from this room.")


def _welcomes(game: "Mush", actor: Obj, subject: Obj, place: Obj) -> bool:
    if _may(actor, "TPORT_ANYWHERE") or permissions.controls(game, actor, place):
        return True
    roomy = place.kind is Kind.ROOM or (game.mux and place.kind is Kind.THING)
    is_open = roomy and "JUMP_OK" in place.flags
    return is_open and locks.passes(game, subject, place, "Teleport")


def _arrival(game: "Mush", actor: Obj, subject: Obj, name: str, inside: bool) -> Obj:
    if name.lower() == moving.HOME:
        return rules.home_of(game, subject)
    place = _place_named(game, actor, name)
    if place.kind is Kind.EXIT:
        if not (permissions.nearby(subject, place) or permissions.controls(game, actor, place)):
            raise Refusal(DENIED)
        if not (actor.is_wizard or locks.passes(game, subject, place)):
            raise Refusal("You can't go that way.")
        return moving.destination(game, subject, place)
    if place.kind is subject.kind is Kind.PLAYER and not inside:
        if not rules.can_locate(game, actor, place):
            raise Refusal(DENIED)
        place = game.world.get(place.location) or place
    if not _welcomes(game, actor, subject, place):
        raise Refusal("You can't teleport there!" if game.mux else DENIED)
    if subject.kind is Kind.PLAYER:
        rules.require_movable(game, actor, place)
    return place


def teleport(
    game: "Mush", actor: Obj, subject: Obj, where: str, quietly: bool = False, inside: bool = False
) -> Obj:
    """Move it if the actor may, and return where to."""
    restrictions.require_usable(game, actor, "@teleport")
    if subject.kind is Kind.ROOM:
        raise Refusal("You can't teleport rooms.")
    if not where:
        raise Refusal(_BAD)
    if subject.kind is Kind.EXIT:
        return _move_exit(game, actor, subject, _place_named(game, actor, where))
    _require_sway(game, actor, subject)
    place, origin = _arrival(game, actor, subject, where, inside), subject.location
    if not rules.fits(game, subject, place):
        raise Refusal(_BAD)
    _require_way_out(game, actor, subject, place, where.lower() == moving.HOME)
    if actor.is_wizard and (actor.kind is Kind.PLAYER or game.fighters.can_fight(subject)):
        game.audit(actor, subject.name, f"@teleport: Teleported {subject.name} to {place.name}.")
    send_away(game, subject, place, quietly)
    if not quietly and origin != place.id:
        args = (actor.ref, f"#{origin}")
        did(game, subject, subject, (None, "OXTPORT", None), place=origin, args=args)
        did(game, subject, subject, "TPORT", args=args)
    if subject is not actor and not ("PUPPET" in subject.flags and subject.owner == actor.owner):
        confirm(game, actor, "Teleported.", "Teleported.", subject)
    return place


def _move_exit(game: "Mush", actor: Obj, way: Obj, room: Obj) -> Obj:
    if room.kind is not Kind.ROOM:
        raise Refusal("Exits can only be teleported to other rooms.")
    if not all(permissions.may_change(game, actor, obj) for obj in (way, room)):
        raise Refusal(DENIED)
    game.world.place(way, room.id)
    confirm(game, actor, "Teleported.", "Teleported.", way)
    return room


@command(
    "@teleport",
    "[<object>=]<place>\n/list <objects>=<place>",
    aliases=("@tel",),
    switches=("silent", "quiet", "loud", "inside", "list"),
)
def teleport_command(call: Call) -> None:
    """Move yourself, something of yours, or something in a place of yours.

    The place must be yours or JUMP_OK, an exit close by, or home. A player sent to a player lands
    beside them, unless you say /inside. /silent skips the TPORT and MOVE messages.
    Only a wizard can move someone who is fighting or down, or give a far room's name.
    """
    game, me = call.game, call.actor
    names, where = call.left or "me", plain(call.right).strip()
    if call.raw_right is None:
        names, where = "me", call.left
    if not where:
        raise call.misused()
    quietly = not call.switches.isdisjoint(("silent", "quiet"))
    for name in names.split() if "list" in call.switches else [names]:
        game.runner.check()
        subject = subject_named(game, me, name)
        teleport(game, me, subject, where, quietly, "inside" in call.switches)


@command("@whereis", "<player>", harmless=True)
def whereis(call: Call) -> None:
    """Find out where a player is, unless they or their room are UNFINDABLE. They are told."""
    game, me = call.game, call.actor
    if not call.text:
        raise call.misused()
    player = find_player(game, me, plain(call.text))
    place = game.world.get(player.location)
    if place is None or not rules.can_locate(game, me, player):
        notify(game, player, f"{me.name} tried to locate you and failed.", me)
        raise Refusal("That player wishes to have some privacy.")
    call.tell(f"{player.name} is at: {seen_as(game, me, place)}.")
    if player is not me and not permissions.sees_all(me):
        notify(game, player, f"{me.name} has just located your position.", me)
