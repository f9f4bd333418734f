"""The one place that names the modes."""

import json
import logging
from collections.abc import Mapping
from importlib.resources.abc import Traversable
from pkgutil import resolve_name

import attrs

from mush.datafile import DataError, suggest
from mush.engine.fight import Definitions, Mode
from mush.engine.inputs import Json
from mush.rules.hero.tables import Options as HeroOptions
from mush.rules.magnum.options import Options as MagnumOptions

log = logging.getLogger(__name__)

# Each is imported on first use, so that a game never pays for a mode that it does not play.
_MODES = {
    "hero": "mush.rules.hero.mode:HeroMode",
    "posed": "mush.rules.hero.posed.mode:PosedMode",
    "magnum": "mush.rules.magnum.mode:MagnumMode",
    "board": "mush.rules.board.mode:BoardMode",
}
MODE_NAMES = tuple(_MODES)
DEFAULT_MODE = "hero"
DEFINITIONS = "definitions"  # The kind of record that holds them, one for each kind of entry.


@attrs.frozen
class RuleSettings:
    """A section of the settings for each rule set that has options."""

    hero: HeroOptions = attrs.Factory(HeroOptions)
    magnum: MagnumOptions = attrs.Factory(MagnumOptions)


def _mode_class(name: str, source: str) -> type[Mode]:
    if (path := _MODES.get(name.casefold())) is None:
        raise DataError(f'{source}: mode: there is no mode "{name}"; {suggest(name, MODE_NAMES)}')
    found: type[Mode] = resolve_name(path)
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
