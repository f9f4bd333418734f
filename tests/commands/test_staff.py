"""Roles and duties: who may use what, on whom, and what the audit log shows of it."""

import re

import pytest

from commands.core.call import DENIED
from tests.table import Table
from tests.world.scenes import scene

COMMANDS = {
    "approve": "@chargen @review @register",
    "award": "@award",
    "grant": "@grant @revoke @setstat @species @tie @focus @summons @review",
    "npcs": "@spawn @despawn @npc @control @order @sic @template",
    "sheets": "",
    "fights": "+gm @damage @heal @revive",
    "moderate": "@mute @unmute @ban @unban @notice @report @forget @idlers",
    # Anyone may @boot their own idle connections.
    "build": "",
}
ROLES = {
    "approver": "approve sheets",
    "storyteller": "award grant npcs sheets fights",
    "moderator": "moderate",
    **{duty: duty for duty in COMMANDS},
}
EVERY_DUTY = "@role Gil=" + " ".join(COMMANDS)


def audited(table, by):
    return [row.text for row in table.disk.journal if (row.journal, row.actor) == ("audit", by)]


def test_every_command_as_every_role():
    table = Table()
    wizard, commands = table.wizard(), set(table.game.commands.values())
    known = {name for names in COMMANDS.values() for name in names.split()}
    assert known <= {command.name for command in commands if command.duties}

    def refused(name):
        player, found = table.player(name), set()
        for command in sorted(commands, key=lambda command: command.name):
            player = player if player.obj and not player.hung_up else table.player(name)
            if DENIED in player(command.name):
                found.add(command.name)
        return found

    barred = refused("Mortal")
    assert barred >= {
        command.name for command in commands if command.for_staff and not command.mux_only
    }
    for role, duties in ROLES.items():
        player = table.player(name := f"As_{role}")
        wizard(f"@role {name}={role}")
        own = {name for duty in duties.split() for name in COMMANDS[duty].split()}
        own |= {c.name for c in commands if c.name not in known and {*c.duties} & {*duties.split()}}
        listed = set(player("help commands").split())
        assert {c.name for c in commands if c.for_staff and c.name in listed} == own, role
        # Alone, @review lists what waits, which is for approvers.
        usable = own if "approve" in duties else own - {"@review"}
        assert refused(name) == barred - usable, role
        for line in ("@boot Mortal", "@set *Mortal=!GAGGED"):
            table.player("Mortal")
            assert (DENIED in player(line)) == ("moderate" not in duties), role
        assert ("STUN" in player("+sheet Mortal")) == ("sheets" in duties), role


@pytest.mark.parametrize(
    "act",
    [
        "@award {}=3/Well played",
        "@award/board {}=3/Well played",
        "@grant {}=MSTRIKE",
        "@grant {}=phaser",
        "@setstat {}/STR=18",
        "@setstat/board {}/level=2",
        "@species {}=Caitian",
        "@heal {}",
        "@damage {}=1",
        "@chargen/allow {}",
        "@boot {}",
        "@set *{}=GAGGED",
    ],
)
def test_an_act_is_audited_and_is_never_for_oneself(act):
    table, wizard, gil, _ = scene(names=("Gil", "Ann"), characters__approval=True)
    wizard(EVERY_DUTY)
    gil("@create Hand", "@set Hand=TRUST")
    before = audited(table, "Gil")
    assert re.search("own character|Only a wizard|use QUIT", gil(act.format("Gil")))
    gil(f"@force me={act.format('Gil')}", f"@force Hand={act.format('Gil')}")
    gil(f"@force Hand=@force *Gil={act.format('Gil')}")
    assert audited(table, "Gil") == before and not audited(table, "Hand")
    gil(act.format("Ann"))
    assert ("Gil", "Ann") in [
        (r.actor, r.subject) for r in table.disk.journal if r.journal == "audit"
    ]


def test_no_role_raises_itself():
    table, wizard, gil = scene("look", ("Gil",))
    wizard(EVERY_DUTY, "@role Gil=!award")
    master = table.game.master_room.ref
    for line in ("@role me=award", "@wizard me", "@power me=GM", "@set me=ROYALTY", "@force #1=:x"):
        assert DENIED in gil(line)
    assert "can't link" in gil(f"@open Door={master}")
    assert "Only" in gil("@set *Wizard=GAGGED") and "Only" in gil("@boot Wizard")
    assert gil("think hasrole(me,award) [hasrole(me,build)]") == "0 1"


