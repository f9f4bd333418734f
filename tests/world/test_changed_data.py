"""Data that is removed or changed under a game: it launches, keeps everything, and says so."""

import json
import random
import re
from importlib.resources import files

import pytest

from mush.combat.careers import sheet_of
from tests.table import Table

ARCHETYPE = """[archetypes.monk]
name = "Monk"
die = 8
level = 2
attributes = { strength = 1, dexterity = 3, constitution = 1, magick = 1 }
weapon = "dagger"
actions = ["strike"]
"""
DERRINGER = """[weapons.derringer]
name = "derringer"
kind = "pistol"
damage = { count = 2, sides = 6 }
ap = 3
weight = 0.3
range = { min = 0, effective = 1, max = 3 }
calibre = "38"
ammunition = ["fmj", "hollow_point"]
magazine = 2
spare = 3
reload_ap = 4
noise = 10
"""
SHOCK = '[shock]\nlabel = "shock"\neffect = "blast"\namount = 5\nlevel = 2\ncost = 5\n'
VIGOR = '[vigor]\nlabel = "vigor"\neffect = "characteristic"\ncharacteristic = "STUN"\namount = 9\n'
RIFLE = '[rifle]\nlabel = "rifle"\nranged = true\npoints = 10\nsettings = { stun = "normal" }\n'
DUEL = """[fighters]
Rex = { side = "red", bot = "aggressive", seat = true, species = "saurian" }
Roy = { side = "blue", bot = "aggressive" }
"""


def shipped(name):
    return (files("mush_data") / name).read_text()


def copied(name, section, key, new):
    """A shipped entry under another key and name."""
    header = f"{section}.{key}" if section else key
    body = re.search(rf"\[{header}\]\n(.*?)(\n\[|\Z)", shipped(name), re.S)[1]
    body = re.sub(r'(?m)^(name|label) = ".*"', rf'\1 = "{new}"', body)
    return f"[{header.replace(key, new)}]\n{body}"


def entry(name, section, key, new):
    return name, copied(name, section, key, new)


ACID = shipped("ground/surfaces.toml").replace(
    "[surfaces]\n", '[surfaces]\nacid = { glyph = "a", colour = "green" }\n'
)
HERO, MISSION = ["TARGET Bo"], ["+mission/start"]

# By key: its file and text, the room, and what is typed: by the wizard if it starts with @.
CASES = {
    "monk": (
        ("board/archetypes.toml", ARCHETYPE),
        "crypt",
        ["+chargen archetype=monk", "@award/board Ann=250/Zeal", "+chargen magick=+1", *MISSION],
    ),
    "kris": (
        entry("board/weapons.toml", "weapons", "dagger", "kris"),
        "crypt",
        ["@setstat/board Ann/weapon=kris", *MISSION],
    ),
    "derringer": (
        ("magnum/weapons.toml", DERRINGER),
        "depot",
        ["+chargen sidearm=derringer", *MISSION],
    ),
    "heavy": (  # Once it has gone, its key is the start of two others.
        entry("magnum/weapons.toml", "weapons", "carbine", "heavy"),
        "depot",
        ["+chargen weapon=heavy", "+chargen attachments=sling", *MISSION],
    ),
    "snub": (  # And this is the start of one.
        entry("magnum/weapons.toml", "weapons", "pistol", "snub"),
        "depot",
        ["+chargen sidearm=snub", *MISSION],
    ),
    "burly": (
        entry("magnum/traits.toml", "traits", "brawny", "burly"),
        "depot",
        ["+chargen traits=burly", *MISSION],
    ),
    "poultice": (
        entry("magnum/gear.toml", "items", "medpack", "poultice"),
        "depot",
        ["@setstat/magnum Ann/poultice=1", *MISSION],
    ),
    "shock": (("hero/powers.toml", SHOCK), "arena", ["@grant Ann=shock", *HERO, "shock"]),
    "vigor": (("hero/powers.toml", VIGOR), "arena", ["@grant Ann=vigor", *HERO, "strike"]),
    "weave": (
        entry("hero/maneuvers.toml", "", "mdodge", "weave"),
        "salon",
        ["@grant Ann=weave", "strike Bo", "weave"],
    ),
    "jab": (
        ("hero/maneuvers.toml", '[jab]\nlabel = "jab"\neffect = "strike"\ndelayed = true\n'),
        "arena",
        ["@grant Ann=jab", *HERO, "jab"],
    ),
    "fists": (
        ("hero/skills.toml", '[fists]\nlabel = "fists"\ncovers = "hand"\n'),
        "arena",
        ["@grant Ann=fists 2", "levels dcv", *HERO, "strike"],
    ),
    "rifle": (
        ("hero/weapons.toml", RIFLE),
        "foundry",
        ["@grant Ann=rifle", "draw rifle", *HERO, "shoot"],
    ),
    "saurian": (
        entry("hero/species.toml", "", "gorn", "saurian"),
        "arena",
        ["@species Ann=saurian", "+chargen/species saurian", *HERO, "strike"],
    ),
}


