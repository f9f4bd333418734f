from collections import Counter

import pytest

from mush.engine.dice import Dice, ForcedRollError


def chi_squared(samples, cells):
    counts, expected = Counter(samples), len(samples) / cells
    assert len(counts) == cells
    return sum((count - expected) ** 2 / expected for count in counts.values())


# The limits are passed by chance once in a thousand seeds.
@pytest.mark.parametrize(("sides", "limit"), [(6, 20.5), (20, 43.8), (100, 148.2)])
def test_no_face_is_favoured(sides, limit):
    faces = Dice(1).roll("Ann", "damage", 60_000, sides)
    assert (min(faces), max(faces)) == (1, sides)
    assert chi_squared(faces, sides) < limit


@pytest.mark.parametrize("second", ["Ann", "Bo"])
def test_one_roll_says_nothing_of_the_next_or_of_anothers(second):
    dice = Dice(2)
    pairs = [(*dice.roll("Ann", "hit", 1), *dice.roll(second, "hit", 1)) for _ in range(7200)]
    assert chi_squared(pairs, 36) < 66.6


def test_choices_are_even():
    dice = Dice(3)
    assert chi_squared([dice.choose("Ann", "abcdef") for _ in range(6000)], 6) < 20.5


def test_the_seed_decides_the_rolls():
    assert Dice(1).roll("Ann", "hit", 20) == Dice(1).roll("Ann", "hit", 20)
    assert Dice(1).roll("Ann", "hit", 20) != Dice(2).roll("Ann", "hit", 20)


def test_neither_anothers_roll_nor_a_tie_shifts_ones_own():
    dice = Dice(1)
    dice.roll("Bo", "hit", 3)
    dice.tiebreak("Ann", 4)
    assert dice.roll("Ann", "hit", 20) == Dice(1).roll("Ann", "hit", 20)


def test_the_seed_and_counts_are_the_whole_state():
    dice = Dice(1)
    dice.roll("Ann", "damage", 200)
    assert Dice(dice.seed, dice.counts).roll("Ann", "hit", 20) == dice.roll("Ann", "hit", 20)


def test_forcing_a_roll_changes_that_roll_alone():
    forced, dice, plain = {"hit": (1, 2, 3, 4)}, Dice(1), Dice(1)
    assert dice.roll("Ann", "hit", 3, forced=forced) == [1, 2, 3]
    plain.roll("Ann", "hit", 3)
    assert dice.roll("Ann", "damage", 20, forced=forced) == plain.roll("Ann", "damage", 20)


@pytest.mark.parametrize("faces", [(1, 2), (1, 2, 7), (0, 1, 2)])
def test_a_forced_roll_that_does_not_fit_is_named(faces):
    with pytest.raises(ForcedRollError, match="hit roll"):
        Dice(1).roll("Ann", "hit", 3, forced={"hit": faces})
