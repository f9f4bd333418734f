import json
import random
from pathlib import Path

import pytest

from commands.character.purchases import purchase_lines
from mush.datafile import DataError, read_text
from mush.designer.exported import export
from mush.designer.report import read_character
from mush.designer.source import parse_xml
from mush.rules.hero.catalog import CORE_STATS, Stat
from mush.rules.hero.derived_stats import DerivedStats
from mush.rules.hero.pricing.catalogue import common_modifiers, kinds
from mush.rules.hero.purchase import Section
from mush.rules.hero.rulebook import load_rulebook
from mush.rules.hero.sheet import Sheet
from mush.text import width
from tests.designer.files import FIFTH, SIXTH, hdc, power, tag
from tests.designer.readers import read_purchase

BOOK = load_rulebook()
SHARED = Path(__file__).parents[3] / "shared" / "hdc"


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "x.hdc"
        path.write_bytes(content if isinstance(content, bytes) else content.encode("utf-16"))
        return read_character(BOOK, path, "x.hdc")

    return read


def powers(*items, template=FIFTH, section="POWERS", **levels):
    return hdc(template, body=tag(section, *items), **levels)


def items(report):
    return {item["id"]: item for item in report.to_json()["items"]}


def plays(report):
    return {id: item["play"] for id, item in items(report).items()}


@pytest.mark.skipif(not SHARED.is_dir(), reason="the sample files are not here")
@pytest.mark.parametrize(
    ("folder", "totals"), [("samples", "characteristics"), ("synthetic", "with_powers")]
)
def test_the_sample_files(folder, totals):
    for name, expected in json.loads((SHARED / folder / "expected.json").read_text()).items():
        report = read_character(BOOK, SHARED / folder / name, name).to_json()
        assert report[totals] == expected["characteristics"]
        assert all(report[key] == expected[key] for key in ("name", "edition", "kind"))
        assert expected.get("computed_with_equipment", {}).items() <= report["with_powers"].items()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-be", "utf-16-le"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_any_encoding_whatever_is_declared(read, encoding, mark):
    assert read((mark + hdc(name="Zoë")).encode(encoding)).name == "Zoë"


def test_fifth_edition_rounds_each_term_halves_up(read):
    totals = read(hdc(STR=5, CON=11, BODY=10, DEX=9, COM=-2)).characteristics
    assert [totals[n] for n in ("STUN", "REC", "SPD", "OCV", "COM")] == [39, 7, 2, 6, 8]


@pytest.mark.parametrize(
    ("text", "edition", "kind"),
    [
        (hdc("", OCV=0), 6, "character"),
        (hdc("", COM=0), 5, "character"),
        (hdc('TEMPLATE="C:\\Base6E\\ours.hdt"', COM=0), 5, "character"),
        (hdc("", body='<TEMPLATE extends="builtIn.Vehicle6E.hdt"/>'), 6, "vehicle"),
        (hdc('TEMPLATE="builtIn.AI.hdt"'), 5, "ai"),
    ],
)
def test_edition_and_kind(read, text, edition, kind):
    report = read(text)
    assert (report.edition, report.kind) == (edition, kind)
    assert (report.sheet is None) == (kind != "character")


def test_characteristics_bought_as_powers(read):
    report = read(
        powers(
            tag("STR", LEVELS=10, AFFECTS_PRIMARY="No", AFFECTS_TOTAL="Yes"),
            tag("CON", tag("MODIFIER", XMLID="NOFIGURED"), LEVELS=10),
            tag("DEX", LEVELS=9, AFFECTS_PRIMARY="No", AFFECTS_TOTAL="No"),
            power("GROWTH", 2),
        )
    )
    assert report.characteristics["STR"] == 10
    assert report.sheet.stats[Stat.STR] == 10
    stats = report.with_powers
    assert [stats[n] for n in ("STR", "PD", "CON", "END", "DEX")] == [30, 4, 20, 20, 10]


