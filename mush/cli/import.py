"""mush import"""

import json
import os
from pathlib import Path
from typing import TYPE_CHECKING

import click

from mush.datafile import DataError

if TYPE_CHECKING:
    from commands.core.mush import Mush
    from mush.designer.report import Report

_WIDTH = 100


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--db", metavar="FILE_OR_URL", help="A stopped game to put the character in.")
@click.option("--name", help="What to call them.  [default: the file's name for them]")
@click.option("--npc", is_flag=True, help="Make an NPC template, not a player.")
@click.option("--replace", is_flag=True, help="Replace the sheet that has this name.")
@click.option("--json", "as_json", is_flag=True, help="Report as JSON.")
@click.option(
    "--config", type=click.Path(path_type=Path), envvar="MUSH_CONFIG", help="A settings file."
)
def command(
    file: Path,
    db: str | None,
    name: str | None,
    npc: bool,
    replace: bool,
    as_json: bool,
    config: Path | None,
) -> None:
    """Read a Hero Designer character or an exported sheet. Without --db it only reports."""
    made: dict[str, str] = {}
    if db is None and (name or npc or replace):
        raise DataError("--name, --npc and --replace need --db")
    if db is None:
        report = _without_game(file, config)
    else:
        report, made = _into_game(file, db, config, name, npc, replace)
    if as_json:
        click.echo(json.dumps({**report.to_json(), **made}))
    else:
        click.echo("\n".join([*report.lines(_WIDTH), *_outcome(made)]))


def _without_game(file: Path, config: Path | None) -> "Report":
    from mush.cli._settings import settings_from
    from mush.designer.report import read_character
    from mush.rules.hero.rulebook import load_rulebook
    from mush.settings import data_folder, load_plugins

    load_plugins(settings := settings_from(config))
    book = load_rulebook(folder=data_folder(settings))
    return read_character(book, file, str(file))


def _into_game(
    file: Path, db: str, config: Path | None, name: str | None, npc: bool, replace: bool
) -> tuple["Report", dict[str, str]]:
    from commands.core.call import Refusal
    from commands.sheets import importing
    from mush.cli._settings import settings_from
    from mush.cli._stopped import is_missing, stopped_game
    from mush.designer.report import read_character
    from mush.designer.source import tidy
    from mush.world.base_game import AUDIT
    from mush.world.saved import JournalRow

    if is_missing(db):  # So that a bad file leaves no empty database behind.
        _without_game(file, config).playable()
    with stopped_game(db, settings_from(config), writing=True) as game:
        report = read_character(importing.book_of(game), file, str(file))
        sheet = report.playable()
        made = {} if game.world.objects else _found_game(game)
        if npc:
            flag, name = None if replace else "--replace", tidy(name or report.name)
            try:
                subject = made["template"] = importing.keep_template(game, name, sheet, flag)
            except Refusal as error:
                raise DataError(f"{error} Choose a name with --name.") from error
        else:
            name = name or importing.player_name(game, report.name)
            if game.world.player_named(name) and not replace:
                raise DataError(f"there is already a player {name}. Add --name or --replace")
            password = importing.new_password()
            player, new = importing.seat(game, name, sheet, game.passwords.hash(password))
            subject = made["player"] = player.name
            if new:
                made["password"] = password
        note = f"sheet read from {tidy(file.name)} with mush import"
        game.world.changes.journal(
            JournalRow(AUDIT, game.services.now(), "(console)", subject, note)
        )
    return report, made


def _found_game(game: "Mush") -> dict[str, str]:
    from commands.sheets.importing import new_password
    from mush.game.starter import build_starter_world
    from mush.settings import data_folder
    from mush.world.accounts import password_problem

    given = os.environ.get("MUSH_WIZARD_PASSWORD", "").strip()
    password = given or new_password()
    if problem := password_problem(password, 1):
        raise DataError(f"MUSH_WIZARD_PASSWORD: {problem}")
    build_starter_world(game, game.passwords.hash(password), data_folder(game.settings))
    return {} if given else {"wizard_password": password}


def _outcome(made: dict[str, str]) -> list[str]:
    lines = []
    if password := made.get("wizard_password"):
        lines.append(f"A new game. Shown only once, your login is:  connect Wizard {password}")
    if "template" in made:
        lines.append(f"Made the NPC template {made['template']}.")
    elif "password" in made:
        login = f"connect {made['player']} {made['password']}"
        lines.append(f"Made the player {made['player']}. Shown only once:  {login}")
    elif "player" in made:
        lines.append(f"Replaced {made['player']}'s sheet.")
    return lines
