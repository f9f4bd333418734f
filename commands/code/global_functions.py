"""A game's own functions, and its aliases of the built-in ones and restrictions on them."""

import json
import re
from collections.abc import Callable
from contextlib import nullcontext
from functools import wraps

import attrs

from commands.core import access
from commands.core.call import Refusal
from commands.core.extensions import part
from commands.core.host import routine_of
from commands.core.mush import Mush, executor_of, game_of
from mush.world import attributes, permissions
from mush.world.objects import GOD, NOTHING, Obj
from mush.world.saved import Contents
from softcode_compat.errors import PERMISSION_DENIED, SoftError
from softcode_compat.frame import Frame
from softcode_compat.functions.registers import localized
from softcode_compat.library import MANY, Function

DIRECTIVES = ("function_alias", "restrict_function", "function_access")  # See `Globals.apply`.

_RECORD = "function"
_NAME = re.compile(r"[A-Z0-9_.`#@!?~|&*+/<>'-]{1,64}")
_MOST = 5000
LIMITS = "built-in "  # Before a built-in function's name, it is the key of its restrictions.
LOCALIZE = "localize"
_CALLERS: dict[str, Callable[[Mush, Obj], bool]] = {
    "nobody": lambda game, who: False,
    "god": lambda game, who: who.id == GOD,
    "wizard": lambda game, who: who.is_wizard,
    "admin": lambda game, who: permissions.is_privileged(who),
    "noguest": lambda game, who: not permissions.is_guest(game, who),
    "nogagged": lambda game, who: not permissions.is_bound_by(game, who, "GAGGED"),
    "nofixed": lambda game, who: not permissions.is_bound_by(game, who, "FIXED"),
    **dict.fromkeys((LOCALIZE, "logargs", "logname", "deprecated"), lambda game, who: True),
}


@attrs.frozen
class Definition:
    """With no object and no original, it is a built-in function that has been deleted."""

    obj: int = NOTHING
    attribute: str = ""
    least: int = 0
    most: int = MANY
    restrictions: tuple[str, ...] = attrs.field(default=(), converter=tuple[str, ...])
    as_caller: bool = False
    original: str = ""  # The built-in function of which it is an alias or a clone.
    is_clone: bool = False  # If so, it has its own restrictions.