def test_a_sixth_edition_sheet_has_its_own_combat_values_and_movement(read):
    sheet = read(hdc(SIXTH, DEX=5, OCV=4, DCV=1, RUNNING=3, STR=20, LEAPING=6, SWIMMING=-4)).sheet
    assert [sheet.stats[n] for n in ("OCV", "DCV", "OMCV", "RUN", "PD")] == [7, 4, 3, 8, 2]
    kept = {purchase.xmlid: purchase.levels for purchase in sheet.purchases}
    assert (sheet.edition, kept) == (6, {"RUNNING": 3, "LEAPING": 6, "SWIMMING": -4})
    assert Stat.OCV not in read(hdc(DEX=5)).sheet.stats


def test_a_characteristic_past_its_range_is_named(read):
    report = read(hdc(SPD=20))
    assert report.sheet.stats[Stat.SPD] == 12
    assert "22 becomes 12" in report.to_json()["skipped"][0]["reason"]


def test_members_go_into_their_framework_and_parts_stay_in_theirs(read):
    reserve = power("ENDURANCERESERVE", 40, power("ENDURANCERESERVEREC", 5))
    sheet = read(
        powers(
            power("ENERGYBLAST", 4, PARENTID=1, NAME="Spark"),
            tag("MULTIPOWER", XMLID="GENERIC_OBJECT", ID=1, BASECOST="40.0"),
            power("COMPOUNDPOWER", 0, power("HKA", 1), tag("STR", LEVELS=5), PARENTID=1),
            reserve,
        )
    ).sheet
    assert [[part.xmlid for part in top.walk()] for top in sheet.purchases] == [
        ["MULTIPOWER", "ENERGYBLAST", "COMPOUNDPOWER", "HKA", "STR"],
        ["ENDURANCERESERVE", "ENDURANCERESERVEREC"],
    ]


def test_only_attributes_that_matter_are_kept():
    looks = {"GRAPHIC": "zap", "COLOR": "1 2 3", "POSITION": 2, "FILE_PATH": "/home/private"}
    expendable = tag("ADDER", XMLID="EXPENDABILITY", BASECOST="-0.25")
    focus = tag("MODIFIER", expendable, XMLID="FOCUS", OPTIONID="OAF")
    armor = read_purchase(power("ARMOR", 8, focus, PDLEVELS=5, QUANTITY=1, **looks), 5)
    assert armor.values == (("PDLEVELS", "5"),)
    assert armor.modifier("FOCUS").adder("EXPENDABILITY").base == -0.25


def test_an_old_file_gets_its_ids_from_names():
    free = tag("MODIFIER", ALIAS="Reduced Endurance", OPTION="0 END")
    half = tag("ADDER", ALIAS="+1/2 d6")
    old = read_purchase(tag("POWER", free, half, ALIAS="Killing Attack - Ranged", LEVELS=2), 5)
    assert (old.xmlid, old.adders[0].xmlid) == ("RKA", "PLUSONEHALFDIE")
    assert old.modifier("REDUCEDEND").option == "ZERO"
    assert read_purchase(tag("SKILL", ALIAS="KS"), 5, "SKILLS").xmlid == "KNOWLEDGE_SKILL"


def test_the_report_gives_costs_and_claims_only_what_is_enforced(read):
    sunlight = tag("MODIFIER", XMLID="LIMITEDPOWER", BASECOST="-1.0", ALIAS="Only in sunlight")
    report = read(
        powers(
            tag("LIST", sunlight, ID=1),
            power("ENERGYBLAST", 8, ID=2, PARENTID=1, NAME="Zap"),
            power("CUSTOMPOWER", 0, ID=3, BASECOST="5.0"),
            tag("LIST", ID=4),
        )
    )
    assert plays(report) == {"1": "automated", "2": "automated", "3": "ruled", "4": "ruled"}
    listed, zap = items(report)["1"], items(report)["2"]
    assert listed["modifiers"] == [{"xmlid": "LIMITEDPOWER", "play": "ruled"}]
    assert [zap[key] for key in ("active", "real", "end", "parent")] == [40, 20, 4, "1"]
    assert report.to_json()["points"] == 25
    assert "- Zap (Energy Blast): Only in sunlight" in report.lines(80)


