"""Two games that differ only in what a player cannot see must look the same to that player."""

import random
from itertools import zip_longest

import pytest

from commands.gmcp import tiles
from commands.hero import hero_view
from mush.combat.fighters import FighterRegistry
from mush.engine.inputs import MAP, MODE
from mush.ground.layout import read_layout
from mush.world.objects import Kind
from tests.rules.arena import buy
from tests.table import Table

# Nothing can be seen of the east from the west.
HALVES = {
    "name": "Halves",
    "tile_feet": 9,
    "starts": {"red": "A-1:A-2", "green": "D-2:D-3", "blue": "H-1:H-4"},
    "levels": [
        {
            "tiles": """
......^...#..
..x...^...+..
......^.x.#..
...-..^...#..
......^...+..
"""
        }
    ],
}
# All of the east is in plain view, but beyond a gap.
PLAIN_VIEW = HALVES | {"levels": [{"tiles": ["......_......"] * 5}]}
INVISIBILITY = buy(
    "INVISIBILITY", 0, buy("ALWAYSON"), option="SIGHTGROUP", adders=[buy("NOFRINGE")]
)
WEST = [f"{col}-{row}" for col in "ABCDEF" for row in range(1, 6)]
EAST = [f"{col}-{row}" for col in "HIJKLM" for row in range(1, 6)]
LURKERS = ("Lurker", "Skulker")

QUESTIONS = [
    "look",
    "+status",
    "+odds",
    "+odds/table",
    "+sheet",
    "map",
    "+watch",
    "+combat/log",
    "+combat/log 1",
    "+combat/log/text 1",
    "WHO",
    "examine here",
    "look {name}",
    "look {ref}",
    "look *{name}",
    "look {name}'s knife",
    "examine {name}",
    "examine {ref}",
    "get {name}",
    "give {name}=1",
    "whisper {name}=psst",
    "target {name}",
    "target {ref}",
    "strike {name}",
    "strike {ref}",
    "charge {name}",
    "strike Cy else {name}",
    "mark {name} with strike",
    "paramedics {name}",
    "+sheet {name}",
    "+watch {name}",
    "+preview strike {name}",
    "+preview strike {ref}",
    "+preview move {tile}",
    "+preview sprint {tile}",
    "+preview open {tile}",
    "+preview smash {tile}",
    "+preview strike Cy at {tile}",
    "+path {tile}",
    "map/tile {tile}",
    "think lcon(here) [lvcon(here)] [lplayers(here)] [con(here)] [next(me)] [fighters()]",
    "think num({name}) [locate(me,{name},n)]",
    "think vitals({ref}) [fighttarget({ref})] [nextphase({ref})]",
    "think fightstate({ref}) [maneuver({ref})] [wielding({ref})] [fightside({ref})] [lcon({ref})]",
    "think segment() [fightturn()]",
]
ORDERS = (
    *("move {tile}", "sprint {tile}", "move {west}", "open {tile}", "smash {tile}", "smoke {west}"),
    *("strike Cy", "strike Cy", "charge Cy", "target Cy", "dodge", "tiptoe", "jump", "callout"),
    *("signal horn", "signal flare at {tile}", "strike {name}", "pass"),
)
UNSEEN_DEEDS = (
    *("move {east}", "sprint {east}", "move J-2", "open K-2", "close K-2", "smash I-3", "block"),
    *("dodge", "recover", "tiptoe", "jump", "look", "+status"),
)


