"""Commands taken from a player or a place."""

import pytest

from commands.core.shell import HUH
from tests.table import Table

DENIED = "Permission denied."


@pytest.fixture
def table():
    return Table()


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("page", "p Wizard=hi"),
        ("@pemit", "@pem me=hi"),
        ('"', '"hi'),
        ("goto", "arena"),
        ("home", "home"),
        ("@desc", "@describe me=Tall."),
        ("+sheet", "+sheet"),
    ],
)
def test_a_disabled_command_is_refused_until_it_is_given_back(table, name, line):
    table.player("Bo")
    table.wizard(f"@icmd Bo={name}")
    table = table.restart()
    bo, wizard = table.player("Bo"), table.wizard()
    assert bo(line) == DENIED
    wizard(f"@icmd Bo=!{name}")
    assert bo(line) != DENIED


def test_it_binds_what_the_player_owns_and_can_be_suspended(table):
    bo, wizard = table.player("Bo", "@create Parrot", "drop Parrot"), table.wizard("@icmd Bo=say")
    assert "Hello" not in bo("@force Parrot=say Hello")
    wizard("@icmd/off Bo")
    assert "Hello" in bo("@force Parrot=say Hello")
    wizard("@icmd/on Bo")
    assert bo("say Hello") == DENIED


def test_softcode_takes_the_place_of_a_command_that_a_room_ignores(table):
    bo = table.player("Bo")
    wizard = table.wizard("@icmd/iroom here=say,pose,@emit", "&hush here=$say *:@pemit %#=Hush!")
    assert bo("say Hello") == "Hush!"
    assert bo("pose waves.") == bo("@emit Hi") == bo("@emi Hi") == HUH
    assert " 2:say" in wizard("@icmd/lallroom")
    wizard("@icmd/croom here")
    assert bo("say Hello") == 'You say, "Hello"'


def test_a_zone_binds_its_rooms_but_not_the_first_wizard(table):
    bo = table.player("Bo")
    wizard = table.wizard("@create Zone", "@chzone here=Zone", "@icmd/droom Zone=think")
    assert (bo("think 1"), wizard("think 1")) == (DENIED, "1")


def test_an_unknown_command_is_named_and_passed_over(table):
    bo, wizard = table.player("Bo"), table.wizard()
    assert "@icmd: Set.\n@icmd: Bad command." in wizard("@icmd Bo=think,frob")
    assert bo("think 1") == DENIED
