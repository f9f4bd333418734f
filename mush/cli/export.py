"""mush export"""

import unicodedata
from pathlib import Path

import click

from commands.hero import hero_view
from mush.cli._databases import game_options
from mush.datafile import DataError


@click.command()
@click.argument("name")
@game_options
@click.option("--npc", is_flag=True, help="NAME is an NPC template, not a player.")
@click.option("--all", "whole", is_flag=True, help="All that the game holds on the player.")
def command(name: str, db: str | None, npc: bool, whole: bool, config: Path | None) -> None:
    """Print a sheet of a stopped game as JSON, which `mush import` reads back."""
    from commands.safety.exporting import gather
    from commands.sheets.importing import find_template
    from mush.cli._settings import settings_from
    from mush.cli._stopped import stopped_game
    from mush.designer.exported import export
    from mush.rules.hero.sheet import Sheet

    settings = settings_from(config)
    with stopped_game(settings.server.db if db is None else db, settings, writing=False) as game:
        if npc and (template := find_template(game, name)):
            click.echo(export(template.name, Sheet.from_json(template.sheet)))
        elif not npc and (player := game.world.player_named(unicodedata.normalize("NFC", name))):
            sheet = hero_view(game, player).me.derived.sheet
            click.echo(gather(game, player)() if whole else export(player.name, sheet))
        else:
            raise DataError(f'there is no {"template" if npc else "player"} "{name}"')
