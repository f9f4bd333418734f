"""Rules of logging in, the queue, WHO and channels that each need only a few lines."""

import pytest

from mush.world import accounts, old_passwords
from tests.server.test_reboot_play import come_back, reboot
from tests.table import Table


@pytest.mark.parametrize(("address", "let_in"), [("127.0.0.1", True), ("192.0.2.7", False)])
def test_tinymuxs_published_password_works_only_from_this_machine(address, let_in):
    table = Table()
    first = table.game.world.player_named("Wizard")
    first.data[accounts.PASSWORD] = table.game.passwords.hash(old_passwords.PUBLISHED)
    client = table.client(address=address)
    answer = client(f"connect Wizard {old_passwords.PUBLISHED}")
    assert (client.obj is first) == let_in
    assert ("That password is published" in answer) != let_in


def test_a_no_eval_attribute_is_not_run_as_an_action():
    table = Table(softcode__dialect="mux")
    ann = table.player("Ann", "@create Box", "@adrop Box=@pemit %#=Thud.")
    assert "Thud." in ann("drop Box")
    assert "Thud." not in ann("get Box", "@set Box/adrop=no_eval", "drop Box")


def test_an_attribute_with_set_choices_cannot_be_a_semaphore():
    wizard = Table().wizard("@attribute/access MOOD=no_command", "@attribute/enum MOOD=calm cross")
    for line in ("@wait me/mood=think Go.", "@notify me/mood"):
        assert wizard(line) == "That attribute cannot be a semaphore."
    assert wizard.obj.text("MOOD") == ""


@pytest.mark.parametrize("command", ["@doing", "@poll"])
def test_who_shows_words_as_typed(command):
    wizard = Table().wizard(f"{command} 50%off [brb] [add(1,2)]")
    assert "50%off [brb] 3" in wizard("WHO")


def test_a_channels_recall_outlasts_a_reboot():
    table = Table()
    table.player("Ann", "addcom pub=Public", "pub Before the reboot.")
    ann, _ = come_back(reboot(table), "Ann")
    assert ann("@channel/recall Public").count("Before the reboot.") == 1
