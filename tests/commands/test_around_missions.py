"""The GM's desk, watching, the log, +status, +odds, softcode and GMCP, in a mission."""

import pytest

from commands.combat.orders import read_order
from mush.lab.battle import run
from mush.lab.expectations import unmet
from mush.lab.scenario import load_scenario
from mush.net.msdp import Variables
from tests.commands.test_feed import last, move, subscribe
from tests.table import Table

# Lurker is walled in, and so is never seen.
MISSION = """
mode = "magnum"
[map]
name = "Pens"
tile_feet = 4
levels = [{ tiles = ".......###\\n.......#.#\\n.......###" }]
starts = { any = "A-1" }
[fighters]
Ace = { side = "red", bot = "tactical", place = "A-1", weapon = "carbine", seat = true }
Bee = { side = "red", bot = "tactical", place = "A-3", weapon = "pistol", seat = true }
Gus = { side = "blue", bot = "tactical", place = "F-1", weapon = "pistol", level = 20 }
Lurker = { side = "blue", bot = "tactical", place = "I-2" }
"""


class Scene:
    def __init__(self, folder):
        (folder / "missions").mkdir()
        (folder / "missions" / "pens.toml").write_text(MISSION)
        self.exports = folder / "out"
        self.table = table = Table(game__data_folder=folder, game__export_folder=self.exports)
        self.ann = table.player("Ann")
        self.gm = table.wizard("@dig/teleport Range", "@mission pens", "@teleport *Ann=here")
        self.ann("+mission/start pens")
        self.room_fight = table.game.fighters.fight_around(self.ann.obj)

    @property
    def live(self):
        return self.room_fight in self.table.game.fighters.room_fights.values()

    def gauge(self, who, name):
        return self.room_fight.fight.vitals(who)[name]

    def next_round(self):
        self.ann("end")
        self.table.tick_until(lambda: not self.live or self.room_fight.fight.now > 12, most=200)


@pytest.fixture
def scene(tmp_path):
    return Scene(tmp_path)


def test_the_desk_shows_and_changes_a_missions_numbers(scene):
    gm, hp, morale = scene.gm, scene.gauge("Gus", "hp"), scene.gauge("Gus", "morale")
    shown = gm("+gm")
    assert all(word in shown for word in ("HP", "MORALE", "Lurker", "under Ann", "at F-1", "bot"))
    assert "deals 3 HP and 2 MORALE to Gus" in gm("+gm/damage gus=3/2")
    assert scene.gauge("Gus", "hp") == hp - 3 and scene.gauge("Gus", "morale") < morale
    what = scene.room_fight.mode.modifiers[0]
    assert f"gives Ace +5 {what}" in gm(f"+gm/modifier Ann/Ace={what} 5")
    assert what in gm("+gm/modifier Ace=OCV 1")
    gm("+gm/undo", "+gm/undo")
    assert scene.gauge("Gus", "hp") == hp
    assert 'no fighter called "Zed"' in gm("+gm/damage Zed=1")
    for line, reason in (
        ("add me", "own fighters"),
        ("mode hero", "own mode"),
        ("slow 2", "speed"),
    ):
        assert reason in gm(f"+gm/{line}")


def test_one_who_has_had_a_seat_cannot_rule_or_see_through_the_fog(scene):
    scene.gm("@power *Ann=GM")
    assert "Lurker" not in scene.ann("+gm", "+watch", "+combat/log")
    assert "Lurker" not in scene.ann("+combat/log 1", "+combat/log/text 1")
    assert "taken part" in scene.ann("+gm/pause")
    assert "taken part" in scene.ann("+mission/leave", "+gm/end")


