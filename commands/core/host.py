"""The world, as the evaluator sees it."""

import re
from collections.abc import Callable
from random import Random
from typing import TYPE_CHECKING, TypeVar

from commands.core import hearing
from commands.core.finding import by_ref, match
from mush.names import NoMatch
from mush.text import plain
from mush.world import attributes, locks, permissions
from mush.world.objects import CREATED, Attribute, Obj
from mush.world.online import sees_online
from mush.world.saved import ObjectRow
from softcode_compat.errors import PERMISSION_DENIED, SoftError
from softcode_compat.host import Routine

if TYPE_CHECKING:
    from commands.core.mush import Mush

_MOST_FORWARDS = 10
_SPECIAL = re.compile(r"\x1b\[[0-9;]*m|([][(){}%\\,;$#])|( )")

T = TypeVar("T")


def debugs(attribute: Attribute) -> bool | None:
    """Whether its flags turn tracing on or off. None leaves that to its object."""
    return False if "no_debug" in attribute.flags else "debug" in attribute.flags or None


def routine_of(obj: Obj, name: str, attribute: Attribute) -> Routine:
    """An attribute as code for the object to run. One set `no_eval` gives its own text."""
    if "no_eval" not in attribute.flags or "HALT" in obj.flags:
        return Routine(obj.id, name, attribute.value, debugs(attribute))
    quoted = _SPECIAL.sub(
        lambda m: f"\\{m[1]}" if m[1] else "%b" if m[2] else m[0], attribute.value
    )
    return Routine(obj.id, name, quoted)


def hidden_from(who: Obj, name: str, found: tuple[Obj, Attribute]) -> bool:
    """Whether its flags hide an attribute from them, even on an object of their own."""
    if not attributes.flagged(found[0], name, "mortal_dark"):
        return False
    return not permissions.sees_all(who) or attributes.sealed_from(who, found[1])


class WorldHost:
    def __init__(self, game: "Mush") -> None:
        self.game, self._objects = game, game.world.objects
        self.random = Random(game.settings.game.seed)
        self.now = game.services.now

    def obj(self, dbref: int) -> Obj:
        """Code can outlive its enactor. Its stand-in has no rights, and is never saved."""
        found = self._objects.get(dbref)
        return found or Obj(ObjectRow(dbref, "thing", "Garbage", dbref, -1, -1, -1, -1, "{}"))

    def aside(self, work: Callable[[], T]) -> T:
        return self.game.runner.aside(work)

    def name(self, obj: int) -> str:
        return self.obj(obj).title

    def objid(self, obj: int) -> str:
        return self.obj(obj).objid

    def owner(self, obj: int) -> int:
        return self.obj(obj).owner

    def location(self, obj: int) -> int:
        return self.obj(obj).location

    def is_wizard(self, obj: int) -> bool:
        return self.obj(obj).is_wizard

    def is_halted(self, obj: int) -> bool:
        return "HALT" in self.obj(obj).flags

    def attribute(self, obj: int, name: str) -> str:
        me = self._objects.get(obj) or self.obj(obj)
        if (own := me.attributes.get(name)) and not own.flags and attributes.BRANCH not in name:
            return own.value
        found = attributes.find(self.game.world, me, name)
        return found[1].value if found and not hidden_from(me, name, found) else ""

    def routine(self, executor: int, spec: str) -> Routine | None:
        game, me = self.game, self.obj(executor)
        where, slash, name = plain(spec).partition("/")
        try:
            obj, name = (match(game, me, where), name) if slash else (me, where)
        except NoMatch as error:
            if not game.mux:
                hearing.notify(game, me, str(error), me)
                raise SoftError("#-1 INVALID OBJECT") from error
            obj, name = me, plain(spec)  # To TinyMUX, the slash is then part of the name.
        name = name.strip().upper()
        if (found := attributes.find(game.world, obj, name)) is None:
            return None
        if not permissions.can_read(game, me, obj, name, found):
            raise SoftError(PERMISSION_DENIED if game.mux else "#-1 NO PERMISSION TO GET ATTRIBUTE")
        if not permissions.can_evaluate(game, me, obj, name, found):
            raise SoftError(PERMISSION_DENIED)
        attribute = found[1]  # Most have no flags, and u() is hot.
        if attribute.flags:
            return routine_of(obj, name, attribute)
        return Routine(obj.id, name, attribute.value)

    def sort_key(self, executor: int, kind: str, item: str) -> str | float:
        game, me = self.game, self.obj(executor)
        obj = by_ref(game, me, item)
        kind, _, name = kind.upper().partition(":")
        if kind in ("NAME", "NAMEI"):
            return obj.title if obj else ""
        if kind in ("ATTR", "ATTRI"):
            found = obj and attributes.find(game.world, obj, name)
            readable = obj and found and permissions.can_read(game, me, obj, name, found)
            return found[1].value if found and readable else ""
        if obj is None:
            return -1
        if kind in ("CONN", "IDLE"):
            sessions = game.sessions.of(obj) if sees_online(game, me, obj) else ()
            times = [s.connected_at if kind == "CONN" else s.typed_at for s in sessions]
            return game.steady.now() - max(times) if times else -1
        if kind == "LOC":
            return obj.location if permissions.can_examine(game, me, obj) else -1
        return obj.owner if kind == "OWNER" else float(obj.data.get(CREATED, 0))

    def trace(self, obj: int, text: str) -> None:
        game, me = self.game, self.obj(obj)
        game.sessions.tell(permissions.owner_of(game, me), text)
        for ref in attributes.value(game.world, me, "DEBUGFORWARDLIST").split()[:_MOST_FORWARDS]:
            if (target := game.world.by_ref(ref)) and self._takes_trace(target, me):
                game.runner.count_output(target, text)
                game.sessions.tell(target, text)

    def _takes_trace(self, target: Obj, me: Obj) -> bool:
        """A lock that runs code is not tried, since that code could be traced too."""
        if me.is_wizard or target.owner == me.owner:
            return True
        key = locks.key_of(self.game, target, "Forward") or "/"
        return "/" not in key and "@" not in key and locks.passes(self.game, me, target, "Forward")

    def notify(self, obj: int, text: str) -> None:
        hearing.notify(self.game, self.obj(obj), text, self.obj(obj))
