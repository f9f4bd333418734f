import random

import pytest

from mush.world.objects import Kind
from tests.table import Table

DENIED = "Permission denied."


def cast(dialect="penn"):
    table = Table(softcode__dialect=dialect)
    ann, bob = table.player("Ann"), table.player("Bob")
    box = table.game.world.create(Kind.THING, "Box", ann.obj.id, ann.obj.location)
    return table, ann, bob, box


def test_flags_locks_and_powers_survive_a_restart():
    table, ann, _, _ = cast()
    assert ann("@set Box=inherit safe") == "Box - TRUST set.\nBox - SAFE set."
    ann("@set Box=!commands", "@set Box=hp:[add(1,2)]", "@set Box/hp=visual", "@lock/use Box=me")
    table.wizard("@power *Ann=wall", "@attribute/access rank=wizard")
    ann = table.restart().player("Ann")
    assert ann("think [flags(Box)] [lflags(Box/hp)] [get(Box/hp)]") == "TIXn visual 3"
    assert ann("think [powers(me)] [elock(Box/use,me)][elock(Box/use,*Bob)]") == "Announce 10"
    assert ann("&rank me=General") == DENIED


@pytest.mark.parametrize(
    "line",
    [
        "@set me=wizard", "@set me=royalty", "@set me=dark", "@set me=connected", "@set Box=safe",
        "@power me=see_all", "@set Box=a:b", "@edit Box/a=x,y", "@wipe Box", "@lock Box=me",
        "@unlock Box", "@decompile Box", "@cpattr me/a=Box", "@set me/a=wizard", "@alias Box=x",
        "@attribute/access a=visual", "@lset Box/basic=visual", "@mvattr Box/open=me",
        "@set Box/open=!visual", "@atrlock Box/open=on", "think set(Box,a:b)", "think wipe(Box)",
        "think attrib_set(Box/a,b)", "think powers(me,boot)",
    ],
)  # fmt: skip
def test_a_mortal_is_refused(line):
    _, ann, bob, box = cast()
    ann("&a Box=x", "&open Box=x", "@set Box/open=visual", "@lock Box=me")
    bob("&a me=1")
    before = box.to_row(), bob.obj.to_row()
    assert bob(line).strip() == ("You can't lock that!" if line.startswith("@lock") else DENIED)
    assert (box.to_row(), bob.obj.to_row()) == before


def test_a_hidden_attribute_is_not_shown_by_any_route():
    table, ann, bob, _ = cast()
    ann("&secret me=plum")
    wizard = table.wizard("&secret *Bob=plum", "@set *Bob/secret=mortal_dark")
    for who in ("*Ann", "me"):
        for line in (
            "think get(@/secret)", "think xget(@,secret)", "think eval(@,secret)",
            "think default(@/secret,no)", "think edefault(@/secret,no)", "think lattr(@)",
            "think objeval(@,v(secret))", "think grep(@,*,plum)", "think reglattrp(@/.)",
            "examine @", "@decompile @", "@grep/print @=plum", "@edit @/secret=$,!",
            "@cpattr @/secret=me/copy",
        ):  # fmt: skip
            shown = bob(line.replace(" @", f" {who}").replace("(@", f"({who}"))
            assert "plum" not in shown and "SECRET" not in shown, line
    assert "COPY" not in bob.obj.attributes
    shown = wizard("examine *Ann")
    assert "plum" in shown and ann.obj.data["password"] not in shown


def test_ranks_are_audited_and_the_first_wizard_stays_one():
    table, ann, _, _ = cast()
    wizard = table.wizard("@set *Ann=wizard", "@power *Bob=boot")
    assert [row.subject for row in table.disk.journal if row.actor == "Wizard"][-2:] == [
        "Ann",
        "Bob",
    ]
    assert ann("@set #1=!wizard") == DENIED
    assert wizard("@set me=!wizard") == "The first wizard always stays one."


def test_editing_copying_and_wiping_trees():
    _, ann, _, box = cast()
    ann("&a Box=one [fish]", "&a`b`c Box=fish", "&z`y Box=1", "@set Box/z`y=safe")
    assert ann("@edit Box/a=[fish],{x,%r}") == "A - Set: one x,%r"
    assert ann("@edit/regexp Box/a=o(.),[ucstr($1)]") == "A - Set: Ne x,%r"
    assert (
        ann("think [lattr(Box)]/[lattr(Box/a`)]/[nattr(Box/**)]") == "A A`B A`B`C Z Z`Y/A`B A`B`C/5"
    )
    ann("@mvattr Box/a`b`c=me/moved,Box/d", "@mvattr Box/d=Box")
    assert ann("think [v(moved)] [get(Box/d)] [hasattr(Box,a`b`c)]") == "fish fish 0"
    assert ann("@wipe Box") == "3 attributes wiped."
    assert set(box.attributes) == {"Z", "Z`Y"}


@pytest.mark.parametrize("line", ["@alias me=Bob", "&alias me=Al;Bob", "@set me=alias:#1"])
def test_an_alias_must_be_a_free_name(line):
    _, ann, _, _ = cast()
    assert "is not a valid alias" in ann(line)
    assert ann("@alias me=Al;Annie", "think hastype(*Annie,player)") == "Alias set.\n1"


@pytest.mark.parametrize(
    ("key", "passed"),
    [
        ("flag^safe", "10"), ("type^player", "11"), ("name^b*", "01"), ("power^boot", "00"),
        ("objid^%:", "10"), ("dbreflist^friends", "10"), ("!me&(*Bob|#false)", "01"),
    ],
)  # fmt: skip
def test_keys(key, passed):
    _, ann, _, _ = cast()
    ann("@set me=safe", "@set Box=friends:%#", f"@lock/user:club Box={key}")
    assert ann("think [elock(Box/club,me)][elock(Box/user:club,*Bob)]") == passed


@pytest.mark.parametrize("dialect", ["penn", "mux"])
def test_a_decompiled_object_pastes_back(dialect):
    table, ann, _, box = cast(dialect)
    dice, letters = random.Random(3), "ab  \n\t%[]{}()\\,;=:$#&é"
    ann("@set Box=c:[ansi(hr,red)] and [ansi(u,a%b)]", "&t`u Box=1", "@set Box/t=safe visual")
    ann("@lock/user:x Box=me|a:b*", "@lset Box/x=visual !no_inherit", "@set Box=opaque")
    for index, size in enumerate([*range(1, 40), 7000]):
        value = "".join(dice.choices(letters, k=size))
        box.attributes[f"V{':' * (index % 5 == 0)}{index}"] = box.attributes["C"]._replace(
            value=value
        )
    lines = ann("@decompile Box").split("\n")
    table.game.world.rename(box, "Old")
    copy = table.game.world.create(Kind.THING, "Box", ann.obj.id, ann.obj.location)
    assert lines[0] == "@create Box"
    for line in lines[1:]:
        ann(line)
        table.wait(1)
    assert copy.attributes == box.attributes
    assert (copy.flags, copy.data["locks"]) == (box.flags, box.data["locks"])