def test_a_pause_keeps_orders_and_a_step_ends_the_phase(scene):
    scene.gm("+gm/pause")
    assert "waits until" in scene.ann("move B-1")
    assert "MOVE waiting" in scene.gm("+gm") and scene.room_fight.fight.looks("Ace").place == "A-1"
    scene.gm("+gm/resume")
    assert scene.room_fight.fight.looks("Ace").place == "B-1"
    scene.gm("+gm/pause", "+gm/step")
    steps = len(scene.room_fight.input_log.steps)
    scene.table.tick(5)
    assert (
        "Gus" in scene.room_fight.fight.waiting_for()
        and len(scene.room_fight.input_log.steps) == steps
    )


def test_undo_brings_back_removed_fighters_to_their_player_and_their_bot(scene):
    scene.gm("+gm/remove Gus", "+gm/remove Bee")
    assert scene.room_fight.seats == {scene.ann.obj.id: ["Ace"]} and [*scene.room_fight.bots] == [
        "Lurker"
    ]
    scene.gm("+gm/undo", "+gm/undo")
    assert scene.room_fight.seats == {scene.ann.obj.id: ["Ace", "Bee"]}
    assert {*scene.room_fight.bots} == {"Gus", "Lurker"}


def test_back_goes_to_the_start_of_a_phase_and_drops_a_bots_thinking(scene):
    table, held, think = scene.table, [], scene.table.think
    table.think = lambda question, then: held.append(lambda: think(question, then))
    scene.ann("move B-1", "end")
    table.tick_until(lambda: held, most=10)
    assert "paused at 1.1" in scene.gm("+gm/back 1.1")
    scene.gm("+gm/resume")
    steps = len(scene.room_fight.input_log.steps)
    held.pop()()
    table.tick(2)
    assert len(scene.room_fight.input_log.steps) == steps
    assert scene.room_fight.fight.looks("Ace").place == "A-1"
    assert [*scene.room_fight.fight.waiting_for()] == ["Ace", "Bee"]


def test_a_mission_that_has_just_ended_is_reopened_for_those_still_there(scene):
    scene.gm("+gm/end")
    assert not scene.live and "just ended" in scene.gm("+gm")
    scene.gm("+gm/undo", "+gm/resume")
    scene.ann("move B-1")
    assert scene.live and scene.room_fight.fight.looks("Ace").place == "B-1"
    scene.gm("+gm/end")
    scene.ann("home")
    assert "have left the room" in scene.gm("+gm/undo") and not scene.live


def test_a_spectator_sees_what_both_sides_see(scene):
    cy = scene.table.player("Cy")
    assert "No fight matches" in cy("+watch Ann")
    scene.ann("+mission/open")
    assert "No fight matches" in cy("+watch Lurker")
    assert "Lurker" not in cy("+watch Ann") and "Cy is watching" in scene.ann.read()
    scene.ann("shoot Gus")
    assert cy.events("attack")


def test_the_log_is_read_through_the_whole_squad_and_replays_as_a_scenario(scene):
    scene.ann("shoot Gus", "Bee: shoot Gus")
    scene.gm("+gm/damage Gus=2", "+gm/undo", "+gm/resume", "+gm/damage Bee=1")
    scene.next_round()
    scene.gm("+gm/end")
    read = scene.ann("+combat/log last")
    assert all(
        "(roll" in next(line for line in read.split("\n") if f"{who}'s" in line)
        for who in ("Ace", "Bee")
    )
    assert "round 1" in (roll := scene.ann("+combat/log 1=1")) and "dice" in roll
    text = scene.ann("+combat/log/text 1")
    assert "Ace> shoot Gus" in text and "Bee> shoot Gus" in text and "Gus>" not in text
    assert "no fight 1 of yours" in scene.table.player("Cy")("+combat/log 1")
    for kind in ("text", "html", "scenario"):
        assert "is written to" in scene.gm(f"+combat/log/{kind} 1")
    scenario = load_scenario(next(scene.exports.glob("*.toml")))
    outcome = run(scenario)
    assert unmet(scenario.expectations, outcome) == []
    for who in scene.room_fight.fight.members():
        assert outcome.fighters[who].gauges["HP"] == scene.gauge(who, "hp")


