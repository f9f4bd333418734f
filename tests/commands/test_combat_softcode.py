"""Weapons as things, and combat from softcode."""

import random

import pytest

from commands.hero import hero_view
from mush.datafile import DataError
from mush.game.armoury import weapon_key
from mush.game.starter import build_starter_world
from tests.table import Table


@pytest.fixture
def table():
    return Table()


def named(table, name):
    return [obj for obj in table.game.world.objects.values() if obj.name == name]


def arena(table):
    return table.wizard("arena"), table.player("Ann", "arena"), table.player("Bo", "arena")


def test_a_fighter_can_draw_only_what_they_carry(table):
    wizard, ann, bo = arena(table)
    wizard("@grant Ann=phaser")
    assert "You draw your phaser" in ann("draw")
    ann("drop phaser")
    assert ann("think wielding(me)/[grants(me,phaser)]") == "/0"
    assert "no weapon" in ann("draw")
    bo("get phaser")
    table = table.restart()
    ann, bo = table.player("Ann"), table.player("Bo")
    assert "no weapon" in ann("draw")
    assert bo("think wielding(me)/[weaponkind(phaser)]") == "/phaser"
    bo("draw", "give Ann=phaser")
    assert (bo("think wielding(me)"), ann("think grants(me,phaser)")) == ("", "1")


def test_two_of_a_kind(table):
    wizard, ann, _ = arena(table)
    wizard("@grant Ann=knife", "@grant Ann=knife", "@grant Ann=knife")
    ann("draw", "drop knife")
    wizard("@revoke Ann=knife")
    assert (ann("think wielding(me)"), len(named(table, "knife"))) == ("knife", 2)
    wizard("@revoke Ann=knife")
    assert (ann("think grants(me,knife)"), len(named(table, "knife"))) == ("0", 1)


@pytest.mark.parametrize("seed", range(3))
def test_sheets_and_inventories_always_agree(table, seed):
    dice, (wizard, ann, bo) = random.Random(seed), arena(table)
    mortal = ["get {0}", "drop {0}", "give {1}={0}", "draw {0}", "strike {1}", "out", "arena"]
    wizardly = ["@grant {1}={0}", "@revoke {1}={0}", "@teleport {0}=*{1}", "@nuke {0}", "@heal {1}"]
    armed = 0
    for _ in range(200):
        who, lines = dice.choice([(wizard, wizardly), (ann, mortal), (bo, mortal)])
        who(dice.choice(lines).format(dice.choice(["club", "staff"]), dice.choice(["Ann", "Bo"])))
        table.tick()
        for obj in (ann.obj, bo.obj):
            carried = {weapon_key(thing) for thing in table.game.world.contents(obj.id)}
            assert set(hero_view(table.game, obj).weapons()) == carried
            armed += bool(carried)
    assert armed


def test_a_weapon_comes_home_from_a_destroyed_npc(table):
    wizard = table.wizard("@grant me=knife", "@create Imp", "@npc Imp=gorn", "@teleport knife=Imp")
    assert wizard("think grants(me,knife)/[grants(Imp,knife)]") == "0/1"
    assert "Granted ARMOR" in wizard("@grant Imp=armor")
    wizard("@nuke Imp", "@nuke Imp")
    assert wizard("think grants(me,knife)") == "1"


def test_a_mortal_cannot_copy_or_change_a_weapon(table):
    wizard, ann, _ = arena(table)
    wizard("@grant Ann=knife")
    ann("@clone knife", "@name knife=phaser", "@destroy knife", "@chown knife=me")
    assert [obj.owner for obj in named(table, "knife")] == [1]
    assert list(table.game.world.owned_by(ann.obj.id)) == [ann.obj]


def test_destroying_a_weapon_takes_it_off_the_sheet(table):
    wizard = table.wizard("@grant me=knife", "draw", "@nuke knife", "@nuke knife")
    assert wizard("think wielding(me)/[grants(me,knife)]") == "/0"


def test_nobody_takes_a_weapon_out_of_anothers_hands(table):
    wizard, ann, bo = arena(table)
    wizard("@grant Ann=knife")
    bo("get Ann's knife")
    assert ann("think grants(me,knife)") == "1"


@pytest.mark.parametrize(
    "call", ["characteristic(#,dex)", "vitals(#)", "grants(#)", "fighttarget(#)", "nextphase(#)"]
)
def test_a_sheet_is_private(table, call):
    wizard, ann, bo = arena(table)
    asked = "think " + call.replace("#", ann.obj.ref)
    assert bo(asked) == "#-1 PERMISSION DENIED"
    assert ann(asked) == wizard(asked) != bo(asked)


def test_an_onlooker_sees_only_from_the_room(table):
    wizard, ann, bo = arena(table)
    ann("+side red", "dodge")
    asked = "think [fightspecies(*Ann)] [fightstate(*Ann)] [fightside(*Ann)] [maneuver(*Ann)]"
    assert bo(asked) == "human ok red dodge"
    assert bo("think [combatkind()] [segment()] [fightturn()]") == "open 1 1"
    bo("out")
    assert bo(asked).count("#-1 PERMISSION DENIED") == 4
    assert bo(f"think fighters(#{ann.obj.location})") == "#-1 PERMISSION DENIED"
    assert wizard("think vitals(*Ann,maxstun)") == str(ann.vitals["maxstun"])


@pytest.mark.parametrize("line", ["dodge", "strike Bo", "+sheet", "+status", "+side red"])
def test_a_mortals_thing_gets_no_sheet_by_asking(table, line):
    _, ann, _ = arena(table)
    ann("@create Imp", "drop Imp", "@set Imp=PUPPET")
    assert "has no sheet" in ann(f"@force Imp={line}")
    assert not table.game.fighters.can_fight(named(table, "Imp")[0])
    for wizardly in ("@npc Imp=gorn", "@damage Bo=5", "@reword died/other=x"):
        assert ann(wizardly) == "Permission denied."


