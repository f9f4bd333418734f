"""Loads the built-in features, a game's folder of plugins, and those that are installed.

A feature or a plugin is a module or a package, and registers what it adds as it is imported.
"""

import hashlib
import json
import logging
import os
import pkgutil
import sys
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cache, wraps
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, ParamSpec, TypeVar

import attrs

from mush.datafile import DataError, suggest

log = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")

GROUP = "mush.plugins"  # Of entry points.
_FEATURES = "commands"
# Imported before any plugin, so that a clash of names is laid to the plugin.
_ALSO_BUILT_IN = (
    "softcode_compat.functions",
    "mush.rules.hero.effects",
    "mush.rules.hero.modifiers",
)
_FOLDER = "mush_plugins"  # The package that a game's folder becomes, so that it shadows nothing.
_FOR_WORKERS = "SEGMENT_PLUGINS"  # In the environment.


class Plugin(NamedTuple):
    """A plugin from outside the package."""

    name: str
    module: str
    version: str = ""


LOADED: dict[str, Plugin] = {}  # By name.
_off: set[str] = set()
_faults: Counter[str] = Counter()  # By traceback.


def load(folder: str = "", off: str = "") -> None:
    """Import the installed plugins and those in a folder, except any that `off` names.

    Raises `DataError`, with the file and line, at the first that fails.
    """
    found: dict[str, Plugin] = {}
    for plugin in (*_installed(), *_in_folder(folder)):
        if (rival := found.setdefault(plugin.name, plugin)) != plugin:
            raise DataError(f"two plugins are called {plugin.name}: {rival[1]} and {plugin[1]}")
    for name in off.lower().replace(",", " ").split():
        if name not in (known := [*found, *features_marked("OPTIONAL")]):
            hint = suggest(name, known) if known else "there is none to switch off"
            raise DataError(f'game.plugins_off: there is no plugin "{name}"; {hint}')
        _off.add(name)
    if wanted := [each for name, each in found.items() if name not in {*_off, *LOADED}]:
        features()
        for package in _ALSO_BUILT_IN:
            _import_all(package)
        for plugin in wanted:
            _import(plugin)
    if LOADED:
        os.environ[_FOR_WORKERS] = json.dumps([folder and os.path.abspath(folder), LOADED])
    else:
        os.environ.pop(_FOR_WORKERS, None)  # As after a reboot that has removed the last.


def load_in_worker() -> None:
    """Import what the parent process has. One that has broken since is passed over."""
    folder, plugins = json.loads(os.environ.get(_FOR_WORKERS, '["", {}]'))
    _mount(folder)
    for name in [name for name in plugins if name not in LOADED]:
        try:
            _import(Plugin(*plugins[name]))
        except DataError as error:
            log.error("%s", error)


def features() -> list[Path]:
    """Import the built-in features that are switched on, and return their folders."""
    names = (f"{_FEATURES}.{name}" for name in _feature_names() if name not in _off)
    return [folder for name in names for folder in _import_all(name)]


def feature_of(module: str) -> str:
    """The name of the built-in feature that a module is part of, or ""."""
    return module.split(".")[1] if module.startswith(f"{_FEATURES}.") else ""


def features_off(community: bool) -> frozenset[str]:
    """What `load` was told to leave out; and without `community`, each that says `COMMUNITY`."""
    return frozenset((*_off, *(() if community else features_marked("COMMUNITY"))))


def features_marked(mark: str) -> list[str]:
    """The built-in features whose `__init__.py` sets this name to True."""
    modules = {name: import_module(f"{_FEATURES}.{name}") for name in _feature_names()}
    return [name for name, module in modules.items() if getattr(module, mark, False)]


def folders() -> list[Path]:
    """The folders of the plugins that are packages."""
    modules = (sys.modules.get(plugin.module) for plugin in LOADED.values())
    return [Path(folder) for module in modules for folder in getattr(module, "__path__", ())]


def owner(module: str) -> Plugin | None:
    """The plugin that a module is part of, if any."""
    return next((p for p in LOADED.values() if f"{module}.".startswith(f"{p.module}.")), None)


def versions(*classes: type) -> dict[str, str]:
    """The version of each plugin that these classes or their bases come from, for a digest."""
    owners = (owner(base.__module__) for cls in classes for base in cls.__mro__)
    return {f"plugin {plugin.name}": plugin.version for plugin in owners if plugin}


# Faults