class Folder:
    def __init__(self, path):
        self.path = path

    def write(self, name, text):
        (self.path / name).parent.mkdir(exist_ok=True)
        (self.path / name).write_text(text)

    def remove(self, name):
        (self.path / name).unlink()

    def game(self, **settings):
        return Table(game__data_folder=self.path, **settings)


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path)


def play(table, ann, lines):
    wizard = table.wizard()
    for line in lines:
        (wizard if line[0] == "@" else ann)(line)
        table.tick(4 * (line in ("TARGET Bo", "draw rifle")))
    return wizard


def login(table, name):
    """The player, and what they were told on arriving."""
    player = table.client()
    return player, player(f"connect {name} plum-tree-42")


def sheets(table):
    game = table.game
    ann = game.world.players["ann"]
    return json.dumps([game.fighters.holder(ann).export(ann.ref)["sheet"], ann.data.get("sheets")])


def wander(table, player, dice):
    """Give legal orders at random, and look at everything."""
    for _ in range(5):
        _, fight, _, who = table.game.fighters.controlled(player.obj)
        if orders := fight.legal_orders(who):
            table.game.orders.give(player.obj, dice.choice(orders))
        player("+status", "+sheet", "map", "+odds", "+buy", "+chargen", "inventory")
        table.tick(3)


@pytest.mark.parametrize("by_reload", [False, True], ids=["launch", "reload"])
@pytest.mark.parametrize("key", CASES)
def test_a_removed_entry_strands_nothing_and_comes_back(folder, key, by_reload):
    (name, text), room, lines = CASES[key]
    folder.write(name, text)
    table, dice = folder.game(), random.Random(key)
    ann, _ = table.player("Ann", room), table.player("Bo", room)
    wizard = play(table, ann, lines)
    before = sheets(table)
    assert f'"{key}"' in before
    folder.remove(name)
    if by_reload:
        ann.read()
        to_staff, told = wizard("@reload"), ann.read()
    else:
        table = table.restart(gracefully=True)
        (wizard, to_staff), (ann, told) = login(table, "Wizard"), login(table, "Ann")
        table.player("Bo")
    assert key in told.lower() and "See @missing" in to_staff
    assert re.search(rf"Ann .*{key}.*{name.split('/')[0]}/", wizard("@missing"), re.I)
    assert key in ann("+sheet").lower()
    wander(table, ann, dice)
    table = table.restart(gracefully=True)
    wander(table, table.player("Ann"), dice)
    folder.write(name, text)
    table = table.restart(gracefully=True)
    assert sheets(table) == before
    assert "Nothing stored" in table.wizard()("@missing")
    wander(table, table.player("Ann"), dice)


