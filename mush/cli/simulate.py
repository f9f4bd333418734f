"""`mush simulate`."""

import io
import json
import os
import sys
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from pathlib import Path

import click

from mush.cli import complain
from mush.cli._options import data_option, plugins_option
from mush.datafile import DataError
from mush.lab.simulation.draft import Draft
from mush.lab.simulation.duel import PLAIN_DUEL
from mush.lab.simulation.page import page
from mush.lab.simulation.pool import all_cores, simulate
from mush.lab.simulation.report import Report, Study
from mush.lab.simulation.round_robin import KINDS, RoundRobin
from mush.lab.simulation.single import Single
from mush.lab.simulation.sweep import Sweep
from mush.lab.simulation.tally import Tally
from mush.server.starting import keeping_everything
from mush.text import plain

_MOST_FIGHTS, _MOST_JOBS = 10**9, 256
_INTERRUPTED = 130  # As a shell reports death by SIGINT.
_FORMS: dict[str, Callable[[Report], str]] = {
    "table": lambda report: "\n".join(report.lines()) + "\n",
    "json": lambda report: json.dumps(report.json) + "\n",
    "csv": Report.csv,
    "html": page,
}


@click.command("simulate")
@click.argument("file", required=False, type=Path)
@click.option(
    "--fights",
    type=click.IntRange(1, _MOST_FIGHTS),
    default=1000,
    show_default=True,
    metavar="N",
    help="How many: in all, at each value of a sweep, or for each pair of a round-robin.",
)
@click.option(
    "--jobs", type=click.IntRange(1, _MOST_JOBS), metavar="N", help="Processes. Default: all cores."
)
@click.option("--seed", type=int, metavar="N", help="Use this seed, and not the file's.")
@click.option(
    "--sweep",
    metavar="KEY=RANGE",
    help="Vary a characteristic or a grant's level: Bo.armor=0..10 or Ann.STR=10..30:5.",
)
@click.option(
    "--round-robin",
    "kind",
    type=click.Choice(list(KINDS), case_sensitive=False),
    help="Fight each against every other, as FILE's two sides or in a plain duel.",
)
@click.option("--json", "as_json", is_flag=True, help="The same as --format json.")
@click.option(
    "--format",
    "form",
    type=click.Choice(list(_FORMS), case_sensitive=False),
    help="Default: as the name of the output ends, or else a table.",
)
@click.option(
    "--output",
    "-o",
    metavar="FILE",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    help="Write the report here.",
)
@data_option
@plugins_option
def command(
    file: Path | None,
    fights: int,
    jobs: int | None,
    seed: int | None,
    sweep: str | None,
    kind: str | None,
    as_json: bool,
    form: str | None,
    output: Path | None,
    folder: Path | None,
) -> None:
    """Run a scenario many times, and report who wins, how soon, and with what.

    The result is the same for any number of jobs.
    """
    if file is None and kind is None:
        raise click.UsageError("Name a scenario FILE, or ask for a --round-robin.")
    if sweep is not None and kind is not None:
        raise click.UsageError("Ask for a --sweep or a --round-robin, not both.")
    if as_json and form not in (None, "json"):
        raise click.UsageError(f"--json does not go with --format {form}.")
    with keeping_everything():
        draft = Draft.load(file or PLAIN_DUEL, folder)
        scenario = draft.read()
    if output is not None:
        _check_output(output, file)
    study: Study
    if kind is not None:
        study = RoundRobin(draft, scenario, fights, kind)
    elif sweep is not None:
        study = Sweep(draft, scenario, fights, sweep)
    else:
        study = Single(draft, scenario, fights)
    if not (scenario.bots or scenario.scripts or scenario.orders or kind == "bots"):
        complain(f'warning: {file}: nobody acts; give its fighters bot = "aggressive"')
    seed = scenario.seed if seed is None else seed
    report = study.report(_fight(study, seed, jobs or all_cores()), seed)
    _write(report, "json" if as_json else form, output)


def _check_output(output: Path, file: Path | None) -> None:
    """Before the fights, which may take long."""
    if not output.exists():
        if not (output.parent.is_dir() and os.access(output.parent, os.W_OK)):
            raise DataError(f"{output}: {output.parent} is not a folder that can be written to")
    elif file is not None and output.samefile(file):
        raise DataError(f"{output}: the report would replace the scenario")


def _fight(study: Study, seed: int, jobs: int) -> list[Tally]:
    total = sum(len(series.numbers) for series in study.series)
    screen = sys.stderr if sys.stderr.isatty() else io.StringIO()
    try:
        with click.progressbar(length=total, label="Fights", show_pos=True, file=screen) as bar:
            return simulate(study.series, seed, jobs, bar.update)
    except KeyboardInterrupt:
        complain("interrupted")
        click.get_current_context().exit(_INTERRUPTED)
    except BrokenExecutor:
        raise click.ClickException("a worker process was killed; try fewer --jobs") from None


def _write(report: Report, form: str | None, output: Path | None) -> None:
    if output is None:
        click.echo(_FORMS[form or "table"](report), nl=False)
        return
    ending = output.suffix[1:].lower()
    text = _FORMS[form or (ending if ending in _FORMS else "table")](report)
    try:
        output.write_text(plain(text), "utf-8", errors="replace")
    except OSError as error:
        raise DataError(f"{output}: {error.strerror}") from error