def test_a_role_is_defined_changed_and_kept():
    table, wizard, gil, _ = scene("look", ("Gil", "Ann"))
    wizard("@role/define judge=sheets", "@role Gil=judge", "@lock arena=ROLE^judge")
    assert "STUN" in gil("+sheet Ann") and "+sheet: Read Ann's sheet." in audited(table, "Gil")
    assert "judge" in gil("+staff") and "Arena" in gil("arena")
    wizard("@role/define judge=award")
    gil = (table := table.restart()).player("Gil")
    assert "only your own" in gil("+sheet Ann") and "from 0 to 1" in gil("@award Ann=1/Good")
    table.wizard("@role/delete judge")
    assert DENIED in gil("@award Ann=1/Good")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("@role Ann=pilot", "pilot"),
        ("@role Ann=!award", "was not given"),
        ("@role/define award=build", "not a duty"),
        ("@role/define judge=flying", "flying"),
        ("@role/delete judge", "no role"),
    ],
)
def test_a_mistake_is_named(line, cause):
    assert cause in scene("look", ("Ann",))[1](line)


def test_the_old_powers_count():
    _, wizard, gil, ann = scene(names=("Gil", "Ann"))
    wizard("@set *Gil=ROYALTY", "@power *Gil=GM Boot")
    assert "STUN" in gil("+sheet Ann") and "Damaged" in gil("@damage Ann=1")
    assert "Booted" in gil("@boot Ann") and ann.hung_up


def test_a_storyteller_runs_npcs_but_not_for_their_own_character():
    table, wizard, gil, ann = scene(names=("Gil", "Ann"))
    wizard("@role Gil=storyteller")
    assert "Spawned" in gil("@spawn 2 thug/none") and "Granted" in gil("@grant Thug 2=phaser")
    gil("@force Thug 2=drop phaser", "get phaser")
    assert "phaser" in gil("inventory").lower() and "phaser" not in gil("+sheet").lower()
    assert "no part" in gil("@order Thug 1=strike Gil")
    gil("@order Thug 1=strike Ann")
    table.tick(12)
    assert ann.events("attack")
    gil("strike Ann")
    table.tick(12)
    for line in ("@order Thug 2=strike Ann", "@damage Ann=9", "@setstat Ann/STR=1", "@despawn all"):
        assert "own character is fighting" in gil(line)
    assert "only your own" in gil("+sheet Ann")
    thug = gil("think num(Thug 2)")
    gil("@force Thug 2=strike Ann")
    table.tick(12)
    assert not [event for event in ann.events("attack") if event["who"] in (thug, "Thug 2")]


def test_a_pet_is_its_owners_character_too():
    _, wizard, gil = scene(names=("Gil",))
    gil("@create Dog", "drop Dog")
    wizard("@role Gil=storyteller", "arena", "@npc Dog=gorn")
    for line in ("@setstat Dog/STR=50", "@npc/remove Dog", "@heal Dog"):
        assert "own character" in gil(line)


def test_a_builder_has_no_quota_and_joins_the_grid():
    table, wizard, gil = scene("look", ("Gil",), building__quota=0)
    assert "quota" in gil("@dig Inn")
    wizard("@role Gil=build")
    gil("@dig Inn=Inn,Back")
    assert "Inn" in gil("inn") and "Lobby" in gil("back")
    assert len(audited(table, "Gil")) == 2


def test_a_wizards_overrides_are_audited():
    table, wizard, _ = scene("look", ("Ann",))
    acts = ("@set *Ann=GAGGED", "@set *Ann=HAVEN", "&NOTE *Ann=secret", "@force *Ann=think secret")
    for act in (*acts, "@lock *Ann=me", "@wall Hello", "@timewarp 5", "@apply_marked think"):
        before = len(audited(table, "Wizard"))
        wizard(act)
        assert len(audited(table, "Wizard")) == before + 1, act
    assert "GAGGED set on Ann" in (log := wizard("@audit")) and "secret" not in log
