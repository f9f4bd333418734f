"""The tutorial's steps and wording."""

from importlib.resources.abc import Traversable
from typing import Literal

import attrs

from mush.data_folder import data_files
from mush.datafile import read_toml, structure

Deed = Literal[
    "target", "attack", "queued", "standing", "defend", "attacked", "won", "+status", "+odds"
]


@attrs.frozen
class Step:
    until: Deed
    text: str
    partner_fights: bool = False
    buttons: str = ""  # Added for a client that has them.


@attrs.frozen
class Script:
    template: str
    room: str
    description: str
    stood_up: str
    lost: str
    stopped: str
    won: str
    steps: tuple[Step, ...]

    def __attrs_post_init__(self) -> None:
        if [step.until for step in self.steps[-1:]] != ["won"]:
            raise ValueError("'steps' must end with one that waits until \"won\"")


def load_script(folder: Traversable | None) -> Script:
    file = data_files("hero/tutorial.toml", folder)[-1]
    return structure(read_toml(file), Script, str(file))
