"""A folder of plugins for each test, whose registrations go when it ends."""

import copy
import os
import shutil
import sys
import textwrap
from pathlib import Path
from unittest import mock

import pytest

from commands.core import extensions, registry
from mush import modes, plugins
from mush.engine.events import WORDINGS
from mush.rules.hero.conditions import CONDITIONS
from mush.rules.hero.powers import EFFECTS, MODIFIERS
from mush.rules.hero.rulebook import _rulebook_of
from softcode_compat import library

ROOT = Path(__file__).parents[2]
SAMPLES = {
    "duel": Path(__file__).parent / "samples" / "duel",
    "tally": ROOT / "examples" / "tally" / "segment_tally",
}


def _registries():
    plugins.features()
    library.functions_for(library.Dialect.PENN)
    hooks = [hook._handlers for hook in vars(extensions).values() if type(hook) is extensions.Hook]
    own = [plugins.LOADED, plugins._off, plugins._faults, modes.LEFT_OUT]
    declared = [registry._declared, *library._declared.values(), modes.MODES, extensions.PARTS]
    hero = [each.classes for each in (EFFECTS, MODIFIERS, CONDITIONS) if len(each)]
    return [*own, *hooks, *declared, *hero, WORDINGS.setdefault("hero", [])]


class Folder:
    """A game's folder of plugins."""

    def __init__(self, path):
        self.path = path
        self._before = [(each, copy.copy(each)) for each in _registries()]
        path.mkdir()

    def __str__(self):
        return str(self.path)

    def write(self, name, source):
        (file := self.path / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_text(textwrap.dedent(source).lstrip("\n"))
        return file

    def add(self, sample):
        shutil.copytree(SAMPLES[sample], self.path / sample, ignore=lambda *_: ["__pycache__"])
        return self

    def edit(self, name, old, new):
        source = (self.path / name).read_text()
        assert old in source
        return self.write(name, source.replace(old, new))

    def unload(self):
        """Forget every plugin, as a new process would."""
        for each, before in self._before:
            each.clear()
            (each.extend if isinstance(each, list) else each.update)(before)
        for name in [name for name in sys.modules if name.startswith("mush_plugins")]:
            del sys.modules[name]
        _rulebook_of.cache_clear()
        sys.path_importer_cache.clear()


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", True)  # It would hide an edit made at once.
    with mock.patch.dict(os.environ):
        yield (made := Folder(tmp_path / "plugins"))
        made.unload()
