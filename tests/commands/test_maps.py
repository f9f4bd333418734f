"""map, +preview, @map and Combat.Picture, in a whole game."""

import pytest

from mush.engine.inputs import MAP
from mush.ground.layout import load_map
from tests.table import Table
from tests.world.scenes import no_fault_is_logged  # noqa: F401

YARD = (
    "@dig/teleport Yard",
    "@combat open",
    "@set here=JUMP_OK",
    "@map/new 9x3",
    "@map/paint E-1:E-3=wall",
    "@map/paint E-2=+",
    "@map/paint C-3=mud",
    "@map/start A-2 I-2 B-1",
    "@map/paint A-1=crate",  # The builder stood there, and is moved to a start.
)


def room_of(player):
    return player.table.game.world.get(player.obj.location)


def join(table, name, host, **how):
    return table.player(name, f"@tel {room_of(host).ref}", "map", **how)


def subscribe(player):
    player.connection.gmcp_received("Core.Supports.Set", ["Combat 1"])
    player.table.settle()


@pytest.fixture
def table():
    return Table()


@pytest.fixture
def ann(table):
    return table.player("Ann", *YARD)


def start_a_fight(table, ann):
    join(table, "Bo", ann)
    cy = join(table, "Cy", ann)
    ann("strike/repeat Cy")
    table.tick_until(lambda: table.game.fighters.room_fight_of(ann.obj).fight.begun, most=60)
    return cy


def test_a_map_shows_only_what_is_known(table, ann):
    bo = join(table, "Bo", ann)
    assert "2 @ . . . +\n" in ann("map").replace("   ", "\n")
    for view in ("map", "map/list", "map/heights", "map/reach", "map/tile I-2", "map I-2"):
        assert "Bo" not in ann(view)
    assert "not seen yet" in ann("map/tile I-2")
    assert "mud" not in bo("map")
    assert "type: map" in ann("look")


def test_a_tile_gives_the_cost_of_each_step(ann):
    told = " ".join(ann("map/tile b3").split())
    assert "TN: 4" in told
    assert "east C-3 3 yd, TN 6, difficult" in told
    assert "northeast C-2 4.5 yd, TN 4" in told


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("map Z-9", "runs from A-1 to I-3"),
        ("map A-0", "runs from A-1 to I-3"),
        ("map north", "is not a tile"),
        ("map/level 2", "only level 0"),
        ("map/level", "Which level?"),
        ("map/heights/reach", "Choose one"),
        ("map/whole", "Only a GM"),
        ("+preview", "Preview what?"),
        ("+preview dance", "is not an order"),
        ("+path yonder", "is not a tile"),
    ],
)
def test_mistakes_are_explained(ann, line, told):
    assert told in ann(line)


def test_an_open_room_has_no_map(table):
    assert "There is no map here" in table.player("Bo")("map")


def test_a_screen_reader_gets_bearings_and_no_art(table, ann):
    join(table, "Bo", ann)
    cy = join(table, "Cy", ann, screen_reader=True)
    assert cy("map").splitlines()[:4] == [
        "You are at B-1: ground.",
        "Ann, foe, in a bout with Cy: 1 tile southwest, at A-2.",
        "Cover: crate, 1 tile west, at A-1.",
        "Doors: door, 3 tiles east, at E-2.",
    ]
    assert "Path: 2 east, to D-1" in (told := cy("+path D-1"))
    assert "@" not in told


def test_only_a_gm_who_is_not_fighting_sees_it_whole(table, ann):
    wizard = table.wizard()
    start_a_fight(table, ann)
    assert "Bo I-2" in wizard("map/whole Yard=")
    wizard(f"@tel {room_of(ann).ref}", "map")
    assert "Bo I-2" in wizard("map/whole")
    table.game.room_setup.draw_in(wizard.obj)
    assert "You are in this fight" in wizard("map/whole")


def test_a_preview_changes_nothing(table, ann):
    fight = table.game.fighters.room_fight_of(ann.obj).fight
    before = fight.snapshot()
    told = ann("+preview move C-2")
    assert "@ .1.2" in told
    assert "Cost:" in told
    assert "Refused:" in ann("+path E-1")
    assert fight.snapshot() == before


