"""Where plugins come from, and what is said when one does not load."""

import sys

import pytest

import commands
from commands.core.mush import Mush
from mush import plugins
from mush.datafile import DataError
from mush.modes import load_mode
from tests.table import Table

WAVE = '''
    from commands.core.registry import command

    @command("+wave", harmless=True)
    def wave(call):
        """Wave to everyone."""
        call.tell("You wave.")
'''


def test_one_file_adds_a_command_with_its_help(folder):
    folder.write("waving.py", WAVE)
    ann = Table(game__plugin_folder=folder).player("Ann")
    assert ann("+wave") == "You wave."
    assert "Wave to everyone." in ann("help +wave")
    assert ["waving", "+wave"] in [line.split() for line in ann("help commands").splitlines()]


def test_nothing_is_left_of_another_tests_plugin():
    assert "Huh?" in Table().player("Ann")("+wave")


def test_a_plugin_does_not_shadow_a_module_of_its_name(folder):
    folder.write(
        "colorsys.py", "import colorsys\ncolorsys.rgb_to_hls\n" + WAVE.replace("\n    ", "\n")
    )
    assert Table(game__plugin_folder=folder).player("Ann")("+wave") == "You wave."


def test_an_entry_point_is_loaded_with_its_version(folder, monkeypatch):
    folder.write("waving_hands.py", WAVE)
    folder.write("waving-2.5.dist-info/METADATA", "Name: waving\nVersion: 2.5\n")
    folder.write("waving-2.5.dist-info/entry_points.txt", "[mush.plugins]\nwave = waving_hands\n")
    monkeypatch.syspath_prepend(folder.path)
    monkeypatch.setattr(plugins, "_installed", plugins._installed.__wrapped__)
    assert Table().player("Ann")("+wave") == "You wave."
    assert plugins.LOADED["wave"].version == "2.5"
    del sys.modules["waving_hands"]


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("x = 1\ndef broken(:\n", "line 2: SyntaxError"),
        ("\n\nimport no_such_thing\nx = 1", "line 1: ModuleNotFoundError"),
        ("import json\njson.loads('{')\n", "line 2: JSONDecodeError"),
        ("x = 1\nraise SystemExit(0)\n", "line 2: SystemExit"),
        (WAVE.replace("+wave", "look"), "line 3: ValueError: two commands are called look"),
        (
            "from softcode_compat.library import function\nfunction('add')(lambda f: '')",
            "line 2: ValueError: two penn functions are called ADD",
        ),
        (
            "from mush.modes import register_mode\nregister_mode('board', 'a:B', 'c')",
            "line 2: ValueError: two modes are called board",
        ),
    ],
)
def test_a_plugin_that_fails_names_its_file_and_line(folder, source, said):
    file = folder.write("bad.py", source)
    with pytest.raises(DataError) as caught:
        Table(game__plugin_folder=folder)
    assert str(caught.value).startswith(f"plugin bad: {file}, {said}")


def test_a_fault_deep_in_a_package_names_that_file(folder):
    folder.write("big/__init__.py", "from . import inner")
    file = folder.write("big/inner.py", "x = 1\n1 / 0")
    with pytest.raises(DataError, match=f"plugin big: {file}, line 2: ZeroDivisionError"):
        plugins.load(str(folder))


@pytest.mark.parametrize(
    ("files", "said"),
    [
        (["loose/code.py"], "needs an __init__.py"),
        (["a.b.py"], "cannot have a dot"),
        (["twin.py", "Twin/__init__.py"], "two plugins are called twin"),
    ],
)
def test_a_file_that_would_be_passed_over_is_named(folder, files, said):
    for name in files:
        folder.write(name, "")
    with pytest.raises(DataError, match=said):
        plugins.load(str(folder))


def test_a_missing_folder_is_named(folder):
    with pytest.raises(DataError, match="plugin_folder: there is no folder"):
        Table(game__plugin_folder=folder.path / "gone")


def test_a_plugin_that_is_off_is_not_imported(folder):
    folder.write("bad.py", "1 / 0")
    folder.write("waving.py", WAVE)
    table = Table(game__plugin_folder=folder, game__plugins_off="Bad")
    assert table.player("Ann")("+wave") == "You wave."


@pytest.mark.parametrize("name", ["wavng", "talk"])
def test_only_a_plugin_or_an_optional_feature_can_be_off(folder, name):
    folder.write("waving.py", WAVE)
    with pytest.raises(DataError, match=f'there is no plugin "{name}".*waving'):
        plugins.load(str(folder), name)


@pytest.mark.parametrize("off", ["", "salutes"])
def test_an_optional_feature_goes_with_its_help(folder, monkeypatch, off):
    folder.write("salutes/__init__.py", "OPTIONAL = True")
    folder.write("salutes/waving.py", WAVE)
    folder.write("salutes/topics/salutes.md", "Be polite.")
    monkeypatch.setattr(commands, "__path__", [*commands.__path__, str(folder)])
    monkeypatch.setattr(plugins, "_feature_names", plugins._feature_names.__wrapped__)
    monkeypatch.setattr(plugins, "_import_all", plugins._import_all.__wrapped__)
    try:
        said = Table(game__plugins_off=off).player("Ann")("+wave", "help salutes")
    finally:
        for name in [name for name in sys.modules if name.startswith("commands.salutes")]:
            del sys.modules[name]
    assert ("You wave." in said, "Be polite." in said) == (not off, not off)


def test_a_plugin_that_adds_no_rules_leaves_the_digests_alone(folder):
    before = [load_mode(name).digest for name in ("hero", "board")]
    plugins.load(str(folder.add("tally").add("duel")))
    assert [load_mode(name).digest for name in ("hero", "board")] == before


@pytest.mark.parametrize(
    ("imported", "setting", "on"),
    [(False, "", True), (True, "", False), (True, "true", True), (False, "false", False)],
)
def test_a_community_feature_is_off_in_an_imported_world(
    folder, monkeypatch, imported, setting, on
):
    folder.write("salutes/__init__.py", "OPTIONAL = COMMUNITY = True")
    folder.write("salutes/waving.py", WAVE)
    folder.write(
        "salutes/greeting.py",
        """
        from commands.core.extensions import CONNECTED
        CONNECTED(lambda game, player: game.sessions.announce(player, "Saluted."))
        """,
    )
    folder.write("salutes/topics/salutes.md", "Be polite.")
    monkeypatch.setattr(commands, "__path__", [*commands.__path__, str(folder)])
    monkeypatch.setattr(plugins, "_feature_names", plugins._feature_names.__wrapped__)
    monkeypatch.setattr(plugins, "_import_all", plugins._import_all.__wrapped__)
    monkeypatch.setattr(Mush, "imported", imported)
    try:
        said = Table(game__community=setting).client()("create Ann secret", "+wave", "help salutes")
    finally:
        for name in [name for name in sys.modules if name.startswith("commands.salutes")]:
            del sys.modules[name]
    assert [text in said for text in ("You wave.", "Be polite.", "Saluted.")] == [on] * 3
