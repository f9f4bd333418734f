"""Seeing what is around you."""

import re
from typing import TYPE_CHECKING

from commands.core import slots
from commands.core.call import Call, Refusal
from commands.core.finding import among, fogged, match, prefer_own, visible_in
from commands.core.hearing import lets_by, notify
from commands.core.registry import command
from commands.core.verbs import did
from commands.place import rules
from mush.combat.consent import EXPLAINED, POLICY, RoomPolicy, policy_around, policy_of
from mush.engine.inputs import MAP
from mush.names import Ambiguous, NoMatch
from mush.text import link, listed, paint, plain
from mush.world import attributes, locks, permissions
from mush.world.objects import Kind, Obj

if TYPE_CHECKING:
    from commands.core.mush import Mush

_MOST_LISTED = 60
_POSSESSIVE = re.compile(r"(.+?)'s? +(.+)", re.IGNORECASE)
_PLAIN = "You see nothing special."


def spot(game: "Mush", viewer: Obj, name: str) -> Obj | None:
    """What the name means, if that is close by and not a player who has left."""
    try:
        found = match(game, viewer, name)
    except Ambiguous:
        present = [*visible_in(game, viewer.id), *visible_in(game, viewer.location, viewer)]
        return prefer_own(name, viewer, [*present, *game.world.exits(viewer.location)])
    except NoMatch:
        return None
    holder = game.world.get(found.location)
    if fogged(game, viewer, found) or (holder and fogged(game, viewer, holder)):
        return None
    return found if permissions.nearby(viewer, found) and game.is_present(found) else None


def possession(game: "Mush", viewer: Obj, name: str) -> Obj | None:
    """What `Bo's hat` means."""
    if not (parts := _POSSESSIVE.fullmatch(name)) or not (holder := spot(game, viewer, parts[1])):
        return None
    if "OPAQUE" in holder.flags and not permissions.can_examine(game, viewer, holder):
        return None
    return prefer_own(parts[2], viewer, in_view(game, viewer, holder))


def in_view(game: "Mush", viewer: Obj | None, place: Obj) -> list[Obj]:
    """The contents that a look shows, or with no viewer shows to all. No darkness hides a fight."""
    dark = "DARK" in place.flags
    lit = [
        obj
        for obj in reversed(visible_in(game, place.id, viewer))
        if obj is not viewer and (game.fighters.fight_of(obj) or _is_lit(game, place, obj, dark))
    ]
    return _unlocked(game, viewer, lit)


def _unlocked(game: "Mush", viewer: Obj | None, objects: list[Obj]) -> list[Obj]:
    """Those that no Visible lock hides. It hides no fighter where there can be fighting."""
    hidden = {
        obj
        for obj in locks.holders(game, objects, "Visible")
        if not (game.fighters.can_fight(obj) and policy_around(game, obj) is not RoomPolicy.SAFE)
        and not (viewer and lets_by(game, viewer, obj, "Visible"))
    }
    return [obj for obj in objects if obj not in hidden] if hidden else objects


def _is_lit(game: "Mush", place: Obj, obj: Obj, dark: bool) -> bool:
    if "LIGHT" in place.flags or "LIGHT" in obj.flags:
        return True
    return not (dark or rules.is_hidden(game, obj))


def obvious_exits(game: "Mush", place: Obj, viewer: Obj | None = None) -> list[Obj]:
    dark = "DARK" in place.flags
    lit = [way for way in game.world.exits(place.id) if _is_lit(game, place, way, dark)]
    return _unlocked(game, viewer, lit)


def seen_as(game: "Mush", viewer: Obj, obj: Obj) -> str:
    """Its name, with its dbref and flags for those who may know them."""
    if "MYOPIC" in viewer.flags:
        return obj.title
    # It needs the whole game, which imports this module on its way up.
    from commands.attributes.flag_views import labelled

    return labelled(game, viewer, obj)


