"""The page of what is automated, and the claims behind it."""

import re
from pathlib import Path

import attrs

from mush.rules.hero.derived_stats import DerivedStats
from mush.rules.hero.purchase import Purchase, Section
from mush.rules.hero.rolls import skill_roll
from mush.rules.hero.rulebook import load_rulebook
from mush.rules.hero.sheet import Sheet
from mush.rules.hero.skills import SKILLS
from tests import automated, reference


def test_the_page_is_what_the_code_gives():
    is_current = automated.PAGE.read_text("utf-8") == automated.automated(reference.table)
    assert is_current, f"docs/reference/hero/automated.md is stale. Run: {reference.REWRITE}"


def test_every_claimed_xmlid_is_named_in_a_test():
    tests = Path(__file__).parent.rglob("test_*.py")
    named = {word for test in tests for word in re.findall(r"\w+", test.read_text("utf-8"))}
    claimed = automated.claimed_purchases() | automated.claimed_modifiers()
    assert sorted(claimed - named - SKILLS.keys()) == []  # The next test takes every skill.


def test_a_level_of_any_skill_raises_its_roll():
    book = load_rulebook()

    def roll(xmlid, levels):
        skill = Purchase(xmlid, section=Section.SKILLS, levels=levels)
        sheet = attrs.evolve(Sheet.of_species(book, "human"), purchases=(skill,))
        return skill_roll(DerivedStats(book, sheet), xmlid)

    assert [xmlid for xmlid in SKILLS if roll(xmlid, 2) != roll(xmlid, 1) + 1] == []
