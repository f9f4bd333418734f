"""Reading, trying and setting locks."""

import re

from commands.attributes import locking
from commands.attributes.editing import lock_attribute, on_or_off
from commands.attributes.functions.attribute_values import NOT_VISIBLE
from commands.attributes.locking import LOCK_FLAGS, lock_flags, lock_type, locks_on, may_read_lock
from commands.attributes.mux_names import whole_lock_name
from commands.core.finding import by_ref
from commands.core.mush import executor_of, game_of
from commands.functions.support import find, refusals
from mush.world import attributes, locks, permissions
from mush.world.flags import tables
from mush.world.objects import Kind, Obj
from softcode_compat import lists
from softcode_compat.errors import SoftError
from softcode_compat.frame import Frame
from softcode_compat.library import Takes, function
from softcode_compat.values import flag

_PLAIN = Takes.PLAIN
_KINDS = {*tables().locks, *tables().lock_aliases}


def _target(f: Frame, spec: str, penn: str = "#-1") -> tuple[Obj, str]:
    where, _, kind = spec.partition("/")
    obj = find(f, where, penn)
    if f.mux and kind:
        kind = whole_lock_name(kind) or kind
        if not (kind.lower().startswith(locking.USER) or lock_type(kind) in _KINDS):
            raise SoftError("#-1 LOCK NOT FOUND")
    return obj, lock_type(kind)


def _readable(f: Frame, spec: str) -> locking.Lock:
    obj, kind = _target(f, spec, NOT_VISIBLE)
    if kind not in locks_on(obj) or not may_read_lock(game_of(f), executor_of(f), obj, kind):
        raise SoftError("#-1 NO SUCH LOCK")
    return locks_on(obj)[kind]


def _key(f: Frame, text: str) -> locks.Key:
    try:
        return locking.read_key(game_of(f), executor_of(f), text)
    except locks.BadKey:
        raise SoftError("#-1 INVALID BOOLEXP") from None


@function("lock", takes=_PLAIN, mux=(1, 1))
def lock(f: Frame, object_and_type: str, key: str | None = None) -> str:
    """The key of a lock, as in lock(here/enter). With a key, it first does as @lock."""
    game, me, (obj, kind) = game_of(f), executor_of(f), _target(f, object_and_type)
    if key is not None:
        with refusals(f):
            locking.set_lock(game, me, obj, kind, key)
    if not may_read_lock(game, me, obj, kind):
        return "" if f.mux else "#-1"
    if not f.mux:
        return locks.key_of(game, obj, kind) or "*UNLOCKED*"

    def named(ref: re.Match[str]) -> str:
        found = game.world.by_ref(ref[0])
        return f"*{found.name}" if found and found.kind is Kind.PLAYER else ref[0]

    return re.sub(r"(?<![:/^])#\d+", named, locks.key_of(game, obj, kind) or "")


@function("elock", takes=_PLAIN)
def elock(f: Frame, object_and_type: str, victim: str) -> str:
    """1 if the victim passes a lock that you may read."""
    game, (obj, kind), who = game_of(f), _target(f, object_and_type), find(f, victim)
    if not (may_read_lock(game, executor_of(f), obj, kind) or (f.mux and kind == "Basic")):
        return "0" if f.mux else "#-1"
    return flag(locks.passes(game, who, obj, kind, viewer=executor_of(f)))


@function("testlock", takes=_PLAIN)
def testlock(f: Frame, key: str, victim: str) -> str:
    """1 if the victim would pass this key, were it on you."""
    me = executor_of(f)
    return flag(locks.opens(game_of(f), find(f, victim), me, _key(f, key), viewer=me))


@function("lockfilter", takes=_PLAIN)
def lockfilter(f: Frame, key: str, dbrefs: str, separator: str = " ") -> str:
    """Those of the dbrefs that would pass this key."""
    game, parsed, between, passed = game_of(f), _key(f, key), lists.separator(f, separator), []
    me = executor_of(f)
    for ref in lists.items(f, dbrefs, between):
        f.budget.check()
        if (who := by_ref(game, me, ref)) and locks.opens(game, who, me, parsed, viewer=me):
            passed.append(who.ref)
    return between.join(passed)


@function("llocks", "locks", takes=_PLAIN)
def llocks(f: Frame, object_: str = "") -> str:
    """The types of an object's locks, or all the standard types."""
    if not object_:
        return " ".join(tables().locks)
    game, me, obj = game_of(f), executor_of(f), find(f, object_, NOT_VISIBLE)
    kinds = [kind for kind in locks_on(obj) if may_read_lock(game, me, obj, kind)]
    return " ".join(locking.switch_for(kind).replace(locking.USER, "USER:") for kind in kinds)


@function("lockflags", takes=_PLAIN)
def lockflags(f: Frame, object_and_type: str = "") -> str:
    """The letters of a lock's flags, or of all that there are."""
    return "".join(LOCK_FLAGS[name] for name in llockflags(f, object_and_type).split())


@function("llockflags", takes=_PLAIN)
def llockflags(f: Frame, object_and_type: str = "") -> str:
    """As lockflags(), by name."""
    return " ".join(lock_flags(_readable(f, object_and_type)) if object_and_type else LOCK_FLAGS)


@function("lockowner", takes=_PLAIN)
def lockowner(f: Frame, object_and_type: str) -> str:
    """The player who set a lock."""
    return f"#{_readable(f, object_and_type).get('owner', _target(f, object_and_type)[0].owner)}"


@function("lset", takes=_PLAIN)
def lset(f: Frame, object_and_type: str, flags: str) -> str:
    """As @lset."""
    with refusals(f, ""):
        locking.flag_lock(game_of(f), executor_of(f), object_and_type, flags)
    return ""


@function("atrlock", "attrlock", takes=_PLAIN)
def atrlock(f: Frame, object_and_attribute: str, setting: str | None = None) -> str:
    """1 if an attribute is locked. With on or off, as @atrlock."""
    where, _, name = object_and_attribute.partition("/")
    game, me, obj, name = game_of(f), executor_of(f), find(f, where), attributes.full_name(name)
    if setting is not None:
        with refusals(f, ""):
            lock_attribute(game, me, obj, name, on_or_off(setting))
        return ""
    found = obj.attributes.get(name)
    if not (found and permissions.can_read(game, me, obj, name, (obj, found))):
        raise SoftError("#-1")
    return flag("locked" in found.flags)
