"""`mush replay`."""

import contextlib
import json
from collections.abc import Callable, Iterator
from functools import cache
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING

import click

from mush.cli._settings import settings_from
from mush.combat import archive
from mush.datafile import DataError
from mush.engine.fight import Mode
from mush.engine.history import (
    Entries,
    Entry,
    FightHistory,
    HistoryError,
    deeds,
    package_version,
    result_of,
)
from mush.engine.input_log import Replay
from mush.engine.inputs import Json
from mush.lab import exports
from mush.modes import DEFINITIONS, load_mode, mode_from_data, stored_definitions
from mush.private_files import write_private
from mush.settings import data_folder, load_plugins
from mush.text import plain, table
from mush.world.saved import Contents

if TYPE_CHECKING:
    from mush.store.database import Database

_DIFFERS, _LISTED = 1, 50
_FILE = click.Path(dir_okay=False, path_type=Path)
_WRITERS: dict[str, Callable[[FightHistory], str]] = {
    "save": lambda history: json.dumps(history.to_json()) + "\n",
    "text": exports.as_text,
    "html": exports.as_html,
    "scenario": exports.as_scenario,
}


@click.command("replay")
@click.argument("fight", metavar="[NUMBER | FILE.json]", required=False)
@click.option("--db", metavar="FILE", help="The game's database. It is only read.")
@click.option("--config", type=_FILE, envvar="MUSH_CONFIG", help="The game's settings file.")
@click.option("--list", "listing", is_flag=True, help="List the latest fights, or those to NUMBER.")
@click.option("--current", is_flag=True, help="Replay under today's data, not the recorded data.")
@click.option("--json", "as_json", is_flag=True, help="Print the verdict as JSON.")
@click.option("--save", type=_FILE, metavar="OUT", help="Write the fight to a file, for replaying.")
@click.option("--text", type=_FILE, metavar="OUT", help="Write its log as text.")
@click.option("--html", type=_FILE, metavar="OUT", help="Write its log as a web page.")
@click.option("--scenario", type=_FILE, metavar="OUT", help="Write it as a scenario.")
def command(
    fight: str | None,
    db: str | None,
    config: Path | None,
    listing: bool,
    current: bool,
    as_json: bool,
    **outputs: Path | None,
) -> None:
    """Play a recorded fight again, and check it against what was recorded.

    Exits with 1 if it comes out differently, and with 2 if it cannot be read.
    """
    number = (
        int(fight) if fight and fight.isascii() and fight.isdigit() and len(fight) < 19 else None
    )
    if listing:
        with _database(db, config) as database:
            _list(database, number, as_json)
        return
    if fight is None:
        raise click.UsageError("Give a fight's number, a saved fight's file, or --list.")
    contents = Contents()
    if number is not None or db:
        with _database(db, config) as database:
            history = _from_file(Path(fight)) if number is None else _kept(database, number)
            contents = Contents(records=database.read_records(DEFINITIONS))
    else:
        history = _from_file(Path(fight))
    load_plugins(settings_from(config))
    _write(history, outputs, [Path(name) for name in (db, fight) if name])
    verdict = _verdict(history, _today(history.input_log.mode, config, contents), current)
    click.echo(json.dumps(verdict) if as_json else "\n".join(map(_shown, _said(verdict))))
    click.get_current_context().exit(_DIFFERS if verdict["difference"] else 0)


@contextlib.contextmanager
def _database(db: str | None, config: Path | None) -> Iterator["Database"]:
    from mush.store.database import Database, StoreError

    try:
        with contextlib.closing(
            Database.look_into(db or settings_from(config).server.db)
        ) as database:
            yield database
    except StoreError as error:
        raise DataError(str(error)) from error


def _today(name: str, config: Path | None, contents: Contents) -> Mode:
    settings = settings_from(config)
    options = settings.options_for(load_mode(name).rules)
    defined = stored_definitions(contents.records)
    return load_mode(name, options, data_folder(settings), defined=defined)


def _shown(line: str) -> str:
    """Names in a file from elsewhere must not steer the terminal."""
    return "".join(c if c.isprintable() else "?" for c in plain(line))


def _list(database: "Database", last: int | None, as_json: bool) -> None:
    rows = database.fights.latest(before=None if last is None else last + 1, limit=_LISTED)[::-1]
    if as_json:
        for row in rows:
            click.echo(
                json.dumps({"number": row.number, "ended": row.ended} | json.loads(row.summary))
            )
    elif rows:
        lines = table(archive.HEADINGS, map(archive.describe, rows), right=(0,), max_width=100)
        click.echo("\n".join(map(_shown, lines)))
    else:
        click.echo("No fights are kept.")


def _kept(database: "Database", number: int) -> FightHistory:
    if (kept := database.fights.read(number)) is None:
        raise DataError(f"there is no fight {number}; --list shows those that are kept")
    if kept.row.ended is None:
        raise DataError(f"fight {number} is still going on, so its seed is secret")
    return archive.history_from(kept)


