"""A live fight's record, played again, gives that same fight."""

import json

import pytest

from mush.engine.record import UNDO, Record, Replay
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
    return table, table.game.referee.bout_of(ann.obj)


@pytest.mark.parametrize("seed", range(4))
def test_a_replay_ends_where_the_fight_is(seed):
    table, bout = brawl(seed)
    record = Record.from_json(stored(bout.record.to_json()))
    replay = Replay(record, lambda digest: table.game.referee.mode)
    assert "attack" in {event.type for _, events in replay for event in events}
    assert stored(replay.fight.snapshot()) == stored(bout.fight.snapshot())


def test_an_undo_keeps_the_earlier_steps_and_changes_the_dice():
    table, bout = brawl(1)
    replay = Replay(bout.record, lambda digest: table.game.referee.mode)
    earlier = replay.after(bout.record.steps[:12]).snapshot()
    bout.record.steps.append([UNDO, 12, 99])
    list(replay)
    assert replay.fight.snapshot() == {**earlier, "seed": 99, "rolls": {}}
    assert len(bout.record.in_force()) == 13


def test_a_flood_of_orders_cannot_grow_a_record_without_end(monkeypatch):
    monkeypatch.setattr("mush.world.combat.referee.MOST_STEPS", 100)
    table, bout = brawl(1)
    ann = table.player("Ann", *["dodge"] * 100)
    table.tick()
    assert bout.fight.over
    assert ann.events("fight_end")[-1]["outcome"] == "stopped"
