"""Registers the modes, and loads one by its name."""

import json
import logging
from collections import ChainMap
from collections.abc import Collection, Mapping
from importlib.resources.abc import Traversable
from pkgutil import resolve_name
from typing import NamedTuple

import attrs

from mush.datafile import DataError, suggest
from mush.engine.fight import Definitions, Mode
from mush.engine.inputs import Json
from mush.engine.rulebooks import KEY
from mush.rules.hero.tables import Options as HeroOptions
from mush.rules.magnum.options import Options as MagnumOptions

log = logging.getLogger(__name__)


class ModeEntry(NamedTuple):
    """Where a mode's code is. It is imported on first use, so an unplayed mode costs nothing."""

    mode: str  # "module:Class"
    bots: str  # A module with `STYLES` and `HINT`.


MODES: dict[str, ModeEntry] = {}
MODE_NAMES = MODES.keys()  # It grows as plugins load.
LEFT_OUT: set[str] = set()
DEFAULT_MODE = "hero"
DEFINITIONS = "definitions"  # The kind of record that holds them, one for each kind of entry.


def register_mode(name: str, mode: str, bots: str) -> None:
    """Add a mode, given as "module:Class", and the module of its bots. Neither is imported yet."""
    if not KEY.fullmatch(name):
        raise ValueError(f'"{name}" is not one word of up to 24 small letters, digits or _')
    if name in MODES:
        raise ValueError(f"two modes are called {name}")
    MODES[name] = ModeEntry(mode, bots)


register_mode("hero", "mush.rules.hero.mode:HeroMode", "mush.bots.hero.styles")
register_mode("posed", "mush.rules.hero.posed.mode:PosedMode", "mush.bots.hero.styles")
register_mode("magnum", "mush.rules.magnum.mode:MagnumMode", "mush.bots.magnum.styles")
register_mode("board", "mush.rules.board.mode:BoardMode", "mush.bots.board.styles")


def leave_out(names: str) -> None:
    """Unregister the modes in a list. Their sheets and fights wait, as a removed plugin's do."""
    for name in sorted({*names.lower().replace(",", " ").split()} - LEFT_OUT):
        if name not in (optional := [each for each in MODES if each != DEFAULT_MODE]):
            hint = suggest(name, optional)
            raise DataError(f'game.modes_off: there is no mode "{name}" to leave out; {hint}')
        del MODES[name]
        LEFT_OUT.add(name)


def mode_missing(name: str) -> str:
    """What is said of a stored fight in a mode that no loaded plugin has. Empty if one has."""
    return "" if name in MODES else f"That fight needs the mode {name}, whose plugin is not loaded."


def with_mode_names(*words: str) -> Collection[str]:
    """These words and every mode's name, even one that is registered later."""
    return ChainMap[str, object](dict.fromkeys(words), MODES).keys()  # type: ignore[arg-type]


@attrs.frozen
class RuleSettings:
    """A section of the settings for each rule set that has options."""

    hero: HeroOptions = attrs.Factory(HeroOptions)
    magnum: MagnumOptions = attrs.Factory(MagnumOptions)

    def options_for(self, rules: str) -> Json | None:
        """That rule set's section, if it has one."""
        has_section = rules in attrs.fields_dict(RuleSettings)
        return attrs.asdict(getattr(self, rules)) if has_section else None


def _mode_class(name: str, source: str) -> type[Mode]:
    if (entry := MODES.get(name.casefold())) is None:
        raise DataError(f'{source}: mode: there is no mode "{name}"; {suggest(name, MODE_NAMES)}')
    found: type[Mode] = resolve_name(entry.mode)
    return found


def load_mode(
    name: str,
    options: Mapping[str, object] | None = None,
    folder: Traversable | None = None,
    source: str = "settings",
    defined: Definitions | None = None,
) -> Mode:
    """The mode with the shipped data and a game's own `folder`. Mistakes are laid to `source`."""
    build = _mode_class(name, source).from_files
    return build({} if options is None else options, folder, source, defined or {})


def mode_from_data(name: str, data: Json, source: str = "rules") -> Mode:
    """The mode whose `data()` this is. It reads no file."""
    return _mode_class(name, source).from_data(data, source)


def earlier_mode(current: Mode, data: str) -> Mode:
    """The mode under data stored as JSON, or `current` if this release cannot read that."""
    try:
        return current.from_data(json.loads(data), "the earlier data")
    except DataError as error:
        log.warning("The present data is used instead of %s", error)
        return current


def stored_definitions(records: Mapping[str, Mapping[str, str]]) -> Definitions:
    """What wizards have defined, from a game's records."""
    return {kind: json.loads(body) for kind, body in records.get(DEFINITIONS, {}).items()}
