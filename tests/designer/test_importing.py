import contextlib
import json

import pytest
from click.testing import CliRunner

from commands.character.accounts import Accounts
from mush.cli import main
from mush.store.database import Database
from tests.designer.files import hdc, power, tag
from tests.table import Table


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "imports").mkdir()
    text = hdc(
        body=tag("POWERS", power("ENERGYBLAST", 8, NAME="Zap"), power("CUSTOMPOWER")), STR=10
    )
    (folder / "ann.hdc").write_text(text, "utf-16")
    return folder


def mush(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def test_a_wizard_imports_a_player_who_can_log_in_after_a_crash(folder):
    table = Table(game__import_folder=folder)
    wizard = table.wizard()
    assert "ann.hdc" in wizard("@import")
    assert "Nothing was changed" in wizard("@import/check ANN")
    shown = wizard("@import ann.hdc")
    assert "Ruled by a GM (1):\n- Powers: Custom Power" in shown
    assert "already a player" in wizard("@import ann.hdc")
    password = shown.split()[-1]
    assert not any(password in row.text for row in table.disk.journal)
    ann = table.restart().client()
    ann(f"connect Ann_O'Hara {password}")
    assert ann.table.game.part(Accounts).of(ann.obj).created
    sheet = json.loads(ann("+export"))
    assert (sheet["stats"]["STR"], sheet["purchases"][0]["name"]) == (20, "Zap")
    assert ann.vitals["stun"] == ann.vitals["maxstun"] == 25


def test_an_export_comes_back_unchanged_with_its_weapons(folder):
    table = Table(game__import_folder=folder)
    ann, bo = table.player("Ann"), table.player("Bo")
    wizard = table.wizard("@species Ann=Gorn", "@grant Ann=phaser", "@grant Ann=armor 4")
    (folder / "ann.json").write_text(before := ann("+export"))
    assert "Replaced Bo's sheet" in wizard("@import ann.json=Bo")
    assert bo("+export") == before.replace("Ann", "Bo")
    assert "phaser" in bo("inventory")
    assert "only your own" in bo("+export Ann")
    assert "Made" not in bo("@import ann.hdc")


def test_nothing_outside_the_folder_is_read(folder):
    outside = folder.parent / "out.hdc"
    outside.write_text(hdc())
    (folder / "link.hdc").symlink_to(outside)
    wizard = Table(game__import_folder=folder).wizard()
    for typed in ("../out.hdc", outside, "link.hdc"):
        assert "import folder" in wizard(f"@import {typed}")


def test_a_template_is_replaced_only_on_request(folder):
    wizard = Table(game__import_folder=folder).wizard()
    assert "template ann_o_hara" in wizard("@import/npc ann.hdc")
    assert "already a template" in wizard("@import/npc ann.hdc")
    assert "Made" in wizard("@import/npc/replace ann.hdc")


def test_a_stopped_game_takes_players_and_templates(folder):
    file, db = folder / "ann.hdc", ("--db", folder / "game.db")
    made = json.loads(mush("import", file, *db, "--json").output)
    assert made["player"] == "Ann_O'Hara"
    assert made["password"] != made["wizard_password"]
    again = mush("import", file, *db)
    assert again.exit_code == 2
    assert "--replace" in again.output
    assert "Replaced" in mush("import", file, *db, "--replace").output
    (folder / "a.json").write_text(exported := mush("export", made["player"], *db).output)
    assert mush("import", folder / "a.json", *db, "--npc").exit_code == 0
    assert mush("export", made["player"], *db, "--npc").output == exported


def test_a_name_is_made_typeable(folder):
    (folder / "z.hdc").write_text(hdc(name="2 Zoë (the) Quill!"), "utf-16")
    assert "connect Zoe_the_Quill " in Table(game__import_folder=folder).wizard()("@import z")


def test_a_running_game_is_refused(folder):
    with contextlib.closing(Database.open(str(folder / "game.db"))):
        result = mush("import", folder / "ann.hdc", "--db", folder / "game.db")
    assert result.exit_code == 2
    assert "use @import" in result.output


def test_a_bad_file_leaves_no_database(folder):
    (folder / "bad.hdc").write_text("<CHARACTER>")
    assert mush("import", folder / "bad.hdc", "--db", folder / "game.db").exit_code == 2
    assert not (folder / "game.db").exists()


def test_a_comment_before_a_sheet_is_named_in_the_shell_and_in_the_game(folder):
    wizard = Table(game__import_folder=folder).wizard()
    (folder / "bo.json").write_text("// My sheet\n" + wizard("+export"))
    refused = mush("import", folder / "bo.json")
    assert refused.exit_code == 2
    for shown in (refused.output, wizard("@import bo.json")):
        assert "line 1 has a comment" in shown


def test_a_sheet_edited_by_hand_reads_the_same_or_names_its_fault(tmp_path):
    sheet = json.loads(Table().wizard("@grant me=MSTRIKE")("+export"))

    def imported(**changes):
        (tmp_path / "bo.json").write_text(json.dumps(sheet | changes))
        return mush("import", tmp_path / "bo.json", "--json").output

    backwards = dict(reversed(sheet["stats"].items()))
    assert imported(species=" Human ", grants={"mstrike ": 1}, stats=backwards) == imported()
    assert 'version: expected a whole number, got "1"' in imported(version="1")
    assert "versions 1 and 2 only" in imported(version=3)
