"""An old server's configuration lines about built-in functions, applied at each start."""

import functools
from collections.abc import Callable
from typing import Any

import attrs

from commands.core import access
from commands.core.extensions import part
from commands.core.mush import Mush, executor_of
from commands.core.refusal import Refusal
from mush.world import permissions
from mush.world.objects import GOD, Obj
from mush.world.saved import Contents
from softcode_compat.errors import PERMISSION_DENIED, SoftError
from softcode_compat.frame import Frame
from softcode_compat.library import Function

LINES = "function_lines"  # A note of the world's: lines such as "restrict_function iter noguest".
RESTRICTING = ("restrict_function", "function_access")
DIRECTIVES = (*RESTRICTING, "function_alias")

_PENN_TESTS: dict[str, Callable[[Mush, Obj], bool]] = {
    "god": lambda game, who: who.id == GOD,
    "wizard": lambda game, who: who.is_wizard,
    "admin": lambda game, who: permissions.is_privileged(who),
    "noguest": lambda game, who: not permissions.is_guest(game, who),
    "nogagged": lambda game, who: not permissions.is_bound_by(game, who, "GAGGED"),
    "nofixed": lambda game, who: not permissions.is_bound_by(game, who, "FIXED"),
}
_PENN_WORDS = (*_PENN_TESTS, "nobody", "nosidefx", "logname", "logargs", "deprecated")
# With one argument these only read, so nosidefx lets that form be.
_READING = ("NAME", "PARENT", "ZONE", "LOCK", "POWERS", "ATRLOCK")


@part
class ConfiguredFunctions:
    """What it changes counts as built in, so @function/restore goes back to it."""

    def __init__(self, game: Mush, contents: Contents) -> None:
        self._game = game
        self._usual = game.engine.builtins
        self._originals: dict[str, str] = {}  # By alias.
        self._words: dict[str, list[str]] = {}  # By the original's name.
        for line in game.world.note(LINES, []):
            try:
                self.read(line)
            except Refusal:  # The game has changed its dialect.
                continue
        self.install()

    def read(self, line: str) -> None:
        """Take note of a line, or refuse it."""
        directive, name, *rest = [*line.upper().split(), ""]
        rest, alias = [word for word in rest if word], ""
        if directive.lower() not in RESTRICTING:
            if len(rest) != 1:
                raise Refusal("An alias takes two names.")
            name, alias = (rest[0], name) if self._game.mux else (name, rest[0])
        if (name := self._originals.get(name, name)) not in self._usual:
            raise Refusal("No such function.")
        if alias:
            self._originals[alias] = name
        else:
            known = access.MUX_WORDS if self._game.mux else _PENN_WORDS
            words = [word.lower() for word in rest]
            self._words[name] = access.amended(self._words.get(name, []), words, known)

    def install(self) -> None:
        engine = self._game.engine
        changed = {}
        for name, original in ({name: name for name in self._words} | self._originals).items():
            function = self._usual.get(name) or self._usual[original]
            words = self._words.get(original)
            changed[name] = self._guarded(function, words) if words else function
        for name, function in changed.items():
            if engine.functions.get(name) is engine.builtins.get(name):  # Else @function has it.
                engine.define(name, function)
        if changed:
            engine.builtins = {**self._usual, **changed}

    def _guarded(self, function: Function, words: list[str]) -> Function:
        game = self._game
        tests = [_PENN_TESTS[word] for word in words if word in _PENN_TESTS]

        @functools.wraps(function.run)
        def run(f: Frame, *arguments: Any) -> str:
            who, reading = executor_of(f), function.name in _READING and len(arguments) == 1
            if "nobody" in words or ("nosidefx" in words and not reading):
                raise SoftError("#-1 FUNCTION DISABLED" if "nobody" in words else PERMISSION_DENIED)
            if access.admits(game, who, words) if game.mux else all(t(game, who) for t in tests):
                return function.run(f, *arguments)
            raise SoftError(PERMISSION_DENIED)

        return attrs.evolve(function, run=run, on_integers=None)