def monk_at_large(folder):
    folder.write("board/archetypes.toml", ARCHETYPE)
    table = folder.game()
    ann = table.player("Ann", "crypt")
    play(table, ann, CASES["monk"][2][:-1])
    return table, ann


def test_a_mission_ends_under_the_data_that_it_began_with(folder):
    table, ann = monk_at_large(folder)
    ann("+mission/start")
    table.tick(10)
    ann("end")
    folder.write("board/archetypes.toml", ARCHETYPE.replace("monk", "friar"))
    table = table.restart(gracefully=True).restart(gracefully=True)
    ann, told = login(table, "Ann")
    assert "goes on under the data that it began with" in told
    assert "undoes" in table.wizard("crypt")("+gm/undo")
    assert table.game.fighters.fight_around(ann.obj).fight.export("Ann")["sheet"]["archetype"] == (
        "monk"
    )


@pytest.mark.parametrize(
    ("data", "mission", "line"),
    [
        (entry("board/monsters.toml", "monsters", "rat", "vole"), "crypt", ('"rat"', '"vole"')),
        (CASES["derringer"][0], "depot", ('"revolver"', '"derringer"')),
        (CASES["saurian"][0], None, ("", "saurian")),
    ],
)
def test_a_mission_outlasts_its_file_and_its_fighters_entries(folder, data, mission, line):
    folder.write(*data)
    text = shipped(f"missions/{mission}.toml").replace(*line) if mission else DUEL
    folder.write("missions/own.toml", text)
    table = folder.game()
    ann = table.wizard("@mission own", "+mission/start")
    room_fight = table.game.fighters.fight_around(ann.obj)
    before = room_fight.fight.snapshot()
    assert line[1] in json.dumps(before)
    folder.remove(data[0])
    folder.remove("missions/own.toml")
    table = table.restart(gracefully=True)
    after = table.game.fighters.room_fights[room_fight.key]
    assert after.mode.digest == room_fight.mode.digest
    assert json.dumps(after.fight.snapshot()) == json.dumps(before)
    wander(table, table.wizard(), random.Random(2))


def test_what_a_stand_in_earns_goes_to_the_hero_who_comes_back(folder):
    table, ann = monk_at_large(folder)
    whole = sheet_of(table.game, ann.obj, table.game.mode_named("board"))
    folder.remove("board/archetypes.toml")
    wizard = table.wizard("@reload", "@award/board Ann=5/More")
    assert "archetype monk" in ann("+sheet")
    assert "Choose another archetype first" in ann("+chargen strength=+1")
    assert "archetype monk" in ann("+mission/start", "+mission/abandon confirm")
    folder.write("board/archetypes.toml", ARCHETYPE)
    wizard("@reload")
    mode = table.game.mode_named("board")
    assert mode.career.usable(sheet_of(table.game, ann.obj, mode)) == whole | {"experience": 255}


@pytest.mark.parametrize("line", ["+chargen archetype=tank", "+chargen/drop missing"])
def test_a_player_can_give_up_what_is_missing(folder, line):
    table, ann = monk_at_large(folder)
    folder.remove("board/archetypes.toml")
    wizard = table.wizard("@reload")
    assert "Given up: archetype monk." in ann(line)
    assert "Strength +3" in ann("+chargen strength=+1")
    assert "Nothing stored" in wizard("@missing")


def test_one_missing_item_leaves_the_others_and_outlasts_other_choices(folder):
    folder.write(*CASES["poultice"][0])
    table = folder.game()
    ann, wizard = table.player("Ann", "depot"), table.wizard("@setstat/magnum Ann/poultice=1")
    folder.remove("magnum/gear.toml")
    wizard("@reload")
    ann("+chargen frag=1", "+chargen sidearm=none")
    mode = table.game.mode_named("magnum")
    kept = sheet_of(table.game, ann.obj, mode)
    assert kept["items"] == mode.career.fresh()["items"] | {"frag": 1, "poultice": 1}
    assert mode.career.usable(kept)["items"] == mode.career.fresh()["items"] | {"frag": 1}


