"""Wizards' commands."""

import pytest

from commands.core.registry import all_commands
from tests.table import PASSWORD
from tests.world.scenes import scene, spar

WIZARDLY = sorted(
    word for word, command in all_commands().items() if command.wizard and not command.mux_only
)


@pytest.mark.parametrize("word", WIZARDLY)
def test_a_mortal_is_refused(word):
    table, _, ann, _ = scene()
    for tail in ("", " Bo", " Bo=MSTRIKE", " Bo/STR=18", " 1"):
        assert ann(word + tail) == "Permission denied."
        ann(word[:-1] + tail)
    assert not table.disk.journal and not table.stopped


@pytest.mark.parametrize(
    ("lines", "said", "probe", "shown"),
    [
        (["@grant Bo=MSTRIKE"], "MSTRIKE", "@listskills", "MSTRIKE"),
        (["@grant bo=armor 5"], "ARMOR 5", "@listpowers", "ARMOR 5"),
        (["@grant Bo=hth 2"], "HTH 2", "@listskills", "HTH 2"),
        (["@grant Bo=phaser"], "PHASER", "draw", "You draw"),
        (["@grant Bo=phaser", "@revoke Bo=phaser"], "PHASER", "draw", "no weapon"),
        (["@setstat Bo/STR=18"], "13 to 18", "+sheet", "STR  18"),
        (["@setstat Bo/STUN=40"], "26 to 40", "+sheet", "40/40"),
        (["@species Bo=Caitian"], "Caitian", "+sheet", "CLAW"),
        (["@heal Bo"], "Healed", "+status", "26/26"),
        (["@teleport Bo=dojo"], "Teleported.", "look", "The Dojo"),
        (["@wizard Bo"], "wizard", "@segment", "2 seconds"),
        (["@wizard Bo", "@wizard/remove Bo"], "mortal", "@segment", "denied"),
    ],
)
def test_it_works_offline_is_audited_and_outlasts_a_kill(lines, said, probe, shown):
    table, wizard, _, bo = scene()
    bo("QUIT")
    table.tick(24)
    for line in lines:
        answer = wizard(line)
    assert said in answer and ("Bo" in answer or said == answer)
    table = table.restart()
    assert len(table.disk.journal) == len(lines)
    assert lines[-1].split()[0].split("/")[0] in table.wizard()("@audit bo")
    assert shown in table.player("Bo")(probe)


def test_a_new_password_works_and_is_shown_to_nobody():
    table, wizard, _, bo = scene()
    bo("QUIT")
    assert "fig-leaf" not in wizard("@newpassword Bo=fig-leaf-7", "@audit")
    assert len(table.disk.journal) == 1
    client = table.restart().client()
    client(f"connect Bo {PASSWORD}")
    assert client.obj is None
    client("connect Bo fig-leaf-7")
    assert client.obj.name == "Bo"


def test_boot_hangs_up_but_leaves_a_fighter_in_the_fight():
    table, wizard, ann, bo = scene()
    spar(wizard, ann, bo)
    wizard("@boot Bo")
    assert bo.hung_up and table.game.fighters.room_fight_of(table.game.world.players["bo"])
    assert "not connected" in wizard("@boot Bo") and "@boot" in wizard("@audit")


def test_the_segment_length_changes_live():
    table, wizard, *_ = scene()
    wizard("@segment 0.5")
    table.tick(4)
    before = table.game.fighters.now
    for _ in range(8):
        table.wait(0.25)
    assert table.game.fighters.now == before + 4
    assert table.restart().game.segment_seconds == 0.5 and "@segment" in wizard("@audit")


def test_shutdown_tells_everyone():
    table, wizard, ann, _ = scene()
    wizard("@shutdown new carpets")
    assert table.stopped and "new carpets" in ann.read()
    assert "@shutdown" in table.disk.journal[-1].text


@pytest.mark.parametrize(
    "line",
    [
        "@grant Bo",
        "@grant Zed=mstrike",
        "@grant Bo=nonsense",
        "@grant Bo=armor -1",
        "@revoke Bo=mstrike",
        "@revoke Bo=strike",
        "@setstat Bo=3",
        "@setstat Bo/LUCK=3",
        "@setstat Bo/STR=x",
        "@setstat Bo/STR=18            x",
        "@setstat Bo/STR=0000000000018",
        "@setstat Bo/SPD=99999",
        "@species Bo=elf",
        "@heal",
        "@revive Bo",
        "@segment nan",
        "@segment 0",
        "@newpassword Bo=x",
        "@teleport Bo=#9999",
        "@combat lava",
        "@wizard/remove me",
    ],
)
def test_bad_input_is_answered_and_changes_nothing(line):
    table, wizard, *_ = scene()
    assert wizard(line) and not table.disk.journal


def test_a_second_wizard_cannot_lock_out_the_first():
    _, wizard, ann, _ = scene()
    wizard("@wizard Ann")
    for line in ("@newpassword Wizard=fig-leaf-7", "@boot Wizard", "@wizard/remove Wizard"):
        assert "Only Wizard" in ann(line)
