from itertools import product

import pytest

from tests.table import Table


def scene(**settings):
    table = Table(**settings)
    players = table.wizard(), table.player("Ann"), table.player("Bob")
    for player in players:
        player.read()
    return table, *players


def lock(obj, kind):
    obj.data.setdefault("locks", {})[kind] = {"key": "#1", "flags": []}


@pytest.mark.parametrize(
    ("line", "own", "others"),
    [
        ("@emit a", "a", "a"),
        ("@pemit Bob=a", 'You pemit "a" to Bob.', "a"),
        ("@pemit/silent Bob=a", "", "a"),
        ("@pemit/list me Bob Bob=a", "a", "a"),
        ("@pemit/contents here=a", "a", "a"),
        ("@oemit me=a", "", "a"),
        ("@oemit here/Bob Wizard=a", "a", ""),
        ("@lemit a", "a", "a"),
        ("@zemit here=a", "Permission denied.", ""),
        ("@femit Bob=a", "Permission denied.", ""),
        ("@wall a", "Permission denied.", ""),
        ("@poll a", "Permission denied.", ""),
        ("@hide", "Permission denied.", ""),
        ("think pemit(Bob,{a,b})", "", "a,b"),
        ("think oemit(me,a)", "", "a"),
        ("whisper Bob=a", 'You whisper, "a" to Bob.', "Ann whispers: a"),
        ("page Bob=[lit([add(1,1)])]", "You paged Bob with '[add(1,1)]'", "Ann pages: [add(1,1)]"),
        ("@pemit/silent Bob=[Game] a", "", "(Game) a"),
    ],
)
def test_who_hears_what(line, own, others):
    _, _, ann, bob = scene()
    assert (ann(line), bob.read()) == (own, others)


def test_nospoof_names_the_source_unless_a_wizard_asks_otherwise():
    _, wizard, ann, bob = scene()
    bob.obj.flags.add("NOSPOOF")
    ann("@emit a", "@nsemit b", "say c", ":d%re")
    wizard("@nspemit Bob=f")
    assert bob.read() == '[Ann:] a\n[Ann:] b\nAnn says, "c"\n[Ann:] Ann d\ne\nf'


@pytest.mark.parametrize(
    "line",
    ["say a", ":a", "@emit a", "@oemit me=a", "think remit(here,a)", "@message/remit here=a,b"],
)
@pytest.mark.parametrize("gagged", [True, False])
def test_a_gag_or_a_speech_lock_keeps_the_room_quiet(line, gagged):
    table, _, ann, bob = scene()
    if gagged:
        ann.obj.flags.add("GAGGED")
    else:
        lock(table.game.world.get(ann.obj.location), "Speech")
    assert "speak" in ann(line) and not bob.read()


@pytest.mark.parametrize("line", ["page Bob=a", "@pemit Bob=a", "w Bob=a", "@remit Bob=a"])
@pytest.mark.parametrize("haven", [True, False])
def test_haven_or_a_page_lock_stops_all_but_wizards(line, haven):
    _, wizard, ann, bob = scene()
    if haven:
        bob.obj.flags.add("HAVEN")
    else:
        lock(bob.obj, "Page")
    assert ann(line) and not bob.read()
    assert wizard(line) and bob.read()


def test_page_replies_and_formats():
    _, _, ann, bob = scene()
    bob("@idle me=Later, %n.", "@away me=Gone.", "@pageformat me=<%1> %0")
    assert ann("page Bob=[lit([name(me)])]").endswith("Idle message from Bob: Later, Ann.")
    assert bob.read() == '<"> [name(me)]'
    bob.drop_link()
    assert ann("page again") == "Away message from Bob: Gone."


def test_message_reads_no_attribute_that_the_sender_may_not():
    _, _, ann, bob = scene()
    bob("&FMT me=secret")
    ann("&FMT me=for %0")
    assert ann("@message me Bob=usual,FMT,##") == f"for {ann.obj.ref}"
    assert bob.read() == "usual"


def test_a_hidden_wizard_is_unseen_even_after_a_restart():
    table, wizard, *_ = scene()
    wizard("@hide", "@poll Mood")
    table = table.restart()
    wizard, ann = table.wizard(), table.player("Ann")
    assert "Wizard" not in ann("WHO") and "Mood" in ann("WHO") and "(hidden)" in wizard("WHO")
    assert (
        ann("think [lwho()] [conn(*Wizard)] [idle(1)] [hidden(#1)]") == f"{ann.obj.ref} -1 -1 #-1"
    )
    assert ann("think lwho(#1)") == "#-1 PERMISSION DENIED"
    assert wizard("think [nwho()] [nmwho()] [connrecord()] [xwho(2,1)]") == "2 1 3 #1"


def test_connections_are_private():
    table, wizard, ann, _ = scene()
    table.wait(5)
    assert ann("think [conn(Bob)] [host(Bob)] <[ports(Bob)]> [player(3)]") == "5 #-1 <> #-1"
    assert wizard("think [ipaddr(Ann)] [player(ports(Ann))]") == f"127.0.0.1 {ann.obj.ref}"


def test_doing_is_one_short_line():
    _, _, ann, bob = scene()
    ann("@doing a=b%r[ansi(r,repeat(x,99))]")
    assert bob("think doing(Ann)") == "a=b " + "x" * 36
    assert ann.obj.text("DOING").endswith("\x1b[0m") and len(bob("WHO").splitlines()) == 5


def test_logins_and_logouts_are_kept():
    table, _, ann, _ = scene()
    ann.drop_link()
    stored = table.restart().game.world.players["ann"]
    assert stored.text("LASTSITE") == "127.0.0.1"
    assert "2027" in stored.text("LAST") and "2027" in stored.text("LASTLOGOUT")


def test_facts_about_the_server():
    _, _, ann, _ = scene(game__url="https://example.org")
    assert (
        ann("think [mudname()] [mudurl()] [uptime()]") == "Segment https://example.org 1800000000"
    )
    assert ann("think version()") in ann("@version")
    assert ann("think textfile(help,@pemit)").startswith("@pemit <object>")


def test_anyone_can_use_a_players_time_zone():
    _, wizard, ann, _ = scene()
    wizard("@tz me=UTC")
    assert ann("think time(#1)") == ann("think time(utc)")


@pytest.mark.parametrize("padding", range(8180, 8192))
@pytest.mark.parametrize(
    "code", ["[repeat(a,{})][ansi(r,bcdefgh)]", "cat(repeat(a,{}),ansi(r,bcd))"]
)
def test_a_full_buffer_leaves_no_colour_cut_or_open(code, padding):
    table, _, ann, _ = scene()
    text = table.game.engine.evaluate(code.format(padding), table.game.runner.frame(ann.obj))
    assert len(text) <= 8191 and ("\x1b" not in text or text.endswith("\x1b[0m"))


def test_tinymux_details():
    _, _, ann, _ = scene(softcode__dialect="mux")
    assert ann("think if(%r,yes,no)") == "no"
    assert ann("think flip(a,b)") == ann("think reverse(a,b)")
    assert ann("think left(a)") == "#-1 FUNCTION (STRTRUNC) EXPECTS 2 ARGUMENTS"


@pytest.mark.parametrize("dialect", ["penn", "mux"])
def test_the_integer_short_cut_agrees_with_the_functions(dialect):
    _, _, ann, _ = scene(softcode__dialect=dialect)
    operands = ("-100", "-3", "0", "7", "2048")
    for name, one, two in product(("add", "sub", "mul"), (*operands, "1.5", "x"), operands):
        assert ann(f"think {name}({one},{two})") == ann(f"think {name}({one},lit({two}))")
