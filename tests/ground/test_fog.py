import json
import random
import subprocess
import sys

import pytest

from mush.engine.events import visible_fields
from mush.ground.events import Moved, Signalled
from mush.ground.field import Field
from mush.ground.layout import read_layout
from mush.ground.paths import route, steps_from
from mush.ground.picture import picture

# Two rooms, joined by the door at D-2.
ROOMS = "...#..... ...+..... ...#....."


def ground(tiles, **fighters):
    """A fighter's side is the first letter of their name."""
    field = Field(read_layout({"levels": [{"tiles": tiles.split()}]}))
    for who, tile in fighters.items():
        field.put(who, field.layout.cell(tile), who[0], 6)
    field.fog.update()
    return field


def go(field, who, tile):
    field.put(who, field.layout.cell(tile), who[0], 6)
    return field.fog.update()


def told(event, viewer):
    return visible_fields(event, event.clearance_of(viewer), str, viewer)


def test_a_door_and_a_spill_are_remembered_as_last_seen():
    field = ground("...+. .###. .....", ann="A-1", bo="E-1")
    go(field, "ann", "B-3")
    field.set_open(3, True)
    field.lay(2, "oil")
    field.fog.update()
    assert not field.fog.known("a").is_open(3)
    assert picture(field, "a")["levels"][0]["tiles"][0][3] == "+"
    assert picture(field, "a")["surfaces"] == picture(field, None)["surfaces"] == {}
    assert picture(field, "b")["surfaces"] == {"C-1": "oil"}
    go(field, "ann", "A-1")
    assert field.fog.known("a").is_open(3)
    assert picture(field, "a")["surfaces"] == {"C-1": "oil"}


def test_unseen_ground_is_guessed_to_be_open():
    field = ground("..#.. ..#.# ..#.. ..#.. .....", ann="A-1")
    goal = field.layout.cell("E-2")
    assert route(field, 0, [goal]) is None
    assert route(field.fog.known("a"), 0, [goal])[-1].cell == goal


def test_a_lost_foe_is_shown_where_last_seen_until_searched_for():
    field = ground(".... ###. ....", ann="A-1", bo="D-1")
    (lost,) = field.fog.news(s for s in go(field, "bo", "A-3") if s.side == "a")
    assert told(lost, "ann")["tile"] == "D-1"
    assert told(lost, "bo") is None
    shown = [(f["id"], f["tile"], f["stale"]) for f in picture(field, "a")["fighters"]]
    assert shown == [("ann", "A-1", False), ("bo", "D-1", True)]
    assert field.fog.blocked("a") == {0}
    go(field, "ann", "C-1")
    assert field.fog.last_known("a") == {}


def test_calls_and_marks_let_allies_aim_for_a_while():
    field = ground(ROOMS, ann="F-2", al="A-1", bo="I-2")
    fog = field.fog
    assert fog.sees("a", "bo")
    assert fog.call_out("ann", 4, until=9) == {"bo": field.layout.cell("I-2")}
    assert not fog.may_aim("al", "bo")
    fog.call_out("ann", 5, until=9)
    assert fog.may_aim("al", "bo")
    fog.age(9)
    assert not fog.may_aim("al", "bo")
    fog.mark("a", field.layout.cell("H-1"), 1, until=20)
    assert fog.may_aim("al", "bo")
    assert picture(field, "b")["marks"] == []
    fog.blind.add("ann")
    fog.update()
    assert not fog.may_aim("al", "bo")


def test_foes_hear_a_signal_but_learn_nothing_from_it():
    field = ground(ROOMS, ann="A-1", bo="E-1", cy="I-1")
    call = Signalled("ann", "callout", report="Bo is at E-1.")
    call.fog = field.fog.redact_report("ann", 5)
    assert told(call, "ann")["report"] == "Bo is at E-1."
    assert (told(call, "bo")["who"], told(call, "bo")["report"]) == ("Someone", "")
    assert told(call, "cy") is None


def test_only_the_seen_stretch_of_a_path_is_told():
    field = ground(ROOMS.replace("+", "/"), ann="A-2", bo="E-3")
    names = ["E-1", "E-2", "E-3"]
    cells = [field.layout.cell(name) for name in names]
    event = Moved("bo", "hampered", names, "E-3")
    event.fog = field.fog.redact_path("bo", cells)
    seen = told(event, "ann")
    assert (seen["path"], seen["tile"], seen["outcome"]) == (["E-2"], "E-2", "passed")
    assert told(event, "bo")["path"] == names

    field.fog.hidden.add("bo")
    event.fog = field.fog.redact_path("bo", cells)
    assert told(event, "ann") is None
    (stir,) = field.fog.crossings("bo", cells)
    assert (told(stir, "ann")["who"], told(stir, "ann")["tile"]) == (None, "E-2")


def stir(field, dice, cells, movers):
    """One random change among these cells and fighters."""
    cell, who = dice.choice(cells), dice.choice(movers)
    body = field.bodies[who]
    match dice.randrange(9):
        case 0:
            field.set_open(cell, not field.is_open(cell))
        case 1:
            field.lay(cell, dice.choice(["oil", "steam", None]))
        case 2:
            field.damage(cell, 5)
        case 3:
            field.add_smoke(cell, 0, 5)
        case 4:
            field.fog.call_out(who, 8, dice.randrange(9))
        case _:
            ways = [s.cell for s in steps_from(field, body.cell) if s.cell in cells]
            field.put(who, dice.choice(ways or [body.cell]), body.side, body.feet_tall)
    return field.fog.update()


@pytest.mark.parametrize("seed", range(5))
def test_nothing_behind_a_wall_reaches_the_other_side(seed):
    def knowledge(dice):
        rows = ["..x.#." + "".join(dice.choices("..o+x", k=3)) + "." for _ in range(4)]
        field = ground(" ".join(rows), ann="A-1", bo=f"J-{dice.randint(1, 4)}")
        own = random.Random(seed)
        for _ in range(30):
            stir(field, own, field.layout.area("A-1:D-4"), ["ann"])
            spottings = stir(field, dice, field.layout.area("F-1:J-4"), ["bo"])
            known = field.fog.known("a")
            yield spottings, picture(field, "a"), field.fog.blocked("a"), list(known.footings)

    assert list(knowledge(random.Random(seed))) == list(knowledge(random.Random(seed + 99)))


@pytest.mark.parametrize("seed", range(5))
def test_a_field_stored_at_every_step_plays_out_the_same(seed):
    rows = "..#..o. ..+.x.. .##+#.. ..~.+.. x..&..."
    kept, stored = (ground(rows, ann="A-1", al="A-4", bo="G-1", cy="G-5") for _ in range(2))
    one, other = random.Random(seed), random.Random(seed)
    for now in range(50):
        stored = Field.from_json(json.loads(json.dumps(stored.to_json(), sort_keys=True)))
        cells, movers = range(35), sorted(kept.bodies)
        assert stir(kept, one, cells, movers) == stir(stored, other, cells, movers)
        for field in (kept, stored):
            field.age(now % 8)
        assert kept.to_json() == stored.to_json()
        assert all(picture(kept, side) == picture(stored, side) for side in ("a", "b", None))


def test_numpy_waits_for_the_first_look():
    check = "import sys, mush.ground.picture, mush.ground.fog; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
