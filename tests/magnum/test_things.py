"""Blows, explosives, medpacks, locks, breakage and objectives."""

import json
import random

import attrs
import pytest

from mush.datafile import DataError
from mush.display.narration import Narrator, message_key
from mush.engine.events import Clearance, visible_fields
from mush.engine.fight import FightKind
from mush.engine.inputs import MAP, SETUP, Arrange, Edit, Join, Timeout
from mush.engine.order_syntax import parse_order
from mush.ground.field import Field
from mush.ground.layout import read_layout
from mush.ground.things import blast
from mush.modes import load_mode
from mush.names import NoMatch

MODE = load_mode("magnum")
WORDINGS = Narrator.load("magnum").wordings
LEGEND = {"E": {"feature": "door", "lock": "electronic"}}
SURE, MISS = 1, 100


class Scene:
    """Ann, of blue, acts first. Bo, of red, is where he is put or else walled in far away."""

    def __init__(self, *rows, ann=None, bo=None, setup=None, **others):
        rows = [*rows, "^" * len(rows[0]), "." * len(rows[0])]
        self.fight = fight = MODE.start(1, 0, FightKind.STAGED)
        fight.apply(Arrange(MAP, {"levels": [{"tiles": rows}], "legend": LEGEND, "tile_feet": 4}))
        if setup is not None:
            fight.apply(Arrange(SETUP, setup))
        cast = {
            "Ann": {"side": "blue", "place": "A-1", "level": 30, **(ann or {})},
            "Bo": {"side": "red", "place": f"A-{len(rows)}", **(bo or {})},
            **others,
        }
        for who, description in cast.items():
            fight.apply(Join(MODE.recruit(who, description, "test")))
        self.ann, self.bo, self.field = fight.units["Ann"], fight.units["Bo"], fight.field

    def order(self, line):
        return parse_order(MODE, "Ann", line, self.find)

    def find(self, name, takes):
        if name not in self.fight.units:
            raise NoMatch(name)
        return name

    def do(self, line, **dice):
        forced = {label: v if isinstance(v, tuple) else (v,) for label, v in dice.items()}
        self.ann.ap = 40
        return self.told(self.fight.apply(attrs.evolve(self.order(line), dice=forced)))

    def told(self, events):
        self.events = events
        keys = [message_key(visible_fields(event, Clearance.HOST, str)) for event in events]
        assert set(keys) <= WORDINGS.keys()
        return keys

    def wait(self, phases):
        return self.told([event for _ in range(phases) for event in self.fight.apply(Timeout())])

    def preview(self, line):
        return self.fight.preview(self.order(line))

    def cell(self, tile):
        return self.field.layout.cell(tile)

    def thing(self, tile):
        return self.field.feature(self.cell(tile))

    def lost(self, who):
        return self.fight.units[who].max_hp - self.fight.units[who].hp


@pytest.mark.parametrize(
    ("door", "line", "items", "basis"),
    [
        ("L", "pick B-1", {}, "25 against 35"),
        ("L", "pick B-1", {"lockpicks": 1}, "25 against 20"),
        ("L", "shoot at B-1", {}, "25 against 6"),
        ("L", "pry B-1", {}, "55 against 50"),
        ("L", "pry B-1", {"crowbar": 1}, "55 against 25"),
        ("E", "pick B-1", {"lockpicks": 1}, "25 against 65"),
        ("E", "hack B-1", {"hack_tool": 1}, "25 against 35"),
    ],
)
def test_each_way_has_its_resistance_and_rolls_what_it_previews(door, line, items, basis):
    scene = Scene(f".{door}.", ann={"items": items, "weapon": "pistol"})
    shown = scene.preview(line)
    needs = round(shown.chance * 100)
    assert shown.notes[0][1] == basis
    scene.do(line, check=needs + 1, hit=needs + 1)
    assert scene.do("open B-1") == ["refused.locked"]
    scene.do(line, check=needs, hit=needs, damage=(6, 6))
    assert shown.cost == f"{40 - scene.ann.ap} AP"
    assert scene.do("open B-1")[0] == "worked.opened"
    assert scene.field.walkable(scene.cell("B-1"))


def test_attacking_an_electronic_lock_always_fails_but_its_door_may_yield():
    scene = Scene(".E.", ann={"weapon": "pistol"})
    assert scene.preview("shoot/lock at B-1").chance == 0
    assert "handled.proof" in scene.do("shoot/lock at B-1", hit=SURE)
    assert scene.thing("B-1").lock and scene.ann.gun.loaded == 11
    assert "handled.broken" in scene.do("shoot at B-1", hit=SURE, damage=(6, 6))


def test_damage_to_a_lock_adds_up():
    scene = Scene(".L.")
    assert "handled.dented" in scene.do("strike at B-1", hit=SURE, damage=2)
    assert "handled.lock_broken" in scene.do("strike at B-1", hit=SURE, damage=2)