@command(
    "look",
    "[<name>]\n<holder>'s <thing>\n/outside [<name>]",
    aliases=("l", "read"),
    switches=("outside", "opaque"),
    harmless=True,
)
def look(call: Call) -> None:
    """Look at the room, or at someone or something in it. /outside looks out of a container.

    /opaque leaves out the contents.
    DESCRIBE is what is seen, or IDESCRIBE from inside. NAMEFORMAT, DESCFORMAT, IDESCFORMAT,
    CONFORMAT and EXITFORMAT replace the parts of the display, and are given them as %0.
    """
    game, me = call.game, call.actor
    name = plain(call.text).removeprefix("at ").strip()
    place = game.world.get(permissions.place_of(me))
    if "outside" in call.switches:
        if place is None or place.kind is Kind.ROOM or "OPAQUE" in place.flags:
            raise Refusal("You can't see through that.")
        place = game.world.get(place.location)
    if name.lower() in ("", "here"):
        found = place
    elif "outside" in call.switches:
        found = place and among(name, [*in_view(game, me, place), *obvious_exits(game, place, me)])
    else:
        found = spot(game, me, name) or possession(game, me, name)
        if found is None and permissions.reaches_far(me) and name[0] in "#*":
            found = call.find(name)
        found = found or (place and among(name, obvious_exits(game, place, me)))
    if found is None:
        raise Refusal("I don't see that here.")
    if found is place or found.kind is Kind.ROOM:
        _show_place(game, me, found, terse=False, opaque="opaque" in call.switches)
    else:
        _show_object(game, me, found, "opaque" in call.switches)


def show_room(game: "Mush", viewer: Obj, arriving: bool = False) -> None:
    place = game.world.get(viewer.location)
    relays = "PUPPET" in viewer.flags
    if relays and arriving and not game.mux:
        relays = permissions.owner_of(game, viewer).location != viewer.location
    if place and (viewer in game.sessions.online or relays):
        _show_place(game, viewer, place, terse=arriving and "TERSE" in viewer.flags)


def _tell(game: "Mush", viewer: Obj, source: Obj, *parts: str | None) -> None:
    if text := "\n".join(filter(None, parts)):
        notify(game, viewer, text, source)


def _formatted(game: "Mush", viewer: Obj, obj: Obj, name: str, usual: str, *args: str) -> str:
    text = game.evaluate_attribute(obj, name, viewer, args)
    return usual if text is None else text


def _description(game: "Mush", viewer: Obj, obj: Obj, inner: bool = False, usual: str = "") -> str:
    name, layout = ("IDESCRIBE", "IDESCFORMAT") if inner else ("DESCRIBE", "DESCFORMAT")
    text = game.evaluate_attribute(obj, name, viewer) or ""
    return _formatted(game, viewer, obj, layout, text or usual, text)


def _show_place(game: "Mush", viewer: Obj, place: Obj, terse: bool, opaque: bool = False) -> None:
    is_room = place.kind is Kind.ROOM
    inner = not is_room and attributes.find(game.world, place, "IDESCRIBE") is not None
    title = seen_as(game, viewer, place)
    _tell(
        game,
        viewer,
        place,
        _formatted(
            game, viewer, place, "NAMEFORMAT", paint(title, "bold", "cyan"), place.ref, title
        ),
        None if terse else _description(game, viewer, place, inner),
        paint(EXPLAINED[policy_of(place)], "yellow") if is_room and POLICY in place.data else None,
        *(paint(line, "yellow") for line in slots.ROOM_FIGHTING.ask(game, place)),
        _map_notice(place),
    )
    if is_room or inner:
        verb = "IDESCRIBE" if inner else "DESCRIBE"
        did(game, viewer, place, (None, f"O{verb}", f"A{verb}"))
    if is_room:
        verb = "SUCCESS" if locks.passes(game, viewer, place) else "FAILURE"
        did(game, viewer, place, (None if terse else verb, f"O{verb}", f"A{verb}"))
    _tell(
        game,
        viewer,
        place,
        None if opaque else _contents(game, viewer, place, "Contents:"),
        _exits(game, viewer, place),
    )


