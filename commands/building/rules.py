"""What the building commands share: quotas, and who may link to what."""

from commands.core import hearing, restrictions
from commands.core.call import DENIED, Refusal
from commands.core.mush import Mush
from mush.world import locks, money, permissions
from mush.world.duties import Duty, may
from mush.world.objects import Kind, Obj

QUOTA = "quota"  # In a player's `data`, when it is not the setting's.
_MOST_WITHOUT_QUOTAS = 10_000  # So that no loop can fill the database.
DEPOSIT = "deposit"  # In an object's `data`: what it cost, which its destruction pays back.


def tell(game: Mush, who: Obj, penn: str, mux: str | None = None, minor: bool = False) -> None:
    """Say that it is done. In PennMUSH, QUIET silences only what is `minor`."""
    text = mux if game.mux and mux is not None else penn
    if text and not ("QUIET" in who.flags and (minor or game.mux)):
        hearing.notify(game, who, text, who)


def label(obj: Obj) -> str:
    return f"{obj.title}({obj.ref})"


def audit(game: Mush, actor: Obj, obj: Obj, text: str) -> None:
    """Log it if it is a wizard's doing, to what is someone else's."""
    if actor.is_wizard and obj.owner != actor.owner:
        game.audit(actor, permissions.owner_of(game, obj).name, text)


def require_builder(game: Mush, actor: Obj) -> None:
    """Code runs on after destroying its own object, and has then no owner to answer for it."""
    if game.world.get(actor.id) is not actor:
        raise Refusal(DENIED)
    restrictions.require_standing(game, actor, game.commands["@create"])


def require_control(game: Mush, actor: Obj, obj: Obj) -> None:
    if not permissions.may_change(game, actor, obj):
        raise Refusal(DENIED)


def owned_count(game: Mush, player: Obj) -> int:
    return max(len(game.world.owned_by(player.id)) - 1, 0)


def quota_of(game: Mush, player: Obj) -> int | None:
    """How many objects they may own in all. None is no limit."""
    if permissions.is_privileged(player) or permissions.has_power(player, "NO_QUOTA"):
        return None
    if may(player, Duty.BUILD):
        return None
    if not game.options.on("use_quota"):
        return _MOST_WITHOUT_QUOTAS
    return int(player.data.get(QUOTA, game.settings.building.quota))


def require_quota(game: Mush, obj: Obj) -> None:
    require_builder(game, obj)
    owner = permissions.owner_of(game, obj)
    if not (game.options.on("building") or owner.is_wizard):
        raise Refusal("Sorry, building is not allowed now.")
    most = quota_of(game, owner)
    if most is not None and owned_count(game, owner) >= most:
        raise Refusal("Sorry, your building quota has run out.")


def charge(game: Mush, actor: Obj, option: str) -> int:
    """Take the cost that an option sets, and return it."""
    if not money.spend(game, actor, cost := money.price(game, actor, option)):
        raise Refusal(f"Sorry, you don't have enough {money.word(game)}.")
    return cost


def _on_the_grid(game: Mush, who: Obj, place: Obj) -> bool:
    """Whether the build duty opens it. In the master room a builder could make global commands."""
    return place.kind is Kind.ROOM and place is not game.master_room and may(who, Duty.BUILD)


def audit_builder(game: Mush, actor: Obj, place: Obj, text: str) -> None:
    """Log what staff join to someone else's room."""
    if actor.kind is Kind.PLAYER and place.owner != actor.owner and may(actor, Duty.BUILD):
        game.audit(actor, permissions.owner_of(game, place).name, f"{text} {label(place)}.")


def can_link_to(game: Mush, who: Obj, place: Obj, flag: str = "LINK_OK") -> bool:
    """A home asks for ABODE in place of LINK_OK."""
    if permissions.controls(game, who, place) or permissions.has_power(who, "LINK_ANYWHERE"):
        return not game.mux or locks.passes(game, who, place, "Link")
    offered = flag in place.flags or (flag == "LINK_OK" and _on_the_grid(game, who, place))
    return offered and locks.passes(game, who, place, "Link")


def can_open_from(game: Mush, who: Obj, room: Obj) -> bool:
    if room.kind is not Kind.ROOM:
        return False
    if permissions.controls(game, who, room) or permissions.has_power(who, "OPEN_ANYWHERE"):
        return True
    offered = "OPEN_OK" in room.flags or _on_the_grid(game, who, room)
    return offered and locks.passes(game, who, room, "Open")


def strip_privileges(obj: Obj) -> None:
    obj.flags -= {"WIZARD", "ROYALTY", "TRUST"}
    obj.data.pop("powers", None)


def disarm(game: Mush, obj: Obj) -> None:
    """Before a change of owner, so that its code cannot use the new owner's rights unread."""
    strip_privileges(obj)
    obj.flags.add("HALT")
    game.runner.halt(obj)