def _from_file(path: Path) -> FightHistory:
    try:
        return FightHistory.from_json(json.loads(path.read_bytes()))
    except OSError as error:
        raise DataError(f"{path}: {error.strerror}") from None
    except HistoryError as error:
        raise DataError(f"{path}: {error}") from None
    except (ValueError, RecursionError) as error:
        raise DataError(f"{path}: it is not JSON ({error})") from None


def _write(history: FightHistory, outputs: dict[str, Path | None], inputs: list[Path]) -> None:
    for kind, path in outputs.items():
        if path is None:
            continue
        if path.exists() and any(given.exists() and given.samefile(path) for given in inputs):
            raise DataError(f"--{kind} would overwrite {path}, which the fight is read from")
        text = _WRITERS[kind](history)
        try:
            write_private(path, text.encode())
        except OSError as error:
            raise DataError(f"cannot write {path}: {error.strerror}") from None


def _verdict(history: FightHistory, today: Mode, current: bool) -> Json:
    input_log = history.input_log

    @cache
    def mode_for(digest: str) -> Mode:
        source = f"the recorded data {digest}"
        return today if current else mode_from_data(input_log.mode, history.data[digest], source)

    return {
        "number": history.number,
        "room": history.room,
        "fighters": list(history.names.values()),
        "result": history.result,
        "steps": len(input_log.steps),
        "events": sum(len(entry.events) for entry in history.entries),
        "seeds": [str(seed) for seed in input_log.seeds()],
        "package": {"recorded": history.package, "today": package_version()},
        "rules": {"recorded": input_log.rules, "today": today.version},
        "data": {"recorded": input_log.digests(), "today": today.digest},
        "replayed_under": "today's data" if current else "the recorded data",
        "difference": _first_difference(history, mode_for),
    }


def _first_difference(history: FightHistory, mode_for: Callable[[str], Mode]) -> Json | None:
    replay = Replay(history.input_log, mode_for)
    lines: list[str] = []
    played, fault = 0, None
    try:
        for step, events in replay:
            if result := result_of(played, step, events, replay.fight):
                lines.append(result.written())
            played += 1
    except DataError:
        raise
    except Exception as error:  # Old steps can ask anything of new rules.
        fault = f"the rules cannot play this step now ({type(error).__name__}: {error})"
    again = Entries(history.input_log, lines)
    for index, (was, now) in enumerate(zip(history.entries, again, strict=True)):
        if what := fault if index == played else next(_differences(history, was, now), None):
            return {"step": index + 1, "input": was.step[0], "what": what}
    return None


def _differences(history: FightHistory, was: Entry, now: Entry) -> Iterator[str]:
    """A fact that later code adds to an event is no difference."""
    for old, new in zip_longest(*(deeds(e.facts for e in one.events) for one in (was, now))):
        facts = old or new
        whose = f"{history.name_of(facts['who'])}'s " if facts.get("who") else ""
        about = f"Turn {facts.get('turn')}, segment {facts.get('segment')}, {whose}{facts['type']}"
        if old is None or new is None:
            yield f"{about}: it happens only in the {'record' if old else 'replay'}"
            return
        for key, value in old.items():
            if (other := new.get(key)) != value:
                yield f"{about}: {key} was {json.dumps(value)}, and is now {json.dumps(other)}"
    for who in {**was.gauges, **now.gauges}:
        if (before := was.gauges.get(who)) != (after := now.gauges.get(who)):
            name = history.name_of(who)
            yield f"{name}'s gauges were {json.dumps(before)}, and are now {json.dumps(after)}"
    if was.hidden != now.hidden:
        yield "a fighter is handed back to the game in another state"


def _said(verdict: Json) -> Iterator[str]:
    result, rules, data = verdict["result"] or {}, verdict["rules"], verdict["data"]
    ending = f"{result['winner']} won" if result.get("winner") else "no winner"
    fighters = ", ".join(verdict["fighters"])
    yield f"Fight {verdict['number']} in {verdict['room']}: {fighters}; {ending}."
    if rules["recorded"] != rules["today"]:
        yield (
            f"The rules have changed since: it ran under version {rules['recorded']},"
            f" and this is version {rules['today']}."
        )
    if data["recorded"] != [data["today"]]:
        yield (
            f"The data has changed since: it ran under {' then '.join(data['recorded'])},"
            f" and today's is {data['today']}."
        )
    under = f"Replayed under {verdict['replayed_under']}"
    if (difference := verdict["difference"]) is None:
        yield f"{under}: all {verdict['steps']} steps and {verdict['events']} events match."
    else:
        yield f"{under}: it differs at step {difference['step']} ({difference['input']})."
        yield f"{difference['what']}."
