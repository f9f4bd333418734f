"""What players are told of their orders, rounds, time limits and charges, in the live game."""

import json
import re

from tests.commands.test_posed import room_fight_of, until_both_awaited
from tests.commands.test_replays import Cinema, watch
from tests.magnum.test_depot import Raid
from tests.table import Table


def test_a_round_counts_from_one_and_its_confirmation_repeats_the_order():
    table = Table()
    table.tick(100)
    ann, bo, cy = (table.player(name, "salon") for name in ("Ann", "Bo", "Cy"))
    assert "Round 1: Turn 9" in ann("strike Bo")
    assert "Round 1:" in bo("+round")
    cy("strike Ann")
    assert "Target: Bo.\n  If they are down or out of reach: Cy." in ann("strike Bo else Cy")
    assert "Target: Cy." in ann("target Cy")
    assert "Round 2:" in bo("dodge")


def test_a_posed_replay_gives_each_event_the_time_that_the_log_does():
    table = Cinema()
    ann, bo = table.viewer("Ann", "salon"), table.viewer("Bo", "salon")
    ann("strike Bo")
    until_both_awaited(ann, bo)
    for _ in range(6):
        ann("strike"), bo("strike")
    table.wizard("salon", "+gm/end")
    frames = watch(ann)["frames"]
    times = [(f, e) for f in frames for e in f.get("events", ())]
    assert len({(e["turn"], e["segment"]) for _, e in times}) > 2
    assert all((f["turn"], f["segment"]) == (e["turn"], e["segment"]) for f, e in times)


def test_an_order_in_a_pause_is_queued_keeps_its_target_and_can_be_cancelled():
    table = Table()
    ann, bo, cy = (table.player(name, "arena") for name in ("Ann", "Bo", "Cy"))
    ann("strike Bo"), cy("strike Bo")
    table.tick_until(lambda: len(bo.events("attack")) == 2)
    wizard = table.wizard("arena", "+gm/pause")
    assert "next DODGE" in ann("dodge")
    assert re.search(r"Queued:? +DODGE", ann("+status"))
    assert "dropped" in ann("cancel") and "Queued" not in ann("+status")
    ann("target Cy"), ann("strike")
    assert room_fight_of(ann).kept_order(ann.obj.ref).target == cy.obj.ref
    wizard("+gm/resume")
    table.tick_until(lambda: any(e["target"] == "Cy" for e in cy.events("attack")), 30)


def test_a_sprint_that_must_stop_short_is_not_said_to_arrive():
    ann = Table().player("Ann", "ruins")
    previews = [ann(f"+preview sprint {column}-{row}") for column in "BKT" for row in (2, 6, 11)]
    short = [text for text in previews if "Short" in text]
    assert short and all("Arrive" not in text and "Get as far as" in text for text in short)
    assert "Arrive" in ann("+preview sprint K-13")


def test_the_round_limit_is_briefed_warned_of_and_named_at_the_end():
    raid = Raid()
    limit = "Time runs out at the end of round 40."
    assert limit in raid.screen and limit in raid.table.player("Bo", "depot")("+mission depot")
    raid.fight.setup["rounds"] = 3
    while not raid.fight.over:
        raid.next_round()
    told = ("2 rounds are left", "This is the last round", "Time has run out", "Depot is lost")
    assert re.search(".*".join(told), raid.screen, re.DOTALL)


def test_a_charge_is_on_its_sides_map_with_its_timer_and_blast():
    raid = Raid()
    raid.go("Boone", "move", "P-18")
    raid.plant("Boone", "P-17")
    due = raid.fight.round + 1
    for command in ("map", "map/list"):
        assert f"dynamite at P-17, radius 3, goes off in round {due}" in raid.type(command)
    assert "in its blast" in raid.type("map")
    (charge,) = raid.fight.picture("Wren")["charges"]
    assert (charge["tile"], charge["round"], charge["radius"]) == ("P-17", due, 3)
    assert "P-18" in charge["blast"] and "L-18" not in charge["blast"]
    assert not raid.fight.picture("Sarge")["charges"] and not raid.fight.picture(None)["charges"]


def test_a_client_sees_an_order_in_a_pause_and_is_offered_its_cancelling():
    table = Cinema()
    ann, bo = table.viewer("Ann", "arena"), table.player("Bo", "arena")
    ann("strike Bo")
    table.tick_until(lambda: bo.events("attack"))
    table.wizard("arena", "+gm/pause")
    for line, queued in (("dodge", "dodge"), ("cancel", None)):
        ann(line), table.tick()
        assert ann.received("Combat.Status")[-1]["queued"] == queued
        assert ('"cancel"' in json.dumps(ann.received("Combat.Moves")[-1])) == bool(queued)