def test_a_preview_knows_the_rooms_policy(table):
    table.player("Bo")
    assert "Refused:" in table.player("Ann")("+preview strike Bo")


def test_the_picture_is_sent_when_it_changes(table, ann, monkeypatch):
    join(table, "Bo", ann)
    subscribe(ann)
    (first,) = ann.received("Combat.Picture")
    assert [(f["name"], f["tile"], f["side"]) for f in first["fighters"]] == [("Ann", "A-2", None)]
    with monkeypatch.context() as patch:
        patch.setattr(type(table.game.fighters.room_fight_of(ann.obj).fight), "picture", None)
        table.tick(5)  # Drawing one would fail.
    assert len(ann.received("Combat.Picture")) == 1
    ann("move B-2")
    table.tick(13)
    assert ann.received("Combat.Picture")[-1]["fighters"][0]["tile"] == "B-2"
    ann("@map/remove")
    assert ann.received("Combat.Picture")[-1] == {"kind": None}


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("@map/row 2=..?......", "row 2, column 3 (C-2)"),
        ("@map/row 2=....", "the row has 4 tiles"),
        ("@map/row 9=.........", "Rows run from 1 to 3"),
        ("@map/paint A-1:Z-9=wall", "runs A-1 to I-3"),
        ("@map/paint A-1=wlal", "wall"),
        ("@map/paint A-1", "Type it like this"),
        ("@map/paint B-2=stairs", "must have a floor above"),
        ("@map/height A-1=nan", "not a number of feet"),
        ("@map/slope A-1=7", "from 0 to 3"),
        ("@map/start red=E-1", "nobody can start on wall"),
        ("@map/legend Q=feet", "The fields are"),
        ("@map/level remove", "cannot be removed"),
        ("@map/new 200x200", "You may have 4096"),
        ("@map/new big", "width and height"),
        ("@map/load nowhere", "foundry"),
        ("@map/export yard", "Only a wizard"),
        ("@map/new/remove", "one thing at a time"),
    ],
)
def test_a_builders_mistake_changes_nothing(ann, line, told):
    before = room_of(ann).data[MAP]
    assert told in " ".join(ann(line).split())
    assert room_of(ann).data[MAP] is before


def test_building_needs_control_and_calm(table, ann):
    cy = start_a_fight(table, ann)
    assert "Permission denied" in cy("@map/remove")
    assert "There is a fight here" in ann("@map/paint A-1=wall")
    assert "There is a fight here" in ann("@map/show")


def test_a_map_is_kept_cloned_and_examined(table, ann):
    assert "Map: Yard, 9x3" in ann("examine here")
    ann("@clone here=Twin")
    twin = next(obj for obj in table.game.world.objects.values() if obj.name == "Twin")
    assert twin.data[MAP] == room_of(ann).data[MAP]
    assert "+ door" in table.restart().player("Ann")("map")


def test_an_export_loads_as_the_same_map(tmp_path):
    wizard = Table(game__data_folder=tmp_path).wizard(
        *YARD,
        "@map/level 12",
        "@map/row 1^1===_______",
        "@map/paint A-1=ladder",
        "@map/height H-1:I-3=2.5",
        "@map/slope B-3=2",
        "@map/zone far end=H-1:I-3",
        "@map/legend '=feature:low wall, name:altar, feet:3",
        "@map/paint F-1:H-1=altar",
    )
    assert "Wrote maps/yard.toml" in wizard("@map/export yard")
    written = load_map("yard", tmp_path)
    assert written == room_of(wizard).data[MAP]
    assert [level["tiles"][0] for level in written["levels"]] == ["H...#'''.", "==_______"]
    assert "/overwrite" in wizard("@map/export yard")
    assert "letters, digits" in wizard("@map/export ../yard")
    assert "yard" in wizard("@map")
    assert "Loaded: Yard, 9x3, 2 levels." in wizard("@map/remove", "@map/load yard")
    assert "Also level 0" in wizard("map/whole/level 1")
