"""From settings to a game."""

import attrs

from commands.core.mush import Mush
from mush.data_folder import find_in
from mush.engine.fight import Mode
from mush.game.game import Services
from mush.modes import DEFAULT_MODE, MODE_NAMES, load_mode, stored_definitions
from mush.settings import Settings, data_folder
from mush.world.saved import Contents


def game_mode(settings: Settings, contents: Contents) -> Mode:
    """The rules as this game has them: shipped, then its data folder, then its definitions."""
    options = attrs.asdict(getattr(settings, DEFAULT_MODE))
    defined = stored_definitions(contents.records)
    return load_mode(DEFAULT_MODE, options, data_folder(settings), defined=defined)


def open_game(settings: Settings, services: Services, contents: Contents) -> Mush:
    def other_mode(name: str) -> Mode:
        options = getattr(settings, name, None)
        return load_mode(name, options and attrs.asdict(options), data_folder(settings))

    game = Mush(settings, services, contents, game_mode(settings, contents), other_mode)
    if game.data_folder is not None:
        # Now, so that a mistake stops the launch or reboot and not some player's first mission.
        for name in MODE_NAMES:
            if find_in(game.data_folder, name) is not None:
                game.presenter.narrators[game.mode_named(name).rules]
    return game
