"""$-commands are looked up by how they begin, which must never hide one that fits."""

from hypothesis import given, settings
from hypothesis import strategies as st

from commands.core import patterns
from mush.world.objects import GOD, Attribute, Kind
from tests.table import Table

WILD = ["+a", "+A", "b", "ab", " ", "*", "?", "\\*", "é", "É", "/", "+abababababab"]
REGEXP = ["^", "a", "B", "\\+", "?", "*", "|", "(", ")", "(?i)", "[ab]", " ", "{0}", ".", "/", "$"]
TYPED = ["+a", "+A", "a", "b", "B", " ", "*", "é", "É", "/", "+", "+abababababab"]


def texts(pieces):
    return st.lists(st.sampled_from(pieces), min_size=1, max_size=5).map("".join)


def test_the_index_finds_what_trying_every_pattern_finds():
    game = Table().game

    @settings(max_examples=200, derandomize=True, deadline=None)
    @given(
        st.lists(texts(WILD), max_size=6),
        st.lists(texts(REGEXP).map("^".__add__) | texts(REGEXP), max_size=6),
        st.lists(texts(TYPED), min_size=8, max_size=8),
    )
    def check(wild, regexps, lines):
        box, written = game.world.create(Kind.THING, "Box", GOD), {}
        box.flags -= {"NO_COMMAND"}
        for number, pattern in enumerate(wild + regexps):
            flags = frozenset(["regexp"] * (number >= len(wild)))
            box.attributes[f"C{number}"] = Attribute(f"${pattern}:think", GOD, flags)
            written[f"C{number}"] = pattern, flags
        for line in lines:
            fitting = {name for name, how in written.items() if patterns.fit(game, box, *how, line)}
            assert {hit.pattern.name for hit in patterns.hits(game, box, "$", line)} == fitting

    check()


def test_a_changed_or_removed_command_takes_effect_at_once():
    wizard = Table().wizard("@create Box", "@set Box=!NO_COMMAND", "&C Box=$+one:@pemit %#=ran")
    assert wizard("+one") == "ran"
    wizard("&C Box=$+two:@pemit %#=ran")
    assert "Huh?" in wizard("+one")
    assert wizard("+two") == "ran"
    wizard("@wipe Box")
    assert "Huh?" in wizard("+two")