class Twin:
    """Ann fights Cy in the west while Sam watches from afar. `secret` seeds all that is east."""

    def __init__(self, secret, mode, invisible=False):
        self.secrets = random.Random(secret)
        self.table = table = Table()
        game, self.wizard = table.game, table.wizard()
        self.ann = table.player("Ann", "+side red", "+prompt prompt")
        self.cy, self.hid = table.player("Cy", "+side green"), table.player("Hid", "+side blue")
        self.sam = table.player("Sam")
        self.wizard("@dig Halves", "@create knife")
        room = next(obj for obj in game.world.objects.values() if obj.name == "Halves")
        assert room.kind is Kind.ROOM
        ground = PLAIN_VIEW if invisible else HALVES
        room.data |= {"combat": "open", MAP: read_layout(ground).table, MODE: mode}
        name = LURKERS[secret % 2]
        self.wizard(f"@create {name}", f"@npc {name}=Human/dummy")
        self.lurker = next(obj for obj in game.fighters.characters if obj.name == name)
        game.fights.edit(self.lurker, "side", "blue")
        for obj in (self.hid.obj, self.lurker):
            sheet = hero_view(game, obj).me.derived.sheet.to_json()
            sheet["stats"] |= {stat: self.secrets.randint(8, 20) for stat in ("STR", "DEX", "CON")}
            if mode == "hero" or obj is self.lurker:  # A round waits at a player's every Phase.
                sheet["stats"]["SPD"] = self.secrets.randint(1, 6)
            if invisible:
                sheet |= {"purchases": [INVISIBILITY.to_json()], "edition": 6}
            game.fights.edit(obj, "sheet", sheet)
        for player in (self.ann, self.cy):
            sheet = hero_view(game, player.obj).me.derived.sheet.to_json()
            sheet["stats"] |= {"STUN": 500, "BODY": 500}
            game.fights.edit(player.obj, "sheet", sheet)
        for result_of in (self.ann, self.sam):
            result_of.connection.gmcp_received(
                "Core.Supports.Set", ["Char 1", "Room 1", "Combat 1"]
            )
        self.wizard(f"@teleport knife={self.hid.obj.ref}")
        self.wizard(*(f"@teleport *{who}={room.ref}" for who in ("Ann", "Cy")))
        self.seen()
        east = [self.hid.obj, self.lurker][:: -1 if secret % 2 else 1]
        self.wizard(*(f"@teleport {obj.ref}={room.ref}" for obj in east))
        self.type(self.cy, "strike Ann")
        self.fight = game.fighters.room_fights[room.id].fight
        assert self.fight.timed == (mode == "hero")
        while not self.fight.begun and game.fighters.now < 50:
            self.go_on()
        self.type(self.sam, "+watch Halves")
        assert self.sam.obj.id in game.fighters.room_fights[room.id].spectators

    def stir_unseen(self):
        chance = self.secrets
        for _ in range(chance.randint(0, 2)):
            self.hid(chance.choice(UNSEEN_DEEDS).format(east=chance.choice(EAST)))
        if chance.random() < 0.2:
            self.table.game.recovery.harm(self.lurker, chance.randint(1, 15), chance.randint(0, 5))
        self.hid("think")  # WHO shows idle time.

    def go_on(self):
        """A posed round waits for Hid, whose delay is no secret, so Hid always answers first."""
        if not self.fight.timed:
            for player in (self.hid, self.cy, self.ann):
                if player.obj.ref in self.fight.waiting_for():
                    self.type(player, "pass")
        self.table.tick(2)

    def type(self, player, line):
        player.connection.line_received(line)
        self.table.settle()

    def ask(self, package, data):
        for result_of in (self.ann, self.sam):
            result_of.connection.gmcp_received(package, data)
        self.table.settle()

    def seen(self):
        """All that has reached the witnesses since the last time."""
        found = []
        for result_of in (self.ann, self.sam):
            found += (
                *"\n".join(result_of.raw).splitlines(),
                *result_of.prompts,
                *result_of.signals,
                "--",
            )
            result_of.raw, result_of.prompts, result_of.signals = [], [], []
        return found


