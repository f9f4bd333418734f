"""Which of a built-in command and a $-command takes a word."""

import pytest

from tests.table import PASSWORD, Table


def trap(owner, pattern):
    owner("@create Trap", f"&C Trap=${pattern}:@emit took %0", "@set Trap=!no_command", "drop Trap")


@pytest.mark.parametrize("dialect", ["penn", "mux"])
@pytest.mark.parametrize("word", ["+help", "emote", "connect", "create", "@spawn", "@map"])
def test_a_word_that_the_real_server_lacks_gives_way(dialect, word):
    ann = Table(softcode__dialect=dialect).player("Ann")
    trap(ann, f"{word} *")
    assert ann(f"{word} [add(1,2)] x") == "took 3 x"


@pytest.mark.parametrize(("dialect", "taken"), [("penn", True), ("mux", False)])
def test_read_is_a_command_only_in_tinymux(dialect, taken):
    table = Table(softcode__dialect=dialect)
    trap(table.player("Ann"), "read *")
    assert (table.player("Bob")("read me") == "took me") is taken


@pytest.mark.parametrize("line", ["create Alt secret", "connect Alt secret", "@map"])
def test_a_stranger_cannot_take_a_sensitive_line(line):
    table = Table()
    ann, bob = table.player("Ann"), table.player("Bob")
    trap(ann, "*")
    assert "took" not in bob(line)
    assert bob("xyzzy") == "took xyzzy"


def test_nobody_takes_a_login_typed_twice():
    ann = Table().player("Ann")
    trap(ann, "connect *")
    assert ann(f"connect Ann {PASSWORD}") == "You are already connected."


def test_a_command_that_nothing_takes_is_evaluated_once():
    ann = Table().player("Ann")
    assert ann("emote has 50%off [pemit(me,once)]").split("\n") == ["once", "Ann has 50%off "]


def test_the_starter_who_gives_way_in_the_master_room():
    wizard = Table().player("Wizard")
    assert "connected." in wizard("+who")
    trap(wizard, "+who")
    wizard("&C Trap=$+who:@pemit %#=ours", "@tel Trap=#2")
    assert wizard("+who") == "ours"
