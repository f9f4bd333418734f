"""A game's own flags and powers."""

import pytest

from tests.table import Table


@pytest.fixture
def table():
    table = Table()
    table.wizard("@flag/add jailed=$,player,wizard", "@power/add Pilot")
    return table


def test_an_added_flag_keeps_a_prisoner_in_after_a_restart(table):
    table.player("Bo")
    table.wizard("@set *Bo=jailed", "@lock arena=!FLAG^JAILED")
    table = table.restart()
    bo, wizard = table.player("Bo"), table.wizard()
    assert bo("arena") == "You can't go that way."
    assert bo("@set me=!jailed") == "Permission denied."
    assert bo("think hasflag(me,jailed) [strmatch(flags(me),*$*)]") == "1 1"
    assert "JAILED" in bo("examine me")
    assert wizard("think lsearch(all,flags,$)") == bo.obj.ref
    wizard("@set *Bo=!jailed")
    assert "Arena" in bo("arena")


def test_an_added_power_is_granted_tested_and_deleted(table):
    bo, wizard = table.player("Bo"), table.wizard("@power/alias pilot=flier", "@power *Bo=flier")
    assert bo("think haspower(me,pilot) [powers(me)]") == "1 PILOT"
    wizard("@power/delete pilot", "@power/add pilot")
    assert bo("think haspower(me,pilot)") == "0"


def test_setting_clearing_and_seeing_each_have_their_own_permission(table):
    bo, wizard = table.player("Bo"), table.wizard("@flag/add sworn=,,any mdark,wizard")
    assert "set" in bo("@set me=sworn")
    assert bo("@set me=!sworn") == "Permission denied."
    assert (bo("think hasflag(me,sworn)"), wizard("think hasflag(*Bo,sworn)")) == ("0", "1")


def test_a_standard_flag_can_be_made_stricter_but_not_looser(table):
    bo = table.player("Bo")
    table.wizard("@flag/restrict haven=wizard", "@flag/restrict wizard=any")
    assert bo("@set me=haven") == bo("@set me=wizard") == "Permission denied."


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("@flag/add inherit", "already a flag"),
        ("@flag/add player", "no name for a flag"),
        ("@flag/add odd=W", "conflicts with WIZARD"),
        ("@flag/add odd=,fish", "The types are"),
        ("@flag/add odd=,,wizzard", "cannot enforce wizzard"),
        ("@flag/delete dark", "Only a flag that this game added"),
    ],
)
def test_a_bad_definition_is_refused(table, line, cause):
    wizard = table.wizard()
    before = wizard("@flag/list")
    assert cause in wizard(line)
    assert wizard("@flag/list") == before


def test_only_the_first_wizard_adds_flags_or_sets_markers(table):
    ann, wizard = table.player("Ann"), table.wizard("@set *Ann=wizard")
    assert ann("@flag/add odd") == ann("@set me=marker3") == "Permission denied."
    assert wizard("@set *Ann=marker3", "think hasflag(*Ann,3)").endswith("\n1")
