"""The cost engine: single purchases, frameworks, whole sheets and the game's own entries."""

import json
import random
from fractions import Fraction
from pathlib import Path

import attrs
import pytest

from mush.datafile import DataError
from mush.rules.hero.bought import Bought
from mush.rules.hero.catalog import Stat
from mush.rules.hero.entries import read_entry
from mush.rules.hero.powers import EFFECTS, MODIFIERS, Modifier, Power
from mush.rules.hero.pricing import modifier_value
from mush.rules.hero.pricing.catalogue import common_modifiers, find, kinds, modifiers_for
from mush.rules.hero.pricing.entries import entry_price, purchase_for
from mush.rules.hero.pricing.figures import rounded
from mush.rules.hero.pricing.totals import stat_base, stat_cost, stat_price, total
from mush.rules.hero.purchase import COMPOUND, Purchase, Section
from mush.rules.hero.rulebook import load_rulebook
from mush.rules.hero.sheet import Sheet
from tests.designer.readers import read_hdc, read_purchase

BOOK = load_rulebook()
KNOWN = Path(__file__).parents[3] / "shared" / "hdc" / "costs"
needs_known = pytest.mark.skipif(not KNOWN.is_dir(), reason="no purchases with known costs")


def power(xmlid, levels=0, *modifiers, edition=5, **fields):
    return find(edition, xmlid).purchase(levels=levels, modifiers=modifiers, **fields)


def mod(xmlid, option="", *adders, edition=5, **fields):
    return common_modifiers(edition)[xmlid].purchase(option=option, adders=adders, **fields)


def worth(value, **values):
    return Purchase("MODIFIER", base=Fraction(value), values=tuple(values.items()))


def figures(purchase, stats=None):
    price = Bought(purchase, stats or {}).price
    return price.active, price.real, price.end


def paid(purchase):
    return [bought.price.paid for bought in Bought(purchase, {}).walk()]


def blank(edition=5, *purchases, **stats):
    values = dict.fromkeys(Stat, 10) | {Stat[name]: n for name, n in stats.items()}
    sold = {s: int(stat_base(edition, s, values)) for s in Stat}
    return Sheet("human", sold | {Stat[n]: v for n, v in stats.items()}, {}, {}, purchases, edition)


def test_only_the_first_decimal_is_rounded_and_a_half_favours_the_player():
    assert [rounded(Fraction(n)) for n in ("22.5", "22.57", "22.6", "-1.5")] == [22, 22, 23, -1]


ZERO_END, FOCUS = mod("REDUCEDEND", "ZERO"), mod("FOCUS", "OAF")


@pytest.mark.parametrize(
    ("purchase", "expected"),
    [
        (power("ENERGYBLAST", 10, worth(0.25), worth(-0.75)), (62, 35, 6)),
        (power("ENERGYBLAST", 8, mod("ARMORPIERCING"), FOCUS), (60, 30, 6)),
        (power("ENERGYBLAST", 12, mod("REDUCEDEND", "HALFEND")), (75, 75, 3)),
        (power("ENERGYBLAST", 8, mod("AUTOFIRE", "FIVE"), ZERO_END), (100, 100, 0)),
        (power("ENERGYBLAST", 4, mod("AUTOFIRE", "FIVE"), mod("NND")), (70, 70, 7)),
        (power("ENERGYBLAST", 8, mod("INCREASEDEND", "3X")), (40, 20, 12)),
        (power("RKA", 2, mod("CHARGES", "FOUR")), (30, 15, 0)),
        (power("ARMOR", 20, mod("COSTSEND", "EVERYPHASE")), (30, 20, 3)),
        (power("FORCEFIELD", 9, edition=6), (15, 15, 0)),
        (power("FLASH", 4, option="HEARINGGROUP"), (12, 12, 1)),
        (power("DARKNESS", 3, option="SIGHTGROUP"), (30, 30, 3)),
        (power("INVISIBILITY", option="SIGHTGROUP", adders=[Purchase("RADAR")]), (25, 25, 2)),
        (power("TELESCOPIC", 4, option="SIGHTGROUP"), (6, 6, 0)),
        (power("DETECT", 1, option="CLASS", adders=[Purchase("RANGE")]), (11, 11, 0)),
        (
            power("FORCEWALL", 10, edition=6, values={"BODYLEVELS": "4", "WIDTHLEVELS": "1.5"}),
            (25, 25, 2),
        ),
        (power("DUPLICATION", values={"POINTS": "200", "NUMBER": "3"}), (50, 50, 0)),
        (power("FOLLOWER", values={"BASEPOINTS": "100", "NUMBER": "8"}), (35, 35, 0)),
        (power("NAKEDMODIFIER", 60, mod("ARMORPIERCING"), FOCUS), (30, 15, 3)),
        (power("KNOWLEDGE_SKILL", 2, values={"CHARACTERISTIC": "INT"}), (5, 5, 0)),
        (power("STEALTH", values={"FAMILIARITY": "Yes"}), (1, 1, 0)),
        (power("STEALTH", values={"FAMILIARITY": "Yes", "EVERYMAN": "Yes"}), (0, 0, 0)),
        (power("NAVIGATION", adders=[Purchase("LAND"), Purchase("AIR")]), (3, 3, 0)),
        (power("BASIC_STRIKE"), (3, 3, 0)),
        (power("CUSTOMPOWER", 7, base=Fraction(7), values={"END": "No"}), (7, 7, 0)),
    ],
)
def test_active_cost_real_cost_and_end(purchase, expected):
    assert figures(purchase) == expected