@pytest.mark.parametrize(
    ("line", "refusal"),
    [
        ("open", "which_tile"),
        ("open Z-99", "no_such_tile"),
        ("open E-1", "not_beside"),
        ("open A-1", "no_door"),
        ("close B-1", "already_closed"),
        ("hack B-1", "needs_hack_tool"),
        ("hack B-2", "wrong_way"),
        ("pick A-2", "no_lock"),
        ("shoot at A-2", "needs_explosives"),
        ("shoot at E-1", "unseen_thing"),
        ("strike at A-1", "no_thing"),
        ("strike", "nobody_beside"),
        ("strike Bo", "unseen_target"),
        ("throw frag", "throw_where"),
        ("throw smoke at A-1", "which_grenade"),
        ("throw frag at D-1", "no_arc"),
        ("throw frag at L-1", "too_far"),
        ("plant B-1", "no_charge"),
        ("medpack", "unhurt"),
    ],
)
def test_a_refusal_costs_nothing(line, refusal):
    kit = {"weapon": "pistol", "items": {"frag": 1, "medpack": 1}}
    scene = Scene(".E..+.......", "#L..........", ann=kit)
    assert scene.do(line) == [f"refused.{refusal}"]
    assert scene.ann.ap == 40


@pytest.mark.parametrize("glyph", "+|xt")
@pytest.mark.parametrize("line", ["shoot at B-1", "strike at B-1", "strike/fists at B-1"])
def test_doors_fences_and_furniture_yield(glyph, line):
    scene = Scene(f".{glyph}.", ann={"weapon": "pistol", "melee": "knife"})
    for _ in range(2):
        scene.do(line, hit=SURE, damage=(6, 6))
    assert scene.thing("B-1") is None and scene.field.walkable(scene.cell("B-1"))


@pytest.mark.parametrize(("line", "bleeds"), [("strike Bo", True), ("strike/fists Bo", False)])
def test_blades_start_bleeding_and_fists_do_not(line, bleeds):
    scene = Scene("..", ann={"melee": "knife"}, bo={"place": "B-1"})
    assert "attack.blow_missed" in scene.do(line, hit=MISS)
    assert "attack.blow" in scene.do(line, hit=SURE)
    assert scene.lost("Bo") > 0 and bool(scene.bo.bleeding) == bleeds


def test_a_blow_is_skill_against_agility_and_armour_stops_it():
    bo = {"place": "B-1", "level": 30, "armour": "ceramic"}
    scene = Scene("..", ann={"skills": {"unarmed_combat": 75}}, bo=bo)
    scene.field.fog.hidden.clear()
    scene.field.fog.update()
    assert scene.preview("strike").chance == 0.51
    assert "attack.blow_stopped" in scene.do("strike", hit=51)


def test_a_blast_falls_with_distance_and_walls_stop_it():
    reds = {"Cy": "G-1", "Di": "H-1", "Ed": "I-1", "Flo": "F-3"}
    scene = Scene(
        *(".........", "#########", "........."),
        ann={"items": {"frag": 1}},
        bo={"place": "F-1"},
        **{who: {"side": "red", "place": place} for who, place in reds.items()},
    )
    scene.do("throw frag at F-1", hit=SURE, damage=(2, 2, 2, 2), penetration=(2, 2))
    assert [scene.lost(who) for who in ("Bo", *reds)] == [24, 16, 8, 0, 0]
    assert scene.thing("F-2").hit_points == 60
    assert scene.do("throw frag at F-1") == ["refused.no_grenade"]


@pytest.mark.parametrize(("direction", "tile"), [(3, "H-1"), (7, "D-1"), (5, "F-1"), (1, "F-1")])
def test_a_miss_scatters_but_not_into_walls_or_off_the_map(direction, tile):
    scene = Scene(".........", ann={"items": {"smoke": 1}})
    scene.do("throw smoke at F-1", hit=MISS, direction=direction, scatter=2)
    assert [event.tile for event in scene.events if event.type == "handled"] == [tile, tile]


def test_smoke_hides_until_it_clears():
    scene = Scene(".........", ann={"items": {"smoke": 1}}, bo={"place": "I-1"})
    scene.do("throw smoke at E-1", hit=SURE)
    assert not scene.field.fog.seen_by("Bo", "Ann")
    scene.wait(5)
    assert scene.field.smoke
    scene.wait(1)
    assert not scene.field.smoke


def test_a_charge_breaches_after_its_fuse_even_across_a_restart():
    scene = Scene("...#..", ann={"place": "C-1", "items": {"shaped_charge": 1}})
    assert "handled.fumbled" in scene.do("plant D-1", check=MISS)
    assert "handled.planted" in scene.do("plant D-1", check=SURE)
    scene.do("move A-1")
    scene.fight = MODE.restore(json.loads(json.dumps(scene.fight.snapshot())))
    scene.field = scene.fight.field
    assert "handled.blast" not in scene.wait(2)
    assert {"handled.blast", "handled.wrecked"} <= set(scene.wait(1))
    assert scene.field.walkable(scene.cell("D-1")) and scene.lost("Ann") == 0
    assert scene.fight.known(scene.ann).has_seen(scene.cell("F-1"))


