"""Templates, spawned NPCs, and taking one over."""

import pytest

from commands.hero import hero_view
from mush.combat.templates import Template, key_for
from mush.datafile import DataError
from tests.statuses import status_of
from tests.table import Table


@pytest.fixture
def table(caplog):
    yield Table()
    assert not [r for r in caplog.get_records("call") if r.levelname == "ERROR"]


def npcs(table):
    return {o.name: o for o, c in table.game.fighters.characters.items() if c.spawned}


def status(table, name):
    return status_of(table.game, npcs(table)[name])


def sides_up(table):
    states = [status(table, name) for name in npcs(table)]
    return {s["side"] for s in states if s["state"] in ("ok", "stunned")}


def test_every_shipped_template_spawns_whole_and_armed(table):
    wizard = table.wizard("arena")
    for key in ("thug", "trooper", "duellist", "brute", "drone", "mentalist", "partner"):
        wizard(f"@spawn {key}")
        made = status(table, f"{key.title()} 1")
        assert all(made[k] == made[f"max{k}"] for k in ("stun", "body", "end"))
    assert status(table, "Brute 1")["stun"] == 30
    assert len(table.game.world.contents(npcs(table)["Trooper 1"].id)) == 2
    assert "Thug 2 to Thug 3, on side red, with the guard bot" in wizard("@spawn 2 thug/guard=RED")


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("@spawn", "Usage"),
        ("@spawn 0 thug", "from 1 to 100"),
        ("@spawn 101 thug", "from 1 to 100"),
        ("@spawn thugg", 'Did you mean "thug"'),
        ("@spawn thug/sleepy", "no bot style"),
        ("@spawn thug=two words", "A side is one word"),
        ("@despawn Wizard", "no spawned NPC"),
        ("@despawn #1", "no spawned NPC"),
        ("@template/save 9 lives=me", "one word"),
        ("@template/save thug=me", "already"),
        ("@template/delete thug", "data file"),
        ("@control me", "not an NPC"),
    ],
)
def test_bad_input_is_refused_and_makes_nothing(table, line, answer):
    wizard = table.wizard()
    before = set(table.game.world.objects)
    assert answer in wizard(line)
    assert set(table.game.world.objects) == before


def test_mortals_may_not(table):
    ann = table.player("Ann")
    for line in ("@spawn thug", "@despawn all", "@sic a=b", "@control a", "@order a=b"):
        assert "Permission denied" in ann(line)


def test_a_saved_template_survives_a_restart_until_deleted(table):
    table.player("Ann")
    table.wizard("@species Ann=gorn", "@template/save boss=Ann")
    table = table.restart()
    wizard = table.wizard("@spawn boss")
    assert "gorn" in wizard("@template boss")
    assert hero_view(table.game, npcs(table)["Ann 1"]).me.derived.sheet.species == "gorn"
    wizard("@template/delete boss")
    assert "boss" not in table.restart().wizard()("@template")


def test_a_data_folder_adds_templates_and_its_mistakes_are_named(tmp_path):
    file = tmp_path / "hero" / "templates.toml"
    file.parent.mkdir()
    file.write_text('[Imp]\nname = "Imp"\n')
    assert "Imp 1" in Table(game__data_folder=tmp_path).wizard()("@spawn imp")
    file.write_text('[imp]\nname = "Imp"\nbot = "sly"\n')
    with pytest.raises(DataError, match=r"imp\.bot"):
        Table(game__data_folder=tmp_path)


@pytest.mark.parametrize("name", ["Dr. Doom", "007", "", "雷", "x" * 99])
def test_any_name_gives_a_valid_key(name):
    assert Template(key_for(name), name, "", {}).key == key_for(name)


def test_two_teams_fight_to_the_end_through_a_restart(table):
    table.wizard("arena", "@spawn 2 trooper=red", "@spawn 5 thug=blue", "@sic red=blue")
    table.tick(3)
    table = table.restart(gracefully=True)
    table.tick_until(lambda: len(sides_up(table)) == 1)
    table.tick(600)
    assert not table.game.fighters.room_fights
    assert not table.disk.records["feud"]


def test_one_npc_works_through_every_player_but_spares_wizards(table):
    players = [table.player(name, "arena") for name in ("Ann", "Bo")]
    wizard = table.wizard("arena", "@spawn brute", "@sic all=players")
    table.tick_until(lambda: all(p.vitals["stun"] < p.vitals["maxstun"] for p in players))
    assert wizard.vitals["stun"] == wizard.vitals["maxstun"]


