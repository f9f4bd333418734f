"""Segment beside TinyMUX and Evennia, on loopback. Run: python benchmarks/compare.py --help"""

import json
import resource
import subprocess
import sys

import click
from load import bystander, fights, launch, softcode, stress, table, talk
from load.crowd import Failed
from load.figures import Plan
from load.servers import Evennia, Segment, TinyMUX

OURS, MUSHES, ALL = (Segment,), (Segment, TinyMUX), (Segment, TinyMUX, Evennia)
ROWS = {
    "say": (talk.say, ALL),
    "say-10": (talk.say_ten, MUSHES),
    "speaker": (talk.speaker, MUSHES),
    "idle": (talk.idle, ALL),
    "idle-mccp": (talk.idle_compressed, ALL),
    "think": (talk.think, MUSHES),
    "softcode": (softcode.kinds, MUSHES),
    "packages": (softcode.packages, MUSHES),
    "light": (softcode.light, MUSHES),
    "fights": (fights.fights, OURS),
    "duel": (talk.duel, MUSHES),
    "paste": (bystander.paste, ALL),
    "bomb": (bystander.bomb, MUSHES),
    "logins": (bystander.logins, MUSHES),
    "launch": (launch.launch, ALL),
    "big-world": (launch.big_world, OURS),
    "long-line": (stress.long_line, ALL),
    "bad-utf8": (stress.bad_utf8, ALL),
    "non-reader": (stress.non_reader, ALL),
    "kill": (stress.kill, ALL),
}
_ROW_HELP = "\b\nRows:\n" + "\n".join(f"  {k:<12}{row.__doc__}" for k, (row, _) in ROWS.items())


@click.command(epilog=_ROW_HELP)
@click.argument("rows", nargs=-1, type=click.Choice(list(ROWS)), metavar="[ROW]...")
@click.option("--quick", is_flag=True, help="Short runs, for tuning.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.option("--alone", is_flag=True, help="Start no other server.")
@click.option(
    "--players",
    type=click.IntRange(2, 10_000),
    multiple=True,
    default=(200, 2000),
    help="For fights; repeatable.  [default: 200 and 2000]",
)
@click.option("--segment-seconds", type=click.FloatRange(0.05, 10), help="For fights.")
@click.option("--gmcp", is_flag=True, help="For fights: every client takes GMCP too.")
def main(
    rows: tuple[str, ...],
    quick: bool,
    as_json: bool,
    alone: bool,
    players: tuple[int, ...],
    segment_seconds: float | None,
    gmcp: bool,
) -> None:
    """Run the rows, or all of them. Exits 1 if Segment fails a row or misses a must.

    Lower is better. The ratio is Segment's figure over TinyMUX's, and a target such as 2x is on it.
    """
    if any(count % 2 for count in players):
        raise click.BadParameter("duels need an even number", param_hint="--players")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    plan = Plan(quick, players, segment_seconds, gmcp)
    say = (lambda _: None) if as_json else click.echo
    wanted = OURS if alone else ALL
    names = [kind.name for kind in wanted if kind.installed()]
    skipped = [kind.name for kind in wanted if not kind.installed()]
    for name in skipped:
        say(f"{name} is not installed, so it was skipped.")
    say(table.heading(names))
    lines, failures = [], []
    for name in rows or ROWS:
        row, kinds = ROWS[name]
        say(f"{name}: {row.__doc__}")
        figures = {}
        for kind in (kind for kind in kinds if kind.name in names):
            try:
                for figure in row(kind, plan):
                    figures.setdefault(kind.name, []).append(figure)
            except (Failed, OSError, subprocess.SubprocessError) as error:
                failures.append({"row": name, "server": kind.name, "error": str(error)})
                say(f"  {kind.name} FAILED: {error}")
        for line in table.compared(name, figures):
            lines.append(line)
            say(table.shown(line, names))
    if as_json:
        click.echo(json.dumps({"figures": lines, "failures": failures, "skipped": skipped}))
    missed = any(line["must"] and line["must"]["met"] is False for line in lines)
    sys.exit(int(missed or any(failure["server"] == Segment.name for failure in failures)))


if __name__ == "__main__":
    main()