def compare(seed, mode, rounds=8, invisible=False):
    chance = random.Random(seed)
    twins = one, two = Twin(2 * seed, mode, invisible), Twin(2 * seed + 1, mode, invisible)
    assert one.seen() == two.seen(), "on arrival"
    blanks = {}

    def both(what, deed):
        for twin in twins:
            deed(twin)
        for first, second in zip_longest(one.seen(), two.seen()):
            assert first == second, f"{what}: {first!r} / {second!r}"

    def both_type(who, line):
        blanks["name"] = chance.choice(("Hid", *LURKERS))
        blanks["ref"] = chance.choice((one.hid.obj.ref, one.lurker.ref))
        line = line.format(tile=chance.choice(EAST), west=chance.choice(WEST), **blanks)
        both(f"{who} types {line}", lambda twin: twin.type(getattr(twin, who), line))

    def both_ask(package, data):
        both(f"{package} {data}", lambda twin: twin.ask(package, data))

    def use_the_screen():
        lairs = [one.fight.export(who.ref)["place"] for who in (one.hid.obj, one.lurker)]
        for tile in (*lairs, one.fight.export(one.cy.obj.ref)["place"], curious.choice(WEST)):
            both_ask("Combat.Ask", {"tile": tile})
        for line in (f"move {lairs[0]}", f"smoke {lairs[1]}", "strike Lurker", "strike Cy"):
            both_ask("Combat.Try", {"command": line})
        both_ask("Combat.Try", {"command": f"strike {one.hid.obj.ref}"})

    curious = random.Random(seed)
    questions = chance.sample(QUESTIONS * 2, 2 * len(QUESTIONS))
    differed = False
    for turn in range(rounds):
        both("deeds in the east", Twin.stir_unseen)
        if not one.fight.timed:
            both("Hid's order", settle_hid)
        for line in questions[turn::rounds]:
            both_type("ann", line)
            if not one.fight.timed:
                both("Hid's order", settle_hid)
        use_the_screen()
        for line in ("+watch", "map", "+watch {name}"):
            both_type("sam", line)
        both_type("cy", "strike Ann")
        both_type("ann", chance.choice(ORDERS))
        both("time passes", Twin.go_on)
        hid = one.hid.obj.ref
        differed |= one.fight.export(hid)["place"] != two.fight.export(hid)["place"]
    assert differed and one.fight.begun, "the twins must differ, and fight"


def settle_hid(twin):
    if twin.hid.obj.ref in twin.fight.waiting_for():
        twin.type(twin.hid, "pass")


@pytest.mark.parametrize("mode", ["hero", "posed"])
@pytest.mark.parametrize("seed", range(2))
def test_what_cannot_be_seen_changes_nothing_on_any_channel(seed, mode):
    compare(seed, mode)


@pytest.mark.parametrize("mode", ["hero", "posed"])
@pytest.mark.parametrize("seed", range(2))
def test_the_invisible_change_nothing_on_any_channel(seed, mode):
    compare(seed, mode, invisible=True)


def test_without_their_power_the_invisible_are_seen(monkeypatch):
    monkeypatch.setitem(globals(), "INVISIBILITY", buy("LIFESUPPORT"))
    with pytest.raises(AssertionError, match="on arrival"):
        compare(0, "hero", invisible=True)


def test_a_planted_leak_is_caught(monkeypatch):
    monkeypatch.setattr(FighterRegistry, "hides", lambda *_: False)
    with pytest.raises(AssertionError, match="on arrival"):
        compare(0, "hero")


def test_a_planted_leak_of_ground_is_caught(monkeypatch):
    fight = type(Twin(0, "hero").fight)
    picture = fight.picture
    monkeypatch.setattr(fight, "picture", lambda self, who, whole=False: picture(self, who, True))
    with pytest.raises(AssertionError, match=r"on arrival|map|east"):
        compare(0, "hero")


def test_a_planted_leak_in_a_tile_menu_is_caught(monkeypatch):
    def about_tile(game, player, tile):
        fight = game.fighters.room_fights[player.location].fight
        return {"taken": tile in [each["tile"] for each in fight.picture(None, True)["fighters"]]}

    monkeypatch.setattr(tiles, "about_tile", about_tile)
    with pytest.raises(AssertionError, match=r"Combat\.Ask"):
        compare(0, "hero")


def test_a_hidden_name_is_answered_like_nobody():
    twin = Twin(0, "hero")
    for line in ("target {}", "strike {}", "look {}", "examine {}", "think num({})", "+watch {}"):
        for name in ("Hid", "Lurker"):
            nobody = twin.ann(line.format("Zed")).replace("Zed", name)
            assert twin.ann(line.format(name)) == nobody, line
    assert "Lurker" in twin.hid("look")
    assert "Lurker" in twin.wizard(f"examine {twin.lurker.ref}")


def test_comings_and_goings_in_the_fog_are_not_told_but_speech_is():
    twin = Twin(0, "hero")
    twin.seen()
    assert "You drop knife." in twin.hid("drop knife", "get knife")
    twin.hid.drop_link()
    hid = twin.table.player("Hid")
    assert "Hid" not in twin.ann.read()
    hid("say Boo")
    assert "Boo" in twin.ann.read()
    twin.wizard("@teleport *Hid=here")
    assert "Hid" not in twin.ann.read()
