"""Locks. A key is stored as text in which every name has become a dbref."""

import re
from collections.abc import Callable, Collection, Sequence
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from mush.text import plain
from mush.world import attributes
from mush.world.objects import LOCKS as LOCKS
from mush.world.objects import NOTHING, Kind, Obj

if TYPE_CHECKING:
    from mush.world.base_game import BaseGame

_DEEPEST_KEY = 30
_MOST_STEPS = 2000  # For one question, however many indirect locks it goes through.
_ATOM = re.compile(r"(?:\\.|[^&|)\\])*", re.DOTALL)
_TEST = re.compile(r"((?:\\.|[^:/^\\])+)([:/^])(.*)", re.DOTALL)


class BadKey(ValueError):
    """Its message is a sentence for the player."""


class Unanswerable(Exception):
    """A key's test cannot be made. It counts against whoever tries the lock, even after a !."""


class Key(NamedTuple):
    # & | and ! hold `parts`. @ + = $ and "" (is or carries) hold an object in `subject`.
    # : / and ^ hold a name in `subject`, and what it must match. ? is a key that cannot be read.
    operator: str
    subject: str = ""
    pattern: str = ""
    parts: tuple["Key", ...] = ()
    sign: str = ""  # Before a : test, = asks it of them alone, and + of what they carry.

    def __str__(self) -> str:
        if self.operator in ("&", "|"):
            return self.operator.join(self._part(part) for part in self.parts)
        if self.operator == "!":
            return f"!{self._part(self.parts[0])}"
        if self.operator in (":", "/", "^"):
            return f"{self.sign}{self.subject}{self.operator}{self.pattern}"
        return f"{self.operator}{self.subject}{self.pattern and '/'}{self.pattern}"

    def _part(self, part: "Key") -> str:
        loose = part.operator == "|" or (part.operator == "&" and self.operator == "!")
        return f"({part})" if loose and part.operator != self.operator else str(part)


class _Reader:
    def __init__(self, text: str, resolve: Callable[[str], str]) -> None:
        self.text, self.at, self.resolve = text, 0, resolve

    def next_is(self, character: str) -> bool:
        while self.text.startswith(" ", self.at):
            self.at += 1
        found = self.text.startswith(character, self.at)
        self.at += found
        return found

    def joined(self, operator: str, depth: int) -> Key:
        parts: list[Key] = []
        while not parts or self.next_is(operator):
            parts.append(self.joined("&", depth) if operator == "|" else self.single(depth))
        return parts[0] if len(parts) == 1 else Key(operator, parts=tuple(parts))

    def single(self, depth: int) -> Key:
        if depth > _DEEPEST_KEY:
            raise BadKey(f"A key nests at most {_DEEPEST_KEY} deep.")
        if self.next_is("!"):
            return Key("!", parts=(self.single(depth + 1),))
        if self.next_is("("):
            inner = self.joined("|", depth + 1)
            if not self.next_is(")"):
                raise BadKey("I don't understand that key: a ( is not closed.")
            return inner
        operator = next((sign for sign in "@+=$" if self.next_is(sign)), "")
        atom = _ATOM.match(self.text, self.at)[0]  # type: ignore[index]
        self.at += len(atom)
        if not (atom := atom.strip()):
            raise BadKey("I don't understand that key.")
        test = None if re.fullmatch(r"#\d+:\d+", atom) else _TEST.fullmatch(atom)
        if operator == "@":
            name, _, lock = atom.partition("/")
            return Key("@", self.resolve(name.strip()), lock.strip().capitalize())
        if test is not None:
            sign = operator if test[2] == ":" and operator != "$" else ""
            return Key(test[2], test[1].strip().upper(), test[3].strip(), sign=sign)
        constant = atom.upper() in ("#TRUE", "#FALSE")
        return Key(operator, atom.upper() if constant else self.resolve(atom))


def parse(text: str, resolve: Callable[[str], str] = str) -> Key:
    """`resolve` turns each object's name into its dbref, or raises."""
    reader = _Reader(text, resolve)
    key = reader.joined("|", 0)
    if reader.text[reader.at :].strip():
        raise BadKey("I don't understand that key.")
    return key


@lru_cache(maxsize=4096)
def _stored(text: str) -> Key:
    try:
        return parse(text)
    except BadKey:
        return Key("?")


def key_of(game: "BaseGame", obj: Obj, kind: str) -> str | None:
    """A lock is inherited only if its flags say `inherit`."""
    if LOCKS not in obj.data and not attributes.inherits(game.world, obj):
        return None
    for holder in attributes.heritage(game.world, obj):
        if (lock := holder.data.get(LOCKS, {}).get(kind)) is not None:
            return lock["key"] if holder is obj or "inherit" in lock.get("flags", ()) else None
    return None