@pytest.mark.parametrize(
    ("kit", "spark", "goes_up"),
    [
        ({"weapon": "smg", "ammunition": "tracer"}, MISS, True),
        ({"weapon": "smg"}, SURE, False),
        ({"weapon": "assault_rifle"}, 15, True),
        ({"weapon": "assault_rifle"}, 16, False),
        ({"weapon": "shotgun"}, 15, True),
    ],
)
def test_tanks_go_up_in_chains_from_tracers_or_luck(kit, spark, goes_up):
    scene = Scene("...F.F.F...F", ann=kit)
    told = scene.do("shoot at D-1", hit=SURE, spark=spark)
    assert told.count("handled.blast") == 3 * goes_up
    assert (scene.thing("H-1") is None) == goes_up and scene.thing("L-1")


def test_a_blast_is_heard_and_does_not_show_whom_it_caught_in_the_dark():
    scene = Scene("..&...", ann={"items": {"frag": 1}}, bo={"place": "E-1"})
    scene.fight.field.add_smoke(scene.cell("E-1"), 1, 99)
    scene.fight.look()
    scene.do("throw frag at E-1", hit=SURE)
    assert scene.lost("Bo") > 0 and scene.fight.leads["red"]
    known = [visible_fields(event, event.clearance_of("Ann"), str, "Ann") for event in scene.events]
    assert "attack" not in [one["type"] for one in known if one] and "Bo" not in str(known)


@pytest.mark.parametrize(("line", "heard"), [("pick B-1", False), ("pry B-1", True)])
def test_prying_is_heard_and_picking_is_not(line, heard):
    scene = Scene(".L....", bo={"place": "F-1"})
    assert ("heard.noise" in scene.do(line, check=MISS)) == heard


def test_a_medpack_always_stabilises_and_heals_on_a_success():
    scene = Scene("..", ann={"items": {"medpack": 2}}, Cy={"side": "blue", "place": "B-1"})
    cy = scene.fight.units["Cy"]
    scene.fight.hurt(cy, 5, bleeds=True)
    scene.fight.apply(Edit("Cy", "harm", (99, 0)))
    assert "aided.patched" in scene.do("medpack Cy", check=MISS)
    scene.wait(14)
    assert (cy.state, cy.bleeding) == ("out", 0)
    assert "aided.healed" in scene.do("medpack Cy", check=SURE, healing=(1, 1))
    assert (cy.state, cy.hp) == ("ok", 10)
    assert scene.do("medpack Cy") == ["refused.no_medpack"]


def goal(kind, **keys):
    return {"objectives": [{"side": "Blue", "kind": kind, **keys}]}


@pytest.mark.parametrize(
    ("setup", "line", "sentence"),
    [
        (goal("reach", zone="B-1"), "move B-1", "Reach B-1."),
        (goal("destroy", zone="C-1:D-1"), "shoot at C-1", "Destroy the crate (C-1)."),
    ],
)
def test_an_objective_is_shown_and_wins(setup, line, sentence):
    scene = Scene("..x.", ann={"weapon": "pistol"}, setup=setup)
    assert [line for label, line in scene.fight.particulars("Ann") if label == "Objective"] == [
        sentence
    ]
    assert [line for label, line in scene.fight.particulars("Bo") if label == "Objective"] == [
        f"Stop blue, whose task is: {sentence}"
    ]
    scene.do(line, hit=SURE, damage=(6, 6))
    assert scene.fight.winner == "blue"


@pytest.mark.parametrize(("setup", "winner"), [(goal("eliminate"), "red"), ({}, None)])
def test_at_the_round_limit_the_side_that_held_wins(setup, winner):
    scene = Scene("..", setup={"rounds": 2, **setup})
    scene.wait(3)
    assert not scene.fight.over
    scene.wait(1)
    assert (scene.fight.over, scene.fight.winner) == (True, winner)


@pytest.mark.parametrize(
    ("setup", "error"),
    [
        ({"round": 3}, "did you mean rounds"),
        ({"rounds": 0}, "rounds: must be from 1"),
        (goal("steal"), "one of reach, destroy, eliminate"),
        (goal("reach"), "needs a zone"),
        (goal("reach", zone="vault"), "nor one of its zones"),
        (goal("reach", zone="B-1"), "nobody can stand in B-1"),
        (goal("destroy", zone="A-1"), "nothing in A-1 can be destroyed"),
        (goal("eliminate", zone="A-1"), "goes only with"),
    ],
)
def test_a_mistake_in_the_setup_is_named(setup, error):
    with pytest.raises((DataError, ValueError), match=error):
        Scene(".#", setup=setup)


@pytest.mark.parametrize("seed", range(10))
def test_no_blast_leaks_through_a_diagonal_wall(seed):
    dice = random.Random(seed)
    rows = ["".join("#" if x + y == 7 else "." for x in range(8)) for y in range(8)]
    field = Field(read_layout({"levels": [{"tiles": rows}]}))
    centre = field.layout.at(x := dice.randrange(7), dice.randrange(7 - x))
    sums = {sum(field.layout.xyz(cell)) for cell in blast(field, centre, 7)}
    assert max(sums) == 7 and min(sums) == 0
