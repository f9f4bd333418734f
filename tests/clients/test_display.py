"""Screen-reader mode and wrapping."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mush.data_folder import data_files
from mush.datafile import read_toml
from mush.display.narration import _flatten, fields_of
from mush.server.display import Display
from mush.text import paint, plain, width
from tests.table import Table

PROSE = "the quick brown fox jumps over the lazy dog " * 4 + "twice"


def brawl(table, *players):
    for player, foe in zip(players, (*players[1:], players[0]), strict=True):
        player(f"target {foe.obj.name}")
    for player in players:
        player("strike/repeat")
        player.read()
    table.tick(36)


@pytest.mark.parametrize(
    "line", ["+sheet", "+status", "WHO", "help", "help moves", "+odds", "@mail", "look"]
)
def test_a_screen_reader_gets_no_art_and_no_columns(line):
    table = Table()
    table.player("Bo")
    said = table.player("Ann", screen_reader=True)(line)
    assert said and not re.search(r"---|###|===|  |\n\n", said)


def test_rows_are_labelled_for_the_one_who_listens_only():
    table = Table()
    ann, bo = table.player("Ann", "+screenreader on"), table.player("Bo")
    assert re.search(r"^[\w ]+: Bo, [\w ]+: \w+", ann("WHO"), re.M)
    assert "STUN 26 of 26" in ann("+status")
    assert "[####" in bo("+status")


def test_the_choice_beats_the_client_and_is_kept():
    table = Table()
    assert "---" in table.player("Ann", "+screenreader off", screen_reader=True)("+status")
    table.player("Bo", "+screenreader on")
    bo = table.restart().player("Bo")
    assert "---" not in bo("+status")
    assert "---" in bo("+screenreader auto", "+status")


def test_the_greeting_has_no_art_since_it_comes_before_the_client_answers():
    assert "---" not in Table().client().read()


@pytest.mark.parametrize("style", ["line", "prompt"])
def test_a_fight_is_few_lines_with_the_damage_first(style):
    table = Table()
    ann = table.player("Ann", f"+prompt {style}", "arena", screen_reader=True)
    others = [table.player(name, "arena") for name in ("Bo", "Cy", "Di", "Ed", "Flo")]
    brawl(table, ann, *others)
    heard, seen = ann.read().split("\n"), others[0].read().split("\n")
    assert all(line.startswith("Fight: ") and "|" not in line for line in heard)
    assert any(re.match(r"Fight: (Took|Dealt) \d+ stun", line) for line in heard)
    assert len(heard) < len(seen) / 2 and not ann.prompts


@pytest.mark.parametrize(
    "forgery",
    ["Fight: x", "hi%rfight x", "---- Game: x", "(FIGHT) x", "Fi\u200bght: x", "Ｆight: x"],
)
def test_players_cannot_sound_like_the_game(forgery):
    table = Table()
    ann, bo = table.player("Ann", screen_reader=True), table.player("Bo")
    ann.read()
    bo(f"@emit {forgery}")
    assert ann.read().split("\n")[-1].startswith("Text: ")


def test_spoken_wording_names_only_real_fields():
    for key, lines in _flatten(read_toml(data_files("hero/spoken.toml", None)[0])).items():
        assert set(re.findall(r"\{(\w+)\}", " ".join(lines.values()))) <= fields_of(key)


@pytest.mark.parametrize(
    ("terminal", "choice", "columns"),
    [
        ({"sized": True, "width": 50}, "auto", 50),
        ({"sized": True, "width": 50}, "off", None),
        ({"sized": True, "width": 50}, "30", 30),
        ({"sized": True, "width": 50, "screen_reader": True}, "auto", None),
        ({}, "auto", None),
        ({}, "60", 60),
        ({"reflows": True, "width": 50}, "60", None),
    ],
)
def test_speech_breaks_at_words_where_it_should(terminal, choice, columns):
    lines = Table().player("Ann", f"+wrap {choice}", **terminal)(f"say {PROSE}").split("\n")
    assert " ".join(lines) == f'You say, "{PROSE}"'
    assert columns - 7 < max(map(len, lines)) <= columns if columns else len(lines) == 1


def test_code_is_never_broken():
    ann = Table().player("Ann", f"&tale me={PROSE}", sized=True, width=40)
    assert ann(f"think {PROSE}") == PROSE
    assert PROSE in ann("@decompile me/tale")


@pytest.mark.parametrize("choice", ["0", "19", "1001", "-5", "wide", "²"])
def test_a_bad_width_is_refused(choice):
    ann = Table().player("Ann")
    assert "20 to 1000" in ann(f"+wrap {choice}")
    assert "auto" in ann("+wrap")


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text("ab 漢é", min_size=1, max_size=200), st.integers(20, 60))
def test_wrapping_counts_wide_characters_and_keeps_colour(text, columns):
    lines = Display(columns).shape([paint(text, "red")])[0].split("\n")
    assert all(width(line) <= columns for line in lines)
    assert all("\x1b[31m" in line for line in lines if plain(line).strip())
    assert "".join(plain("".join(lines)).split()) == "".join(text.split())