def test_equipment_that_is_not_carried_is_kept_and_does_nothing(read):
    sword = power("COMPOUNDPOWER", 0, power("HKA", 2, ID=2), CARRIED="No", ID=1)
    report = read(powers(sword, power("RKA", 1, ID=3, NAME="Bow"), section="EQUIPMENT"))
    assert plays(report) == {"1": "ruled", "2": "ruled", "3": "automated"}
    assert list(DerivedStats(BOOK, report.sheet).loadout.grants) == ["attack bow"]
    assert report.to_json()["points"] == 0


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        (power("RKA", "lots", ID=1), 'LEVELS must be a whole number of up to 6 digits, not "lots"'),
        (power("RKA", 1, ID=1, BASECOST="1e999"), "BASECOST must be a number"),
        (power("ARMOR", 1, ID=1, PDLEVELS="NaN"), "PDLEVELS"),
        (power("RKA", 1, tag("MODIFIER", XMLID="CHARGES", LEVELS="?"), ID=1), "Charges: LEVELS"),
        (tag("LIST", ID=1, PARENTID=2) + tag("LIST", ID=2, PARENTID=1), "loop"),
        (power("RKA", 1, ID=1, PARENTID=9), "no framework or list"),
        (tag("GADGET", XMLID="RKA", ID=1), "<GADGET> is no tag"),
        (tag("LIST", ID=1) * 2 + power("RKA", 1, PARENTID=1), "another has its ID"),
    ],
)
def test_a_malformed_purchase_is_named_and_kept_as_ruled(read, written, cause):
    report = read(powers(written, power("ENERGYBLAST", 8, ID=9)))
    assert (plays(report)["1"], plays(report)["9"]) == ("ruled", "automated")
    assert cause in items(report)["1"]["problem"]
    assert cause in " ".join(report.lines(200))
    assert read(export("Ann", report.sheet)).sheet == report.sheet


def test_a_pasted_copy_with_the_same_id_still_works(read):
    report = read(powers(power("RKA", 1, ID=1), power("RKA", 2, ID=1)))
    assert [item["play"] for item in report.to_json()["items"]] == ["automated"] * 2


def test_any_purchase_with_any_figures_is_reported_shown_and_exported(read):
    dice = random.Random(7)
    figures = [0, 1, 3, -4, 999_999, -999_999, "", "x", "2.5"]

    def element(name, kind, *inside):
        option = dice.choice([*kind.options, "", "ODD"])
        inside += tuple(element("ADDER", a) for a in kind.adders.values() if dice.random() < 0.1)
        numbers = {key: dice.choice(figures) for key in ("LEVELS", "BASECOST", "PDLEVELS")}
        numbers = dict(dice.sample(sorted(numbers.items()), dice.randint(0, 2)))
        return tag(name, *inside, XMLID=kind.xmlid, OPTIONID=option, **numbers)

    for edition, template in ((5, FIFTH), (6, SIXTH)):
        modifiers = list(common_modifiers(edition).values())
        written = [
            element("POWER", kind, *(element("MODIFIER", m) for m in dice.sample(modifiers, 2)))
            for section in (Section.POWERS, Section.TALENTS, Section.CHARACTERISTICS)
            for kind in kinds(edition, section).values()
        ]
        report = read(powers(*written, template=template))
        assert len(report.to_json()["items"]) == len(written)
        shown = purchase_lines(DerivedStats(BOOK, report.sheet), list(Section), 80)
        assert max(map(width, shown)) <= 80
        assert read(export("Ann", report.sheet)).sheet == report.sheet