@part
class Globals:
    def __init__(self, game: Mush, contents: Contents) -> None:
        self._game = game
        self.defined: dict[str, Definition] = {}
        for name, body in contents.records.get(_RECORD, {}).items():
            self._install(name, Definition(**json.loads(body)))

    def set(self, name: str, definition: Definition | None) -> None:
        """None puts back what the server has by that name, if anything."""
        self._install(name, definition)
        self._game.world.changes.record(
            _RECORD, name, lambda: attrs.asdict(definition) if definition else None
        )

    def _install(self, name: str, definition: Definition | None) -> None:
        if definition is None:
            self.defined.pop(name, None)
        else:
            self.defined[name] = definition
        names = [name.removeprefix(LIMITS)]
        if name.startswith(LIMITS):
            names += [key for key, each in self.defined.items() if each.original == names[0]]
        for each in names:
            self._game.engine.define(each, self._made(each))

    def _made(self, name: str) -> Function | None:
        definition = self.defined.get(name, Definition(original=name))
        if definition.obj != NOTHING:
            return _restricted(self._function(name, definition), definition.restrictions)
        if (built_in := self._game.engine.builtins.get(definition.original)) is None:
            return None
        if definition.is_clone:
            return _restricted(attrs.evolve(built_in, name=name), definition.restrictions)
        return _restricted(built_in, self.restrictions(LIMITS + built_in.name))

    def restrictions(self, key: str) -> tuple[str, ...]:
        return self.defined.get(key, Definition()).restrictions

    def key_of(self, name: str, built_in: bool = False) -> str:
        """Where a function's restrictions are held. `built_in` passes over one that replaces it."""
        own, builtins = self.defined.get(name), self._game.engine.builtins
        if own and (own.is_clone or (own.obj != NOTHING and not built_in)):
            return name
        original = builtins.get(own.original or name if own else name)
        if original is None or not (built_in or name in self._game.engine.functions):
            raise Refusal("No such function.")
        return LIMITS + original.name

    def restrict(self, key: str, limits: tuple[str, ...]) -> None:
        changed = attrs.evolve(self.defined.get(key, Definition()), restrictions=limits)
        self.set(key, changed if limits or not key.startswith(LIMITS) else None)

    def require_room(self, name: str) -> None:
        if not _NAME.fullmatch(name):
            raise Refusal("Invalid function name.")
        if name not in self.defined and len(self.defined) >= _MOST:
            raise Refusal(f"A game can have at most {_MOST} global functions.")

    def copy(self, name: str, new: str, is_clone: bool) -> None:
        """Give a built-in function another name. Doing the same again changes nothing."""
        own, builtins = self.defined.get(name), self._game.engine.builtins
        original = builtins.get(own.original if own and own.original else name)
        if own and not is_clone and (own.is_clone or own.obj != NOTHING):
            raise Refusal(f"You cannot alias {'cloned ' if own.is_clone else '@'}functions.")
        if original is None:
            raise Refusal("That's not a builtin function." if is_clone else "No such function.")
        old = self.defined.get(new)
        if old and (old.original, old.is_clone) == (original.name, is_clone):
            return
        if new in self._game.engine.functions or new in builtins:
            raise Refusal("There's already a function with that name.")
        self.require_room(new)
        limits = self.restrictions(self.key_of(name, True)) if is_clone else ()
        self.set(new, Definition(restrictions=limits, original=original.name, is_clone=is_clone))

    def apply(self, line: str) -> None:
        """Carry out one line of an old server's configuration, or refuse it."""
        directive, name, rest = (*line.upper().split(None, 2), "", "", "")[:3]
        if directive == "FUNCTION_ALIAS":
            name, new = (rest.strip(), name) if self._game.mux else (name, rest.strip())
            there, builtins = self._game.engine.builtins.get(new), self._game.engine.builtins
            if there is None or name not in builtins or there.run is not builtins[name].run:
                self.copy(name, new, False)
            return
        held = self.restrictions(key := self.key_of(name))
        if directive == "FUNCTION_ACCESS":
            others = [word for word in held if word not in access.MUX_WORDS]
            self.restrict(key, (*others, *access.amended(held, rest.lower().split())))
        else:
            self.restrict(key, amended(rest, held))

    def _function(self, name: str, definition: Definition) -> Function:
        world, attribute = self._game.world, definition.attribute

        def run(f: Frame, *argument: str) -> str:
            """This game's own function, made with @function."""
            obj = world.get(definition.obj)
            if obj is None or (found := attributes.find(world, obj, attribute)) is None:
                raise SoftError(f"#-1 @FUNCTION ({name}) MISSING ATTRIBUTE")
            runner = executor_of(f) if definition.as_caller else obj
            if "HALT" in runner.flags:  # Or the caller would be handed its code.
                raise SoftError(f"#-1 @FUNCTION ({name}) IS HALTED")
            return f.call(routine_of(runner, attribute, found[1]), argument)

        return Function(name, run, definition.least, definition.most)


def _restricted(function: Function, limits: tuple[str, ...]) -> Function:
    if not limits:
        return function

    @wraps(function.run)
    def run(f: Frame, *arguments: object) -> str:
        game, who = game_of(f), executor_of(f)
        if "nobody" in limits and not f.mux:
            raise SoftError("#-1 FUNCTION DISABLED")
        allowed = all(_CALLERS[word](game, who) for word in limits if word in _CALLERS)
        if not allowed or (f.mux and not access.admits(game, who, limits)):
            raise SoftError(PERMISSION_DENIED)
        with localized(f) if LOCALIZE in limits else nullcontext():
            return function.run(f, *arguments)

    return attrs.evolve(function, run=run, on_integers=None)


def amended(written: str, held: tuple[str, ...] = ()) -> tuple[str, ...]:
    words = set(held)
    for word in written.lower().split():
        if word.removeprefix("!") not in _CALLERS:
            raise Refusal(f"The restrictions are: {' '.join(_CALLERS)}")
        words = words - {word[1:]} if word.startswith("!") else words | {word}
    return tuple(sorted(words))