def guarded(work: Callable[P, T], *passing: type[Exception]) -> Callable[P, T | None]:
    """A plugin's function, made to log a fault and return None. Any other comes back as it is."""
    if (plugin := owner(getattr(work, "func", work).__module__)) is None:
        return work

    @wraps(work)
    def run(*args: P.args, **named: P.kwargs) -> T | None:
        try:
            return work(*args, **named)
        except passing:
            raise
        except Exception as error:
            log_fault(plugin, error)
            return None

    return run


def require_storable(value: Any) -> None:
    """Raise if a plugin's event or condition is not JSON. At the save, that would pause play."""
    if owner(type(value).__module__):
        json.dumps(attrs.asdict(value, recurse=False))


def log_fault(plugin: Plugin, error: Exception) -> None:
    """Log a fault the 1st, 10th and 100th time, and so on. Its message could quote a password."""
    frames = "".join(traceback.format_tb(error.__traceback__)).rstrip()
    _faults[frames] += 1
    if str(count := _faults[frames]).rstrip("0") == "1":
        again = f", {count} times" * (count > 1)
        log.error(
            "A fault in plugin %s: %s%s\n%s", plugin.name, type(error).__name__, again, frames
        )


@contextmanager
def blaming(suspect: Plugin | None = None) -> Iterator[None]:
    """Turn a fault in a plugin's code into a `DataError` that names its file and line."""
    try:
        yield
    except (Exception, SystemExit) as error:
        plugin, place = suspect, ""
        for frame, line in traceback.walk_tb(error.__traceback__):
            if found := owner(frame.f_globals.get("__name__", "")):
                plugin, place = found, f"{frame.f_code.co_filename}, line {line}: "
        if plugin is None or (isinstance(error, DataError) and not suspect):
            raise
        said = str(error)
        if isinstance(error, SyntaxError) and error.filename:
            place, said = f"{error.filename}, line {error.lineno}: ", error.msg
        raise DataError(f"plugin {plugin.name}: {place}{type(error).__name__}: {said}") from error


# Finding and importing


@cache
def _installed() -> list[Plugin]:
    lists = (file for entry in sys.path for file in Path(entry).glob("*-info/entry_points.txt"))
    if not any(os.access(file, os.R_OK) and GROUP.encode() in file.read_bytes() for file in lists):
        return []  # Asking takes several times as long.
    from importlib.metadata import entry_points

    points = entry_points(group=GROUP)
    return sorted(
        Plugin(p.name.lower(), p.module, p.dist.version if p.dist else "") for p in points
    )


def _in_folder(folder: str) -> Iterator[Plugin]:
    if not folder:
        return
    if not Path(folder).is_dir():
        raise DataError(f"game.plugin_folder: there is no folder {folder}")
    _mount(folder)
    for entry in sorted(Path(folder).iterdir()):
        if entry.name.startswith((".", "_")):
            continue
        if entry.suffix == ".py" or (entry / "__init__.py").is_file():
            if "." in (name := entry.name.removesuffix(".py")):
                raise DataError(f"{entry}: a plugin's name cannot have a dot in it")
            yield Plugin(name.lower(), f"{_FOLDER}.{name}")
        elif any(entry.glob("*.py")):
            raise DataError(f"{entry}: a plugin that is a folder needs an __init__.py")


def _mount(folder: str) -> None:
    package = sys.modules.setdefault(_FOLDER, ModuleType(_FOLDER))
    package.__path__ = [os.path.abspath(folder)] if folder else []


def _import(plugin: Plugin) -> None:
    LOADED[plugin.name] = plugin  # First, so that what it registers is known to be its own.
    with blaming(plugin), redirect_stdout(sys.stderr):  # Our output may be JSON.
        module = import_module(plugin.module)
        version = plugin.version or getattr(module, "__version__", "") or _source_digest(module)
    LOADED[plugin.name] = plugin._replace(version=str(version))


def _source_digest(module: ModuleType) -> str:
    file = Path(module.__file__ or "")
    sources = sorted(file.parent.rglob("[!.]*.py")) if hasattr(module, "__path__") else [file]
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()[:12]


@cache
def _import_all(name: str) -> list[Path]:
    """Import a module, or a package and all that is in it. Returns the package's folder."""
    path = getattr(import_module(name), "__path__", [])
    for module in pkgutil.walk_packages(path, f"{name}."):
        import_module(module.name)
    return [Path(folder) for folder in path]


@cache
def _feature_names() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(import_module(_FEATURES).__path__)]