def test_an_npc_obeys_the_room_and_hears_refusals(table):
    wizard, ann = table.wizard(), table.player("Ann")
    ann("@create Imp", "drop Imp", "@set Imp=PUPPET")
    assert "wookie" in wizard("@npc Imp=wookie")
    wizard("@npc Imp=gorn")
    table = table.restart()
    wizard, ann = table.wizard(), table.player("Ann")
    assert "Imp> There is no fighting here." in ann("@force Imp=strike Wizard")
    assert ann("think fightspecies(Imp)") == "gorn"
    wizard("@npc/remove Imp")
    assert table.restart().player("Ann")("think vitals(Imp)") == "#-1 NO SHEET"


def test_a_fight_sets_off_attributes(table):
    wizard, ann, bo = arena(table)
    wizard("@setstat Ann/STR=40", "@setstat Ann/END=200", "@setstat Bo/BODY=100")
    wizard("@create Bell", "drop Bell")
    for name in ("here", "Bell"):
        wizard(f"@afightstart {name}=@pemit #1=START %0", f"@afightend {name}=@pemit #1=END %0 %1")
    for name in ("ahit", "amiss", "aknockout", "ajoin", "aphase"):
        bo(f"@{name} me=think {name}:%#:%0:%1:%2:%3")
    ann("strike/repeat Bo")
    table.tick_until(lambda: bo.events("fight_end"))
    table.tick()
    heard, me, foe = bo.read(), bo.obj.ref, ann.obj.ref
    hits = [e for e in bo.events("attack") if e["hit"]]
    assert f"ahit:{foe}:{foe}:strike:{hits[0]['stun']}:{hits[0]['body']}" in heard
    assert heard.count("amiss:") == len(bo.events("attack")) - len(hits)
    assert (heard.count(f"aknockout:{foe}:{foe}"), heard.count(f"ajoin:{me}")) == (1, 1)
    seen = wizard.read()
    assert (seen.count(f"START {foe}"), seen.count(f"END won {foe}")) == (2, 2)


def test_phase_code_runs_on_each_phase_in_a_fight(table):
    ann = table.player("Ann", "holodeck", "@aphase me=think phase %0 %1")
    table.tick(12)
    assert "phase" not in ann.read()
    ann("strike dummy")
    table.tick_until(lambda: ann.events("attack"))
    ann.read()
    table.tick(12)
    phases = [line for line in ann.read().splitlines() if line.startswith("phase")]
    assert len(phases) == int(ann("think characteristic(me,spd)"))
    assert "phase 12 1" in phases


def test_damage_honours_the_room(table):
    wizard, ann = table.wizard(), table.player("Ann", "@akilled me=think slain by %0")
    whole = ann("think vitals(me)")
    assert "safe room" in wizard("@damage Ann=5")
    ann("holodeck")
    assert "whole numbers" in wizard("@damage Ann=-5")
    wizard("@damage Ann=5/2")
    assert "You are hurt: 5 STUN, 2 BODY." in ann.read()
    ann("out", "arena")
    assert ann("think vitals(me)") == whole
    wizard("@damage Ann=0/99")
    assert "slain by #-1" in ann.read()
    assert sum("@damage" in row.text for row in table.disk.journal) == 2
    assert table.restart().player("Ann")("think fightstate(me)") == "dead"


def test_rewording_is_checked_kept_and_reset(table):
    wizard = table.wizard()
    assert "did you mean label" in wizard("@reword defend.dodge/actor={lable}")
    assert "no style" in wizard("@reword defend.dodge/style=plaid")
    assert "no message" in wizard("@reword dodge/actor=x")
    wizard("@reword defend.dodge/actor=A nimble {label}, 100% [sure].")
    table = table.restart()
    wizard = table.wizard()
    assert "A nimble dodge, 100% [sure]." in wizard("dodge")
    assert "defend.dodge *" in wizard("@reword defend")
    wizard("@reword/reset defend.dodge")
    assert "You weave" in table.restart().player("Ann")("dodge")


def test_the_guard_fights_back(table):
    ann = table.player("Ann", "vault", "strike guard")
    table.tick_until(lambda: any(e["who"] == "Vault Guard" for e in ann.events("attack")))
    heard = ann.read()
    assert "You'll regret that." in heard
    assert "Vault Guard's club" in heard


def test_the_trap_hurts_until_you_leave(table):
    ann = table.player("Ann", "vault")
    assert "You are hurt" in ann("get idol")
    assert "undone" in ann("out")
    assert all("@damage" not in r.text for r in table.disk.journal)


def test_the_global_who(table):
    table.player("Bo", "@doing Reading")
    lines = table.player("Ann")("+who").splitlines()
    assert sorted(line.split() for line in lines[1:3]) == [["Ann", "0m"], ["Bo", "0m", "Reading"]]
    assert lines[3] == "2 connected."


@pytest.mark.parametrize(
    ("line", "place"),
    [
        ('locks = { Basic = "Nobody" }', "locks.Basic"),
        ('attributes = { "A B" = "x" }', "attributes.A B"),
        ('flags = ["WIZZARD"]', "flags"),
    ],
)
def test_a_mistake_in_a_starter_file_is_named(table, tmp_path, line, place):
    (tmp_path / "world").mkdir()
    (tmp_path / "world/starter.toml").write_text(f'[rooms.hall]\nname = "Hall"\n{line}\n')
    with pytest.raises(DataError, match=f"rooms.hall.{place}"):
        build_starter_world(table.game, "", tmp_path)
