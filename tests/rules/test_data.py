import pytest

from mush.datafile import DataError
from mush.rules.hero.describe import describe
from mush.rules.hero.mode import HeroMode
from mush.rules.hero.rulebook import load_rulebook
from tests.rules.arena import BOOK, Arena, blow, fighter, human, outcomes

STATS = ", ".join(f"{stat} = {value}" for stat, value in BOOK.species["human"].stats.items())
SPECIES = f'[tribble]\nlabel = "Tribble"\nstats = {{ {STATS} }}\n'
MANEUVER = '[chop]\nlabel = "chop"\neffect = "strike"\n'
POWER = '[spit]\nlabel = "spit"\neffect = "blast"\n'
WEAPON = '[bow]\nlabel = "bow"\nranged = true\npoints = 25\n'


@pytest.fixture
def load(tmp_path):
    def load(**files):
        (tmp_path / "hero").mkdir(exist_ok=True)
        for name, text in files.items():
            (tmp_path / "hero" / f"{name}.toml").write_bytes(text.encode())
        return load_rulebook(folder=tmp_path)

    return load


def test_a_new_species_maneuver_power_and_weapon_need_no_python(load):
    book = load(
        species=SPECIES + "grants = { chop = 1, spit = 3 }",
        maneuvers=MANEUVER + "ocv = 3\nstrength_plus = 5",
        powers=POWER + "amount = 6",
        weapons=WEAPON + 'settings = { arrow = "killing" }',
    )
    expected = {"chop": "4d6 normal", "spit": "3.5d6 normal", "shoot": "1.5d6 killing"}
    for verb, damage in expected.items():
        arena = Arena(book=book, Ann=fighter("tribble", weapon="bow"))
        assert verb in arena.mode.verbs
        attack = arena.attack("Ann", verb)
        assert (attack.damage, attack.needs) == (damage, 14 if verb == "chop" else 11)


def test_a_games_own_entries_and_tables_replace_the_shipped_ones(load):
    book = load(tables="base_roll = 9", maneuvers=MANEUVER.replace("chop", "kick") + "ocv = 1")
    assert Arena(book=book, Ann=human("kick")).attack("Ann", "kick").needs == 10


def test_a_file_as_people_save_it_reads_like_a_clean_one(load):
    untidy = '\ufeff\r\n[CHOP]\r\nLabel = "chop"\r\n\r\nEFFECT = "Strike"\r\n'
    assert load(maneuvers=untidy).maneuvers == load(maneuvers=MANEUVER).maneuvers


def test_a_saved_fight_outlives_an_entry_that_the_data_has_lost(load):
    book = load(maneuvers=MANEUVER, weapons=WEAPON + 'settings = { arrow = "killing" }')
    arena = Arena(book=book, Ann=human("chop", weapon="bow"))
    arena.do("Ann", "chop", repeat=True, **blow(3))
    arena.mode = HeroMode(BOOK)
    arena.restart()
    assert (outcomes(arena.to(1, 4)), arena["Ann"]["weapon"]) == (["not_known"], None)


@pytest.mark.parametrize(
    ("name", "text", "key"),
    [
        ("maneuvers", MANEUVER + "ovc = 1", "chop.ovc"),
        ("maneuvers", MANEUVER + 'ocv = "1"', "chop.ocv"),
        ("maneuvers", MANEUVER + "dcv = 99", "chop.dcv"),
        ("maneuvers", MANEUVER.replace("strike", "tickle"), "chop.effect"),
        ("maneuvers", MANEUVER.replace("[chop]", "[target]"), "target"),
        ("maneuvers", MANEUVER.replace("[chop]", '["two words"]'), "two words"),
        ("maneuvers", MANEUVER + MANEUVER.replace("[chop]", "[CHOP]"), "CHOP"),
        ("maneuvers", MANEUVER.replace("[chop]", "[claw]"), "claw"),
        ("maneuvers", "chop = 3", "chop"),
        ("maneuvers", "[chop", "line 1"),
        ("powers", POWER.replace("blast", "characteristic"), "spit"),
        ("powers", POWER.replace("blast", "hand_attack") + "ranged = true", "spit.ranged"),
        ("skills", '[aim]\nlabel = "aim"', "aim.covers"),
        ("species", SPECIES.replace("SPD = 3", "SPD = 13"), "SPD"),
        ("species", SPECIES.replace("SPD = 3,", ""), "SPD"),
        ("species", SPECIES + "grants = { purr = 1 }", "tribble.grants.purr"),
        ("weapons", WEAPON + "settings = {}", "bow"),
        ("tables", 'default_species = "elf"', "default_species"),
        ("tables", "speed_chart = [[12]]", "speed_chart"),
        ("tables", "locations = {}", "locations"),
        ("tables", "part_die = { pip = 0, half = 0.5, less_one = 0.8 }", "part_die"),
        ("tables", "waking = [{stun = -50, turns = 1}, {stun = -40, turns = 5}]", "waking"),
    ],
)
def test_a_mistake_is_reported_with_its_file_and_key(load, tmp_path, name, text, key):
    with pytest.raises(DataError) as caught:
        load(**{name: text})
    file = str(tmp_path / "hero" / f"{name}.toml")
    assert file in str(caught.value)
    assert key in str(caught.value).replace(file, "")


@pytest.mark.parametrize(
    "wrong",
    [
        {"species": "elf"},
        {"stats": {"SPD": 0}},
        {"grants": ["armor 0"]},
        {"grants": ["mstrike 2"]},
        {"weapon": "armor"},
    ],
)
def test_a_mistake_in_a_fighter_is_reported_with_its_file_and_key(wrong):
    with pytest.raises(DataError, match=rf"duel\.toml: fighters\.Ann\.{next(iter(wrong))}"):
        HeroMode(BOOK).recruit("Ann", wrong, "duel.toml", "fighters.Ann")


def test_every_entry_can_be_described():
    described = {key: describe(BOOK, key) for key in BOOK.grantable}
    assert all(described.values())
    assert described["ostrike"] == "OCV -2, DCV +1, damage STR + 20"
