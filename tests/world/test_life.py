"""A room fight is always in one stage of its life, and moves only as the table allows."""

import pytest

from mush.combat.life import MOVES, Life
from tests.table import Table


def fight_of(player):
    return player.table.game.fighters.room_fight_of(player.obj)


def test_a_fight_on_a_map_goes_through_its_stages():
    table = Table()
    wizard, ann = table.wizard("ruins"), table.player("Ann", "ruins")
    room_fight = fight_of(ann)
    assert room_fight.life is Life.IDLE and not room_fight.in_earnest
    room_fight.hold("Wizard", table.game.steady.now() + 60)
    assert room_fight.life is Life.PAUSED and room_fight.in_earnest
    room_fight.resume()
    assert room_fight.life is Life.IDLE
    for player in (ann, wizard):
        player("out")
    table.tick(12)
    assert room_fight.life is Life.CLEARED and not room_fight.live


def test_an_ended_fight_is_reopened_paused():
    table = Table()
    wizard, ann, _ = (
        table.wizard("arena"),
        table.player("Ann", "arena"),
        table.player("Bo", "arena"),
    )
    ann("strike Bo")
    table.tick_until(lambda: fight_of(ann))
    room_fight = fight_of(ann)
    assert room_fight.life is Life.FIGHTING
    wizard("+gm/end")
    assert room_fight.life is Life.ENDED and room_fight.in_earnest
    wizard("+gm/undo")
    assert room_fight.life is Life.PAUSED and fight_of(ann) is room_fight
    wizard("+gm/resume")
    assert room_fight.life is Life.FIGHTING


def test_a_move_that_is_not_in_the_table_is_a_fault():
    room_fight = fight_of(Table().player("Ann", "ruins"))
    assert set(MOVES) == set(Life)
    with pytest.raises(RuntimeError, match="from IDLE to ENDED"):
        room_fight.move_to(Life.ENDED)
