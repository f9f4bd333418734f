"""Checking what a builder has made for common omissions."""

import re
from collections.abc import Iterator

from commands.attributes.flag_views import labelled
from commands.attributes.locking import locks_on
from commands.core import hearing
from commands.core.call import DENIED, Call, Refusal
from commands.core.mush import Mush
from commands.core.registry import command
from mush.text import plain
from mush.world import attributes, locks, permissions
from mush.world.objects import NOTHING, Kind, Obj

_KEY = "warnings"  # In an object's `data`: the checks that it asks for.
_REF = re.compile(r"(?:^|[(&|!=+$@])(#[0-9]+)")
_SERIOUS = frozenset(("exit-unlinked", "thing-desc", "room-desc", "my-desc", "lock-checks"))
_NORMAL = _SERIOUS | {"exit-oneway", "exit-multiple", "exit-msgs"}
_ALL = _NORMAL | {"thing-msgs", "exit-desc"}
_GROUPS = {
    "all": _ALL,
    "extra": _NORMAL | {"thing-msgs"},
    "normal": _NORMAL,
    "serious": _SERIOUS,
    **{name: frozenset((name,)) for name in sorted(_ALL)},
    "none": frozenset(),
}

Finding = tuple[str, str]  # The check, and what it found.


def _lacks(game: Mush, obj: Obj, *names: str) -> bool:
    return not all(attributes.value(game.world, obj, name) for name in names)


def _messages(game: Mush, obj: Obj, listed: str, *names: str) -> Iterator[Finding]:
    if _lacks(game, obj, "SUCCESS", "OSUCCESS", "ODROP", *names):
        yield f"{obj.kind}-msgs", f"possibly unlocked {obj.kind} missing {listed}"
    if locks.key_of(game, obj, "Basic") is not None and _lacks(game, obj, "FAILURE"):
        yield f"{obj.kind}-msgs", f"possibly locked {obj.kind} missing fail"


def _of_exit(game: Mush, way: Obj) -> Iterator[Finding]:
    if way.home == NOTHING:
        yield "exit-unlinked", "exit is unlinked; anyone can steal it"
    if "DARK" not in way.flags:
        yield from _messages(game, way, "succ/osucc/odrop")
        if _lacks(game, way, "DESCRIBE"):
            yield "exit-desc", "exit is missing description"
    if game.world.get(way.home) is None or way.home == way.location:
        return
    local, far = (
        sum(back.home == way.location for back in game.world.exits(place))
        for place in (way.home, game.master_room.id if game.master_room else NOTHING)
    )
    if local + far > 1:
        among = " including global exits" if far else ""
        yield "exit-multiple", f"exit has multiple ({local + far}) return exits{among}"
    elif not local:
        yield "exit-oneway", f"exit {'only has a global' if far else 'has no'} return exit"


def _findings(game: Mush, who: Obj, obj: Obj) -> Iterator[Finding]:
    for kind, lock in locks_on(obj).items():
        if any(game.world.by_ref(ref) is None for ref in _REF.findall(lock["key"])):
            yield "lock-checks", f"{kind} lock refers to garbage object"
    undescribed = _lacks(game, obj, "DESCRIBE")
    if obj.kind is Kind.EXIT:
        yield from _of_exit(game, obj)
    elif obj.kind is Kind.THING and obj.location != who.id:
        if undescribed:
            yield "thing-desc", "thing is missing description"
        yield from _messages(game, obj, "succ/osucc/drop/odrop", "DROP")
    elif undescribed and obj.kind is Kind.ROOM:
        yield "room-desc", "room has no description"
    elif undescribed and obj.kind is Kind.PLAYER:
        yield "my-desc", "player is missing description"


def _chosen(obj: Obj) -> frozenset[str]:
    return frozenset(obj.data.get(_KEY, _NORMAL if obj.kind is Kind.PLAYER else ()))


def _check(game: Mush, who: Obj, obj: Obj) -> None:
    game.runner.check()
    if not obj.flags.isdisjoint(("NO_WARN", "GOING")):
        return
    wanted = (_chosen(obj) if obj.owner == who.owner else None) or _chosen(who)
    for name, text in _findings(game, who, obj):
        if name in wanted:
            warning = f"Warning '{name}' for {labelled(game, who, obj)}:\n{text}"
            hearing.notify(game, who, warning, who)


@command("@warnings", "<object>=[!]<check>...")
def warnings(call: Call) -> None:
    """Choose what @wcheck looks for on an object. One with no choice of its own follows yours.

    The checks are exit-unlinked, exit-oneway, exit-multiple, exit-msgs, exit-desc, thing-msgs,
    thing-desc, room-desc, my-desc and lock-checks. The groups are none, serious, normal, extra
    and all.
    """
    obj, words = call.controlled(call.left), plain(call.right).lower().split()
    if unknown := [word for word in words if word.removeprefix("!") not in _GROUPS]:
        raise Refusal(f"Unknown warning: {unknown[0][:40]}")
    chosen = {name for word in words for name in _GROUPS.get(word, ())}
    chosen -= {name for word in words if word[0] == "!" for name in _GROUPS[word[1:]]}
    if chosen == _chosen(obj):
        raise Refusal("@warnings not changed.")
    obj.data[_KEY], names = sorted(chosen), []
    call.game.world.save(obj)
    for name, group in _GROUPS.items():
        if group and group <= chosen:
            names.append(name)
            chosen -= group
    call.tell(f"@warnings set to: {' '.join(names)}" if names else "@warnings cleared.")


@command("@wcheck", "<object>\n/me\n/all", switches=("me", "all"), harmless=True)
def wcheck(call: Call) -> None:
    """Run the checks of @warnings on an object, or with /me on all that you own.

    A wizard's /all does so for each connected player. NO_WARN exempts an object or a player.
    """
    game, me = call.game, call.actor
    if "all" in call.switches:
        if not me.is_wizard:
            raise Refusal("You'd better check your wizbit first.")
        call.tell("Running database topology warning checks")
        for player in [p for p in game.sessions.online if "NO_WARN" not in p.flags]:
            for obj in list(game.world.owned_by(player.id)):
                _check(game, player, obj)
        call.tell("Warning checks complete.")
        return
    for obj in (
        list(game.world.owned_by(me.id)) if "me" in call.switches else [call.find(call.left)]
    ):
        if obj.owner != me.owner and not permissions.sees_all(me):
            raise Refusal(DENIED)
        _check(game, me, obj)
    call.tell("@wcheck complete.")
