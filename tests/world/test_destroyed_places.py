"""Nothing goes on in, or remembers, a room or a fighter that has been destroyed."""

import json

import pytest

from tests.statuses import status_of
from tests.table import Table

LOOKING = ("+map/whole", "+gm", "+watch", "+combat/log", "+status", "+gm/undo", "map", "WHO")


def busy(room, lines):
    table = Table()
    ann, bo = table.player("Ann", room), table.player("Bo", room)
    wizard, place = table.wizard(), ann.obj.location
    for line in lines:
        ann(line)
        table.tick(8)
    table.player("Cy", f"+watch #{place}")
    return table, wizard, ann, bo, place


def carry_on(table):
    for each in (table, table.restart(gracefully=False)):
        for name in ("Wizard", "Cy"):
            assert "Huh?" not in each.player(name)(*LOOKING, "foundry", *LOOKING, "out")
        each.tick(13)


def rooms_fought_in(table):
    return {each.room for each in table.game.fighters.room_fights.values()}


SCENES = [
    ("arena", ["strike Bo"]),
    ("holodeck", ["strike Bo"]),
    ("salon", ["strike Bo"]),
    ("ruins", []),
    ("ruins", ["strike Bo"]),
    ("crypt", ["+mission/start"]),
    ("depot", ["+mission/start", "out"]),
]


@pytest.mark.parametrize("paused", [False, True])
@pytest.mark.parametrize(("room", "lines"), SCENES)
def test_a_fight_ends_with_its_room_and_nobody_wins(room, lines, paused):
    table, wizard, ann, _, place = busy(room, lines)
    assert place in rooms_fought_in(table)
    wizard(*[f"+gm/pause #{place}"] * paused, f"@nuke/instant #{place}")
    assert table.game.world.get(place) is None and place not in rooms_fought_in(table)
    assert not {str(place), "-1"} & {*table.disk.records.get("fight", {})}
    assert not status_of(table.game, ann.obj)["standing"]
    for row in table.disk.fights.values():
        assert row.ended and json.loads(row.summary)["winner"] is None
    carry_on(table)


@pytest.mark.parametrize("name", ["Ann", "Bo"])
@pytest.mark.parametrize(("room", "lines"), SCENES)
def test_a_destroyed_fighter_is_forgotten(room, lines, name):
    table, wizard, ann, bo, _ = busy(room, lines)
    gone, other = (ann.obj, bo) if name == "Ann" else (bo.obj, ann)
    wizard(f"@nuke/instant *{name}")
    assert table.game.world.get(gone.id) is None
    for room_fight in table.game.fighters.room_fights.values():
        assert gone.ref not in room_fight.fight.members() and gone.id not in room_fight.seats
    other(*LOOKING, "strike", "+odds", "+round", "+mission")
    carry_on(table)


def test_a_stored_mission_whose_room_has_gone_is_ended_at_launch():
    table, _, _, _, place = busy("depot", ["+mission/start", "out"])
    table.game.world.place(table.game.world.players["bo"], table.game.world.lobby.id)
    table.game.world.remove(table.game.world.objects[place])
    table = table.restart(gracefully=True)
    assert place not in rooms_fought_in(table) and table.disk.fights[1].ended
