"""The manual's list of what softcode lacks is true and whole."""

import pytest

from tests import missing


@pytest.mark.skipif(not missing.LISTS.exists(), reason="the real servers' names are not here")
def test_the_manual_lists_every_missing_name():
    written = missing.PAGE.read_text(encoding="utf-8")
    assert written == missing.page(), "stale: run python -m tests.missing"
