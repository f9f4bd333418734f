"""The game, with softcode and commands."""

from collections.abc import Callable, Sequence
from typing import cast

import attrs

from commands.core import extensions, finding
from commands.core.command_table import CommandTable
from commands.core.host import WorldHost, routine_of
from commands.core.registry import all_commands
from commands.core.runner import Runner
from mush.engine.fight import Mode
from mush.game.game import Game, Services
from mush.settings import DIALECT, Settings
from mush.world import attributes, locks
from mush.world.objects import Obj
from mush.world.saved import Contents
from softcode_compat.engine import DEFAULT_LIMITS, Engine
from softcode_compat.frame import Frame
from softcode_compat.library import Dialect


class Mush(Game):
    def __init__(
        self,
        settings: Settings,
        services: Services,
        contents: Contents,
        mode: Mode,
        load_mode: Callable[[str], Mode],
    ) -> None:
        super().__init__(settings, services, contents, mode, load_mode)
        self.commands = all_commands()  # Which also declares the functions that ask the world.
        dialect = Dialect(settings.softcode.dialect or self.world.note(DIALECT, Dialect.PENN))
        limits = attrs.evolve(DEFAULT_LIMITS[dialect], invocations=settings.softcode.invocations)
        self.engine = Engine(WorldHost(self), dialect, limits)
        self.mux = self.engine.mux
        if self.mux:
            self.world.inherit_ranks()
        self.runner = Runner(self)
        self.rebooted = False  # It has taken over a running game, queue and all.
        self.table = CommandTable(self)
        self._parts = {kind: kind(self, contents) for kind in extensions.PARTS}

    def part(self, kind: Callable[["Mush", Contents], extensions.T]) -> extensions.T:
        """This game's instance of a class declared with `@part`."""
        return cast(extensions.T, self._parts[kind])

    def send(self, obj: Obj, way: str | Obj) -> None:
        self.runner.defer(obj, lambda: extensions.SENT.fire(self, obj, way))

    def evaluate_attribute(
        self, obj: Obj, name: str, enactor: Obj, args: Sequence[str] = ()
    ) -> str | None:
        if (found := attributes.find(self.world, obj, name)) is None:
            return None
        return self.runner.frame(enactor).call(routine_of(obj, name, found[1]), args)

    def lock_test(self, who: Obj, obj: Obj, test: str, value: str) -> bool:
        if test not in extensions.LOCK_TESTS:
            raise locks.Unanswerable
        return extensions.LOCK_TESTS[test](self, who, obj, value)

    def conceals(self, obj: Obj, viewer: Obj) -> bool:
        return finding.fogged(self, viewer, obj)


def game_of(frame: Frame) -> Mush:
    return cast(WorldHost, frame.engine.host).game


def executor_of(frame: Frame) -> Obj:
    return cast(WorldHost, frame.engine.host).obj(frame.executor)