def test_a_defined_species_goes_without_a_removed_power_and_keeps_it(folder):
    folder.write("hero/powers.toml", SHOCK)
    table = folder.game()
    table.player("Ann")
    table.wizard("@define species eel=grants=shock:2,armor:1", "@species Ann=eel")
    folder.remove("hero/powers.toml")
    table = table.restart()
    ann, told = login(table, "Ann")
    wizard = table.wizard()
    assert "SHOCK" in told and "eel.grants.shock" in wizard("@missing")
    assert "ARMOR 1" in ann("+sheet") and "SHOCK 2" not in ann("+sheet")
    assert "Changed the species" in wizard("@define species eel=STR=20")
    assert "Nothing has changed" in wizard("@define species eel=grants.nope=1")
    assert "Nothing has changed" in wizard("@define/export")
    folder.write("hero/powers.toml", SHOCK)
    assert "SHOCK 2" in table.restart().player("Ann")("+sheet")


def test_a_definition_whose_key_a_file_has_taken_is_kept_and_can_be_deleted(folder):
    table = folder.game()
    table.wizard("@define skill shock=covers=hand")
    folder.write("hero/powers.toml", SHOCK)
    wizard = table.restart().wizard()
    assert "already used in the powers" in " ".join(wizard("@missing").split())
    assert "not in use" in wizard("@define/list")
    assert "Deleted the skill" in wizard("@define/delete skill shock")


def test_a_definition_that_a_template_needs_cannot_be_deleted(folder):
    table = folder.game()
    wizard = table.wizard("@define power bolt=effect=blast")
    folder.write("hero/templates.toml", '[imp]\nname = "Imp"\nfighter = { grants = ["bolt"] }')
    assert "in use: the template imp" in wizard("@reload", "@define/delete bolt")


def test_a_fight_goes_on_when_a_surface_on_its_map_is_removed(folder):
    folder.write("ground/surfaces.toml", ACID)
    table = folder.game()
    ann, _ = table.player("Ann", "ruins"), table.player("Bo", "ruins")
    spit = "@define power spit=effect=blast ocv=20 surface=acid"
    wizard = play(table, ann, [spit, "@grant Ann=spit", "TARGET Bo", "spit"])
    fight = table.game.fighters.fight_around(ann.obj).fight
    table.tick_until(lambda: "acid" in fight.arena.ground.surfaces.values(), 60)
    ann("map")
    folder.remove("ground/surfaces.toml")
    table = table.restart(gracefully=True)
    ann, wizard = table.player("Ann"), table.wizard()
    assert "spit.surface" in wizard("@missing")
    wander(table, ann, random.Random(1))


def test_a_launch_moves_gauges_and_renames_weapons_as_a_reload_does(folder):
    folder.write("hero/powers.toml", VIGOR)
    folder.write("hero/weapons.toml", RIFLE)
    table = folder.game()
    table.player("Ann")
    table.wizard("@grant Ann=vigor", "@grant Ann=rifle")
    folder.write("hero/powers.toml", VIGOR.replace("9", "2"))
    folder.write("hero/weapons.toml", RIFLE.replace('"rifle"', '"musket"'))
    ann = table.restart().restart().player("Ann")
    assert (ann.vitals["stun"], ann.vitals["maxstun"]) == (28, 28)
    assert "musket" in ann("inventory")


def test_a_weapon_that_changes_hands_while_it_is_missing_is_not_doubled(folder):
    folder.write("hero/weapons.toml", RIFLE)
    table = folder.game()
    ann, bo, wizard = table.player("Ann"), table.player("Bo"), table.wizard("@grant Ann=rifle")
    folder.remove("hero/weapons.toml")
    wizard("@reload")
    ann("drop rifle")
    bo("get rifle")
    folder.write("hero/weapons.toml", RIFLE)
    wizard("@reload")
    assert "RIFLE" in bo("+sheet") and "RIFLE" not in ann("+sheet")


