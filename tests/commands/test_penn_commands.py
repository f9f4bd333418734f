"""PennMUSH's lesser commands and functions."""

import pytest

from tests.table import Table


@pytest.mark.parametrize(
    ("typed", "answer", "left"),
    [
        ("ale", "You buy a ale from Shop.", 47),
        ("red wine from Shop for 8", "You buy a red_wine from Shop.", 42),
        ("alms for 2", "You buy a alms from Shop.", 48),
        ("rum for 10", "I can't find that item with that price here.", 50),
        ("gold", "You can't afford that.", 50),
        ("ale for -3", "Buy for WHAT price?", 50),
    ],
)
def test_buying(typed, answer, left):
    table = Table()
    ann = table.player("Ann")
    prices = "&PRICELIST Shop=ale:3 red_wine:5,8 alms:1+ rum:4-9 gold:999"
    table.wizard("@create Shop", prices, "drop Shop", "@poor 50")
    assert ann(f"buy {typed}") == answer
    assert ann("score") == f"You have {left} Pennies."


def test_empty_leaves_what_is_locked():
    made = ("@create Box", "@create A", "@create B", "@lock B=#FALSE", "@tel A=Box", "@tel B=Box")
    ann = Table().player("Ann", *made)
    assert ann("empty Box").endswith("You remove 1 object from Box.")
    assert ann("think name(lcon(Box))") == "B"


def test_firstexit_outlasts_a_restart():
    table = Table()
    table.wizard("@dig/teleport Hall", "@open x", "@open y", "@firstexit x")
    table.restart()
    assert table.wizard()("think iter(lexits(here),name(##))") == "x y"


def test_wcheck_follows_warnings():
    ann = Table().player("Ann", "@create Box", "drop Box")
    assert "thing is missing description" in ann("@wcheck Box")
    assert ann("@warnings Box=serious !thing-desc").startswith("@warnings set to:")
    assert ann("@wcheck Box") == "@wcheck complete."


def test_a_disabled_flag_comes_back_with_its_holders():
    wizard = Table().wizard("@flag/add FOO", "@set me=FOO", "@flag/disable FOO")
    assert wizard("think hasflag(me,FOO)") == "0"
    wizard("@flag/enable FOO")
    assert wizard("think hasflag(me,FOO)") == "1"
    assert "this game added" in wizard("@flag/disable WIZARD")


def test_a_banned_name_cannot_be_taken():
    table = Table()
    ann, wizard = table.player("Ann"), table.wizard("@sitelock/name Foo*")
    assert "not allowed" in ann("@name me=Food")
    wizard("@sitelock/name !foo*")
    assert ann("@name me=Food") == "Name set."


def test_ports_are_for_staff():
    table = Table()
    ann, bob, wizard = table.player("Ann"), table.player("Bob"), table.wizard()
    port = ann("think ports(me)")
    for line in (f"@pemit/port {port}=x", f"page/port {port}=x", f"@boot/port {port}", "@boot Ann"):
        assert bob(line) == "Permission denied."
    assert bob("think cmds(Ann) [lports()]") == "-1 #-1 PERMISSION DENIED"
    ann.read()
    wizard(f"page/port {port}=hi")
    assert ann.read().endswith("pages: hi")
    before = int(wizard("think cmds(Ann)"))
    ann("look")
    assert int(wizard("think cmds(Ann)")) == before + 1
    assert "Ann" in wizard("SESSION") and "Ann" not in bob("SESSION")
    wizard(f"@boot/port {port}")
    assert wizard("think conn(Ann)") == "-1"


def test_followers_need_the_follow_lock():
    table = Table()
    table.wizard("@dig Far=out,back")
    bob, ann = table.player("Bob"), table.player("Ann", "follow Bob")
    bob("out")
    assert ann("think name(here)") == "Far"
    ann("unfollow")
    bob("@lock/follow me=me")
    assert ann("follow Bob") == "You're not allowed to follow."


def test_lists_logs_and_suggestions():
    wizard = Table().wizard("@motd Hi", "@log/wiz a line", "@suggest/add c=hello")
    assert wizard("think list(motd) [t(member(list(commands),@LIST))] [list(x)]") == "Hi 1 #-1"
    assert "a line" in wizard("@log/recall/wiz") and "a line" not in wizard("@log/recall/err")
    assert wizard("think suggest(c,helo)|[suggest(c,zzz)]") == "HELLO|"
    assert wizard("think textentries(help,@malia*)") == "@MALIAS"


def test_a_generated_password_is_shown_but_not_audited():
    table = Table()
    table.player("Ann")
    wizard = table.wizard()
    password = wizard("@newpassword/generate Ann").rpartition("It is now: ")[2]
    assert wizard(f"think checkpass(*Ann,{password})") == "1"
    assert password not in wizard("@audit")


def test_sockset_sets_the_players_own_choices():
    ann = Table().player("Ann", "@sockset =width,60,colorstyle,plain")
    assert ann("+wrap") == "Your wrap is set to 60."
    assert ann("+colour").startswith("Your colour is set to none.")


def test_a_prompt_obeys_the_page_lock():
    table = Table()
    ann, bob = table.player("Ann"), table.player("Bob")
    ann("@lock/page me=me")
    assert "left alone" in bob("@prompt Ann=x")


def test_an_audible_exit_obeys_its_filter_lock():
    table = Table()
    bob, wizard = table.player("Bob"), table.wizard("@dig Far=out,back", "@set here=AUDIBLE")
    ann = table.player("Ann", "out")
    wizard("@set out=AUDIBLE")
    bob("say one")
    assert 'Bob says, "one"' in ann.read()
    wizard("@lock/filter out=#FALSE")
    bob("say two")
    assert ann.read() == ""


def test_a_forwardlist_needs_the_forward_lock():
    table = Table()
    bob = table.player("Bob")
    ann = table.player("Ann", "@create Radio", "@set Radio=AUDIBLE")
    ann("@set Radio=FORWARDLIST:[num(*Bob)]")
    bob.read()
    ann("@pemit Radio=one")
    assert "one" not in bob.read()
    bob("@lock/forward me=$*Ann")
    ann("@set Radio=FORWARDLIST:[num(*Bob)]")
    ann("@pemit Radio=two")
    assert "two" in bob.read()
