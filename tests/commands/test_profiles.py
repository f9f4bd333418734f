"""+finger, +where and ooc."""

import json

import pytest

from commands.profiles.finger import LONGEST_TEXT, MOST_FIELDS, PROFILES
from commands.safety.exporting import gather
from tests.table import Table


def lobby():
    table = Table()
    return table, table.wizard(), table.player("Ann"), table.player("Bo")


def test_a_profile_keeps_its_words_and_its_order():
    _, _, ann, bo = lobby()
    ann("+finger/set pronouns=she/her", "+finger/set Hooks=100% [sic], a=b%rSecond")
    ann("+finger/set PRONOUNS=they/them")
    rows = [line.split() for line in bo("+finger Ann").splitlines()[-3:]]
    assert rows == [["PRONOUNS", "they/them"], ["Hooks", "100%", "[sic],", "a=b"], ["Second"]]
    ann("+finger/set hooks=")
    assert "sic" not in bo("+finger Ann")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("+finger/set last ON=never", "fills in Last on"),
        ("+finger/set a/b=c", "field's name"),
        ("+finger/set Quote=", "no Quote"),
        ("+finger/set Quote", "Usage"),
        (f"+finger/set Quote={'x' * (LONGEST_TEXT + 1)}", "not 2,001"),
        ("+finger/clear Bo", "Permission denied"),
        ("+finger Nobody", "no player"),
    ],
    ids=range(7),
)
def test_a_refusal_names_its_cause(line, cause):
    table, _, ann, _ = lobby()
    assert cause in ann(line)
    assert PROFILES.of(table.game).get(ann.obj.objid) is None


def test_a_full_profile_can_be_edited_but_not_grown():
    _, _, ann, _ = lobby()
    ann(*(f"+finger/set F{n}=x" for n in range(MOST_FIELDS)))
    assert "at most" in ann("+finger/set More=x")
    assert "is set" in ann("+finger/set F1=y")


def test_the_ignored_and_the_muted_are_not_heard():
    _, wizard, ann, bo = lobby()
    bo("+finger/set Quote=rude")
    ann("+ignore Bo")
    bo("ooc rude")
    assert "rude" not in ann.read() + ann("+finger Bo")
    wizard("@mute Bo=1h/Rudeness")
    bo("ooc ruder", "+finger/set Quote=ruder")
    assert "ruder" not in wizard.read() + wizard("+finger Bo")
    wizard("+finger/clear Bo")
    assert "rude" not in wizard("+finger Bo")


def test_a_profile_is_exported_and_goes_with_its_player():
    table, wizard, ann, _ = lobby()
    ann("+finger/set Quote=Hello")
    objid = ann.obj.objid
    assert json.loads(gather(table.game, ann.obj)())["profile"] == {"Quote": "Hello"}
    wizard("@nuke *Ann", "@nuke *Ann")
    assert PROFILES.of(table.game).get(objid) is None


@pytest.mark.parametrize("hiding", ["@set *Bo=UNFINDABLE", "@set Den=UNFINDABLE", "@set Den=DARK"])
def test_a_private_place_is_not_given(hiding):
    _, wizard, ann, _ = lobby()
    wizard("@dig/teleport Den", "@teleport *Bo=here")
    assert "Bo, Wizard" in ann("+where") and "Den" in ann("+finger Bo")
    wizard(hiding.replace("Den", "here"))
    assert "(private)" in next(line for line in ann("+where").splitlines() if "Bo" in line)
    assert "Den" not in ann("+finger Bo")


def test_hidden_staff_seem_to_be_away():
    _, wizard, ann, _ = lobby()
    assert "idle" in ann("+finger Wizard")
    wizard("@hide/on")
    assert "Wizard" not in ann("+where") and "idle" not in ann("+finger Wizard")


def test_ooc_reaches_the_room_but_not_the_scene():
    _, _, ann, bo = lobby()
    ann("+scene/start Tea", ":pours.")
    bo.read()
    assert '<OOC> Ann says, "100% back"' in ann("ooc 100% back")
    ann("ooc :waves")
    assert "<OOC> Ann waves" in bo.read()
    log = ann("+scene/log 1")
    assert "pours" in log and "OOC" not in log


def test_a_games_own_commands_come_first():
    _, wizard, ann, _ = lobby()
    wizard("@create Sign", "@set Sign=!NO_COMMAND", "drop Sign")
    wizard("&A Sign=$ooc *:@pemit %#=ours", "&B Sign=$+where:@pemit %#=ours")
    assert (ann("ooc hi").strip(), ann("+where").strip()) == ("ours", "ours")


@pytest.mark.parametrize(
    "lines",
    [
        ("+finger/set Quote={}", "+finger"),
        ("+fing/set Quote={}", "+finger"),
        ("+background/set {}", "+background"),
        ("+scene/start {}", "+scenes"),
        ("+request Title={}", "+myjob 1"),
        ("+request Title=Text\n+myjob/add 1={}", "+myjob 1"),
        ("+roll INT={}", "+roll/check"),
    ],
)
def test_a_plus_command_keeps_prose_as_typed(lines):
    ann, typed = Table().player("Ann"), r"50%n [sic] {a} \o/"
    ann(*lines[0].replace("{}", typed).splitlines())
    assert typed in ann(lines[1])


def test_a_help_page_keeps_the_indent_of_its_first_line():
    assert Table().player("Ann")("help profiles").splitlines()[1].startswith("  +where")
