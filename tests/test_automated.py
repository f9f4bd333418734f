"""The page of what is automated, and the claims behind it."""

import re
from pathlib import Path

from tests import automated, reference


def test_the_page_is_what_the_code_gives():
    is_current = automated.PAGE.read_text("utf-8") == automated.automated(reference.table)
    assert is_current, f"docs/reference/hero/automated.md is stale. Run: {reference.REWRITE}"


def test_every_claimed_xmlid_is_named_in_a_test():
    tests = Path(__file__).parent.rglob("test_*.py")
    named = {word for test in tests for word in re.findall(r"\w+", test.read_text("utf-8"))}
    claimed = automated.claimed_purchases() | automated.claimed_modifiers()
    assert sorted(claimed - named) == []
