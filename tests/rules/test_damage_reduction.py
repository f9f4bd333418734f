import attrs
import pytest

from mush.bots.hero.appraisal import appraise
from mush.rules.hero import odds
from mush.rules.hero.attack import energy_harm
from mush.rules.hero.attack_stats import move_for
from mush.rules.hero.mode import HeroMode
from tests.rules.arena import BOOK, CHEST, HIT, Arena, human, like
from tests.rules.test_effects import assert_odds_agree_with_fights

NORMAL = (6, 6, 5, 4, 3, 2, 1, 1)  # 28 STUN and 8 BODY.


def book(**changes):
    return attrs.evolve(BOOK, powers={**BOOK.powers, "reduction": like("reduction", **changes)})


@pytest.mark.parametrize(
    ("changes", "level", "attack", "faces", "harm"),
    [
        ({}, 2, "pblast 8", NORMAL, (12, 2)),
        ({}, 1, "pblast 8", NORMAL, (18, 3)),
        ({}, 9, "pblast 8", NORMAL, (6, 1)),
        ({"against": "energy"}, 2, "pblast 8", NORMAL, (24, 4)),
        ({}, 2, "rka 9", (6, 4, 1), (16, 5)),
        ({"resistant": False}, 2, "rka 9", (6, 4, 1), (33, 11)),
        ({}, 2, "egoa 2", (6, 4), (10, 0)),
        ({"mental": True}, 2, "egoa 2", (6, 4), (5, 0)),
    ],
)
def test_what_it_leaves(changes, level, attack, faces, harm):
    arena = Arena(book=book(**changes), Ann=human(attack), Bo=human(f"reduction {level}", PD=4))
    made = arena.attack("Ann", attack.split()[0], hit=HIT, location=CHEST, damage=faces)
    assert (made.stun, made.body) == harm


def test_it_lessens_fire_and_explosions():
    bo = Arena(Bo=human("reduction 2", ED=4)).fight.fighters["Bo"]
    assert energy_harm(bo, NORMAL) == (12, 2)


def test_odds_and_help():
    assert_odds_agree_with_fights(like("reduction", amount=75))
    ann, bo = Arena(Bo=human("reduction 2")).fight.roster
    move = move_for(ann.derived, "strike")
    assert odds.landed(move, bo).mean_stun <= odds.landed(move, ann).mean_stun / 2
    assert "removes 25% of physical and energy" in HeroMode(BOOK).glossary["reduction"]


def test_a_bot_goes_round_it():
    def best(rules):
        view = Arena(book=rules, Ann=human("pblast 12", "blast 10")).fight.view("Ann")
        return appraise(view).hardest[0].verb

    tough = attrs.evolve(BOOK.species["human"], grants={"reduction": 3})
    rules = attrs.evolve(book(against="physical"), species={**BOOK.species, "human": tough})
    assert (best(BOOK), best(rules)) == ("pblast", "blast")
