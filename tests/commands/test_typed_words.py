"""What a person types for others arrives as typed, whole, and is never evaluated afterwards."""

import random

import pytest

from commands.core import words
from mush.settings import DIALECT
from tests.commands.test_posed import duel
from tests.table import Table

LONGEST = 16_000
CHAT = "Comm.Channel.Text"
ODD = r"50%off  [OOC: brb] time(s) a\b {x}, y; %n %# $1 ## :( http://e.org/a%20b%be[1]?q=r [ end"

# Each way to reach Bob, with @ for the words.
WAYS = [
    *("say @", '"@', "pose @", ":@", "pose/nospace @", "semipose @", ";@", "\\@", "emote @"),
    *("@emit @", "@nsemit @", "@lemit @", "@pemit Bob=@", "@pemit/list Bob=@", "@remit here=@"),
    *("@oemit me=@", "@femit me=@", "whisper Bob=@", "whisper Bob=:@", "whisper/list Bob=@"),
    *("page Bob=@", "p Bob=:@", "page Bob=;@", "page =@", "page :@"),
    *("+pub @", "+pub :@", "pub @", "pub ;@", "@chat pub=@", "@cemit pub=@"),
    *("@wall @", "@wall/pose @", "@wall/emit @", "@rwall @", "@wizwall @"),
]


@pytest.fixture(params=["penn", "mux"])
def dialect(request):
    return request.param


def pair(dialect="penn", **settings):
    table = Table(softcode__dialect=dialect, **settings)
    ann, bob = table.wizard("addcom pub=Public"), table.player("Bob", "addcom pub=Public")
    ann("@set *Bob=WIZARD", "page Bob=hello", "@mail/quick Bob/First=hello")
    bob("@mail/quick Wizard/First=hello")
    return ann, bob


def typing(way, text):
    before, _, after = way.rpartition("@")
    return before + text + after


def heard(ann, bob, line):
    bob.read()
    ann(line)
    return bob.read()


def letters(player):
    """Each message's subject and text."""
    count = int(player("think mail()"))
    shown = [player(f"@mail {number}").split("\n") for number in range(1, count + 1)]
    return [(lines[4].removeprefix("Subject: "), "\n".join(lines[6:-1])) for lines in shown]


def mailing(dialect, text):
    """The lines of each way to send the text."""
    ways = [[f"@mail/quick Bob/Plan={text}"], [f"@mail/reply 1={text}"]]
    if dialect == "penn":
        return [*ways, [f"@mail Bob=Plan/{text}"]]
    return [*ways, ["@mail Bob=Plan", f"-{text}", "--"], ["@mail/reply 1", f"~{text}", "--"]]


@pytest.mark.parametrize("text", [ODD, "x" * 9000 + ODD + "é" * (6999 - len(ODD))], ids=len)
def test_every_way_of_talking_keeps_every_character(dialect, text):
    ann, bob = pair(dialect)
    assert [way for way in WAYS if text not in heard(ann, bob, typing(way, text))] == []
    assert text in bob.received(CHAT)[-1]["text"]


@pytest.mark.parametrize("text", [ODD, ODD.ljust(LONGEST, "x")], ids=len)
def test_every_way_of_mailing_keeps_every_character(dialect, text):
    ann, bob = pair(dialect)
    for lines in mailing(dialect, text):
        ann(*lines)
    bob("@mail/forward 2=Bob", *["--"] * (dialect == "mux"))
    assert [body for _, body in letters(bob)[1:]] == [text] * (len(mailing(dialect, "")) + 1)


@pytest.mark.parametrize(
    ("typed", "arrives"),
    [
        ("a%rb%Tc%bd", "a\nb\tc d"),
        ("100%%r", "100%\n"),
        ("[add(1,2)] and [ mul(2,[add(1,2)]) ]", "3 and 6"),
        ("[OOC: [add(1,2)]] [add( [add(1,2)]", "[OOC: 3] [add( 3"),
        ("add(1,2) [nosuch(1)] [time(s) are hard] [add(1,2)", None),
        ("http://e.org/%be%r www.e.org/%b0 e.org/%b0 mailto:a%b0@e.org", None),
        ("see%rhttp://e.org/%be %bend", "see\nhttp://e.org/%be  end"),
        ("http://e.org/[add(1,2)]%be", "http://e.org/3%be"),
        ("[lit(%r [add(1,2)])]", "%r [add(1,2)]"),
        ("[strlen(a%tb)] [name(%#)]", "3 Wizard"),
        ("café… [game] ﬁn", "café… (game) ﬁn"),
    ],
)
def test_the_few_things_that_are_replaced(dialect, typed, arrives):
    ann, bob = pair(dialect)
    assert heard(ann, bob, f"@emit {typed}") == (arrives or typed)


