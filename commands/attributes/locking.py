"""Setting locks, and the tests that a key can make."""

import re
from collections.abc import Iterator
from typing import Any

from commands.attributes.attribute_flagging import signed_words
from commands.attributes.editing import lock_attribute
from commands.attributes.flag_views import KINDS, has_flag, holds_power
from commands.attributes.mux_names import whole_lock_name
from commands.attributes.setting import confirm
from commands.core import finding, restrictions
from commands.core.call import DENIED, Call, Refusal
from commands.core.extensions import LOCK_TESTS
from commands.core.mush import Mush
from commands.core.registry import command
from commands.core.staff import audit_override
from mush.names import Ambiguous, NoMatch
from mush.text import plain
from mush.world import attributes, flags, locks, permissions
from mush.world.locks import LOCKS, BadKey, Key
from mush.world.objects import Obj
from softcode_compat import wildcards

Lock = dict[str, Any]

USER = "user:"
LOCK_FLAGS = {"visual": "v", "no_inherit": "i", "no_clone": "c", "wizard": "w", "locked": "+"}

_MOST_LOCKS = 64
_USER_NAME = re.compile(r"[\w.-]{1,40}")
_TYPES = [name.lower() for name in (*flags.tables().locks, *flags.tables().lock_aliases)]
_SWITCHES = (*_TYPES, *(f"{name}lock" for name in _TYPES), USER)


def lock_type(text: str) -> str:
    """As it is stored: Basic, or Secret for user:secret."""
    word = plain(text).strip().lower()
    if word.startswith(USER):
        return word.removeprefix(USER).capitalize() or "User"
    bare = word.removesuffix("lock").capitalize() or "Basic"
    return (
        flags.tables().lock_aliases.get(bare, bare) if bare.lower() in _TYPES else word.capitalize()
    )


def switch_for(kind: str) -> str:
    return kind if kind in flags.tables().locks else USER + kind


def locks_on(obj: Obj) -> dict[str, Lock]:
    return dict(sorted(obj.data.get(LOCKS, {}).items()))


def lock_flags(lock: Lock) -> list[str]:
    """What is stored is `inherit`, and what is shown is its absence."""
    held = lock.get("flags", ())
    shown = {*held} if "inherit" in held else {*held, "no_inherit"}
    return [name for name in LOCK_FLAGS if name in shown]


def may_read_lock(game: Mush, who: Obj, obj: Obj, kind: str) -> bool:
    visual = "visual" in locks_on(obj).get(kind, {}).get("flags", ())
    return visual or permissions.can_examine(game, who, obj)


def _require_writable(game: Mush, who: Obj, obj: Obj, kind: str) -> None:
    restrictions.require_usable(game, who, "@lock")
    lock = locks_on(obj).get(kind, {})
    held = lock.get("flags", ())
    barred = "wizard" in held or ("locked" in held and lock.get("owner", obj.owner) != who.owner)
    if not permissions.may_change(game, who, obj) or (barred and not who.is_wizard):
        raise Refusal(DENIED)
    audit_override(game, who, obj, f"@lock: Changed the {kind} lock on")


def _parts(key: Key) -> Iterator[Key]:
    yield key
    for part in key.parts:
        yield from _parts(part)


def _aimed(key: Key, kind: str) -> Key:
    """With each bare @object meaning that object's lock of this type."""
    if key.operator == "@" and not key.pattern:
        return key._replace(pattern=kind)
    return key._replace(parts=tuple(_aimed(part, kind) for part in key.parts))


def read_key(game: Mush, who: Obj, text: str, kind: str = "Basic") -> Key:
    """`kind` is the type of lock that the key is for."""

    def resolve(name: str) -> str:
        game.runner.check()
        try:
            return finding.match(game, who, name).ref
        except NoMatch:
            if player := game.world.player_named(name):
                return player.ref
            raise BadKey(f"I don't see {name[:40]} here.\nI don't understand that key.") from None

    key = locks.parse(plain(text), resolve)
    if kind != "Basic" and not game.mux:
        key = _aimed(key, kind)
    for part in _parts(key):
        if part.operator == "^" and part.subject not in LOCK_TESTS:
            raise BadKey(f"I don't understand that key: {part.subject[:40]}^ is not a test.")
        other = game.world.by_ref(part.subject) if part.operator == "@" else None
        if (
            other
            and not (game.mux and not part.pattern)
            and not may_read_lock(game, who, other, part.pattern or "Basic")
        ):
            raise BadKey(f"You cannot read that lock on {other.title}.")
    return key


def set_lock(game: Mush, who: Obj, obj: Obj, kind: str, text: str) -> None:
    """An empty key unlocks."""
    _require_writable(game, who, obj, kind)
    held = dict(obj.data.get(LOCKS, {}))
    if not text.strip():
        done = "unlocked" if held.pop(kind, None) else "(already) unlocked"
    elif not _USER_NAME.fullmatch(kind):
        raise Refusal("That is not a valid lock name.")
    elif kind not in held and len(held) >= _MOST_LOCKS:
        raise Refusal(f"An object has at most {_MOST_LOCKS} locks.")
    else:
        key, kept = str(read_key(game, who, text, kind)), held.get(kind, {}).get("flags", [])
        held[kind], done = {"key": key, "flags": kept, "owner": who.owner}, "locked"
    obj.data[LOCKS] = held
    game.world.save(obj)
    mux = "Locked." if done == "locked" else "Unlocked."
    confirm(game, who, f"{obj.title}({obj.ref}) - {kind} {done}.", mux, obj)


