"""Finding a game's own files, however they were named."""

import shutil
from importlib.resources import files

import pytest

from mush.data_folder import data_files, strays
from mush.datafile import DataError
from mush.display.narration import Narrator
from tests.table import Table


def write(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text("")


def test_letter_case_does_not_hide_a_file(tmp_path):
    write(tmp_path, "Hero/Species.TOML")
    assert data_files("hero/species.toml", tmp_path)[-1].samefile(tmp_path / "Hero/Species.TOML")
    assert len(data_files("hero/powers.toml", tmp_path)) == 1
    assert not list(strays(tmp_path))


def test_files_that_would_be_passed_over_are_named(tmp_path):
    write(tmp_path, "hero/power.toml", "hero/skills.toml.txt", "species.toml")
    write(tmp_path, "maps/mine.toml", "segment.toml", "hero/notes.md", "hero/.#powers.toml")
    assert [line.removeprefix(f"{tmp_path}/") for line in strays(tmp_path)] == [
        "hero/power.toml is not read; did you mean powers.toml?",
        "hero/skills.toml.txt is not read; did you mean skills.toml?",
        "species.toml is not read; move it to hero/species.toml.",
    ]
    assert "did you mean powers.toml?" in Table(game__data_folder=tmp_path).wizard()("@reload")


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("magnum/weapons.toml", "[weapons.pistol]\nkind = 3", "magnum/weapons.toml"),
        ("board/messages.toml", "[nonsense]\nother = 'x'", "no such message"),
        ("world/starter.toml", "[rooms.lobby]\nname = ' '", "rooms.lobby.name: is empty"),
    ],
)
def test_a_mistake_stops_the_launch(tmp_path, name, text, message):
    write(tmp_path, name)
    (tmp_path / name).write_text(text)
    with pytest.raises(DataError, match=message):
        Table(game__data_folder=tmp_path)


def test_an_export_goes_into_the_file_that_is_read(tmp_path):
    write(tmp_path, "hero/Powers.toml")
    wizard = Table(game__data_folder=tmp_path).wizard()
    wizard("@define power bolt=effect=blast", "@define/export bolt")
    assert "[bolt]" in (tmp_path / "hero/Powers.toml").read_text()


def test_a_copy_of_the_shipped_folder_is_the_same_game(tmp_path):
    for part in ("hero", "magnum", "board", "ground", "world"):
        shutil.copytree(str(files("mush_data") / part), tmp_path / part)
    game = Table(game__data_folder=tmp_path).game
    assert not list(strays(tmp_path))
    for rules in ("hero", "magnum", "board"):
        assert game.presenter.narrators[rules].wordings == Narrator.load(rules).wordings


def test_an_included_file_of_messages_can_be_reworded(tmp_path):
    write(tmp_path, "hero/posed_messages.toml")
    shipped = data_files("hero/posed_messages.toml")[0].read_text()
    (tmp_path / "hero/posed_messages.toml").write_text(shipped.replace("last mark", "last vigil"))
    assert "last vigil" in repr(Narrator.load("hero", tmp_path).wordings)


def test_a_line_told_by_name_is_reworded_for_every_reader(tmp_path):
    key = next(key for key, wording in Narrator.load("board").wordings.items() if wording.other)
    write(tmp_path, "board/messages.toml")
    (tmp_path / "board/messages.toml").write_text(f"[{key}]\nother = 'Lo.'")
    wording = Narrator.load("board", tmp_path).wordings[key]
    assert wording.actor == wording.target == wording.other == "Lo."
