"""A live fight's record, played again, gives that same fight."""

import json

import pytest

from mush.engine.input_log import UNDO, InputLog, Replay
from tests.table import Table


def stored(value):
    return json.loads(json.dumps(value))


def brawl(seed):
    table = Table(game__seed=seed)
    ann, bo, cy = (table.player(name, "arena") for name in ("Ann", "Bo", "Cy"))
    wizard = table.wizard(*(f"@setstat {name}/STUN=200" for name in ("Ann", "Bo", "Cy")))
    ann("strike/repeat bo")
    table.tick(9)
    bo("kick/repeat ann")
    cy("haymaker/repeat bo")
    wizard("@grant Ann=armor")
    table.tick(30)
    return table, table.game.fighters.room_fight_of(ann.obj)


@pytest.mark.parametrize("seed", range(4))
def test_a_replay_ends_where_the_fight_is(seed):
    table, room_fight = brawl(seed)
    input_log = InputLog.from_json(stored(room_fight.input_log.to_json()))
    replay = Replay(input_log, lambda digest: table.game.mode)
    assert "attack" in {event.type for _, events in replay for event in events}
    assert stored(replay.fight.snapshot()) == stored(room_fight.fight.snapshot())


def test_an_undo_keeps_the_earlier_steps_and_changes_the_dice():
    table, room_fight = brawl(1)
    replay = Replay(room_fight.input_log, lambda digest: table.game.mode)
    earlier = replay.after(room_fight.input_log.steps[:12]).snapshot()
    room_fight.input_log.steps.append([UNDO, 12, 99])
    list(replay)
    assert replay.fight.snapshot() == {**earlier, "seed": 99, "rolls": {}}
    assert len(room_fight.input_log.in_force()) == 13
