"""What a reboot carries over, in memory. Every player here is one whose link cannot be kept."""

import json
from types import SimpleNamespace

from mush.server.reboot import play, sessions
from mush.server.reboot.rebooter import Rebooter
from mush.server.reboot.stand_in import WAIT_SECONDS
from tests.table import PASSWORD, Table


def reboot(table):
    table.game.referee.save_all()
    table.hub.saving.save_and_hold()
    table.settle()
    text = json.dumps([play.pack(table.game), sessions.pack(table.hub)])
    assert PASSWORD not in text
    after, (going_on, connected) = table.restart(), json.loads(text)
    sessions.unpack(after.hub, SimpleNamespace(reactor=after.reactor), connected)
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
    table.tick_until(lambda: table.game.referee.bouts)
    table.player("Cy", "+watch Ann")
    assert table.game.post.fighter_of(wizard.obj).name == "Thug"
    table = reboot(table)
    game = table.game
    (bout,) = game.referee.bouts.values()
    assert [player.name for player in game.herald.spectators(bout)] == ["Cy"]
    assert game.post.fighter_of(game.world.player_named("Wizard")).name == "Thug"
    began = bout.fight.now
    table.tick(2)
    assert bout.fight.now == began
    come_back(table, "Ann")
    table.tick(2)
    assert bout.fight.now == began + 2
    assert not bout.bots


def test_there_is_no_reboot_while_saving_fails():
    table = Table()
    wizard = table.wizard()
    table.reboot = Rebooter(table.reactor, table.hub, None).begin
    table.hub.saving.failed("The disk is full.")
    assert "No reboot: the game cannot save" in wizard("@reboot")
