import json
import random
from pathlib import Path

import pytest

from mush.datafile import DataError
from mush.designer.exported import export
from mush.designer.report import read_character
from mush.rules.hero.catalog import CORE_STATS, Stat
from mush.rules.hero.derived_stats import DerivedStats
from mush.rules.hero.rulebook import load_rulebook
from mush.rules.hero.sheet import Sheet
from tests.designer.files import FIFTH, SIXTH, hdc, power, tag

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


def reasons(report):
    return "\n".join(map(str, report.skipped))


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
    stats = report.sheet.stats
    assert [stats[n] for n in ("STR", "PD", "CON", "END", "DEX")] == [30, 4, 20, 20, 10]


def test_sixth_edition_combat_values_and_running(read):
    report = read(hdc(SIXTH, DEX=5, OCV=4, DCV=1, RUNNING=3, STR=20))
    assert report.sheet.grants == {"hth": 2, "ranged": 2}
    assert (report.sheet.stats[Stat.RUN], report.sheet.stats[Stat.PD]) == (8, 2)
    assert "DCV: 4 becomes 5" in reasons(report)


@pytest.mark.parametrize(
    ("template", "item", "grants"),
    [
        (FIFTH, power("RKA", 1, tag("ADDER", XMLID="MINUSONEPIP"), INPUT="ED"), {"erka": 5}),
        (FIFTH, power("HKA", 1, tag("MODIFIER", XMLID="REDUCEDEND", OPTION="ZERO")), {"blade": 3}),
        (FIFTH, power("FORCEFIELD", 8, PDLEVELS=3, EDLEVELS=5), {"forcefield": 3, "edfield": 2}),
        (SIXTH, power("FORCEFIELD", 8, PDLEVELS=5, EDLEVELS=3), {"armor": 3, "pdarmor": 2}),
        (FIFTH, power("MENTALDEFENSE", 5), {"mentaldefense": 5}),
        (SIXTH, power("MENTALDEFENSE", 5), {"mentaldefense": 3}),
        (FIFTH, power("HEALING", 2, tag("MODIFIER", XMLID="REGENEXTRATIME")), {"regeneration": 10}),
        (SIXTH, power("REGENERATION", 2, OPTIONID="MINUTE"), {"regeneration": 2}),
        (FIFTH, tag("SKILL", XMLID="COMBAT_LEVELS", LEVELS=2, OPTION="HTH"), {"hth": 2}),
        (FIFTH, tag("POWER", ALIAS="Energy Blast", LEVELS=7), {"blast": 7}),
        (FIFTH, tag("MANEUVER", OCV=-2, DC=4, EFFECT="[KILLINGDC]"), {"kstrike": 2}),
        (SIXTH, tag("MANEUVER", OCV=-2, DC=2, EFFECT="[KILLINGDC]"), {"kstrike": 2}),
        (SIXTH, tag("MANEUVER", OCV="--", DCV="+5", EFFECT="Dodge, Abort"), {"mdodge": 1}),
        (SIXTH, tag("MANEUVER", OCV=-2, DCV=1, DC=4, EFFECT="[NORMALDC] Strike"), {"ostrike": 1}),
        (SIXTH, tag("MANEUVER", OCV=-1, DCV=1, DC=2, EFFECT="[NNDDC]"), {}),
    ],
)
def test_what_an_item_becomes(read, template, item, grants):
    report = read(powers(item, template=template))
    assert report.sheet.grants == grants
    assert DerivedStats(BOOK, report.sheet).grants.items() >= grants.items()


def test_a_multipower_gives_its_best_attack_and_lists_the_rest(read):
    report = read(
        powers(
            power("ENERGYBLAST", 4, PARENTID=1, NAME="Spark"),
            tag("MULTIPOWER", tag("MODIFIER", XMLID="FOCUS"), XMLID="GENERIC_OBJECT", ID=1),
            power("ENERGYBLAST", 8, PARENTID=1, NAME="Bolt"),
            power("ARMOR", 8, PARENTID=1, NAME="Shell"),
        )
    )
    assert report.sheet.grants == {"blast": 8}
    for said in ("(Spark): a sheet holds one", "(Shell): it would be", "(Bolt): carried without"):
        assert said in reasons(report)


def test_equipment_counts_only_if_carried_and_armour_does_not_add_up(read):
    sword = power("COMPOUNDPOWER", 0, power("HKA", 2), CARRIED="No")
    report = read(powers(sword, power("ARMOR", 4), power("ARMOR", 10), section="EQUIPMENT"))
    assert (report.sheet.grants, len(report.skipped)) == ({"armor": 5}, 2)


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
        (hdc(STR="lots"), "STR: LEVELS must be a whole number"),
        (powers(power("HKA", 1, ID=1, PARENTID=1)), "loop"),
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
        ({"version": 2}, "version"),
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
