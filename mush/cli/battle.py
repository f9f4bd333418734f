"""`mush battle`."""

import json
from pathlib import Path

import click

from mush.cli import BAD_INPUT, complain
from mush.cli._options import data_option, plugins_option
from mush.datafile import DataError
from mush.display.narration import Detail, Narrator
from mush.lab.battle import run
from mush.lab.cast import Cast
from mush.lab.expectations import unmet
from mush.lab.scenario import load_scenario
from mush.lab.transcript import transcript

_UNMET = 1


@click.command("battle")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=Path)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a file.")
@click.option("--seed", type=int, metavar="N", help="Use this seed, and not the file's.")
@click.option("--as", "name", metavar="NAME", help="Show only what this fighter could know.")
@click.option(
    "--detail",
    type=click.Choice([detail.value for detail in Detail], case_sensitive=False),
    default=Detail.NORMAL.value,
    show_default=True,
    help="How much the transcript shows.",
)
@data_option
@plugins_option
def command(
    files: tuple[Path, ...],
    as_json: bool,
    seed: int | None,
    name: str | None,
    detail: str,
    folder: Path | None,
) -> None:
    """Run scenario files and check their expectations.

    Exits with 1 if an expectation fails, and with 2 if a file has a mistake.
    """
    worst = 0
    for number, path in enumerate(files):
        if len(files) > 1 and not as_json:
            click.echo("\n" * bool(number) + f"== {click.format_filename(path)}")
        try:
            code = _battle(path, folder, seed, name, None if as_json else Detail(detail))
        except DataError as error:
            complain(error)
            code = BAD_INPUT
        worst = max(worst, code)
    click.get_current_context().exit(worst)


def _battle(
    path: Path, folder: Path | None, seed: int | None, name: str | None, detail: Detail | None
) -> int:
    """With no `detail`, print JSON."""
    scenario = load_scenario(path, folder)
    viewer = None if name is None else Cast(scenario.fighters, str(path)).named(name, "--as")
    outcome = run(scenario, seed)
    if detail is None:
        click.echo(json.dumps(outcome.to_json(viewer)))
    else:
        narrator = Narrator.load(scenario.mode.rules, folder)
        # Click drops the colour unless this is a terminal.
        click.echo("\n".join(transcript(outcome, narrator, detail, viewer)))
    for warning in outcome.warnings:
        complain(f"warning: {path}: {warning}")
    for failure in (failures := unmet(scenario.expectations, outcome)):
        complain(f"{path}: {failure}")
    return _UNMET if failures else 0
