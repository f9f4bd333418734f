"""What the old game forbade is forbidden here, or shut and reported."""

import pytest

from mush.importing import moving_in, mux_numbers
from mush.importing.source import Source
from mush.world import flags
from mush.world.accounts import Passwords
from tests.importing.test_import_world import END
from tests.table import PASSWORD, Disk, Table

DENIED = "Permission denied."
HASH = Passwords(cheap=True).hash(PASSWORD)
OBJECTS = ("Hall", "God", "Ann", "Box")  # #0 to #3. Ann owns the box.


def fields(**values):
    return "".join(f'{label} "{value}"\n' for label, value in values.items())


def flag_row(name, perms="", negate=None):
    negate = perms if negate is None else negate
    return fields(name=name, letter="", type="PLAYER THING", perms=perms, negate_perms=negate)


def penn(tables="", ann="", box=""):
    text = f"+V-4199422\n{tables}~4\n"
    for dbref, (kind, more) in enumerate(((1, ""), (8, ""), (8, ann), (2, box))):
        text += f'!{dbref}\nname "{OBJECTS[dbref]}"\nlocation #{0 if dbref else -1}\nexits #0\n'
        text += f"owner #{1 if dbref < 2 else 2}\ntype {kind}\n{more}"
    return text + END


def penn_lock(key, kind="Basic", flags="no_inherit", creator=2):
    return f"lockcount 1\n{fields(type=kind)}creator #{creator}\n{fields(flags=flags, key=key)}"


def penn_attribute(flags, owner=1):
    return f'attrcount 1\nname "NOTE"\nowner #{owner}\n' + fields(flags=flags, value="plum")


def mux(bits=1, words=(0, 0, 0), ann=(), box=()):
    """NOTE is attribute 256, with these flags. Ann has these three words of flags."""
    text = f'+X996100\n+S4\n+A256\n"{bits}:NOTE"\n'
    for dbref, (kind, values) in enumerate(((0, ()), (3, ()), (3, ann), (1, box))):
        first, *rest = words if dbref == 2 else (0, 0, 0)
        links = [0 if dbref else -1, -1, -1, -1, 0, -1, 1 if dbref < 2 else 2, -1]
        lines = [f"!{dbref}", f'"{OBJECTS[dbref]}"', *links, 0, first | kind, *rest, 0, 0]
        lines += [f'>{number}\n"{value}"' for number, value in values]
        text += "".join(f"{line}\n" for line in (*lines, "<"))
    return text + END


def arrive(text):
    """God and Ann, logged in to the imported world, and the report."""
    dump, disk = moving_in.read_dump(Source("flat", text)), Disk()
    disk.commit(moving_in.convert(dump, 0, -1))
    table = Table(disk)
    for player in table.game.world.all_players():
        player.data["password"] = HASH
    return table.player("God"), table.player("Ann"), "\n".join(dump.report.lines())


def penn_rule(flags, data=""):
    return penn("+ATTRIBUTES LIST\n" + fields(name="NOTE", flags=flags, data=data))


@pytest.mark.parametrize(
    ("text", "readable"),
    [
        (penn_rule("wizard prefixmatch"), True),
        (penn_rule("wizard mortal_dark"), False),
        (penn_rule("homemade"), False),
        (mux(0x4), True),
        (mux(0x8), False),
        (mux(0x2), False),
        (mux(0x40), True),
        (mux(0x200), True),
        (mux(0x200000), False),
    ],
    ids=range(9),
)
def test_a_rule_holds_for_an_attribute_set_after_the_move(text, readable):
    god, ann, _ = arrive(text)
    assert ann("&note me=mine") == DENIED
    god("&note *Ann=plum")
    assert ann.obj.text("NOTE") == "plum"
    assert ("plum" in ann("think get(me/note)", "examine me")) == readable
    assert ann("&note me=mine") == DENIED


@pytest.mark.parametrize(
    ("flags", "data", "stored"),
    [("enum", "|Red Alert|Blue|", "Red Alert"), ("limit", "^r", "red"), ("limit", "(", "")],
)
def test_limits_and_enums_arrive(flags, data, stored):
    _, ann, report = arrive(penn_rule(flags, data))
    ann("&note me=red", "&note me=green")
    assert ann.obj.text("NOTE") == stored
    assert ("no value passes it: NOTE" in report) == (not stored)


@pytest.mark.parametrize(
    "name", ["NAMEFORMAT", "EXITTO", "ADESTROY", "QUEUEMAX", "QUOTA", "CREATED", "LASTIP", "_NEW"]
)
def test_what_tinymux_keeps_from_mortals(name):
    assert arrive(mux())[1](f"&{name} me=1") == DENIED


