"""Combat.Ask and Combat.Try, in a whole game."""

import pytest

from commands.gmcp.tiles import LONGEST_ORDER
from tests.table import Table

VENUES = {
    "hero": ("ruins",),
    "magnum": ("depot", "+mission/start"),
    "board": ("crypt", "+mission/start"),
}


def arrive(*lines, table=None):
    ann = (table or Table()).player("Ann")
    ann.connection.gmcp_received("Core.Supports.Set", ["Combat 1"])
    ann(*lines)
    ann.table.tick(3)
    return ann


def answer(player, question, data, package):
    player.signals.clear()
    player.connection.gmcp_received(question, data)
    player.table.settle()
    (found,) = player.received(package)
    return found


def ask(player, tile):
    return answer(player, "Combat.Ask", {"tile": tile}, "Combat.Tile")


def attempt(player, command):
    return answer(player, "Combat.Try", {"command": command}, "Combat.Preview")


def menu(player, tile):
    return {move["command"]: move for move in ask(player, tile)["moves"]}


def picture_of(player):
    picture = player.received("Combat.Picture")[-1]
    return picture, {fighter["name"]: fighter["tile"] for fighter in picture["fighters"]}


@pytest.mark.parametrize("mode", VENUES)
def test_every_entry_agrees_with_its_preview_and_asking_changes_nothing(mode):
    ann = arrive(*VENUES[mode])
    picture, tiles = picture_of(ann)
    room_fight = ann.table.game.fighters.fight_around(ann.obj)
    steps, legal = len(room_fight.input_log.steps), 0
    ann.read()
    for tile in (*tiles.values(), *list(picture["reach"])[:3]):
        for command, move in menu(ann, tile).items():
            if not (move.get("aimed") or move.get("plain")):
                shown = attempt(ann, command)
                assert (shown["problem"] is None) == move["legal"], command
                assert (shown["chance"], shown["cost"]) == (move["odds"], move.get("cost", ""))
                legal += move["legal"]
    assert legal > 5 and len(room_fight.input_log.steps) == steps and not ann.read()


def test_a_foe_offers_attacks_without_being_the_target():
    ann = arrive("ruins")
    _, tiles = picture_of(ann)
    offered = menu(ann, tiles["Looter"])
    assert offered["strike Looter"]["odds"] == 0.625 and "dodge" not in offered
    assert "3 END" in offered["strike Looter"]["cost"]
    assert attempt(ann, "strike Looter")["path"]


def test_the_ground_offers_a_walk_and_tells_its_steps():
    ann = arrive("ruins")
    picture, tiles = picture_of(ann)
    tile = next(iter(picture["reach"]))
    found = ask(ann, tile.lower().replace("-", ""))
    assert found["tile"] == tile and found["tn"] and found["steps"]
    assert found["moves"][0]["command"] == f"move {tile}"
    assert menu(ann, tiles["Ann"])["move"]["aimed"]


def test_a_squad_offers_select_and_a_change_of_weapon():
    ann = arrive(*VENUES["magnum"])
    picture, tiles = picture_of(ann)
    assert "draw pistol" in menu(ann, tiles[picture["you"]])
    first = ask(ann, tiles["Boone"])["moves"][0]
    assert "Your orders go to Boone" in ann(first["command"])


def test_a_name_that_could_be_misread_is_given_by_number():
    table = Table()
    table.wizard("ruins", "@name Looter=Prowler", "out")
    ann = arrive("ruins", table=table)
    picture, _ = picture_of(ann)
    twins = [each for each in picture["fighters"] if each["name"] == "Prowler"]
    assert len(twins) == 2
    for twin in twins:
        assert f"strike {twin['id']}" in menu(ann, twin["tile"])


@pytest.mark.parametrize("mode", VENUES)
def test_nonsense_gets_an_empty_answer_or_a_reason(mode):
    ann = arrive(*VENUES[mode])
    for tile in ("", "A-0", "ZZ-999", "A-1^9", "x" * 5000, 7, None, ["A-1"]):
        found = ask(ann, tile)
        assert found["moves"] == [] and "steps" not in found and len(found["tile"]) < 20
    for command in ("", "dance", "move ZZ-999", "strike Zed", "@dig Hole", "move " * 900, {}):
        shown = attempt(ann, command)
        assert shown["problem"] and len(shown["command"]) <= LONGEST_ORDER


def test_there_is_nothing_to_ask_in_an_open_room_or_before_login():
    ann = arrive("arena")
    assert ask(ann, "A-1") == {"tile": "A-1", "moves": []}
    assert "no fighter on a map" in attempt(ann, "move A-1")["problem"]
    stranger = ann.table.client()
    stranger.connection.gmcp_received("Combat.Ask", {"tile": "A-1"})
    ann.table.settle()
    assert not stranger.received("Combat.Tile")


def test_a_room_names_the_mission_that_it_would_start():
    rooms = arrive("depot").received("Room.Info")
    assert "mission" not in rooms[0] and rooms[-1]["mission"] == "depot"


def test_a_posed_fighter_with_no_target_is_offered_marks_on_a_foes_tile():
    table = Table()
    table.wizard("ruins", "@mode posed", "out")
    ann, bo = arrive("ruins", table=table), table.player("Bo", "ruins")
    bo("strike Ann")
    table.tick(3)
    assert table.game.fighters.room_fight_of(ann.obj).fight.target_of(ann.obj.ref) is None
    buttons = {move["command"]: move for move in ann.received("Combat.Moves")[-1]}
    assert not buttons["mark with strike"]["legal"]
    offered = menu(ann, picture_of(ann)[1]["Bo"])
    mark = offered["mark Bo with strike"]
    assert mark["legal"] and mark["label"] == "Mark Bo with strike"
    assert "mark Bo with haymaker" not in offered


def test_a_door_offers_to_open_before_it_offers_a_shot():
    ann = arrive(*VENUES["magnum"])
    fight = ann.table.game.fighters.seated(ann.obj).fight
    fight.put(fight.units[picture_of(ann)[0]["you"]], fight.field.layout.cell("R-10"))
    ann("crouch")
    first, *rest = menu(ann, "S-10")
    assert first == "open S-10" and any(command.startswith("shoot") for command in rest)


def test_stairs_offer_to_go_up():
    ann = arrive("foundry")
    for _ in range(10):
        ann("move N-5")
        ann.table.tick(12)
    up = [move for move in menu(ann, "N-4").values() if move["label"].startswith("Go up")]
    assert up and all(move["command"].endswith("^1") for move in up)
