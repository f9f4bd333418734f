"""A flood of orders stops growing the input log, and the fight goes on."""

import pytest

from mush.combat import order_allowance
from tests.world.test_checkpoints import Duel


@pytest.fixture
def duel(monkeypatch):
    monkeypatch.setattr(order_allowance, "MOST_ORDERS", 20)
    return Duel()


def growth(duel, *lines):
    before = len(duel.room_fight.input_log.steps)
    for line in lines:
        duel.ann(line)
    return len(duel.room_fight.input_log.steps) - before


@pytest.mark.parametrize("line", ["dodge", "target bo", "strike ann"])
def test_on_the_clock(duel, line):
    assert 10 < growth(duel, *[line] * 60) <= 22
    assert "too many orders" in duel.ann(line)
    blows = len(duel.bo.events("attack"))
    duel.table.tick(24)
    assert duel.room_fight.live and len(duel.bo.events("attack")) > blows
    assert growth(duel, line) == 1


def test_an_order_on_the_clock_can_still_be_taken_back(duel):
    growth(duel, *["strike/repeat bo"] * 60)
    assert growth(duel, "cancel", "cancel") == 1


def test_a_fighter_who_is_awaited_can_still_take_their_turn(duel):
    duel.ann("cancel")
    duel.bo("cancel")
    duel.table.game.fights.switch(duel.room_fight, "posed")
    assert 10 < growth(duel, *["strike ann"] * 60) <= 20
    assert growth(duel, "dodge", "dodge") == 1
    assert duel.room_fight.fight.waiting_for() == [duel.bo.obj.ref]
