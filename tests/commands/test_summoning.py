"""Summoned beings, rage and Mind Control in a running game."""

import random

import pytest

from commands.hero import hero_view
from commands.npcs.summons import IDLE_SECONDS
from mush.combat.archive import REOPEN_SECONDS
from mush.lab.battle import run
from mush.lab.expectations import unmet
from mush.lab.scenario import load_scenario
from tests.rules.arena import buy
from tests.rules.test_complications import temper
from tests.table import Table

CALL = buy("SUMMON", 100, name="Call", input="Thug", adders=[buy("INCREASETOTAL", 1)])


@pytest.fixture(autouse=True)
def no_faults(caplog):
    yield
    assert not [r for r in caplog.get_records("call") if r.levelname == "ERROR"]


def give(table, player, *purchases, **stats):
    sheet = hero_view(table.game, player.obj).me.derived.sheet.to_json()
    sheet["stats"] |= {"STUN": 300, "END": 300, "BODY": 100, "CON": 50, **stats}
    sheet["purchases"] = [purchase.to_json() for purchase in purchases]
    table.game.fights.edit(player.obj, "sheet", sheet)


def scene(*setup, power=CALL, room="arena", **settings):
    table = Table(**settings)
    wizard = table.wizard(room, "@combat open", *setup)
    ann, bo, cy = (table.player(name, room) for name in ("Ann", "Bo", "Cy"))
    give(table, ann, power), give(table, bo), give(table, cy)
    return table, wizard, ann, bo, cy


def beings(table, anywhere=False):
    characters = table.game.fighters.characters.items()
    return sorted(o.name for o, c in characters if c.bond and (anywhere or o.location >= 0))


def blows(player):
    return {(event["who"], event["target"]) for event in player.events("attack")}


def summon(table, ann):
    ann("invoke call")
    table.tick(12)


def play(table, players, segments):
    """In posed rounds, whoever is waited for passes."""
    for _ in range(segments):
        table.tick()
        for player in players:
            room_fight = table.game.fighters.room_fight_of(player.obj)
            if room_fight and not room_fight.fight.timed and player.obj in room_fight.awaited():
                player("pass")


def fighting(table, ann):
    ann("strike bo")
    table.tick_until(lambda: blows(ann))
    summon(table, ann)


def test_beings_wait_for_the_fight_join_it_and_go_when_it_ends():
    table, wizard, ann, *_ = scene()
    assert "Thug 1 appears" in ann("invoke call")
    assert beings(table) == ["Thug 1", "Thug 2"]
    ann("strike bo")
    table.tick(40)
    assert blows(ann) == {("Ann", "Bo"), ("Thug 1", "Bo"), ("Thug 2", "Bo")}
    assert "Thug 2 vanishes" in wizard("+gm/end")
    table.wait(REOPEN_SECONDS + 5), table.tick(2)
    assert not beings(table, anywhere=True)
    assert not [o for o in table.game.world.objects.values() if o.location < 0 < o.home]


@pytest.mark.parametrize("how", ["unsummon", "out", "wait"])
def test_they_go_when_dismissed_left_behind_or_idle(how):
    table, _, ann, *_ = scene()
    summon(table, ann)
    table.wait(IDLE_SECONDS + 5) if how == "wait" else ann(how)
    table.tick(2)
    assert not beings(table, anywhere=True)


def test_their_number_is_bounded():
    table, _, ann, *_ = scene()
    assert "summoned nobody" in ann("unsummon")
    summon(table, ann), summon(table, ann)
    assert len(beings(table)) == 2 and ann.events("refused")[-1]["outcome"] == "too_many_beings"


@pytest.mark.parametrize(
    ("power", "policy", "why"),
    [
        (buy("SUMMON", 20, name="Call", input="Drone"), "open", "too_strong"),
        (buy("SUMMON", 100, name="Call", input="Dragon"), "open", "no_template"),
        (CALL, "safe", "no_place_to_summon"),
    ],
)
def test_why_nothing_comes(power, policy, why):
    table, _, ann, *_ = scene(f"@combat {policy}", power=power)
    summon(table, ann)
    assert not beings(table) and ann.events("refused")[-1]["outcome"] == why


def test_staff_tie_a_template_to_the_power():
    table, wizard, ann, *_ = scene(power=buy("SUMMON", 30, name="Call"))
    assert "Call allows 30" in wizard("@summons Ann/call=drone")
    assert "now calls" in wizard("@summons Ann/call=thug")
    summon(table, ann)
    assert beings(table) == ["Thug 1"]


def test_a_being_has_only_its_summoners_consents():
    table, wizard, ann, bo, cy = scene("@combat consent")
    ann("+consent bo"), bo("+consent ann", "+consent cy"), cy("+consent bo")
    fighting(table, ann)
    cy("strike/repeat bo")
    assert "agree" in cy("strike thug 1")
    table.tick(24)
    assert ("Thug 1", "Bo") in blows(ann)
    wizard("+gm/damage Bo=400")
    table.tick(36)
    assert not [pair for pair in blows(ann) if pair[1] == "Cy"]


