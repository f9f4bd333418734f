"""Characteristics that are bought as powers."""

import pytest

from tests.rules.arena import HIT, Arena, buy, human


def gains(*purchases):
    fighters = Arena(Ann=human(*purchases, STR=10), Bo=human(STR=10)).fight.fighters
    ann, bo = fighters["Ann"].derived.stats, fighters["Bo"].derived.stats
    return {str(stat): ann[stat] - bo[stat] for stat in ann if ann[stat] != bo[stat]}


@pytest.mark.parametrize(
    ("purchase", "gained"),
    [
        (buy("STR", 20), {"STR": 20}),
        (buy("STR", -5), {"STR": -5}),
        (buy("STR", 20, edition=5), {"STR": 20, "PD": 4, "REC": 4, "STUN": 10}),
        (buy("STR", 20, buy("NOFIGURED"), edition=5), {"STR": 20}),
        (buy("CON", 10, edition=5), {"CON": 10, "ED": 2, "REC": 2, "END": 20, "STUN": 5}),
        (buy("OCV", 2), {"OCV": 2}),
        (buy("DMCV", 3), {"DMCV": 3}),
        (buy("RUNNING", 8), {"RUN": 4}),
        (buy("RUNNING", 8, edition=5), {"RUN": 8}),
    ],
)
def test_what_a_purchase_adds(purchase, gained):
    assert gains(purchase) == gained


def test_bought_strength_hits_harder():
    assert Arena(Ann=human(buy("STR", 20), STR=10)).attack("Ann", hit=HIT).damage == "6d6 normal"
