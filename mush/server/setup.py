"""From settings to a game."""

from commands.core.mush import Mush
from mush import plugins
from mush.bots.styles import hint_style, styles_for
from mush.data_folder import find_in
from mush.engine.fight import Mode
from mush.engine.rulebooks import require
from mush.game.game import Services
from mush.modes import DEFAULT_MODE, MODES, load_mode, stored_definitions
from mush.settings import Settings, data_folder, load_plugins
from mush.world.saved import Contents


def game_mode(settings: Settings, contents: Contents) -> Mode:
    """The rules as this game has them: shipped, then its data folder, then its definitions."""
    options, defined = settings.options_for(DEFAULT_MODE), stored_definitions(contents.records)
    return load_mode(DEFAULT_MODE, options, data_folder(settings), defined=defined)


def open_game(settings: Settings, services: Services, contents: Contents) -> Mush:
    """The game, with its plugins. It loads any mode that has outside code or data.

    So a mistake in one stops the launch or reboot, and not some player's first mission.
    """

    def other_mode(name: str) -> Mode:
        return load_mode(name, settings.options_for(name), data_folder(settings))

    load_plugins(settings)
    game = Mush(settings, services, contents, game_mode(settings, contents), other_mode)
    folders = [*(package / "data" for package in plugins.folders()), game.data_folder]
    for name, entry in MODES.items():
        plugin = plugins.owner(entry.mode.partition(":")[0])
        if plugin or any(folder and find_in(folder, name) for folder in folders):
            with plugins.blaming(plugin):
                _check_mode(game, name)
    return game


def _check_mode(game: Mush, name: str) -> None:
    """Raise unless it loads with its bots, and has the messages that every host's step needs."""
    rules = game.mode_named(name).rules
    require([hint_style(rules)], styles_for(rules), MODES[rules].bots, "HINT")
    wordings = game.presenter.narrators[rules].wordings
    require(("gm", "fight_end.stopped"), wordings, f"{rules}/messages.toml", "messages")