@pytest.mark.skipif(not SHARED.is_dir(), reason="the sample files are not here")
def test_real_files_keep_every_purchase(read):
    for path in SHARED.glob("*/*.hdc"):
        report, root = read_character(BOOK, path, path.name), parse_xml(read_text(path))
        sections = (root.find(s.upper()) for s in Section if s is not Section.CHARACTERISTICS)
        listed = (element for section in sections for element in section.iterfind(".//*[@ID]"))
        wanted = {e.get("ID") for e in listed if e.tag not in ("ADDER", "MODIFIER")}
        assert wanted <= items(report).keys()
        if report.sheet:
            assert not report.to_json()["skipped"]
            assert read(export("Ann", report.sheet)).sheet == report.sheet


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"\x89PNG\xff", "neither a Hero Designer file"),
        (hdc()[:-5], "not well-formed XML.*line 2"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><CHARACTER/>', "DOCTYPE"),
        ("<html/>", "not a Hero Designer"),
        (b" " * (5 << 20), "4 MiB"),
        ("<a>" * 5000, "nested"),
        ("<a>" + "<b/>" * 30_000, "elements"),
        (powers("<POWER/>" * 2001), "more than 2000 purchases"),
        (powers(power("COMPOUNDPOWER", 0, "<POWER/>" * 150) * 20), "more than 2000 purchases"),
        ('// Ann\n{"version": 1}', "not valid JSON: line 1 has a comment"),
        ('\n/* Ann */ {"version": 1}', "line 2 has a comment"),
        ('# Ann\n{"version": 1}', "line 1 has a comment"),
        ('<!-- Ann -->\n{"version": 1}', "line 1 has a comment"),
        ('{\n"version": 1 // Ann\n}', "line 2 has a comment"),
        ('{\n"version": 1,\n}', "line 2 has a comma after the last"),
        ("{“version”: 1}", "line 1 has “ where"),
        ('+export\n{"version": 1}', 'is neither .* starts with "\\+export"'),
    ],
    ids=range(18),
)
def test_refusals_name_the_file_and_the_cause(read, content, cause):
    with pytest.raises(DataError, match=f"x.hdc: .*{cause}"):
        read(content)


def test_any_sheet_comes_back_unchanged(read):
    dice = random.Random(4)
    for _ in range(30):
        grants, learned = (
            {key: dice.randint(1, 100) for key in dice.sample(sorted(BOOK.powers), 3)} for _ in "ab"
        )
        stats = {stat: dice.randint(1, 12) for stat in CORE_STATS}
        sheet = Sheet(dice.choice(sorted(BOOK.species)), stats, grants, learned)
        assert read(export("Ann", sheet)).sheet == sheet


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 3}, "version"),
        ({"edition": 6}, "version: must be 2"),
        ({"version": 2, "edition": 4}, "edition: expected one of 5, 6"),
        ({"version": 2, "purchases": [{"xmlid": "RKA", "level": 1}]}, r"\[1\].level: unknown key"),
        ({"version": 2, "purchases": [{"xmlid": "RKA", "levels": 10**9}]}, "levels: must be from"),
        ({"version": 2, "purchases": [{"xmlid": "RKA", "name": "\x1b[2J"}]}, "name: must be one"),
        ({"version": 2, "purchases": [{"xmlid": "RKA", "base": "1/0"}]}, "base: expected"),
        ({"version": 2, "purchases": [{"xmlid": "RKA"}] * 2001}, "at most 2000"),
        ({"stats": {"STR": 1}}, "lacks DEX"),
        ({"grants": {"zap": 1}}, "grants.zap"),
        ({"learned": {"mstrike": 2}}, "learned.mstrike"),
        ({"species": "elf"}, "elf"),
        ({"extra": 1}, "unknown key"),
    ],
)
def test_an_exported_sheet_is_checked(read, change, cause):
    good = json.loads(export("Ann", Sheet.of_species(BOOK, "human")))
    with pytest.raises(DataError, match=cause):
        read(json.dumps(good | change))
