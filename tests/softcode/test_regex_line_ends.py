"""As in PCRE, $ matches at the end of the text, and before a newline that ends it."""

import pytest

from tests.table import Table


@pytest.mark.parametrize(
    ("code", "result"),
    [
        ("regmatch(ab%r,b$)", "1"),
        ("regmatch(ab%r%r,b$)", "0"),
        ("regmatch(ab%rc,b$)", "0"),
        ("edit(regedit(ab%r,b$,X),%r,|)", "aX|"),
    ],
)
def test_a_dollar_matches_before_a_last_newline(code, result):
    assert Table().wizard()(f"think {code}") == result
