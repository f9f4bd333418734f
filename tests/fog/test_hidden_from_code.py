"""Locks and $-commands answer as though a hidden fighter were not there."""

import pytest

from mush.world import locks
from tests.fog.test_twin_fights import Twin


@pytest.fixture
def twin():
    twin = Twin(0, "hero")
    twin.wizard("@set *Hid=UNFINDABLE", f"&sex {twin.lurker.ref}=male")
    return twin


def test_a_carry_key_does_not_find_a_hidden_fighter(twin):
    ann, here = twin.ann, f"#{twin.ann.obj.location}"
    for key in ("+*Hid", "*Hid", "+sex:male"):
        asked = f"think testlock({key},{here})[testlock(!{key},{here})]-[lockfilter({key},{here})]"
        assert ann(asked) == "01-"
        assert twin.wizard(asked) == f"10-{here}"
    assert ann("think testlock(+*Cy,here)") == "1"
    assert ann(f"think -[lockfilter(#true,{twin.lurker.ref})]") == "-"


def test_nor_does_a_stored_lock_which_still_stops_what_it_should(twin):
    ann, game = twin.ann, twin.table.game
    ann.obj.data[locks.LOCKS] = {"Page": {"key": f"!+{twin.lurker.ref}", "flags": []}}
    assert ann("think elock(me/page,here)") == "1"
    assert not locks.passes(game, game.world.get(ann.obj.location), ann.obj, "Page")


def test_a_hidden_fighters_commands_answer_only_those_who_see_it(twin):
    twin.wizard(
        f"&c {twin.lurker.ref}=$psst:@pemit %#=Here.", f"@set {twin.lurker.ref}=!NO_COMMAND"
    )
    assert twin.ann("psst").startswith("Huh?")
    assert "Here." in twin.hid("psst")