@pytest.mark.parametrize(
    ("modifier", "value"),
    [
        (mod("AOE", "RADIUS", edition=6, levels=16), 0.75),
        (mod("AOE", "LINE", edition=6, levels=16), 0.25),
        (mod("CHARGES", "ONE", Purchase("CLIPS", levels=4)), -0.75),
        (mod("CHARGES", "ONE", Purchase("CONTINUING", option="HOUR")), -0.25),
        (mod("CHARGES", "ONETHOUSAND"), 1),
        (mod("CHARGES", "FIVEHUNDRED", Purchase("BOOSTABLE")), 1.5),
        (mod("EXTRATIME", "TURN", modifiers=[Purchase("ACTIVATEONLY")]), -0.75),
        (mod("GESTURES", "", Purchase("BOTHHAND"), modifiers=[Purchase("THROUGHOUT")]), -1),
        (mod("REQUIRESASKILLROLL", "14", edition=6), -0.25),
        (mod("TRIGGER", "SET"), 0.25),
    ],
)
def test_modifier_values(modifier, value):
    assert modifier_value(modifier, Bought(Purchase("RKA", modifier.edition), {})) == value


def test_advantages_can_cover_the_characteristic_under_a_power():
    strong = power("STR", 10, ZERO_END, values={"ADD_MODIFIERS_TO_BASE": "Yes"})
    assert figures(attrs.evolve(strong, section=Section.POWERS), {Stat.STR: 30}) == (30, 30, 0)


def test_a_limitation_on_a_reserves_recovery_is_the_recoverys_alone():
    recovery = power("ENDURANCERESERVEREC", 10, worth(-1))
    assert paid(power("ENDURANCERESERVE", 100, parts=(recovery,))) == [15, 0]


def test_frameworks():
    fixed = power("ENERGYBLAST", 12, values={"ULTRA_SLOT": "Yes"})
    slots = (fixed, Purchase(COMPOUND, parts=(power("RKA", 2), power("FLIGHT", 10))))
    held = {"modifiers": (FOCUS,), "parts": slots}
    assert paid(Purchase("MULTIPOWER", base=Fraction(60), **held)) == [30, 3, 5, 0, 0]
    assert paid(Purchase("ELEMENTAL_CONTROL", base=Fraction(20), **held)) == [10, 20, 15, 0, 0]
    assert paid(Purchase("VPP", levels=60, **held)) == [75, 0, 0, 0, 0]
    cosmic = Purchase("VPP", levels=60, modifiers=(mod("COSMIC"),), parts=(fixed,))
    assert [bought.price.active for bought in Bought(cosmic, {}).walk()] == [150, 60]
    private = (worth(-1, PRIVATE="Yes"),)
    assert paid(Purchase("MULTIPOWER", base=Fraction(60), modifiers=private, parts=(fixed,))) == [
        30,
        6,
    ]


def test_enhancers_and_copies():
    assert paid(power("SCHOLAR", parts=(power("KNOWLEDGE_SKILL"),))) == [3, 1]
    assert paid(power("RKA", 2, values={"QUANTITY": "4"})) == [40]


def test_a_total_follows_the_characteristics():
    assert total(blank(5)) == total(blank(6)) == 0
    quick = blank(5, DEX=23, SPD=4)
    assert (stat_cost(5, Stat.SPD, quick.stats), total(quick)) == (7, 46)
    assert total(blank(6, DEX=23, SPD=4, RUN=8, OCV=5)) == 26 + 20 + 4 + 10
    assert total(blank(5, Purchase("NCM", section=Section.COMPLICATIONS), INT=25)) == 20
    assert total(blank(5, power("INT", 10, worth(-1)), INT=23)) == 5 + 3
    assert total(blank(5, power("RKA", 2, section=Section.EQUIPMENT))) == 0


