"""Where data files are found."""

from importlib.resources import files
from importlib.resources.abc import Traversable


def data_files(name: str, folder: Traversable | None = None) -> list[Traversable]:
    """The shipped file of this name, then the one in a game's own folder if it has one."""
    found = [files("mush_data").joinpath(name)]
    if folder is not None and folder.joinpath(name).is_file():
        found.append(folder.joinpath(name))
    return found