def test_random_words_arrive_as_the_rule_says(dialect):
    dice = random.Random(7)
    kept = [*"[](){}\\,;=:#$\"'/<>-~é漢", "  ", " ", "%n", "%0", "%q0", "% ", "%20", "##", "word"]
    kept += [" time(s) ", "[nosuch(1)]", " https://e.org/%be%r[0]?a=b ", "[add(1,2) ."]
    pieces = [(piece, piece) for piece in kept]
    pieces += [("%r", "\n"), ("%t", "\t"), ("%b", " "), ("[add(1,2)]", "3"), ("[lit(%b)]", "%b")]
    ann, bob = pair(dialect)
    for turn in range(400):
        chosen = [("a", "a"), *dice.choices(pieces, k=dice.randrange(12)), ("z", "z")]
        typed, arrives = map("".join, zip(*chosen, strict=True))
        line = typing(dice.choice(WAYS), typed)
        assert arrives in heard(ann, bob, line), line
        if turn % 20 == 0:
            ann(*dice.choice(mailing(dialect, typed)))
            assert letters(bob)[-1][1] == arrives, typed


def test_a_call_runs_once_and_a_bracket_before_the_line_runs_none(dialect):
    ann, bob = pair(dialect)
    for way in WAYS:
        assert heard(ann, bob, typing(way, "x[pemit(*Bob,ran)]")).count("ran") == 1, way
        assert "a  %r[add(1,2)]" in heard(ann, bob, "]" + typing(way, "a  %r[add(1,2)]")), way


def test_nothing_downstream_evaluates_the_words(dialect):
    ann, bob = pair(dialect)
    ann(
        "&SPEECHMOD me=<%0>",
        "@create Ear",
        "drop Ear",
        "@listen Ear=*",
        "@ahear Ear=@pemit *Bob=%0",
    )
    bob("&PAGEFORMAT me=P %0", "&CHATFORMAT me=C %2")
    typed, arrives = f"{ODD} [lit([add(1,2)])]", f"{ODD} [add(1,2)]"
    assert heard(ann, bob, f"say {typed}").split("\n") == [f'Wizard says, "<{arrives}>"'] * 2
    assert heard(ann, bob, f"page Bob={typed}") == f"P {arrives}"
    assert heard(ann, bob, f"pub {typed}") == f"C {arrives}"


@pytest.mark.parametrize("size", [7998, 8191, 12_000])
def test_no_format_cuts_the_words(dialect, size):
    ann, bob = pair(dialect)
    frame = "=" * 200
    ann(f"&SPEECHMOD me={frame}%0", f"&OUTPAGEFORMAT me={frame}%0")
    bob(f"&PAGEFORMAT me={frame}%0", f"&CHATFORMAT me={frame}[ansi(r,%2)]")
    text = "end".rjust(size, "x")
    for way in ("say @", "page Bob=@", "pub @"):
        assert text in ann(typing(way, text))
        assert text in bob.read()


@pytest.mark.parametrize("text", ["x" * (LONGEST + 2), "[repeat(x,7000)]" * 3], ids=len)
def test_too_much_is_refused_and_a_draft_is_kept(dialect, text):
    ann, bob = pair(dialect)
    bob.read()
    for way in WAYS:
        assert "at most 16,000" in ann(typing(way, text)), way
    for lines in mailing(dialect, text)[:2]:
        assert "at most 16,000" in ann(*lines)
    assert bob.read() == ""
    if dialect == "mux":
        assert "at most 16,000" in ann("@mail Bob=Plan", "-kept", f"-{text}")
        assert "at most 16,000" in ann("-" + "x" * LONGEST)
        ann("--")
        assert letters(bob)[-1] == ("Plan", "kept")


def test_whoever_types_is_told_when_softcode_cuts(dialect):
    ann, _ = pair(dialect)
    assert "the rest is cut" in ann("say [cat(repeat(x,5000),repeat(y,5000))]")
    assert "the rest is cut" in ann("say [ansi(r,cat(repeat(x,5000),repeat(y,5000)))]")
    ann, _ = pair(dialect, softcode__speech="evaluated")
    for way in WAYS:
        assert "the rest is cut" in ann(typing(way, "x" * 9000)), way
        assert "the rest is cut" not in ann(typing(way, "x" * 7900)), way
    for lines in mailing(dialect, "x" * 9000):
        assert "the rest is cut" in ann(*lines)


def test_evaluated_speech_is_softcode_and_so_is_what_code_says(dialect):
    ann, bob = pair(dialect, softcode__speech="evaluated")
    for way in WAYS:
        assert "Wizard 3 [x]" in heard(ann, bob, typing(way, r"%n  [add(1,2)] \[x\]")), way
    ann, bob = pair(dialect)
    for way in ("say @", "page Bob=@", "pub @"):
        line = typing(way, "%n!")
        assert "Wizard!" in heard(ann, bob, f"@switch/inline 1=1,{{{line}}}")
        assert "Wizard!" in heard(ann, bob, f"@wait 0={line}")


