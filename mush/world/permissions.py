"""Who may do what to what. Each dialect has its own server's rules."""

from typing import TYPE_CHECKING

from mush.world import attributes, locks
from mush.world.attributes import flagged
from mush.world.objects import GOD, Attribute, Kind, Obj

if TYPE_CHECKING:
    from mush.world.base_game import BaseGame


VISITOR = "visitor"  # In the `data` of a guest who lasts for one visit.
_MOST_ZONES = 19  # In a TinyMUX chain of zones.


def owner_of(game: "BaseGame", obj: Obj) -> Obj:
    return game.world.objects.get(obj.owner) or game.world.objects[GOD]


def is_privileged(obj: Obj) -> bool:
    return obj.is_wizard or obj.is_royalty


def has_power(obj: Obj, power: str) -> bool:
    """By upper-case name. A wizard has them all."""
    return obj.is_wizard or power in obj.data.get("powers", ())


def is_guest(game: "BaseGame", obj: Obj) -> bool:
    """Whether it or its owner has the Guest power, which does not bind a wizard."""
    own, owners = obj.data.get("powers", ()), owner_of(game, obj).data.get("powers", ())
    return ("GUEST" in own or "GUEST" in owners) and not obj.is_wizard


def is_bound_by(game: "BaseGame", obj: Obj, flag: str) -> bool:
    """Whether it or its owner has a flag such as GAGGED, which does not bind a wizard."""
    return (flag in obj.flags or flag in owner_of(game, obj).flags) and not obj.is_wizard


def is_indestructible(obj: Obj) -> bool:
    return "INDESTRUCTIBLE" in obj.flags or "NO_DESTROY" in obj.data.get("powers", ())


def sees_all(obj: Obj) -> bool:
    return obj.is_royalty or has_power(obj, "SEE_ALL")


def reaches_far(obj: Obj) -> bool:
    return obj.is_royalty or has_power(obj, "LONG_FINGERS")


def _trusted(game: "BaseGame", obj: Obj) -> bool:
    if obj.kind is Kind.PLAYER or obj.is_wizard:
        return True
    return "TRUST" in obj.flags or "TRUST" in owner_of(game, obj).flags


def inherits(game: "BaseGame", obj: Obj) -> bool:
    """TinyMUX's test of whether an object acts with its owner's rights."""
    return obj.id == obj.owner or "TRUST" in obj.flags or "TRUST" in owner_of(game, obj).flags


def _shares_zone(game: "BaseGame", who: Obj, what: Obj) -> bool:
    """Whether they pass the Enter lock of its TinyMUX zone, or of a zone above that."""
    for _ in range(_MOST_ZONES):
        if what.kind is Kind.PLAYER or (zone := game.world.get(what.zone)) is None:
            return False
        if locks.passes(game, who, zone, "Enter", default=False):
            return True
        if zone is what:
            return False
        what = zone
    return False


def _controls_in_mux(game: "BaseGame", who: Obj, what: Obj) -> bool:
    if has_power(who, "CONTROL_ALL"):
        return True
    owned = who.owner == what.owner and "MISTRUST" not in who.flags
    if owned and (inherits(game, who) or not inherits(game, what)):
        return True
    if _shares_zone(game, who, what):
        return True
    return not (is_privileged(what) or "MISTRUST" in who.flags) and _is_shared(game, who, what)


def controls(game: "BaseGame", who: Obj, what: Obj) -> bool:
    if who is what:
        return True
    if what.id == GOD:
        return False
    if who.is_wizard:
        return True
    if game.mux:
        return _controls_in_mux(game, who, what)
    if what.is_wizard or (is_privileged(what) and not is_privileged(who)):
        return False
    if "MISTRUST" in who.flags:
        return False
    if who.owner == what.owner and (_trusted(game, who) or not _trusted(game, what)):
        return True
    return _is_shared(game, who, what)


def _is_shared(game: "BaseGame", who: Obj, what: Obj) -> bool:
    """Whether a Zone or Control lock lets them control it."""
    if _trusted(game, what):
        return False
    owner, zone = owner_of(game, what), game.world.get(what.zone)
    masters = [zone] if zone and game.settings.building.zone_control else []
    masters += [owner] if "SHARED" in owner.flags else []
    if any(locks.passes(game, who, master, "Zone", default=False) for master in masters):
        return True
    return locks.passes(game, who, what, "Control", default=False)


def may_change(game: "BaseGame", who: Obj, what: Obj) -> bool:
    """Whether they control it and may alter it: no guest or slave, and if NOMODIFY only staff."""
    if ("NOMODIFY" in what.flags and not is_privileged(who)) or is_bound_by(game, who, "SLAVE"):
        return False
    return controls(game, who, what) and not is_guest(game, who)


def is_veiled_from(who: Obj, what: Obj) -> bool:
    """Whether NOEXAMINE keeps them from examining or decompiling it, even as its owner."""
    return "NOEXAMINE" in what.flags and not is_privileged(who)


def can_examine(game: "BaseGame", who: Obj, what: Obj) -> bool:
    if who is what or sees_all(who) or controls(game, who, what):
        return True
    if game.mux and who.owner == what.owner and "MISTRUST" not in who.flags:
        return True
    return "VISUAL" in what.flags and locks.passes(game, who, what, "Examine")


def place_of(obj: Obj) -> int:
    return obj.id if obj.kind is Kind.ROOM else obj.location


def nearby(one: Obj, other: Obj) -> bool:
    if one.kind is Kind.ROOM and other.kind is Kind.ROOM:
        return one is other
    return place_of(one) in (place_of(other), other.id) or place_of(other) == one.id


def can_read(game: "BaseGame", who: Obj, obj: Obj, name: str, found: tuple[Obj, Attribute]) -> bool:
    """`found` is what `attributes.find` gave for this object and name."""
    holder, attribute = found
    own = who is obj or (attribute.owner == who.owner and "MISTRUST" not in who.flags)
    if own and not attribute.flags and attributes.BRANCH not in name:
        return True
    if is_privileged(who) if game.mux else sees_all(who):
        return not (attribute.flags and attributes.sealed_from(who, attribute))
    if flagged(holder, name, "mortal_dark"):
        return False
    if own or can_examine(game, who, obj):
        return True
    parts = [attribute, *(holder.attributes.get(b) for b in attributes.branches_above(name))]
    if not all(part and "visual" in part.flags for part in parts):
        return False
    if "nearby" not in attribute.flags or reaches_far(who):
        return True
    remote = name == "DESCRIBE" and game.options.on("read_remote_desc")
    return (remote or nearby(who, obj)) and not game.hides(obj, who)


def can_evaluate(
    game: "BaseGame", who: Obj, obj: Obj, name: str, found: tuple[Obj, Attribute]
) -> bool:
    """Evaluating runs as the object, so its privileges must not be lent by accident.

    TinyMUX asks only that the attribute can be read.
    """
    if not can_read(game, who, obj, name, found):
        return False
    if game.mux or who is obj or "public" in found[1].flags or not is_privileged(obj):
        return True
    if not game.options.on("safer_ufun"):
        return True
    return who.id == GOD or (
        obj.id != GOD and (who.is_wizard or not obj.is_wizard) and is_privileged(who)
    )


def can_write(game: "BaseGame", who: Obj, obj: Obj, name: str) -> bool:
    """Whether they may set or clear the attribute. Even a wizard must first lift `safe`."""
    return may_change(game, who, obj) and not attributes.barred(
        game.world, who, obj, name, game.mux
    )