def _map_notice(place: Obj) -> str | None:
    if MAP not in place.data:
        return None
    return f"Fights here are on a map. To see it, type: {link('map', 'green')}"


def _show_object(game: "Mush", viewer: Obj, obj: Obj, opaque: bool) -> None:
    named = not game.mux or permissions.can_examine(game, viewer, obj)
    lines = [
        paint(seen_as(game, viewer, obj), "bold") if named else "",
        _description(game, viewer, obj, usual=_PLAIN),
    ]
    if game.fighters.can_fight(obj) and (looks := slots.FIGHTER_LOOKS.ask(game, obj)):
        lines.append(f"({looks})")
    _tell(game, viewer, obj, *lines)
    did(game, viewer, obj, (None, "ODESCRIBE", "ADESCRIBE"))
    if obj.kind is not Kind.EXIT:
        if not (opaque or "OPAQUE" in obj.flags):
            _tell(game, viewer, obj, _contents(game, viewer, obj, "Carrying:"))
    elif beyond := game.world.get(obj.home):
        clear, cloudy = "TRANSPARENT" in obj.flags, "CLOUDY" in obj.flags
        if clear:
            _tell(game, viewer, beyond, _description(game, viewer, beyond))
        if clear != cloudy:
            _tell(game, viewer, beyond, _contents(game, viewer, beyond, "Contents:"))


def _contents(game: "Mush", viewer: Obj, place: Obj, heading: str) -> str:
    others = in_view(game, viewer, place)
    if attributes.find(game.world, place, "CONFORMAT"):
        names = heading if game.mux else "|".join(seen_as(game, viewer, obj) for obj in others)
        return _formatted(game, viewer, place, "CONFORMAT", "", _refs(others), names)
    return _contents_list(game, viewer, others, heading)


@slots.CONTENTS_SEEN
def _contents_seen(game: "Mush", viewer: Obj, place: Obj, heading: str) -> list[str]:
    return _contents_list(game, viewer, in_view(game, viewer, place), heading).splitlines()


@slots.EXITS_SEEN
def _exits_seen(game: "Mush", viewer: Obj, place: Obj) -> list[str]:
    return _exits(game, viewer, place).splitlines()


def _contents_list(game: "Mush", viewer: Obj, others: list[Obj], heading: str) -> str:
    lines = [_listed(game, viewer, obj) for obj in others[:_MOST_LISTED]]
    if len(others) > _MOST_LISTED:
        lines.append(f"...and {len(others) - _MOST_LISTED} more.")
    return "\n".join([heading, *lines]) if lines else ""


def _exits(game: "Mush", viewer: Obj, place: Obj) -> str:
    exits = obvious_exits(game, place, viewer)
    names = [link(way.title, "green", exit_id=way.id) for way in exits]
    if "TRANSPARENT" in place.flags:
        for at, way in enumerate(exits):
            if "OPAQUE" not in way.flags and (beyond := game.world.get(way.home)):
                names[at] += f" leads to {beyond.name}."
        listing = "\n".join(names)
    elif game.mux:
        listing = "  ".join(names)
    else:
        listing = f"{', '.join(names[:-1])}, and {names[-1]}" if names[2:] else listed(names)
    usual = f"Obvious exits:\n{listing}" if exits else ""
    return _formatted(game, viewer, place, "EXITFORMAT", usual, _refs(exits))


def _refs(objects: list[Obj]) -> str:
    return " ".join(obj.ref for obj in objects)


def _listed(game: "Mush", viewer: Obj, obj: Obj) -> str:
    name, notes = seen_as(game, viewer, obj), []
    if game.fighters.fight_of(obj):
        notes.append("fighting")
        if obj.kind is Kind.PLAYER and obj not in game.sessions.online:
            notes.append("link-dead")
    if game.fighters.is_active(obj) and (state := game.fighters.status(obj).state) != "ok":
        notes.append(state)
    return f"{name} ({', '.join(notes)})" if notes else name
