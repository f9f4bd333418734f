"""What a reboot carries over, in memory. Every player here is one whose link cannot be kept."""

import json
from types import SimpleNamespace

from mush.combat.consent import spectators_of
from mush.server.placeholder import WAIT_SECONDS
from mush.server.reboot import play, sessions
from mush.server.reboot.rebooter import Rebooter
from tests.table import PASSWORD, Table


def reboot(table):
    table.game.fighters.save_all()
    table.server.saving.save_and_hold()
    table.settle()
    text = json.dumps([play.pack(table.game), sessions.pack(table.server)])
    assert PASSWORD not in text
    after, (going_on, connected) = table.restart(), json.loads(text)
    sessions.unpack(after.server, SimpleNamespace(reactor=after.reactor), connected)
    play.unpack(after.game, going_on)
    after.settle()
    return after


def come_back(table, name):
    client = table.client()
    return client, client(f"connect {name} {PASSWORD}")


def test_a_place_is_kept_for_a_while_and_taken_up_in_silence():
    table = Table()
    table.wizard(f"@wait 900=@newpassword Ann={PASSWORD}")
    ann, _ = table.player("Ann"), table.player("Bob")
    ann("@wait 5=think Time is up.")
    table = reboot(table)
    assert "Please reconnect" in ann.read()
    wizard, _ = come_back(table, "Wizard")
    wizard("say Anyone?")
    ann, missed = come_back(table, "Ann")
    assert "Anyone?" in missed
    assert "connected" not in wizard.read()
    table.wait(6)
    assert "Time is up." in ann.read()
    table.wait(WAIT_SECONDS)
    news = wizard.read()
    assert "Bob has disconnected" in news
    assert "Ann" not in news


def test_spectators_and_pilots_are_kept_and_a_fight_waits_for_its_first_player():
    table = Table()
    wizard = table.wizard("@create Thug", "@npc Thug=gorn", "drop Thug", "@control Thug")
    ann = table.player("Ann", "arena")
    table.player("Bob", "arena")
    ann("strike Bob")
    table.tick_until(lambda: table.game.fighters.room_fights)
    table.player("Cy", "+watch Ann")
    assert table.game.sessions.fighter_of(wizard.obj).name == "Thug"
    table = reboot(table)
    game = table.game
    (room_fight,) = game.fighters.room_fights.values()
    assert [player.name for player in spectators_of(room_fight)] == ["Cy"]
    assert game.sessions.fighter_of(game.world.player_named("Wizard")).name == "Thug"
    began = room_fight.fight.now
    table.tick(2)
    assert room_fight.fight.now == began
    come_back(table, "Ann")
    table.tick(2)
    assert room_fight.fight.now == began + 2
    assert not room_fight.bots


def test_there_is_no_reboot_while_saving_fails():
    table = Table()
    wizard = table.wizard()
    table.reboot = Rebooter(table.reactor, table.server, None).begin
    table.server.saving.failed("The disk is full.")
    assert "No reboot: the game cannot save" in wizard("@reboot")