def test_a_room_keeps_its_map_and_its_missions_when_their_files_go(folder):
    folder.write("missions/tomb.toml", shipped("missions/crypt.toml"))
    folder.write("maps/yard.toml", shipped("maps/ruins.toml"))
    table = folder.game()
    table.wizard("arena", "@map/load yard", "out", "crypt", "@mission tomb mirror")
    folder.remove("missions/tomb.toml")
    folder.remove("maps/yard.toml")
    table = table.restart()
    wizard = table.wizard()
    assert "missions/tomb.toml" in wizard("@missing")
    assert "You command" in wizard("+mission/start", "+mission/abandon confirm")
    assert table.game.fighters.room_fight_of(table.player("Ann", "arena").obj).has_setup
    folder.write("missions/tomb.toml", shipped("missions/crypt.toml"))
    assert "offers tomb and mirror" in wizard("@mission")


READ = [
    f"{part}/{file.name}"
    for part in ("hero", "magnum", "board", "ground", "world", "maps", "missions")
    for file in sorted((files("mush_data") / part).iterdir(), key=str)
    if file.is_file()
]
ITEMISED = ("species", "maneuvers", "powers", "skills", "weapons", "tables", "messages")


def test_a_reload_names_every_file_that_has_changed(folder):
    wizard = folder.game().wizard()
    for name in sorted(set(READ) - {f"hero/{kind}.toml" for kind in ITEMISED}):
        folder.write(name, shipped(name))
        assert f"Changed files: {name}." in wizard("@reload")
    folder.remove("hero/building.toml")
    assert "Changed files: hero/building.toml." in wizard("@reload")
    assert "Nothing differs" in wizard("@reload")


@pytest.mark.parametrize(
    ("name", "text", "line", "shown"),
    [
        ("hero/building.toml", "species.gorn.playable = false", "+chargen/species gorn", "closed"),
        ("hero/templates.toml", '[imp]\nname = "Imp"', "@spawn imp", "Imp 1"),
        ("board/archetypes.toml", ARCHETYPE, "+chargen/board archetype=monk", "Monk"),
        ("magnum/weapons.toml", DERRINGER, "+chargen/magnum sidearm=derringer", "Level 1"),
        ("maps/bad.toml", "levels = 3", "@reload", "Nothing differs"),
    ],
)
def test_a_reload_puts_the_file_into_play(folder, name, text, line, shown):
    wizard = folder.game().wizard("+sheet/board", "+sheet/magnum")
    folder.write(name, text)
    assert ("cannot be used" in wizard("@reload")) == name.startswith("maps")
    assert shown in wizard(line)


@pytest.mark.parametrize("name", ["hero/building.toml", "hero/tutorial.toml", "board/rules.toml"])
def test_a_reload_refuses_what_would_stop_the_next_launch(folder, name):
    wizard = folder.game().wizard()
    folder.write(name, "nonsense = 1")
    assert re.search(rf"{name}.*Nothing has changed", wizard("@reload"), re.S)


def test_a_species_listing_keeps_whatever_it_does_not_give(folder):
    def drafted(listing, species):
        folder.write("hero/building.toml", f"[species]\n{listing}")
        table = folder.game()
        table.wizard("@define species vulcan=STR=18 grants.mentaldefense=3")
        return table.player("Ann")(f"+chargen/species {species}")

    assert "STR 13 to 18" in drafted("", "vulcan")
    assert drafted("vulcan = { playable = true }", "vulcan") == drafted("", "vulcan")
    assert drafted("Borg = { Playable = true }", "borg") == drafted("", "borg")


def test_a_closed_species_says_why(folder):
    wizard = folder.game().wizard()
    why = "nothing gives a price for its PHASER"
    assert why in wizard("@define species robot=grants=phaser:1")
    assert why in wizard("+chargen/species robot")
