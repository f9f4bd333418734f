"""An edited map is freed at once, without the garbage collector."""

import gc
import weakref

import pytest

from tests.table import Table


@pytest.mark.parametrize("line", ["@map/paint C-3=#", "@map/remove"])
def test_the_old_ground_is_freed(line):
    table = Table()
    wizard = table.wizard("@dig/teleport Plain", "@map/new 13x11")
    ground = table.game.fighters.room_fights[wizard.obj.location].fight.ground
    held = [weakref.ref(each) for each in (ground, ground.layout, ground.fog.common)]
    del ground
    gc.disable()
    try:
        wizard(line)
        assert [each() for each in held] == [None] * 3
    finally:
        gc.enable()


def test_a_reset_frees_the_old_ground_too():
    table = Table()
    room = table.wizard("@dig/teleport Plain", "@map/new 13x11").obj.location
    ground = weakref.ref(table.game.fighters.room_fights[room].fight.ground.fog.common)
    gc.disable()
    try:
        table.game.room_setup.reset(room)
        assert ground() is None
    finally:
        gc.enable()
