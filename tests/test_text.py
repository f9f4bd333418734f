import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mush.text import RESET, duration, fit, heading, listed, paint, plain, table, width, wrap

RED, BOLD = "\x1b[31m", "\x1b[1m"
TEXT = st.lists(st.sampled_from(["a", "word", " ", "  ", "漢", "e\u0301", RED, RESET])).map("".join)
seeded = settings(derandomize=True, deadline=None)


def leaks_colour(line):
    return "\x1b" in line.rpartition(RESET)[2]


def test_paint_resumes_after_nested_paint():
    text = paint(f"a{paint('b', 'bold')}c", "red")
    assert text == f"{RED}a{BOLD}b{RESET}{RED}c{RESET}"
    assert plain(text) == "abc"


def test_width_counts_columns():
    assert [width(text) for text in (paint("ab", "red"), "漢字", "e\u0301", "a\x07")] == [
        2,
        4,
        1,
        1,
    ]


def test_fit_pads_and_cuts():
    assert fit("ab", 4, "right") == "  ab"
    assert fit("漢字", 3) == "漢 "
    assert fit(paint("abcd", "red"), 2) == paint("ab", "red")


@seeded
@given(TEXT, st.integers(0, 12))
def test_fit_is_exact_and_keeps_its_colour_in(text, columns):
    fitted = fit(text, columns)
    assert width(fitted) == columns
    assert not leaks_colour(fitted)


def test_wrap_hangs_its_indent_and_carries_colour():
    assert wrap("one two three\n\nfour", 7, "  ") == ["one two", "  three", "", "  four"]
    assert wrap(paint("one two", "red"), 4) == [paint("one", "red"), paint("two", "red")]
    assert wrap("  a  b", 10) == ["  a  b"]
    assert wrap("", 10) == [""]


@seeded
@given(TEXT, st.integers(4, 12), st.sampled_from(["", "  "]))
def test_wrap_loses_only_spaces(text, columns, indent):
    lines = wrap(text, columns, indent)
    assert all(width(line) <= columns and not leaks_colour(line) for line in lines)
    assert plain("".join(lines)).replace(" ", "") == plain(text).replace(" ", "")


def test_table_aligns_and_wraps_its_last_column():
    rows = [["漢字", 5, "out cold on the floor"], [paint("Bo", "red"), 120]]
    lines = table(["Name", "END", "State"], rows, right=[1], max_width=24)
    assert lines[0].startswith(paint("Name", "bold"))
    assert [plain(line) for line in lines] == [
        "Name  END  State",
        "漢字    5  out cold on",
        "           the floor",
        "Bo    120",
    ]


def test_a_table_too_wide_for_a_phone_has_a_paragraph_for_each_row():
    rows = [["12", "The Cinder Crypt", "The Crypt Stair", "Ann and Bo"]]
    lines = table(["No", "Mission", "Room", "Party"], rows, max_width=40)
    assert [plain(line) for line in lines] == [
        "12 Mission: The Cinder Crypt, Room: The",
        "  Crypt Stair, Party: Ann and Bo",
    ]


def test_table_without_headers():
    assert table([], [["a", 1], ["b", 10]], right=[1]) == ["a   1", "b  10"]
    assert table([], []) == []


def test_heading_fills_the_line():
    assert plain(heading("Ann", 12)) == "-- Ann -----"
    assert width(heading("x" * 100)) == width(heading("")) == 78


def test_listed():
    assert [listed("abc"[:count]) for count in range(4)] == ["", "a", "a and b", "a, b and c"]
    assert listed(["a", "b"], "or") == "a or b"


@pytest.mark.parametrize(
    ("seconds", "shown"), [(-1, "0s"), (59.9, "59s"), (60, "1m"), (7300, "2h"), (432000, "5d")]
)
def test_duration(seconds, shown):
    assert duration(seconds) == shown
