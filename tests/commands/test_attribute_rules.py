"""@attribute's rules, and what each attribute flag forbids."""

import random

import pytest

from tests.table import Table

DENIED = "Permission denied."


def cast(dialect="penn"):
    """The first wizard, another wizard, and a mortal who has dropped a box."""
    table = Table(softcode__dialect=dialect)
    ann, wiz = (
        table.player("Ann", "@create Box", "drop Box", "@set Box=!no_command"),
        table.player("Wiz"),
    )
    return table, table.wizard("@set *Wiz=wizard"), wiz, ann


@pytest.mark.parametrize("dialect", ["penn", "mux"])
@pytest.mark.parametrize(
    ("flag", "readers", "writers"),
    [
        ("wizard", "god wiz ann", "god wiz"),
        ("hidden", "god wiz", "god wiz"),
        ("god", "god wiz ann", "god"),
        ("const", "god wiz ann", ""),
        ("god_dark", "god", "god"),
        ("internal", "", ""),
    ],
)
def test_who_reads_and_writes_under_a_rule(dialect, flag, readers, writers):
    _, god, wiz, ann = cast(dialect)
    god(
        "&old *Ann=plum",
        f"@attribute/access/retroactive old={flag}",
        f"@attribute/access new={flag}",
    )
    for name, who in {"god": god, "wiz": wiz, "ann": ann}.items():
        for line in ("think get(*Ann/old)", "think u(*Ann/old)", "examine *Ann", "@decompile *Ann"):
            assert ("plum" in who(line)) == (name in readers), (name, line)
    for name, who in {"ann": ann, "wiz": wiz, "god": god}.items():
        for line in ("&old *Ann=x", "&new`leaf *Ann=x", "&new *Ann=x", "@set *Ann/old=visual"):
            before = ann.obj.to_row()
            who(line)
            assert name in writers or ann.obj.to_row() == before, (name, line)
        assert (ann.obj.text("NEW") == "x") == (name in writers)


def test_staff_cannot_get_round_a_rule_of_the_first_wizard():
    _, god, wiz, _ = cast()
    god("@attribute/access key=god_dark", "&key *Wiz=think plum")
    for line in ("/access key=none", "/delete key", "/rename key=k", "/access other=const"):
        assert wiz(f"@attribute{line}") == DENIED
    assert "plum" not in wiz("think v(key)", "@trigger me/key", "@include me/key")
    assert wiz("&a me=1", "@set me/a=god").endswith(DENIED)


@pytest.mark.parametrize(
    ("rule", "typed", "stored"),
    [
        ("/enum | rank=Ensign|First Officer|First", "fir", "First Officer"),
        ("/enum | rank=Ensign|First Officer|First", "FIRST", "First"),
        ("/enum | rank=Ensign|First", "Ensign|First", None),
        ("/enum rank=a b", "c", None),
        ("/enum rank=a b", "", None),
        ("/limit rank=^e.$", "E3", "E3"),
        ("/limit rank=^e.$", "O3", None),
    ],
)
def test_a_limit_holds_by_every_route(rule, typed, stored):
    table, *_ = cast()
    table.wizard("@attribute/access rank=none", f"@attribute{rule}")
    ann = table.restart().player("Ann", f"&other me={typed}")
    for line in (
        "&rank me={}",
        "@set me=rank:{}",
        "think attrib_set(me/rank,{})",
        "@cpattr me/other=me/rank",
    ):
        ann("&rank me", line.format(typed))
        assert getattr(ann.obj.attributes.get("RANK"), "value", None) == stored


def test_rules_are_shown_renamed_and_dropped():
    _, god, _, ann = cast()
    god("@attribute/access rank=visual", "@attribute/enum | rank=a|b")
    assert ann("@attribute rank") == "Attribute: RANK\n     Enum: a|b\n    Flags: visual"
    assert god("@attribute/decompile rank").splitlines()[1:] == [
        "@attribute/access RANK=visual",
        "@attribute/enum | RANK=a|b",
    ]
    assert god("@attribute/limit rank=*") == "Invalid Regular Expression."
    god("@attribute/rename rank=grade")
    assert ann("&rank me=c", "&grade me=c").endswith(
        "Set.\nValue for GRADE needs to be one of: a|b"
    )
    god("@attribute/delete grade")
    assert ann("&grade me=c").endswith("Set.")


