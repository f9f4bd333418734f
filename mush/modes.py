"""The one place that names the modes and builds them."""

from collections.abc import Callable, Mapping
from importlib.resources.abc import Traversable

from mush.datafile import DataError, structure, suggest
from mush.engine.fight import Mode
from mush.rules.hero.mode import HeroMode
from mush.rules.hero.rulebook import load_rulebook
from mush.rules.hero.tables import Options

DEFAULT_MODE = HeroMode.name


def _hero(options: Mapping[str, object], folder: Traversable | None, source: str) -> Mode:
    return HeroMode(load_rulebook(structure(options, Options, source, HeroMode.name), folder))


_BUILDERS: dict[str, Callable[[Mapping[str, object], Traversable | None, str], Mode]] = {
    HeroMode.name: _hero,
}
MODE_NAMES = tuple(_BUILDERS)


def load_mode(
    name: str,
    options: Mapping[str, object] | None = None,
    folder: Traversable | None = None,
    source: str = "settings",
) -> Mode:
    """The mode with the shipped data and a game's own `folder`. Mistakes are laid to `source`."""
    if (build := _BUILDERS.get(name.casefold())) is None:
        raise DataError(f'{source}: mode: there is no mode "{name}"; {suggest(name, MODE_NAMES)}')
    return build({} if options is None else options, folder, source)
