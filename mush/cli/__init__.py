"""The `mush` command. Each module here defines `command`, and is imported only when needed."""

import os
import pkgutil
import sys
from importlib import import_module
from typing import Any

import click

from mush import plugins
from mush.datafile import DataError
from mush.server.starting import keeping_everything

BAD_INPUT = 2
_CLOSED_PIPE = 141  # As a shell reports death by SIGPIPE.


def complain(message: object) -> None:
    click.echo(f"mush: {message}", err=True)


class _Subcommands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        modules = (module.name for module in pkgutil.iter_modules(__path__))
        return sorted(name.replace("_", "-") for name in modules if not name.startswith("_"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        name = f"{__name__}.{cmd_name.replace('-', '_')}"
        if name not in sys.modules:
            with keeping_everything():
                import_module(name)
        command: click.Command = sys.modules[name].command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with plugins.blaming():
                return super().invoke(ctx)
        except DataError as error:
            complain(error)
            ctx.exit(BAD_INPUT)
        except BrokenPipeError:
            # Python flushes again as it exits, and would report the pipe then.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(_CLOSED_PIPE)


@click.group("mush", cls=_Subcommands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="segment-mush", prog_name="mush")
def main() -> None:
    """Segment: a MUSH with real-time Hero System combat."""