@pytest.mark.parametrize(
    ("settings", "said"), [({}, "3"), ({"softcode__speech": "typed"}, "add(1,2)")]
)
def test_an_imported_world_evaluates_unless_told_otherwise(settings, said):
    table = Table()
    table.game.world.set_note(DIALECT, "penn")
    assert table.restart(gracefully=True, **settings).wizard()("@emit add(1,2)") == said


def test_a_page_with_no_name_may_hold_an_equals_sign_but_a_wrong_name_sends_nothing(dialect):
    ann, bob = pair(dialect)
    for text in ("see http://e.org/?a=b", "plain  50%off", "[OOC: a=b]"):
        assert heard(ann, bob, f"page {text}") == f"Wizard pages: {text}"
    assert "page =<text>" in ann("page Bbo=a secret")
    assert bob.read() == ""


def test_subjects_are_kept_and_a_link_is_not_taken_for_one():
    ann, bob = pair()
    longest = "s" * 100
    ann(
        "@mail Bob=50%off  :( [x]/a", "@mail/quick Bob/50%off  :( [x]=a=b", f"@mail Bob={longest}/a"
    )
    ann("@mail Bob=http://e.org/a//b", "@mail Bob=and//or http://e.org/a /b")
    assert letters(bob)[1:] == [
        ("50%off  :( [x]", "a"),
        ("50%off  :( [x]", "a=b"),
        (longest, "a"),
        ("http://e.org/a//b", "http://e.org/a//b"),
        ("and/or http://e.org/a", "b"),
    ]
    bob("@mail/reply 4=b")
    ann("@mail/forward 2=Wizard")
    assert letters(ann)[1:] == [(f"Re: {longest}", "b"), (f"Fwd: {longest}", "b")]


def test_a_signature_does_not_count_toward_the_limit():
    ann, bob = pair()
    ann("&MAILSIGNATURE me=%r-- W", f"@mail Bob=Plan/{'x' * LONGEST}")
    bob("@mail/forward 2=Bob")
    assert [body for _, body in letters(bob)[1:]] == ["x" * LONGEST + "\n-- W"] * 2


@pytest.mark.parametrize("order", ["strike Bo = ", "strike=", "strike [name(*Bo)]="])
def test_the_pose_of_an_order_is_kept(dialect, order):
    ann, bo = duel(Table(softcode__dialect=dialect))
    bo("dodge")
    ann(f"{order}:{ODD} [add(1,2)]")
    assert bo.read().startswith(f"Ann {ODD} 3\n")


@pytest.mark.parametrize("lines", [["@order Thug 1=dodge=:@"], ["@control Thug 1", "dodge=:@"]])
def test_the_pose_that_a_wizard_gives_an_npc_is_kept(dialect, lines):
    table = Table(softcode__dialect=dialect)
    bo = table.player("Bo", "arena")
    wizard = table.wizard("arena", "@spawn thug")
    wizard(*lines[:-1], typing(lines[-1], ODD))
    table.tick(12)
    assert f"Thug 1 {ODD}" in bo.read()


def test_reasons_and_titles_are_kept():
    ann, bob = pair()
    text = "50%off [OOC]"
    for way in ("@award Bob=1/@", "@shutdown @"):
        assert text in heard(ann, bob, typing(way, text))
    ann(f"comtitle pub={text}")
    assert text in heard(ann, bob, "pub hi")


def test_words_that_are_taken_for_names_are_not_evaluated(dialect):
    ann, bob = pair(dialect)
    assert 'called "50%off"' in ann("page 50%off [OOC: brb], a=b")
    ann("page set(me,ran:yes) a=b")
    assert ann.obj.text("RAN") == ""
    assert heard(ann, bob, "page [name(*Bob)]=hi") == "Wizard pages: hi"


@pytest.mark.parametrize("end", ["", "[add(1,2)]", ")x" * 2000], ids=["none", "call", "late"])
def test_unclosed_calls_are_scanned_once_and_arrive_as_typed(dialect, end, monkeypatch):
    ann, bob = pair(dialect)
    scans, scan = [], words.closings
    monkeypatch.setattr(
        words, "closings", lambda text, mux: scans.append(text) or scan(text, mux=mux)
    )
    text = "[add(" * 2000 + end + " [add(2,2)]"
    arrives = text.replace("[add(1,2)]", "3").replace("[add(2,2)]", "4")
    assert heard(ann, bob, f"@emit {text}") == arrives
    assert len(scans) == 1


def test_a_call_may_hold_stray_brackets_as_its_dialect_allows():
    ann, bob = pair("mux")
    assert heard(ann, bob, "@emit { :( [strlen({:(})] [strlen(a)]") == "{ :( 4 1"