def test_the_shipped_tables_agree_with_the_fifth_edition():
    assert all(stat_price(5, s) == n for s, n in BOOK.tables.costs.items() if stat_price(5, s))


@pytest.mark.parametrize("edition", [5, 6])
def test_everything_listed_can_be_bought_with_each_option(edition):
    for section in set(Section) - {Section.EQUIPMENT}:
        for kind in kinds(edition, section).values():
            for option in kind.options or [""]:
                active, real, end = figures(kind.purchase(option=option))
                assert 0 <= real <= active and end >= 0, (kind.xmlid, option)
    with pytest.raises(ValueError, match="Flash has no option NOSE"):
        find(edition, "FLASH").purchase(option="nose")


def test_no_purchase_is_too_malformed_to_price():
    dice = random.Random(5)
    ids = [*kinds(5, Section.POWERS), *kinds(6, Section.SKILLS), "VPP", "MULTIPOWER", "FOLLOWER"]
    ids += ["ELEMENTAL_CONTROL", "STR", "REPUTATION", ""]
    inner = [*modifiers_for(find(5, "RKA")), *common_modifiers(6), "CLIPS", "CONTINUING"]
    names = ("LVLCOST", "LVLVAL", "NUMBER", "QUANTITY", "PDLEVELS", "WIDTHLEVELS", "SELECTED")

    def junk(choices, depth):
        def some(choices):
            return tuple(junk(choices, depth - 1) for _ in range(dice.randrange(3) * bool(depth)))

        return Purchase(
            dice.choice(choices),
            dice.choice((5, 6)),
            dice.choice(list(Section)),
            levels=dice.choice((0, 1, -3, 10**30)),
            base=dice.choice((None, Fraction(0), Fraction(-1), Fraction(10**9))),
            option=dice.choice(("", "RADIUS", "?")),
            values=tuple((n, dice.choice(("nan", "1e999", "-1", "0", "x", "3"))) for n in names),
            adders=some(inner),
            modifiers=some(inner),
            parts=some(ids),
        )

    for _ in range(150):
        assert all(bought.price.end >= 0 for bought in Bought(junk(ids, 2), {}).walk())


@pytest.mark.parametrize(
    ("key", "fifth", "sixth"),
    [
        ("blast", 30, 30),
        ("armor", 9, 9),
        ("forcefield", 10, 15),
        ("bolster", 20, 12),
        ("hth", 5, 8),
    ],
)
def test_an_entry_costs_what_its_purchase_does(key, fifth, sixth):
    assert [entry_price(BOOK, key, edition=n).active for n in (5, 6)] == [fifth, sixth]


@pytest.mark.parametrize("edition", [5, 6])
def test_every_entry_effect_and_modifier_has_a_price(edition):
    written = [{"effect": name, **cls.example} for name, cls in EFFECTS.items()]
    written += [{"effect": "blast", name: cls.example or True} for name, cls in MODIFIERS.items()]
    entries = [*BOOK.powers.values(), *BOOK.weapons.values(), *BOOK.skills.values()]
    for fields in written:
        try:
            entries.append(read_entry({"label": "x", "amount": 10, **fields}, Power, "test", "x"))
        except DataError:  # It does not go on a Blast, or it comes only from a purchase.
            continue
    free = ("enraged", "susceptibility", "vulnerability", "framework")
    for entry in entries:
        if getattr(entry, "name", "") in free:
            continue
        assert figures(purchase_for(entry, edition=edition))[1] > 0, entry


def test_a_plugin_states_its_price():
    class Chill(Power):
        name, list_price = "chill", 2

    class Vicious(Modifier):
        name, list_price = "vicious", 0.5

    assert figures(purchase_for(Chill(label="x", amount=10, modifiers=(Vicious(),)))) == (30, 30, 0)


@needs_known
def test_known_purchases():
    wrong = []
    for line in (KNOWN / "items.jsonl").read_text("utf-8").splitlines():
        item = json.loads(line)
        price = Bought(read_purchase(item["xml"], item["edition"], item["section"]), {}).price
        ours = {"active": price.exact_active, "real": price.exact_real, "end": price.end}
        if any(ours[name] != figure for name, figure in item["expected"].items()):
            wrong.append(item["xmlid"])
    # The first two lack the frameworks that limit them. The rest go against Hero Designer's data.
    assert wrong == ["ARMOR", "DRAIN", "COMBAT_DRIVING", "FLIGHT", "FLIGHT"]


@needs_known
def test_known_characters():
    known = json.loads((KNOWN / "points.json").read_text("utf-8"))
    known = {name: points for name, points in known.items() if points is not None}
    assert {name: total(read_hdc(BOOK, KNOWN / name)) for name in known} == known
