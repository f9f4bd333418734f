"""+power, and the price lists in +chargen and +buy."""

import random

import pytest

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


@pytest.mark.parametrize(
    ("lines", "cost", "parts"),
    [
        (("new Compound Power", "slot Energy Blast=2", "slot Energy Blast=1"), 15, 2),
        (("new Elemental Control=5", "slot Energy Blast=3", "slot Flight=5"), 20, 2),
        (("new Variable Power Pool=20", "slot Energy Blast=4"), 30, 1),
        (("new Endurance Reserve=40, REC 3", "set REC 5"), 9, 1),
        (("new Force Wall=4, length 3, height 2",), 16, 0),
    ],
)
def test_powers_with_parts_or_figures_are_built_and_charged(lines, cost, parts):
    table = Table()
    ann = table.player("Ann", "+chargen STR=14", "+chargen/finish yes")
    before = account(ann).balance
    assert "waiting for staff" in ann(*(f"+power/{line}" for line in lines), "+power/submit")
    table.wizard("@review/approve Ann/2")
    assert (len(sheet(ann).purchases[0].parts), before - account(ann).balance) == (parts, cost)


def test_what_cannot_be_built_is_refused():
    ann = Table().player("Ann")
    assert "needs parts" in ann("+power/new Compound Power")
    assert "plain power" in ann("+power/slot Multipower")
    assert "larger than its pool" in ann(
        "+power/new Variable Power Pool=20", "+power/slot Energy Blast=5"
    )
    assert "REC goes from 1" in ann("+power/new Endurance Reserve=10, REC 0")


def test_a_sixth_edition_pool_and_barrier(tmp_path):
    (tmp_path / "hero").mkdir()
    (tmp_path / "hero/building.toml").write_text("edition = 6")
    ann = Table(game__data_folder=str(tmp_path)).player("Ann")
    assert "real cost 40" in ann("+power/new Variable Power Pool=20, control 40")
    assert "real cost 17" in ann("+power/new Barrier=4, BODY 4, length 4, height 2")


def test_revoke_takes_back_a_granted_power():
    table = Table()
    ann = table.player("Ann", "+chargen STR=14", "+chargen/finish yes")
    wizard, before = table.wizard("+power/new Energy Blast=8"), account(ann).balance
    wizard("+power/name Zap", "@review/grant Ann")
    assert len(sheet(ann).purchases) == 1
    wizard("@revoke Ann=Zap")
    assert (sheet(ann).purchases, account(ann).balance) == ((), before)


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