def test_in_tinymux_a_rule_reaches_every_copy_and_leaves_their_own_flags():
    _, god, _, ann = cast("mux")
    god("&a *Ann=1", "&a Box=1", "@set Box/a=wizard", "@attribute/access a=wizard")
    god("@set *Ann/a=!wizard")
    assert ann("&a me=2") == DENIED
    god("@attribute/access a=!wizard")
    assert (ann("&a me=2"), ann("&a Box=2")) == ("Set.", DENIED)


@pytest.mark.parametrize(
    ("dialect", "lines", "last"),
    [
        ("mux", ["&_note me=1"], DENIED),
        ("penn", ["&_note me=1"], "Ann/_NOTE - Set."),
        ("mux", ["&a Box=1", "@lock Box/a", "&a Box=2"], DENIED),
        ("mux", ["&a Box=1", "@lock Box/a", "@unlock Box/a", "&a Box=2"], "Set."),
        ("penn", ["&a Box=1", "@set Box/a=safe", "@set Box/a=visual"], DENIED),
        ("penn", ["&a Box=1", "@set Box/a=safe", "@set Box/a=!safe"], "Box/A - safe reset."),
        ("penn", ["&a`b Box=1", "@set Box/a=no_clone", "think hasattr(clone(Box),a`b)"], "0"),
        ("mux", ["&a Box=$r *:@pemit %#=%0", "r [add(1,2)]"], "3"),
        ("mux", ["&a Box=$r *:@pemit %#=%0", "@set Box/a=no_parse", "r [add(1,2)]"], "[add(1,2)]"),
        ("mux", ["@desc Box=%n", "@set Box/desc=no_eval", "think eval(Box,desc)"], "%n"),
        ("mux", ["&a Box=@pemit %#=ran", "@set Box/a=no_eval", "@include Box/a"], ""),
        ("mux", ["@ause Box=@pemit %#=ran", "@set Box/ause=no_eval", "@use Box=k", "use Box"], "k"),
    ],
)  # fmt: skip
def test_what_a_flag_does(dialect, lines, last):
    *_, ann = cast(dialect)
    ann(*lines[:-1])
    assert ann(lines[-1]).split("\n")[-1] == last


@pytest.mark.parametrize("dialect", ["penn", "mux"])
def test_any_text_set_no_eval_evaluates_to_itself(dialect):
    *_, ann = cast(dialect)
    dice, pieces = random.Random(1), [*"[](){}%\\,;$# r0", "add(1,2)", "##"]
    ann("&a me=x", "@set me/a=no_eval")
    for _ in range(60):
        text = "".join(dice.choices(pieces, k=12))
        ann.obj.attributes["A"] = ann.obj.attributes["A"]._replace(value=text)
        assert ann("think <[u(a)]>") == f"<{text}>"


@pytest.mark.parametrize(("flag", "seen"), [("no_name", "'s go."), ("no_space", "Ann's go.")])
def test_the_name_before_what_others_see(flag, seen):
    _, _, wiz, ann = cast()
    ann("@use Box=ok", "@ouse Box='s go.", f"@set Box/ouse={flag}")
    wiz.read()
    ann("use Box")
    assert wiz.read() == seen


def test_a_wildcard_does_not_wipe_a_wizard_attribute():
    _, _, wiz, ann = cast()
    wiz("&a *Ann=1", "@set *Ann/a=wizard", "@wipe *Ann/a*")
    assert "A" in ann.obj.attributes
    wiz("@wipe *Ann/a")
    assert "A" not in ann.obj.attributes


@pytest.mark.parametrize(
    ("dialect", "bar"),
    [("mux", ["@lock/use Base=*Wiz"]), ("penn", ["&t Box=x", "@set Box/t=no_command"])],
)
def test_a_command_of_a_parent_can_be_barred(dialect, bar):
    *_, ann = cast(dialect)
    ann("@create Base", "@set Base=no_command", "&t`c Base=$ping:@pemit %#=ran", "@parent Box=Base")
    assert ann("ping") == "ran"
    ann(*bar)
    assert ann("ping").startswith("Huh?")


@pytest.mark.parametrize("dialect", ["penn", "mux"])
def test_get_does_not_tell_whether_a_hidden_attribute_is_set(dialect):
    _, god, _, ann = cast(dialect)
    god("@attribute/access note=hidden")
    without = ann("think get(me/note)")
    god("&note *Ann=spy")
    assert ann("think get(me/note)") == without


def test_a_lock_set_no_clone_stays_behind():
    *_, ann = cast()
    ann("@lock/use Box=me", "@lock/enter Box=me", "@lset Box/use=no_clone")
    assert ann("think llocks(clone(Box))").split("\n")[-1] == "Enter"
