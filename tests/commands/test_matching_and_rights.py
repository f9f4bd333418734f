"""Matching, order, `examine` and TinyMUX's rights, with answers seen on the real servers."""

import json

import pytest

from tests.table import Table


def game(dialect):
    table = Table(softcode__dialect=dialect)
    wizard = table.wizard("@dig/teleport Lab", "@dig Yard=In;i,Out", "@create Box", "drop Box")
    ann = table.player("Ann")
    wizard("@teleport *Ann=here")
    ann("@create Red Hat", "@create Old Hat")
    return table, wizard, ann


def located(player, name, how):
    return player(f"think switch(setr(0,locate(me,{name},{how})),#-*,%q0,name(%q0))")


@pytest.mark.parametrize(
    ("dialect", "name", "how", "found"),
    [
        ("penn", "num(old hat)", "i", "Old Hat"),
        ("penn", "num(Box)", "n", "Box"),
        ("penn", "num(Box)", "i", "#-1"),
        ("penn", "num(In)", "e", "In"),
        ("penn", "hat", "i", "#-2"),
        ("penn", "2nd hat", "iz", "Red Hat"),
        ("penn", "2nd hat", "i", "#-1"),
        ("penn", "this hat", "*", "#-1"),
        ("penn", "toward in", "*", "In"),
        ("penn", "*wiz", "p", "Wizard"),
        ("penn", "lab", "l", "Lab"),
        ("penn", "box", "FPn", "#-1"),
        ("penn", "red", "ix", "#-1"),
        ("mux", "num(old hat)", "i", "Old Hat"),
        ("mux", "num(Box)", "n", "Box"),
        ("mux", "2nd hat", "*", "#-1"),
        ("mux", "lab", "h", "Lab"),
        ("mux", "box", "FPn", "Box"),
    ],
)
def test_locate(dialect, name, how, found):
    assert located(game(dialect)[2], name, how) == found


def test_the_latest_arrival_is_listed_first_even_after_a_restart():
    table, wizard, ann = game("penn")
    ann("drop old", "drop red")
    wizard("@open North", "get Box", "drop Box")
    listing = "think iter(lcon(here) [lexits(here)],name(##),,|)"
    assert wizard(listing) == "Box|Red Hat|Old Hat|Ann|Wizard|North|In"
    wizard = table.restart().wizard("@create Pen", "drop Pen")
    assert wizard(listing) == "Pen|Box|Red Hat|Old Hat|Ann|Wizard|North|In"


def test_exits_stored_without_an_order_stay_oldest_first():
    table, wizard, _ = game("penn")
    wizard("@open North")
    for dbref, row in table.disk.objects.items():
        details = {k: v for k, v in json.loads(row.details).items() if k != "arrived"}
        table.disk.objects[dbref] = row._replace(details=json.dumps(details))
    wizard = Table(table.disk).wizard("@open South")
    assert wizard("look").endswith("Obvious exits:\nSouth, In, and North")


def test_a_room_without_a_combat_rule_says_nothing_of_it():
    _, wizard, ann = game("penn")
    assert ann("look") == "Lab\nContents:\nBox\nWizard\nObvious exits:\nIn"
    assert ann("look wizard") == "Wizard\nYou see nothing special."
    assert "attacked" not in wizard("look")


def test_default_flags_and_the_no_command_that_lapses():
    _, wizard, ann = game("penn")
    assert ann("think [flags(me)] [flags(red)] [flags(here)] [flags(In)]") == "PenAc Tn Rn E"
    assert ann("&c red=$tip:@pemit %#=Tipped.", "tip").endswith("Tipped.")
    assert ann("@set red=!no_command") == "Red Hat - NO_COMMAND reset."
    ann("@set old=no_command", "&c old=$doff:@pemit %#=Doffed.", "@clone old")
    assert "Doffed." not in ann("doff")
    ann("enter Wizard")
    assert ann.obj.location == wizard.obj.location


def test_tinymux_lists_attributes_as_they_were_set():
    table, wizard, _ = game("mux")
    wizard("&ZED Box=1", "&ALPHA Box=2", "&ZED Box=4", "@desc Box=A box.")
    assert table.restart().wizard()("think lattr(Box)") == "Created Modified ZED ALPHA Desc"


def test_inherit_lends_a_wizards_rights_only_while_both_hold():
    table, wizard, ann = game("mux")
    rights = "think [controls(Box,*Ann)] [hasflag(Box,wizard)]"
    assert wizard(rights) == "0 0"
    wizard("@set Box=inherit")
    assert table.restart().wizard()(rights) == "1 0"
    table, wizard, ann = game("mux")
    assert ann("@set red=inherit", "think [controls(red,Box)] [controls(red,me)]").endswith("0 1")
    assert ann("think [controls(old,red)] [controls(old,me)]") == "0 0"
    wizard("@set Box=inherit", "@chown Box=*Ann")
    assert wizard("think controls(Box,here)") == "0"


def test_a_tinymux_zone_is_shared_by_its_enter_lock():
    _, wizard, ann = game("mux")
    wizard("@create Zone", "@lock/enter Zone=me", "@chzone Box=Zone")
    assert ann("think controls(me,Box)") == "0"
    wizard("@lock/enter Zone=*Ann", "@chzone me=Zone")
    assert ann("think [controls(me,Box)] [controls(me,*Wizard)]") == "1 0"


@pytest.mark.parametrize(
    ("short", "whole"),
    [("d", "DefaultLock"), ("u", "UseLock"), ("tel", "TeloutLock"), ("g", "GetFromLock")],
)
def test_tinymux_lock_names(short, whole):
    wizard = game("mux")[1]
    assert wizard(f"@lock/{short} Box=Ann") == "Locked."
    assert wizard(f"think lock(Box/{whole})") == "*Ann"
    assert wizard(f"@unlock/{whole} Box", f"think <[lock(Box/{short})]>") == "Unlocked.\n<>"


def test_examine_in_tinymux():
    _, wizard, ann = game("mux")
    wizard("&ZED Box=4", "&MID Box=3", "@set Box/MID=visual", "@desc Box=A box.")
    lines = wizard("examine Box").splitlines()
    assert lines[1:4] == [
        "Type: THING Flags:",
        "A box.",
        "Owner: Wizard  Key: *UNLOCKED* Pennies: 0",
    ]
    assert lines[8:11] == ["ZED: 4", "MID [V]: 3", "No exits."]
    assert ann("examine Box") == "Box is owned by Wizard"
    assert ann("examine/full Box") == "A box.\nMID: 3\nBox is owned by Wizard"
    assert ann("examine Box/ZED") == "No matching attributes found."
    assert ann("examine/debug Box") == "Permission denied."


def test_examine_in_pennmush():
    _, wizard, ann = game("penn")
    wizard("&ZED Box=4", "&MID Box=3", "@set Box/MID=visual", "@desc Box=A box.")
    assert ann("examine Box") == "A box.\nMID [#1v]: 3\nBox is owned by Wizard"
    assert wizard("examine/mortal Box").splitlines()[:-1] == ["A box.", "MID [#1v]: 3"]
    assert "Contents:" in wizard("examine here")
    assert "Contents:" not in wizard("examine/opaque here", "brief/opaque", "look/opaque")
    assert "Flags value: NO_COMMAND" in wizard("examine/debug Box")
    assert ann("examine/debug me") == "Permission denied."