def _lock_or_unlock(call: Call, locking: bool, usual: str = "Basic") -> None:
    where, slash, name = call.left.partition("/")
    kinds = [lock_type(switch) for switch in call.switches if switch != "noeval"] or [usual]
    if not where or len(kinds) > 1:
        raise call.misused()
    if slash:
        lock_attribute(call.game, call.actor, call.find(where), attributes.full_name(name), locking)
    elif locking:
        _lock(call, where, kinds[0])
    else:
        set_lock(call.game, call.actor, call.find(where), kinds[0], "")


def _lock(call: Call, where: str, kind: str) -> None:
    try:
        obj = call.find(where)
    except NoMatch as failure:
        what = "know which one" if isinstance(failure, Ambiguous) else "see what"
        raise Refusal(f"I don't {what} you want to lock!") from None
    if not permissions.controls(call.game, call.actor, obj):
        raise Refusal("You can't lock that!")
    if call.game.mux and not call.right.strip():
        raise Refusal("I don't understand that key.")
    set_lock(call.game, call.actor, obj, kind, call.right)


@command(
    "@lock",
    "<object>=<key>\n/<type> <object>=<key>",
    switches=_SWITCHES,
    mux_switch=whole_lock_name,
)
def lock(call: Call) -> None:
    """Say who may take a thing or use an exit, or with a type such as /enter or /use, do that.

    A key is an object (is or carries it), =object, +object, $object (same owner),
    @object (passes its lock: in PennMUSH, the one of the same type),
    attribute:pattern, attribute/result, flag^wizard,
    power^, type^, name^, objid^, dbreflist^, channel^, ip^, #true or #false. Join keys with & | !
    and ( ). /user:<name> makes a lock of your own, for elock(). /uselock is the same as /use.
    """
    _lock_or_unlock(call, locking=True)


@command("@unlock", "<object>\n/<type> <object>", switches=_SWITCHES, mux_switch=whole_lock_name)
def unlock(call: Call) -> None:
    """Remove a lock."""
    _lock_or_unlock(call, locking=False)


def _declare_short_forms(letter: str, kind: str) -> None:
    for verb, usage in (("lock", "<object>=<key>"), ("unlock", "<object>")):

        def run(call: Call, locking: bool = verb == "lock") -> None:
            restrictions.require_usable(call.game, call.actor, "@lock" if locking else "@unlock")
            _lock_or_unlock(call, locking, kind)

        run.__doc__ = f"The same as @{verb}/{kind.lower()}."
        command(f"@{letter}{verb}", usage)(run)


_declare_short_forms("e", "Enter")
_declare_short_forms("u", "Use")


def flag_lock(game: Mush, who: Obj, target: str, text: str) -> None:
    where, _, kind = target.partition("/")
    obj, kind = finding.match(game, who, where), lock_type(kind)
    _require_writable(game, who, obj, kind)
    if (found := locks_on(obj).get(kind)) is None:
        raise Refusal("No such lock.")
    held, on = set(found.get("flags", ())), True
    for word, on in signed_words(text):
        names = [name for name in LOCK_FLAGS if word and name.startswith(word.lower())]
        if len(names) != 1:
            raise Refusal("Unrecognized lock flag.")
        if names == ["wizard"] and not who.is_wizard:
            raise Refusal(DENIED)
        name, wanted = ("inherit", not on) if names == ["no_inherit"] else (names[0], on)
        held = held | {name} if wanted else held - {name}
    found["flags"] = sorted(held)
    game.world.save(obj)
    confirm(game, who, f"{obj.title}/{kind} - lock flags {'set' if on else 'unset'}.", "Set.", obj)


@command("@lset", "<object>/<lock type>=[!]<flag>")
def lset(call: Call) -> None:
    """Set a lock's flags: visual, no_inherit (which it starts with), no_clone, wizard or locked."""
    flag_lock(call.game, call.actor, *call.sides())


def _listed(game: Mush, who: Obj, obj: Obj, name: str) -> bool:
    refs = attributes.value(game.world, obj, name.upper()).split()
    return who.ref in refs or who.objid in refs


def _comes_from(game: Mush, who: Obj, obj: Obj, pattern: str) -> bool:
    player = permissions.owner_of(game, who)
    if not permissions.can_examine(game, obj, player):  # Or a lock could find out an address.
        raise locks.Unanswerable
    return any(wildcards.matches(pattern, each.address) for each in game.sessions.of(player))


LOCK_TESTS.update(
    IP=_comes_from,
    FLAG=lambda game, who, obj, name: has_flag(game, obj, who, name),
    POWER=lambda game, who, obj, name: holds_power(game, who, name),
    TYPE=lambda game, who, obj, name: KINDS.get(name.upper()) is who.kind,
    NAME=lambda game, who, obj, pattern: any(wildcards.matches(pattern, n) for n in who.names),
    OBJID=lambda game, who, obj, objid: game.world.by_ref(objid) is who,
    DBREFLIST=_listed,
)
