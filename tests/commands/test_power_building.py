"""+power, and the price lists in +chargen and +buy."""

import random

from mush.rules.hero import assembling
from tests.commands.test_characters import account, sheet
from tests.table import Table


def test_a_draft_starts_playable_and_finishing_asks_about_unspent_points():
    ann = Table().player("Ann", "+chargen Stealth")
    assert "40 points unspent" in ann("+chargen/finish") and not account(ann).created
    ann("+chargen/finish")
    assert (sheet(ann).stats["SPD"], account(ann).balance) == (3, 40)
    assert "for 2 points" in ann("+buy Stealth") and "needing 13" in ann("+roll Stealth")
    assert "give no experience" in ann("+buy Hunted")
    assert "no step up" in ann("+buy Stealth=familiarity")


def test_complications_give_points_up_to_a_limit():
    ann = Table().player("Ann")
    assert "of 90 points" in ann("+chargen Hunted: Guild=More Powerful")
    assert "of 100 points" in ann("+chargen Hunted: Law=More Powerful")
    assert "of 90 points" in ann("+chargen/drop Hunted: Law")


def test_a_sixth_edition_game(tmp_path):
    (tmp_path / "hero").mkdir()
    (tmp_path / "hero/building.toml").write_text("edition = 6")
    ann = Table(game__data_folder=str(tmp_path), characters__budget=400).player("Ann")
    ann("+chargen/species gorn", "+chargen/list", "+chargen OCV=8", "+chargen/finish yes")
    assert (sheet(ann).edition, sheet(ann).stats["OCV"]) == (6, 8)
    assert "for 5 points" in ann("+buy OCV")


def test_a_power_is_built_denied_approved_and_charged():
    table = Table()
    ann = table.player("Ann", "+chargen STR=14", "+chargen/finish yes")
    ann("+power/new Energy Blast=4", "+power/add Armor Piercing", "+power/name Zap")
    assert "30 active points, real cost 15, 0 END" in ann("+power/add Charges=4", "+power/submit")
    table.wizard("@review/deny Ann/2=Too sharp")
    assert "Too sharp" in ann("+power")
    ann("+power/submit")
    table, before = table.restart(), account(ann).balance
    assert "no such draft" in table.wizard()("@review/approve Ann/2", "@review/approve Ann/3")
    ann = table.player("Ann")
    assert (sheet(ann).purchases[0].name, account(ann).balance) == ("Zap", before - 15)


def test_a_granted_multipower_is_free_and_outlasts_creation():
    table = Table()
    ann, wizard = table.player("Ann"), table.wizard("+power/new Multipower=40")
    assert "larger than the reserve" in wizard("+power/slot Energy Blast=9", "@review/grant Ann")
    wizard("+power/set 8", "@review/grant Ann")
    ann("+chargen STR=14", "+chargen/finish yes")
    assert (len(sheet(ann).purchases[0].parts), account(ann).balance) == (1, 42)


def test_every_effect_can_be_begun_and_modified():
    dice, ann = random.Random(1), Table().player("Ann")
    for kind in assembling.effects(5):
        assert "active points" in ann(f"+power/new {kind.name}")
        detail = dice.choice(assembling.details_for(kind.purchase())[1]).name
        ann("+power/choices", f"+power/add {detail}", "+power/set 3", "+power/discard")
    for name in assembling.LISTS:
        assert "choices" in ann(f"+chargen/list {name}")


def test_the_example_in_the_help_fits_the_budget():
    ann = Table().player("Ann", "+chargen/species Caitian")
    for what in ("DEX=18", "STR=+2", "MSTRIKE", "Stealth", "KS: Old Maps"):
        assert "left." in ann(f"+chargen {what}").split("Spent")[1]
