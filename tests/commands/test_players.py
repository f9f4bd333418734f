"""Help, names, talk and WHO."""

import re

import pytest

from commands.core.registry import all_commands
from commands.help.reading import topics
from mush.text import fit, paint, plain
from mush.world.accounts import LONGEST_NAME
from tests.world.scenes import attack, scene


def test_help_covers_every_command_and_order():
    table, wizard, *_ = scene()
    index = wizard("help commands").lower().split()
    everything = {**table.game.mode.verbs, **all_commands()}
    for word, found in everything.items():
        lines = wizard(f"help {word.upper()}").lower().splitlines()
        if word in topics() and word != found.name:  # A topic wins over an alias, and tells of it.
            assert f"also: {word}" in topics()[word]
        else:
            assert lines[1].startswith(found.name.lower()), word
        assert len(lines) > 4 and found.name.lower() in index


@pytest.mark.parametrize(("sign", "name"), [('"', "say"), (":", "pose"), (";", "semipose")])
def test_help_covers_the_prefixes(sign, name):
    _, _, ann, _ = scene()
    assert ann(f"help {sign}") == ann(f"help {name}")


@pytest.mark.parametrize(
    ("typo", "meant"),
    [("strke bo", "strike"), ("+shet", "+sheet"), ("help dodeg", "dodge"), ("+statsu", "+status")],
)
def test_a_typo_gets_a_suggestion(typo, meant):
    _, _, ann, _ = scene()
    assert f'"{meant}"' in ann(typo)


@pytest.mark.parametrize(
    "line",
    [
        "TARGET {}",
        "strike {}",
        "@grant {}=mstrike",
        "@heal {}",
        "page {}=hi",
        "@boot {}",
        "+consent {}",
    ],
)
def test_case_15_an_ambiguous_name_is_asked_about(line):
    table, wizard, *_ = scene(names=("Rexford", "Rex"))
    wizard("arena")
    assert "Rex or Rexford" in wizard(line.format("Re"))
    assert not table.disk.journal and not wizard.events("target")
    answer = wizard(line.format("Rex"))
    assert "Rex" in answer and "Rexford" not in answer


def test_case_11_a_cut_name_keeps_its_colour_to_itself():
    cell = fit(paint("Bartholomew-the-Red", "red"), 10)
    assert plain(cell) == "Bartholome" and cell.endswith("\x1b[0m")


@pytest.mark.parametrize("width", [40, 80])
@pytest.mark.parametrize("viewer", ["Bo", "Wizard"])
def test_case_12_who_lines_up(viewer, width):
    table, *_ = scene(names=("Bo", "W" * LONGEST_NAME))
    rows = table.player(viewer, width=width)("WHO").splitlines()
    columns = [found.start() for row in rows if (found := re.search(r"\d\d:\d\d", row))]
    assert len(columns) == 3 and len(set(columns)) == 1
    assert ("127.0.0.1" in "".join(rows)) == (viewer == "Wizard")


@pytest.mark.parametrize(
    ("line", "heard"),
    [
        ("say hi", 'Ann says, "hi"'),
        ('"hi', 'Ann says, "hi"'),
        ("POSE waves.", "Ann waves."),
        (":waves.", "Ann waves."),
        (";'s here.", "Ann's here."),
    ],
)
def test_talk_reaches_the_room_only(line, heard):
    _, wizard, ann, bo = scene()
    wizard.read(), bo.read()
    assert ann(line)
    assert (bo.read(), wizard.read()) == (heard, "")


def test_a_page_reaches_only_its_recipient():
    _, wizard, ann, bo = scene()
    bo.read()
    ann("page wiz=psst", "page again")
    heard = wizard.read()
    assert "psst" in heard and "again" in heard and not bo.read()


def test_talking_looking_and_status_cost_no_phase():
    _, _, ann, bo = scene()
    attack(ann, "strike bo")
    bo("say ow", ":winces", "look", "look ann", "+status", "+sheet", "WHO", "help")
    assert "in hand" in bo("+status")


def test_the_lists_show_what_one_has_or_all():
    _, _, ann, _ = scene()
    for command, other in (("@listskills", "MSTRIKE"), ("@listpowers", "ARMOR")):
        assert other not in ann(command) and other in ann(f"{command} ALL")
    assert "DEX  14" in ann("@listcharacteristics")