def test_status_has_the_squad_and_only_the_enemies_in_sight(scene):
    lines = scene.ann("Bee: pass", "+status").split("\n")
    ace, bee, gus = (next(row for row in lines if row.startswith(n)) for n in ("Ace", "Bee", "Gus"))
    assert f"{scene.gauge('Ace', 'hp')}/" in ace and "A-1" in ace and "carbine" in ace.lower()
    assert "can act" in ace and "can act" not in bee
    assert "F-1" in gus and "/" not in gus and not any("Lurker" in row for row in lines)


def test_odds_are_the_previews_of_the_attacks_on_offer(scene):
    preview = scene.room_fight.fight.preview(
        read_order(scene.table.game, scene.ann.obj, "shoot Gus")
    )
    shown = scene.ann("+odds shoot gus")
    assert f"{preview.chance:.0%}" in shown and preview.cost in shown
    assert preview.notes and all(label in shown for label, _ in preview.notes)
    assert "shoot/aim Gus" in scene.ann("+odds") and "shoot/aim" not in shown
    assert "No attack on offer" in scene.ann("+odds lurker")
    assert "no switch" in scene.ann("+odds/table")


def test_softcode_knows_a_missions_fighters_as_far_as_its_owner_does(scene):
    ann, gauges = scene.ann, [str(scene.gauge("Ace", name)) for name in ("hp", "ap", "morale")]
    assert ann("think vitals(me)") == ann("think vitals(ace)") == " ".join(gauges)
    assert ann("think [fightside(Gus)] [fightstate(Gus)] [fighters()]") == f"blue ok {ann.obj.ref}"
    assert ann("think vitals(Gus)") == "#-1 PERMISSION DENIED"
    assert ann("think fightstate(Lurker)") == ann("think fightstate(Nobody)")
    assert scene.gm("think vitals(Lurker,hp)") == str(scene.gauge("Lurker", "hp"))


def test_clients_follow_the_chosen_fighter_into_a_mission_and_out(scene):
    ann, game = subscribe(scene.ann), scene.table.game
    assert ann.vitals["gauges"] == ["hp", "ap", "morale"] and "stun" not in ann.vitals
    assert (ann.vitals["mp"], ann.vitals["mv"]) == (ann.vitals["ap"], ann.vitals["morale"])
    msdp = Variables()
    msdp.update("Char.Vitals", ann.vitals, "utf-8")
    assert b"morale" in msdp.answer(b"\x01SEND\x02GAUGES", "utf-8")
    clock = last(ann, "Combat.Clock")
    assert (clock["timed"], clock["round"], clock["waiting_for"]) == (False, 1, ["Ann"])
    ace, bee, gus = last(ann, "Combat.Fighters")
    assert ace["you"] and bee["ready"] and gus["tile"] == "F-1" and "vitals" not in gus
    assert "sneak" in last(ann, "Char.Commands") and last(ann, "Combat.Picture")["you"] == "Ace"
    shot = move(ann, "shoot Gus")
    assert (shot["target_id"], shot["tile"], shot["cost"]) == ("Gus", "F-1", f"{shot['ap']} AP")
    assert move(ann, "move")["aimed"]
    offered = zip(last(ann, "Combat.Moves"), scene.room_fight.fight.menu("Ace"), strict=True)
    for sent, choice in offered:
        assert choice.aimed or read_order(game, ann.obj, sent["command"]) == choice.order
    ann("select Bee")
    assert last(ann, "Combat.Status")["id"] == last(ann, "Combat.Picture")["you"] == "Bee"
    scene.gm("+gm/end")
    assert "timed" not in last(ann, "Combat.Clock") and "stun" in ann.vitals
    assert last(ann, "Combat.Status")["id"] == ann.obj.ref and move(ann, "dodge")
    assert "sneak" not in last(ann, "Char.Commands")