def test_they_outlast_a_restart():
    table, _, ann, *_ = scene()
    fighting(table, ann)
    table = table.restart(gracefully=True)
    ann, _ = table.player("Ann"), table.player("Bo")
    table.tick(24)
    assert ("Thug 1", "Bo") in blows(ann)
    ann("unsummon")
    assert not beings(table)
    assert not beings(table.restart(gracefully=True))


def test_an_undo_brings_them_back_or_takes_them_away():
    table, wizard, ann, *_ = scene()
    ann("strike bo")
    table.tick_until(lambda: blows(ann))
    table.tick(2)
    turn, segment = divmod(table.game.fighters.now - 1, 12)
    summon(table, ann), table.tick(12)
    wizard("+gm/end")
    assert not beings(table)
    wizard("+gm/undo"), table.tick(2)
    assert beings(table) == ["Thug 1", "Thug 2"]
    wizard(f"+gm/back {turn + 1}.{segment + 1}", "+gm/resume"), table.tick(2)
    assert not beings(table)


def test_the_fight_replays_from_its_export(tmp_path):
    table, wizard, ann, *_ = scene(game__export_folder=tmp_path)
    fighting(table, ann), table.tick(24)
    wizard("+gm/end", "+combat/log/scenario 1")
    scenario = load_scenario(next(tmp_path.iterdir()))
    outcome = run(scenario)
    assert unmet(scenario.expectations, outcome) == []
    assert sum(event.type == "attack" for event in outcome.log if hasattr(event, "hit")) == len(
        ann.events("attack")
    )


@pytest.mark.parametrize("setup", [["@mode posed"], ["@map ruins"], ["@map ruins", "@mode posed"]])
def test_posed_and_on_a_map(setup):
    table, wizard, ann, bo, cy = scene(*setup)
    wizard("home"), cy("out")
    summon(table, ann)
    ann("strike bo")
    play(table, (ann, bo), 60)
    assert ("Thug 1", "Bo") in blows(bo)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("setup", [[], ["@mode posed"], ["@map ruins"], ["@combat mock"]])
def test_random_play_leaves_no_being_behind(setup, seed):
    table, wizard, ann, bo, cy = scene(*setup, game__seed=seed)
    give(table, bo, CALL, temper(BERSERK=""), STUN=25)
    chance = random.Random(seed)
    lines = ["invoke call"] * 3 + ["strike ann", "strike bo", "strike thug 1", "unsummon", "pass"]
    rulings = ["+gm/undo", "+gm/resume", "+gm/end", "@despawn thug 1", "+gm/damage Bo=0/300"]
    for _ in range(120):
        chance.choice((ann, bo, cy))(chance.choice([*lines, "out", "arena", "+status", "look"]))
        if chance.random() < 0.1:
            wizard(chance.choice(rulings), "+gm/resume")
        table.tick()
        assert len(beings(table)) <= 4
    wizard("+gm/end"), ann("out"), bo("out")
    table = table.restart()
    table.wait(REOPEN_SECONDS + IDLE_SECONDS), table.tick(2)
    assert not beings(table, anywhere=True)


def test_a_duplicate_has_its_makers_sheet_and_wounds_but_cannot_duplicate():
    table, _, ann, *_ = scene(power=buy("DUPLICATION", name="Call", POINTS=900, NUMBER=1))
    table.game.recovery.harm(ann.obj, 0, 7)
    fighting(table, ann), table.tick(24)
    (twin,) = (o for o, c in table.game.fighters.characters.items() if c.bond)
    me = hero_view(table.game, twin).me
    assert (me.body, me.derived.sheet.purchases) == (93, ())
    assert ("Copy of Ann 1", "Bo") in blows(ann)


def test_a_gm_sets_off_a_rage():
    table, wizard, ann, *_ = scene(power=temper("when insulted"))
    ann("strike bo")
    table.tick_until(lambda: blows(ann))
    assert "no complication" in wizard("+gm/trigger Bo=enraged")
    assert "Ann flies into a rage" in wizard("+gm/trigger Ann=enraged")
    assert "only attack" in ann("dodge")


@pytest.mark.parametrize(
    ("agreeing", "hits"), [("", False), ("ann", False), ("bo", False), ("ann bo", True)]
)
@pytest.mark.parametrize("setup", [[], ["@mode posed"]])
def test_a_thrall_hits_only_one_whom_both_they_and_their_controller_may(agreeing, hits, setup):
    table, _, ann, bo, cy = scene("@combat consent", *setup)
    di = table.player("Di", "arena")
    give(table, ann, buy("MINDCONTROL", 30, name="Sway"), EGO=60), give(table, di)
    players = {"ann": ann, "bo": bo, "cy": cy, "di": di}
    for one, other in [("ann", "bo"), ("cy", "di"), *(("cy", name) for name in agreeing.split())]:
        players[one](f"+consent {other}"), players[other](f"+consent {one}")

    cy("strike di"), ann("attack sway on bo"), play(table, players.values(), 24)
    assert "controlled" in hero_view(table.game, bo.obj).me.conditions
    for line in ("compel say hello", "compel leave", "compel +consent cy", "compel @destroy me"):
        ann(line)
    assert not ann.events("compelled")
    ann("compel strike on cy"), play(table, players.values(), 24)
    assert (("Bo", "Cy") in blows(cy)) == hits