def test_a_safe_room_and_an_ally_are_refused(table):
    wizard = table.wizard("@spawn 2 thug")
    assert "safe" in wizard("@sic all=me")
    assert "different sides" in wizard("arena", "@spawn 2 thug", "@sic Thug 1=Thug 2")


@pytest.mark.parametrize("room", ["arena", "holodeck"])
def test_the_dead_stay_down(table, room):
    table.wizard(room, "@spawn thug", "@damage Thug 1=99/99")
    table = table.restart(gracefully=True)
    settings = table.game.settings.game
    table.tick(settings.revive_segments + settings.mock_reset_segments + 1)
    assert status(table, "Thug 1")["state"] == "dead"


def test_despawning_in_mid_fight_leaves_nothing(table):
    ann, wizard = table.player("Ann", "arena"), table.wizard("arena")
    before = set(table.game.world.objects)
    wizard("@spawn 3 trooper/guard=red", "@spawn 3 thug=blue", "@force Trooper 1=drop phaser")
    wizard("@sic red=blue")
    ann("strike/repeat Trooper 2")
    table.tick(14)
    ann("kick Trooper 2")
    assert "Despawned Thug 1." in wizard("@control Thug 1", "@despawn Thug 1")
    wizard("@despawn red")
    assert set(npcs(table)) == {"Thug 2", "Thug 3"}
    table.tick(5)
    wizard("@despawn all")
    table.tick(30)
    assert set(table.game.world.objects) == before == set(table.restart().game.world.objects)
    assert not table.game.fighters.room_fights


def test_a_pilot_gives_its_orders_and_sees_through_it_from_afar(table):
    ann = table.player("Ann", "arena")
    wizard = table.wizard("arena", "@spawn brute", "out")
    brute = npcs(table)["Brute 1"]
    wizard(f"@control {brute.ref}")
    assert wizard.vitals["maxstun"] == 30
    assert "Brute 1: Turn" in wizard("+status")
    assert "nobody called" in wizard("strike Zed")
    ann("block", "strike Brute")
    table.tick(24)
    assert [e["who"] for e in ann.events("attack")] == ["Ann"]
    assert "needs" in wizard.events("attack")[0]
    assert "/30" in wizard.read()
    wizard("strike Ann")
    table.tick_until(lambda: len(ann.events("attack")) == 2)
    assert "ocv" in wizard.events("attack")[-1]
    assert "Ann says" in ann("say ow") + wizard.read()
    wizard.drop_link()
    assert brute.ref in table.game.fighters.room_fight_of(brute).bots


def test_a_pilot_who_is_attacked_is_back_in_their_own_body(table):
    wizard = table.wizard("arena", "@spawn brute", "@control brute")
    ann = table.player("Ann", "arena", "strike Wizard")
    table.tick_until(lambda: ann.events("attack"))
    assert "You let go of Brute 1" in wizard.read()
    assert wizard.vitals["maxstun"] == 26


def test_one_order_is_carried_out_and_the_bot_goes_on(table):
    ann = table.player("Ann", "arena")
    wizard = table.wizard("arena", "@spawn thug")
    assert "not an order" in wizard("@order thug=dance")
    wizard("@order thug=kick Ann")
    table.tick_until(lambda: len(ann.events("attack")) == 2)
    assert ann.events("attack")[0]["action"] == "kick"
    assert not table.game.sessions.pilots


def test_npcs_that_are_set_on_a_far_foe_cross_the_map_and_fight(table):
    wizard = table.wizard("foundry", "@spawn 1 thug=red", "@spawn 1 thug=blue", "@sic red=blue")
    table.tick(60)
    assert "The fight is over" in wizard.read()


@pytest.mark.parametrize("boxes", range(3))  # Their dbrefs decide whom each picks.
def test_npcs_in_a_packed_corridor_attack_whichever_foe_they_can_reach(table, boxes):
    wizard = table.wizard("@dig/teleport Corridor", "@combat open", "@map/new 7x1")
    wizard(*["@create Box"] * boxes, "@spawn 3 thug=red", "@spawn 3 thug=blue", "@sic red=blue")
    table.tick(24)
    assert table.game.fighters.fights_going_on()
