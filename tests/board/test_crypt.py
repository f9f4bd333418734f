"""The shipped dungeon and the text board, through what a player types and reads."""

import random
import re

import pytest

from commands.maps.board.drawing import BoardDrawing
from commands.maps.board.slots import Slots
from mush.combat.missions.file import Catalogue
from mush.text import plain, width
from tests.server.test_signals import ask
from tests.table import Table


class Delve:
    def __init__(self, start="", seed=1, **terminal):
        self.table = Table(game__seed=seed)
        self.ann = self.table.player("Ann", "crypt", **terminal)
        self.screen = self.ann(f"+mission/start {start}")
        self.room_fight = self.table.game.fighters.fight_around(self.ann.obj)

    def await_turn(self):
        fight, seat = self.room_fight.fight, set(self.room_fight.seats[self.ann.obj.id])
        self.table.tick_until(lambda: fight.over or seat.intersection(fight.waiting_for()))
        self.screen += "\n" + self.ann.read()

    def turn_of(self, who):
        self.await_turn()
        while who not in self.room_fight.fight.waiting_for():
            self.ann("pass")
            self.await_turn()
        return self.ann


def test_following_the_hints_wins_the_dungeon_and_a_level(monkeypatch):
    monkeypatch.setattr("mush.bots.board.styles.HINT", "normal")  # The deepest search is slow.
    delve = Delve("crypt easy")
    ann = delve.ann
    ask(ann, "Core.Supports.Add", ["Combat 1"])
    while delve.await_turn() or not delve.room_fight.fight.over:
        line = re.search(r"Hint for \w+: (.*)", ann("hint"))[1]
        delve.screen += "\n" + ann(line)
    assert "The Cinder Crypt is won. You earn 100 experience. You are now level 2" in delve.screen
    assert "makes camp" in delve.screen
    assert "Strength +3" in ann("+chargen strength=+1")
    assert "you have 0" in ann("+chargen dexterity=+1")
    boards = [picture for picture in ann.received("Combat.Picture") if picture["kind"] == "board"]
    assert {tuple(picture["encounter"]) for picture in boards} == {(n, 4) for n in range(1, 5)}
    first = [f["name"] for p in boards if p["encounter"][0] == 1 for f in p["fighters"]]
    assert "Rat" in first and "Drake" not in first
    assert any(event["target"] == "Drake" for event in ann.events("attack"))
    assert {"health", "maxhealth", "heat", "maxheat"} <= set(ann.received("Char.Vitals")[-2])


def test_the_dungeon_has_every_monster_and_the_mirror_match_is_even():
    crypt = Catalogue(None).load("crypt")
    met = {role.description.get("monster") for role in crypt.roles.values()}
    assert met - {None} == set(crypt.setting.mode.book.monsters)
    halves = {"red": [], "blue": []}
    for role in Catalogue(None).load("mirror").roles.values():
        column, row = role.description["place"].split("-")
        depth = abs("ABCDEFGH".index(column) - 3.5)
        halves[role.side].append(role.description | {"side": role.seat, "place": (depth, row)})
    assert halves["red"] == halves["blue"]


def test_a_second_player_can_take_the_other_side_of_the_mirror():
    delve = Delve("mirror")
    bo = delve.table.player("Bo", "crypt")
    delve.ann("+mission/invite Bo")
    assert "You command" in bo("+mission/join blue")
    assert not delve.room_fight.bots


def test_a_preview_marks_the_reach_or_else_draws_the_path_and_tells_the_chain():
    ann = Delve().turn_of("Ember")
    reach = ann("+preview fireball")
    assert "* in reach" in reach and "*Slime" in reach and "*Ann" not in reach
    aimed = ann("+preview fireball slime")
    assert re.search(r">Ember +1\. +2Ann", aimed) and "*Slime" in aimed and "*Goblin" not in aimed
    assert "Chance:" in aimed and "spreads through the oil" in aimed


def test_the_board_starts_each_turn_until_it_is_turned_off():
    delve = Delve()
    ann = delve.turn_of("Ember")
    assert ">Ember" in delve.screen + ann("board")
    assert "acts now" in delve.screen
    assert "Type +automap on" in ann("+automap sideways")
    delve.screen = ann("+automap off", "pass")
    delve.await_turn()
    assert "'s turn:" in delve.screen and "acts now" not in delve.screen
    assert "acts now" in delve.table.restart().player("Ann")("map")


@pytest.mark.parametrize(
    ("choice", "drawn"), [("+automap", False), ("+automap on", True), ("+screenreader on", True)]
)
def test_a_client_with_its_own_picture_is_spared_the_text_board(choice, drawn):
    delve = Delve(graphical=True)
    ann = delve.turn_of("Ember")
    delve.screen = ann(choice, "pass")
    delve.await_turn()
    assert ("Supplies" in delve.screen) == drawn


def test_a_screen_reader_gets_sentences_and_no_art():
    delve = Delve()
    ann = delve.turn_of("Ember")
    ann("+screenreader on")
    delve.screen = ann("map", "+preview fireball", "+preview fireball slime", "pass")
    delve.await_turn()
    assert delve.screen.count("Ember at A-2: Pyromancer, health") == 2
    assert "Oil at " in delve.screen and "Path:" in delve.screen and "Free slots" in delve.screen
    assert "|" not in delve.screen


def test_one_slot_is_told_by_its_name_or_its_fighters():
    ann = Delve().ann
    assert "-2 Dexterity" in ann("map f2")
    assert "Giant rat" in ann("map RAT")
    assert "is no slot or fighter" in ann("map A-1") and "is no slot" in ann("map drake")
    assert "flat" in ann("map/heights")


@pytest.mark.parametrize("columns", [39, 79])
def test_a_crowded_board_fits_and_no_two_names_look_alike(columns):
    chance, picture = random.Random(columns), Delve("mirror").room_fight.fight.picture("Rolf")
    for _ in range(20):
        model = picture["fighters"][0]
        fighters = [
            model | {"id": slot, "tile": slot, "health": chance.randint(1, 99), "maxhealth": 99}
            for slot in picture["slots"]
        ]
        for n, fighter in enumerate(fighters):
            fighter["name"] = chance.choice(["Skeleton guard ", "Skeleton", "Rat ", "骸骨"]) + str(
                n
            )
        laid = {slot: chance.choice(list(picture["legend"])) for slot in picture["slots"]}
        crowded = {"fighters": fighters, "order": picture["slots"], "surfaces": laid}
        drawing = BoardDrawing(Slots(picture | crowded | {"closed": picture["slots"]}), columns)
        assert max(map(width, drawing.whole())) <= columns
        assert len(set(drawing.tokens.values())) == len(fighters)
        grid = plain("\n".join(drawing.grid()))
        assert all(token in grid for token in drawing.tokens.values())


def test_a_hero_is_chosen_checked_and_taken_down():
    ann = Table().player("Ann", "crypt")
    assert "Choose tank, " in ann("+chargen archetype=bard")
    assert "Rogue" in ann("+chargen archetype=rog")
    assert "Choose dagger or sword" in ann("+chargen weapon=greataxe")
    assert "Sword" in ann("+chargen weapon=sword")
    assert "you have 0" in ann("+chargen strength=+1")
    assert "is from 3 to 5" in ann("+chargen dexterity=0")
    assert "needs 5 or more" in ann("+check dex vs 7")
    assert "needs 10 or more" in ann("+check dex vs 30")
    assert "from 0 to 30" in ann("+check dex vs padlock")
    assert "Immune to fire" in ann("+chargen/list monsters")
    ann("+mission/start")
    assert "Ann (Rogue)" in ann("map ann")
