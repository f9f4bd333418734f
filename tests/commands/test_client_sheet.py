"""Hot keys, Char.Sheet, Char.Builder and applying with a file, in a whole game."""

import base64
import json

import pytest

from mush.datafile import MAX_FILE_BYTES
from tests.designer.files import hdc, power, tag
from tests.server.test_signals import ask
from tests.table import Table
from tests.world.scenes import no_fault_is_logged  # noqa: F401

ZAP = hdc(body=tag("POWERS", power("ENERGYBLAST", 30, NAME="Zap")), STR=10).encode("utf-16")


def subscribed(table, name="Ann"):
    return ask(table.player(name), "Core.Supports.Set", ["Combat 1", "Combat.Keys 1"])


def keys(player):
    return {m["key"]: m["id"] for m in player.received("Combat.Moves")[-1] if "key" in m}


def view(player, package):
    return ask(player, package, None).received(package)[-1]


def apply(player, content, name="ann.hdc", size=None):
    ask(player, "Char.Apply", {"name": name, "size": size or len(content)})
    for at in range(0, len(content), 500):
        ask(player, "Char.Apply", {"data": base64.b64encode(content[at : at + 500]).decode()})
    return player.received("Char.Apply")[-1]


def test_a_new_maneuver_takes_a_free_key_and_moves_none():
    ann = subscribed(table := Table())
    before = keys(ann)
    assert {"strike", "block", "dodge", "recover"} <= set(before.values())
    grants = [f"@grant Ann={key}" for key in table.game.mode.book.maneuvers]
    table.wizard(*grants)
    assert keys(ann).items() > before.items() and len(keys(ann)) == 9
    assert keys(subscribed(table.restart())) == keys(ann)


def test_assigning_a_key_swaps_and_clearing_one_lasts():
    ann = subscribed(Table())
    for move, key in (("dodge", "1"), ("kick", ""), ("grab", "g"), ("no such", "3"), ("grab", "!")):
        ask(ann, "Combat.Keys.Set", {"id": move, "key": key})
    ann("holodeck")
    wanted = {"1": "dodge", "6": "block", "7": "strike", "8": "abort", "9": "recover", "g": "grab"}
    assert keys(ann) == wanted


def test_the_sheets_own_lines_switch_shift_and_roll(tmp_path):
    table = Table(game__import_folder=tmp_path)
    ann, wizard = table.player("Ann"), table.wizard("@spawn kilnflare")
    sheet = json.loads(wizard("+export Kilnflare"))
    (tmp_path / "k.json").write_text(json.dumps(sheet).replace('"ULTRA_SLOT"', '"OTHER"'))
    wizard("@import k.json=Ann")

    def item(name):
        sections = view(ann, "Char.Sheet")["sections"]
        return next(i for section in sections for i in section["items"] if name in i["name"])

    was = item("Updraught")["switch"]["on"]
    ann(item("Updraught")["switch"]["command"])
    assert item("Updraught")["switch"]["on"] is not was
    ann(f"{item('Firebolt')['slot']['command']} 20")
    assert (item("Firebolt")["slot"]["points"], item("Firebolt")["slot"]["most"]) == (20, 60)
    for roll in view(ann, "Char.Sheet")["rolls"]:
        assert f'needing {roll["target"]}). Ann rolls "{roll["label"]}"' in ann(roll["command"])


def test_each_price_in_the_builder_is_what_its_line_costs():
    ann = Table(characters__budget=500).player("Ann")
    first = view(ann, "Char.Builder")
    for step in (*first["characteristics"], *first["entries"]):
        ann(step["more"])
        assert first["left"] - view(ann, "Char.Builder")["left"] == step["next"], step
        ann("+chargen/undo")
    for each in (item for listed in first["lists"] for item in listed["items"] if item["cost"]):
        assert "Spent" in ann(each["command"]), each
        (taken,) = view(ann, "Char.Builder")["purchases"]
        assert abs(taken["cost"]) == each["cost"], each
        assert "Spent" in ann(taken["drop"])


def test_a_file_waits_for_staff_even_where_drafts_do_not():
    table = Table()
    ann = table.player("Ann")
    assert apply(ann, ZAP) == {"submitted": True}
    assert "Zap" not in ann("+sheet") and "waiting" in ann("+chargen STR=15")
    table = table.restart()
    wizard = table.wizard()
    assert "Zap" in (shown := wizard("@chargen Ann")) and "From ann.hdc: 160 points" in shown
    assert "Approved" in wizard("@chargen/approve Ann")
    ann = table.player("Ann")
    assert "Zap" in ann("+sheet") and view(ann, "Char.Builder")["left"] == 0
    assert "already made" in apply(ann, ZAP)["problem"]


@pytest.mark.parametrize("line", ["+chargen/withdraw", "@chargen/reject Ann=too strong"])
def test_a_file_that_is_not_approved_leaves_the_earlier_draft(line):
    table = Table()
    ann = table.player("Ann", "+chargen DEX=18")
    before = view(ann, "Char.Builder")["characteristics"]
    apply(ann, ZAP)
    (ann if line[0] == "+" else table.wizard())(line)
    assert view(ann, "Char.Builder")["characteristics"] == before
    ann("+chargen/finish yes")
    assert "Zap" not in ann("+sheet")


@pytest.mark.parametrize(
    ("content", "size", "problem"),
    [
        (b"", MAX_FILE_BYTES + 1, "limit of 4 MiB"),
        (b"", 0, "is empty"),
        (b"hello", 0, "is neither a Hero Designer file"),
        (b"<!DOCTYPE a [<!ENTITY b 'c'>]><a/>", 0, "DOCTYPE"),
        (b"<a>" * 50, 0, "nested"),
        (ZAP, 10, "longer than"),
    ],
    ids=range(6),
)
def test_a_bad_file_is_refused_by_name(content, size, problem):
    ann = Table().player("Ann")
    answer = apply(ann, content, size=size)["problem"]
    assert answer.startswith("ann.hdc: ") and problem in answer
    assert view(ann, "Char.Builder")["stage"] == "draft"


def test_a_guest_cannot_apply():
    (guest := Table().client())("connect guest")
    assert "Guests may not" in apply(guest, ZAP)["problem"]