@pytest.mark.parametrize(
    ("text", "line", "answer", "reported"),
    [
        (penn(box=penn_attribute("locked", 99)), "&note Box=x", DENIED, ""),
        (penn(box=penn_attribute("homemade")), "&note Box=x", DENIED, "flag homemade is not known"),
        (penn(box=penn_lock("#1", flags="locked", creator=1)), "@unlock Box", DENIED, ""),
        (penn(box=penn_lock("#1", flags="owner")), "@unlock Box", DENIED, "Lock flag owner"),
        (mux(box=[(256, "\x012:1048576:%n")]), "think u(Box/note)", "%n", ""),
        (mux(words=(0, 0, 0x20000), ann=[(256, "%n")]), "think u(note)", "%n", "NOEVAL"),
        (mux(words=(0, 1 << 31, 0)), "say hi", DENIED, ""),
        (mux(words=(0, 0, 1 << 25)), "think hasflag(me,marker3)", "1", ""),
        (mux(words=(0, 0, 0x10000)), "think hasflag(me,indestructible)", "1", ""),
        (mux(words=(0, 0, 0x2)), "@set me=!word3_bit1", DENIED, "WORD3_BIT1"),
        (mux(words=(0, 0, 0x800), ann=[(198, " 2:page 1:think")]), "think hi", DENIED, ""),
        (mux(ann=[(198, " 1:think")]), "think hi", "hi", ""),
        (mux(box=[(250, "2 2")]), "think hasflag(Box,dark)", "1", "Reality levels"),
        (mux(ann=[(47, "1")]), "think v(semaphore)x", "x", "left out: #2/SEMAPHORE"),
    ],
    ids=range(14),
)
def test_a_restriction_arrives(text, line, answer, reported):
    _, ann, report = arrive(text)
    assert ann(line) == answer
    assert reported in report


@pytest.mark.parametrize(
    ("row", "line", "answer"),
    [
        (flag_row("JAILED", "wizard"), "@set me=!jailed", DENIED),
        (flag_row("JAILED", "", "god"), "@set me=!jailed", DENIED),
        (flag_row("JAILED", "homemade"), "@set me=!jailed", DENIED),
        (flag_row("JAILED"), "@set me=!jailed", "Ann - JAILED reset."),
        (flag_row("JAILED", "mdark"), "think hasflag(me,jailed)", "0"),
        (flag_row("JAILED") + fields(name="JAILED", alias="HELD"), "think hasflag(me,held)", "1"),
        (flag_row("OPAQUE", "wizard"), "@set me=opaque", DENIED),
    ],
    ids=range(7),
)
def test_a_flag_keeps_its_permissions(row, line, answer):
    assert arrive(penn(f"+FLAGS LIST\n{row}", 'flags "JAILED"\n'))[1](line) == answer


def test_a_power_grants_no_more_than_it_did():
    rows = flag_row("GM", "wizard") + flag_row("See_All", "wizard disabled")
    text = penn(f"+POWER LIST\n{rows}", 'powers "GM See_All"\n', penn_lock("POWER^GM"))
    _, ann, report = arrive(text)
    assert (ann.obj.data["powers"], ann("think elock(Box/basic,me)")) == (["OLD_GM"], "1")
    assert "OLD_GM" in report and "SEE_ALL was disabled" in report


@pytest.mark.parametrize(
    ("text", "reported"),
    [
        (penn(ann='flags "JAILED"\n', box=penn_lock("!FLAG^JAILED")), "JAILED"),
        (penn(box=penn_lock("!HOSTNAME^*.example")), "HOSTNAME^"),
        (penn(box=penn_lock("!CHANNEL^Banned")), "a channel Banned"),
        (penn(box=penn_lock("!Somebody")), "not readable"),
        (penn(ann=penn_lock("(("), box=penn_lock("!@#2/Basic")), "not readable"),
        (penn(box=penn_lock("!FOLLOWING:*")), "not readable"),
        (mux(box=[(42, "!Created:*")]), "not readable"),
        (mux(ann=[(72, "go away")], box=[(42, "!Reject:go*")]), ""),
        (mux(ann=[(256, "x")], box=[(42, "+NOTE:x")]), ""),
        (mux(box=[(42, "!Name:An*")]), ""),
    ],
    ids=range(10),
)
def test_a_lock_stays_shut(text, reported):
    _, ann, report = arrive(text)
    ann("get Box")
    assert ann("think loc(Box)") == "#0"
    assert reported in report


def test_a_lock_that_should_open_does():
    _, ann, _ = arrive(penn(f"+FLAGS LIST\n{flag_row('JAILED')}", box=penn_lock("!FLAG^JAILED")))
    ann("get Box")
    assert ann("think loc(Box)") == "#2"


def test_every_name_for_a_tinymux_bit_is_known_here():
    def unknown(rows, look_up):
        return {name for row in rows for name in row.split() if not look_up(name)} - {"-", "?"}

    missing = unknown(mux_numbers.FLAGS, flags.standard(flags.FLAGS).find)
    assert missing == {"CMDCHECK", "NOEVAL", "NAVIGABLE"}
    assert not unknown(mux_numbers.POWERS, flags.power_named)
    assert not unknown(mux_numbers.ATTRIBUTE_FLAGS.values(), flags.attribute_flag_named)


def test_the_published_password_works_only_from_this_machine():
    dump = moving_in.read_dump(Source("flat", mux()))
    dump.objects[1].password, disk = "potrzebie", Disk()
    disk.commit(moving_in.convert(dump, 0, -1))
    table = Table(disk)
    for address, admitted in (("203.0.113.9", False), ("127.0.0.1", True), ("203.0.113.9", False)):
        client = table.client(address=address)
        client("connect God potrzebie")
        assert (client.obj is not None) == admitted
    assert "Password is published" in "".join(dump.report.lines())
