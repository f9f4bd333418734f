"""Commands declare themselves with `@command`, and are found without a central list."""

import inspect
from collections.abc import Callable, Collection, Mapping
from typing import TYPE_CHECKING

import attrs

from mush import plugins
from mush.world.duties import Duty, duties_of
from mush.world.objects import Obj

if TYPE_CHECKING:
    from commands.core.call import Call

Handler = Callable[["Call"], None]

SHORTEST_ABBREVIATION = 3
PREFIXES = {'"': "say", ":": "pose", ";": "semipose", "\\": "@emit", "&": "&"}


@attrs.frozen(eq=False)
class Command:
    """A command as `@command` declared it."""

    name: str
    run: Handler
    usage: str  # What follows the name; one form a line.
    aliases: tuple[str, ...]
    switches: Collection[str]
    wizard: bool
    harmless: bool  # It stores nothing, so it works while saving fails.
    mux_only: bool = False  # In PennMUSH the word is softcode's, but for a name typed in capitals.
    mux_switch: Callable[[str], str | None] | None = None  # What TinyMUX makes of a short switch.
    added: bool = False  # A game made it, with @command/add or @addcommand.
    duties: tuple[Duty, ...] = ()  # If it has any, it is for those who hold one of them.
    prose: bool = False  # It takes words for others to read, so the shell must not evaluate them.

    @property
    def for_staff(self) -> bool:
        return self.wizard or bool(self.duties)

    def is_open_to(self, who: Obj) -> bool:
        if not self.duties:
            return not self.wizard or who.is_wizard
        return not duties_of(who).isdisjoint(self.duties)

    @property
    def audience(self) -> str:
        """Who may use it, as a sentence; or nothing if anyone may."""
        if not self.duties:
            return "For wizards only." * self.wizard
        if len(self.duties) == len(Duty):
            return "For staff with any duty."
        return f"For staff with the {' or '.join(self.duties)} duty."

    @property
    def ours(self) -> bool:
        """Whether it is our addition to a MUSH's usual commands, which softcode may replace."""
        return self.name.startswith("+") and not self.added

    def yields(self, typed: str, mux: bool) -> bool:
        """Whether this dialect lacks it, as it was typed."""
        return self.mux_only and not mux and not (typed == self.name and typed.isupper())

    @property
    def family(self) -> str:
        """The name of its feature or plugin."""
        module = self.run.__module__
        plugin = plugins.owner(module)
        return plugin.name if plugin else module.removeprefix("commands.").partition(".")[0]

    @property
    def help(self) -> str:
        return inspect.getdoc(self.run) or ""

    @property
    def forms(self) -> list[str]:
        return [
            self.name + (form if form.startswith("/") else f" {form}".rstrip())
            for form in self.usage.split("\n")
        ]


_declared: dict[str, Command] = {}


def command(
    name: str,
    usage: str = "",
    *,
    aliases: tuple[str, ...] = (),
    switches: Collection[str] = (),
    wizard: bool = False,
    duty: Duty | tuple[Duty, ...] = (),
    harmless: bool = False,
    prose: bool = False,
    mux_only: bool = False,
    mux_switch: Callable[[str], str | None] | None = None,
) -> Callable[[Handler], Handler]:
    """Declare a command. The function's docstring is its help."""

    def declare(run: Handler) -> Handler:
        duties = duty if isinstance(duty, tuple) else (duty,)
        declared = Command(
            name,
            run,
            usage,
            aliases,
            switches,
            wizard,
            harmless,
            mux_only,
            mux_switch,
            duties=duties,
            prose=prose,
        )
        for word in (name, *aliases):
            if _declared.setdefault(word.lower(), declared) is not declared:
                raise ValueError(f"two commands are called {word}")
        return run

    return declare


def all_commands() -> Mapping[str, Command]:
    """The built-in commands and those of the loaded plugins, by lower-case name and alias."""
    plugins.features()
    return _declared
