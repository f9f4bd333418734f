"""+hero: borrowed sheets and opponents in the Proving Ground."""

import pytest

from commands.character import spending
from commands.core.call import Refusal
from commands.hero import hero_view
from commands.npcs import heroes
from tests.table import Table


def sheet(table, name="Ann"):
    return hero_view(table.game, table.game.world.player_named(name)).me.derived.sheet


def opponents(table):
    return [obj.name for obj, kept in table.game.fighters.characters.items() if kept.spawned]


@pytest.fixture
def table():
    return Table()


@pytest.fixture
def ann(table):
    return table.player("Ann", "proving")


def test_the_room_lists_six_heroes(ann):
    listing = ann("+hero")
    assert all(name in listing for name in ("Cairnback", "Lullwater", "Tinwhistle", "Points"))
    assert "nobody" in ann("+hero nobody")


def test_a_newcomer_fights_one_hero_as_another(table, ann):
    ann("+hero kilnflare", "+hero/fight cairnback", "attack/repeat firebolt on cairnback")
    table.tick(40)
    seen = ann.read()
    assert "Firebolt" in seen and "Cairnback 1" in seen
    assert any(event["who"] == "Cairnback 1" for event in ann.events("attack"))


@pytest.mark.parametrize("how", ["out", "+hero/stop", "QUIT", "crash", "stop"])
def test_their_own_sheet_comes_back_whole_even_from_a_fight(table, ann, how):
    own = sheet(table)
    ann("+hero reedstep", "+hero lullwater", "+hero/fight cairnback", "strike/repeat cairnback")
    table.tick(30)
    assert sheet(table) != own and opponents(table) == ["Cairnback 1"]
    if how in ("crash", "stop"):
        table = table.restart(gracefully=how == "stop")
    else:
        ann(how)
    table.tick(2)
    me = hero_view(table.game, table.game.world.player_named("Ann")).me
    assert sheet(table) == own and not opponents(table)
    assert (me.stun, me.body, me.state) == (me.derived.max_stun, me.derived.max_body, "ok")


def test_only_a_lending_room_lends(table):
    assert "No heroes are lent here" in table.player("Ann", "holodeck")("+hero kilnflare")


def test_opponents_are_bounded(table, ann, monkeypatch):
    monkeypatch.setattr(heroes, "MOST_OPPONENTS", 1)
    ann("+hero/fight reedstep", "+hero/fight tinwhistle")
    assert "already has 1" in table.player("Bo", "proving")("+hero/fight reedstep")
    assert opponents(table) == ["Tinwhistle 1"]


def test_a_wizards_change_goes_to_their_own_sheet(table, ann):
    ann("+hero kilnflare")
    table.wizard("@grant Ann=mstrike")
    assert "mstrike" in sheet(table).grants and not sheet(table).purchases


def test_points_are_not_spent_on_a_borrowed_sheet(table, ann):
    ann("+hero kilnflare")
    with pytest.raises(Refusal, match="borrowed sheet"):
        spending.refit(table.game, ann.obj, sheet(table))


def test_it_does_not_heal_real_wounds(table):
    ann = table.player("Ann", "arena")
    table.wizard("arena", "@damage Ann=0/3")
    assert "real wounds" in ann("out", "proving", "+hero kilnflare")


def test_the_room_is_made_after_every_other_object(table):
    names = [obj.name for _, obj in sorted(table.game.world.objects.items())]
    assert names.index("The Proving Ground") > names.index("Fencer")


def test_a_player_can_be_destroyed_while_wearing_a_heros_foci(table, ann):
    ann("+hero reedstep")
    assert "Woven Coat" in ann("inventory")
    assert "Destroyed" in table.wizard()("@nuke *Ann", "@nuke *Ann")
    assert not {"Ann", "Woven Coat"} & {obj.name for obj in table.game.world.objects.values()}


def test_granting_a_power_that_has_to_be_built_says_how(table, ann):
    wizard = table.wizard()
    assert "+power/new Flight=<levels>" in wizard("@grant Ann=flight 20")
    wizard("+power/new Flight=20", "@review/grant Ann")
    assert "Flight" in ann("+sheet/powers")
