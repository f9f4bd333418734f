import pytest

from mush.names import Ambiguous, NoMatch, matches, pick

ROOM = {1: ("Rexford",), 2: ("Rex",), 3: ("Training Dummy", "bag"), 4: ("Ann", "Rex")}


@pytest.mark.parametrize(
    ("text", "choice"),
    [("Rex", 2), ("rEXf", 1), ("dum", 3), (" training   d ", 3), ("BAG", 3)],
)
def test_case_15_a_whole_name_wins_and_a_clear_start_is_enough(text, choice):
    assert pick(text, ROOM, "player") == choice


def test_case_15_an_ambiguous_name_is_asked_about():
    with pytest.raises(Ambiguous, match=r"Rex or Rexford\?"):
        pick("Re", {1: ("Rexford",), 2: ("Rex",)}, "player")


@pytest.mark.parametrize("text", ["", "  ", "ford"])
def test_nothing_and_the_middle_of_a_word_match_nobody(text):
    assert matches(text, ROOM) == []


def test_a_typo_gets_a_suggestion_and_is_not_guessed():
    with pytest.raises(NoMatch, match='Did you mean "Rexford"'):
        pick("Rexfrod", ROOM, "player")


@pytest.mark.parametrize("text", ["Bot", "x" * 5000])
def test_the_answer_stays_short(text):
    with pytest.raises(NoMatch) as caught:
        pick(text, {n: (f"Bot{n}",) for n in range(1000)}, "player")
    assert len(str(caught.value)) < 150
