import json
import random

from mush.ground.field import Field
from mush.ground.layout import load_map, read_layout


def field_of(*rows, **table):
    return Field(read_layout({"levels": [{"tiles": list(rows)}], **table}))


def test_a_door_must_be_unlocked_to_open_and_empty_to_shut():
    field = field_of("L/")
    assert field.feature(0).lock == "padlock"
    assert not field.set_open(0, True)
    field.unlock(0)
    assert field.set_open(0, True)
    assert (field.tile(0).glyph, field.walkable(0), field.tops[0]) == ("/", True, 0)
    field.put("bo", 1, "red", 6)
    assert not field.set_open(1, False)
    field.take("bo")
    assert field.set_open(1, False)
    assert (field.tile(1).glyph, field.walkable(1), field.tops[1]) == ("+", False, 10)


def test_things_yield_to_the_right_force_and_leave_rubble():
    field = field_of("x#^")
    assert not field.damage(0, 5)
    assert field.feature(0).hit_points == 3
    assert field.damage(0, 3)
    assert (field.terrain(0).name, field.feature(0), field.walkable(0)) == ("rubble", None, True)
    assert not field.damage(1, 999)
    assert field.damage(1, 999, explosive=True)
    assert not field.damage(2, 999, explosive=True)
    assert Field(field.layout).feature(0).hit_points == 8


def test_smoke_stops_at_walls_and_clears():
    field = field_of("..#..")
    field.add_smoke(1, 3, until=5)
    assert field.smoke == {0: 5, 1: 5}
    before = field.version
    assert not field.age(4)
    assert field.age(5)
    assert (field.smoke, field.version) == ({}, before + 1)


def test_latecomers_start_near_their_side_until_the_map_is_full():
    field = field_of(".#...", starts={"red": "C-1", "any": "E-1"})
    assert field.free_start("green") == 4
    places = []
    while (cell := field.free_start("Red")) is not None:
        places.append(cell)
        field.put(str(cell), cell, "red", 6)
    assert places == [2, 3, 4, 0]


def test_a_field_survives_json_whatever_befell_it():
    dice = random.Random(8)
    field = Field(read_layout(load_map("ruins")))
    things = [cell for cell, tile in enumerate(field.tiles) if tile.feature]
    doors = [cell for cell in things if field.feature(cell).kind == "door"]
    for turn in range(30):
        field.damage(dice.choice(things), dice.randint(1, 30), dice.random() < 0.5)
        field.unlock(dice.choice(doors))
        field.set_open(dice.choice(doors), dice.random() < 0.5)
        field.lay(dice.choice(things), dice.choice(["oil", None]))
        field.add_smoke(dice.choice(things), 1, turn + 2)
        field.age(turn)
        side = dice.choice(["red", "blue"])
        field.put(f"{side}{turn % 3}", field.free_start(side), side, 5.5, dice.choice([0, 1.5]))
        field.fog.update()
        again = Field.from_json(json.loads(json.dumps(field.to_json())))
        assert again.to_json() == field.to_json()
        for part in ("tiles", "tops", "surfaces", "smoke", "bodies", "version"):
            assert getattr(again, part) == getattr(field, part)
