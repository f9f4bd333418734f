"""mush check"""

import contextlib
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import click

from mush.cli import BAD_INPUT, complain
from mush.cli._settings import settings_from
from mush.cli._stopped import stopped_game
from mush.datafile import DataError
from mush.folder import layout
from mush.game.starter import build_starter_world
from mush.ground.layout import load_map
from mush.lab.battle import run
from mush.lab.expectations import unmet
from mush.lab.scenario import load_scenario
from mush.settings import Settings, data_folder

_UNMET = 1


@click.command()
@click.argument("folder", default=".", type=click.Path(exists=True, file_okay=False))
def command(folder: str) -> None:
    """Find the mistakes in a game folder, and run its scenarios. Its database is not opened.

    Exits with 1 if a scenario's expectation fails, and with 2 if a file has a mistake.
    """
    mistakes: list[str] = []
    failures: list[str] = []
    with contextlib.chdir(folder):
        if layout.settings_file(Path()) is None:
            raise DataError(f"{Path.cwd()} has no {layout.SETTINGS}; mush init makes a game folder")
        settings = settings_from(None)
        scenarios = layout.files_in(Path(settings.game.folder), layout.SCENARIOS, ".toml")
        try:
            steps = list(_load(settings))
            steps += [partial(_play, file, settings, failures) for file in scenarios]
        except DataError as error:
            steps = []
            mistakes.append(str(error))
        for step in steps:
            try:
                step()
            except DataError as error:
                mistakes.append(str(error))
        mistakes += layout.strays(settings)
    for problem in dict.fromkeys((*mistakes, *failures)):
        complain(problem)
    if mistakes or failures:
        click.get_current_context().exit(BAD_INPUT if mistakes else _UNMET)
    passed = f"{len(scenarios)} scenario{'s' * (len(scenarios) != 1)} passed"
    click.echo(f"{settings.game.name} has no mistakes, and {passed}.")


def _load(settings: Settings) -> Iterator[Callable[[], object]]:
    """Found the game in a database that is thrown away. Yields a check of each map and mission."""
    data = data_folder(settings)
    with (
        tempfile.TemporaryDirectory() as scratch,
        stopped_game(str(Path(scratch, "check.db")), settings, writing=True) as game,
    ):
        build_starter_world(game, "", data)
    if data is not None:
        for file in layout.files_in(data, "maps", ".toml"):
            yield partial(load_map, file.stem, data)
        for file in layout.files_in(data, "missions", ".toml"):
            yield partial(game.missions.catalogue.load, file.stem.casefold())


def _play(file: Path, settings: Settings, failures: list[str]) -> None:
    scenario = load_scenario(file, data_folder(settings))
    outcome = run(scenario, None)
    for warning in outcome.warnings:
        complain(f"warning: {file}: {warning}")
    failures += [f"{file}: {failure}" for failure in unmet(scenario.expectations, outcome)]