def holders(game: "BaseGame", objects: Collection[Obj], kind: str) -> list[Obj]:
    """Those that have a lock of this type. A parent that many share is looked at once."""
    parents = map(game.world.get, {obj.parent for obj in objects} - {NOTHING})
    passed_down = {
        parent.id
        for parent in filter(None, parents)
        if any(kind in one.data.get(LOCKS, ()) for one in attributes.lineage(game.world, parent))
    }
    found = [obj for obj in objects if LOCKS in obj.data and kind in obj.data[LOCKS]]
    ancestors = filter(None, map(game.world.ancestor, Kind))
    if any(
        kind in one.data.get(LOCKS, ())
        for a in ancestors
        for one in attributes.lineage(game.world, a)
    ):
        passed_down = {obj.parent for obj in objects}
    if passed_down:
        heirs = (obj for obj in objects if obj.parent in passed_down and obj not in found)
        found += [obj for obj in heirs if key_of(game, obj, kind)]
    return found


def passes(
    game: "BaseGame",
    who: Obj,
    obj: Obj,
    kind: str = "Basic",
    default: bool = True,
    args: Sequence[str] = (),
    viewer: Obj | None = None,
) -> bool:
    """`default` is the answer when there is no such lock. `args` are for a key that is evaluated.

    Only a player passes a lock on what is set KEY, even one that is not there. A `viewer`
    only asks, so for them nobody holds what the game conceals from them.
    """
    if "KEY" in obj.flags and who.kind is not Kind.PLAYER:
        return False
    if (text := key_of(game, obj, kind)) is None:
        return default
    if default and "PASS_LOCKS" in who.data.get("powers", ()):  # Not one that shares control.
        return True
    return opens(game, who, obj, _stored(text), args, viewer)


def opens(
    game: "BaseGame",
    who: Obj,
    obj: Obj,
    key: Key,
    args: Sequence[str] = (),
    viewer: Obj | None = None,
) -> bool:
    """Whether they pass this key, as if it were on the object."""
    try:
        return _Trial(game, who, obj, args, viewer).passes(obj, key, 0, False)
    except _TooInvolved:
        return False


class _TooInvolved(Exception):
    pass


class _Trial:
    def __init__(
        self, game: "BaseGame", who: Obj, first: Obj, args: Sequence[str], viewer: Obj | None
    ) -> None:
        self.game, self.who, self.first, self.args, self.steps = game, who, first, args, 0
        self.viewer = viewer

    def passes(self, obj: Obj, key: Key, depth: int, negated: bool) -> bool:
        self.steps += 1
        if self.steps > _MOST_STEPS or depth > attributes.MOST_PARENTS:
            raise _TooInvolved
        game, who, operator = self.game, self.who, key.operator
        if operator in ("&", "|"):
            results = (self.passes(obj, part, depth, negated) for part in key.parts)
            return all(results) if operator == "&" else any(results)
        if operator == "!":
            return not self.passes(obj, key.parts[0], depth, not negated)
        if operator in (":", "/", "^", "?"):
            try:
                return self._test(obj, key)
            except Unanswerable:
                return negated
        if (other := game.world.by_ref(key.subject)) is None:
            return key.subject == "#TRUE"
        if operator == "@":
            text = key_of(game, other, key.pattern or "Basic")
            return text is None or self.passes(other, _stored(text), depth + 1, negated)
        if operator == "$":
            return other.owner == who.owner
        return (operator != "+" and other is who) or (operator != "=" and self._holds(other))

    def _holds(self, other: Obj) -> bool:
        if other.location != self.who.id:
            return False
        return self.viewer is None or not self.game.conceals(other, self.viewer)

    def _test(self, obj: Obj, key: Key) -> bool:
        game, who, name = self.game, self.who, key.subject
        pattern = re.sub(r"\\(.)", r"\1", key.pattern)
        # Through an @, TinyMUX goes on asking as the object whose lock was first tried.
        asker = self.first if game.mux else obj
        if key.operator == ":":
            tried = [] if key.sign == "+" else [who]
            if key.sign == "+" or (game.mux and not key.sign):
                tried += filter(self._holds, game.world.contents(who.id))
            return any(self._has(asker, each, name, pattern) for each in tried)
        if key.operator == "/":
            source = asker if attributes.find(game.world, asker, name) else obj
            result = game.evaluate_attribute(source, name, who, self.args)
            return plain(result or "").lower() == pattern.lower()
        if key.operator == "^":
            return game.lock_test(who, obj, name, pattern)
        raise Unanswerable

    def _has(self, asker: Obj, who: Obj, name: str, pattern: str) -> bool:
        if name == "NAME" and self.game.mux:
            return compares(who.name, pattern)
        found = attributes.find(self.game.world, who, name)
        # Only what the locked object may read, or a lock could be used to guess at a secret.
        readable = found is not None and self.game.may_read(asker, who, name, found)
        return found is not None and readable and compares(found[1].value, pattern)


def compares(text: str, pattern: str) -> bool:
    """A wildcard match, or with < or > first, a comparison."""
    if sign := re.match("[<>]=?", pattern):
        bound = pattern[sign.end() :]
        try:
            order = (float(text) > float(bound)) - (float(text) < float(bound))
        except ValueError:
            order = (text > bound) - (text < bound)
        return order == (1 if pattern[0] == ">" else -1) or (order == 0 and "=" in sign[0])
    return fnmatchcase(text.lower(), pattern.lower().replace("[", "[[]"))
