"""The screens and help topics in a game folder."""

import unicodedata
from collections.abc import Mapping
from pathlib import Path

import attrs

from mush.datafile import DataError, read_text
from mush.folder.layout import HELP, PROSE, TEXT, TEXTS, files_in
from mush.settings import GameSettings

LONGEST = 30_000  # Characters. It fits in the smallest backlog that a connection may have.


@attrs.frozen
class Texts:
    """Each by its lower-case name. An empty file is left out."""

    screens: Mapping[str, str] = attrs.Factory(dict)
    topics: Mapping[str, str] = attrs.Factory(dict)


def topic_name(written: str) -> str:
    return "-".join(unicodedata.normalize("NFC", written).lower().split())


def read_texts(game: GameSettings) -> Texts:
    """Raises `DataError` at a file that cannot be read, is too long, or has a twin."""
    if not game.folder:
        return Texts()
    screens = [f for f in files_in(Path(game.folder), TEXT, *PROSE) if f.stem.lower() in TEXTS]
    topics = [f for f in files_in(Path(game.folder), HELP, *PROSE) if "." not in f.stem]
    return Texts(_read(screens, game.name), _read(topics, game.name))


def _read(files: list[Path], game_name: str) -> dict[str, str]:
    texts, sources = {}, dict[str, Path]()
    for file in files:
        try:
            lines = read_text(file).replace("\0", "").replace("\u00a0", " ").split("\n")
        except DataError as error:
            raise DataError(f"{file}: {error}") from None
        text = "\n".join(line.rstrip() for line in lines).strip("\n").replace("{name}", game_name)
        if len(text) > LONGEST:
            raise DataError(f"{file}: is longer than the limit of {LONGEST:,} characters")
        if not text:
            continue
        if (rival := sources.setdefault(name := topic_name(file.stem), file)) != file:
            raise DataError(f"{rival} and {file} are both {name}; remove one")
        texts[name] = text
    return texts
