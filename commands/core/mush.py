"""The game, with softcode and commands."""

from collections.abc import Callable, Sequence
from typing import Any

import attrs

from commands.core import extensions, finding, slots
from commands.core.command_table import CommandTable
from commands.core.host import WorldHost, routine_of
from commands.core.registry import SHORTEST_ABBREVIATION, Command, all_commands
from commands.core.runner import Runner
from mush import plugins
from mush.engine.fight import Mode
from mush.folder.texts import read_texts
from mush.game.game import Game, Services
from mush.settings import DIALECT, Settings
from mush.world import attributes, locks
from mush.world.objects import Obj
from mush.world.options import Options
from mush.world.permissions import VISITOR
from mush.world.saved import Contents
from softcode_compat.engine import DEFAULT_LIMITS, Engine
from softcode_compat.frame import Frame
from softcode_compat.library import Dialect
from softcode_compat.rules import Rules

_DEEPEST, _MOST_DECIMALS = 500, 14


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
        self.texts = read_texts(settings.game)
        community = settings.game.community
        self.off = plugins.features_off(not self.imported if community is None else community)
        self.commands = all_commands()  # Which also declares the functions that ask the world.
        if self.off:
            self.commands = {k: c for k, c in self.commands.items() if self.has(c.run)}
        self.index_commands()
        dialect = Dialect(settings.softcode.dialect or self.world.note(DIALECT, Dialect.PENN))
        self.engine = Engine(WorldHost(self), dialect)
        if self.off:
            self.engine.builtins = {
                k: f for k, f in self.engine.builtins.items() if self.has(f.run)
            }
            self.engine.functions = dict(self.engine.builtins)
        self.mux = self.engine.mux
        self.world.changed = self.engine.forget_lookups
        self.engine.traced = self.world.debugged
        self.options = Options(self.world, settings, self.mux)
        self.apply_options()
        if self.mux:
            self.world.inherit_ranks()
        self.runner = Runner(self)
        self.rebooted = False  # It has taken over a running game, queue and all.
        self.web_address = ""  # The web port's, with no final slash. Empty if it is not open.
        self.table = CommandTable(self)
        self._parts = {kind: kind(self, contents) for kind in extensions.PARTS}

    def index_commands(self) -> None:
        """Call it after any change to `commands`."""
        self.commands_by_start: dict[str, list[tuple[str, Command]]] = {}
        for pair in self.commands.items():
            self.commands_by_start.setdefault(pair[0][:SHORTEST_ABBREVIATION], []).append(pair)

    def has(self, code: Callable[..., object]) -> bool:
        """Whether a function is not part of a feature that is `off` in this game."""
        return plugins.feature_of(getattr(code, "func", code).__module__) not in self.off

    def apply_options(self) -> None:
        """Put the options into force, after a change to them."""
        options, usual = self.options, DEFAULT_LIMITS[self.engine.dialect]
        self.settings = options.settings
        depth = options.number("function_recursion_limit")
        limits = attrs.evolve(
            usual,
            invocations=self.settings.softcode.invocations,
            recursion=min(depth, _DEEPEST) if depth > 1 else usual.recursion,
        )
        rules: dict[str, Any] = {name: options.value(name) for name in attrs.fields_dict(Rules)}
        rules["float_precision"] = min(max(rules["float_precision"], 0), _MOST_DECIMALS)
        self.engine.configure(limits, Rules(**rules))

    def part(self, kind: Callable[["Mush", Contents], extensions.T]) -> extensions.T:
        """This game's instance of a class declared with `@part`."""
        found: extensions.T = self._parts[kind]
        return found

    def page(self, path: str) -> tuple[bytes, str] | None:
        """The body and media type that a feature serves at this path of the web port."""
        name, _, rest = path.removeprefix("/").partition("/")
        return extensions.PAGES[name](self, rest) if name in extensions.PAGES else None

    def send(self, obj: Obj, way: str | Obj) -> None:
        self.runner.defer(obj, lambda: extensions.SENT.fire(self, obj, way))

    def evaluate_attribute(
        self, obj: Obj, name: str, enactor: Obj, args: Sequence[str] = ()
    ) -> str | None:
        if (found := attributes.find(self.world, obj, name)) is None:
            return None
        runner, routine = self.runner, routine_of(obj, name, found[1])
        return runner.with_time_of(found[0], lambda: runner.frame(enactor).call(routine, args))

    def lock_test(self, who: Obj, obj: Obj, test: str, value: str) -> bool:
        if test not in extensions.LOCK_TESTS:
            raise locks.Unanswerable
        return extensions.LOCK_TESTS[test](self, who, obj, value)

    def is_approved(self, player: Obj) -> bool:
        return VISITOR not in player.data and slots.IS_APPROVED.ask(self, player)

    def conceals(self, obj: Obj, viewer: Obj) -> bool:
        return finding.fogged(self, viewer, obj)


def game_of(frame: Frame) -> Mush:
    return frame.engine.host.game  # type: ignore[attr-defined, no-any-return]


def executor_of(frame: Frame) -> Obj:
    return frame.engine.host.obj(frame.executor)  # type: ignore[attr-defined, no-any-return]
