import json
import math
import shutil
from pathlib import Path

import attrs
import icepool
import pytest
from click.testing import CliRunner

from mush.cli import main
from mush.engine.fight import FightKind
from mush.engine.inputs import TICK, Join, Order
from mush.rules.hero import odds
from mush.rules.hero.attack_stats import move_for
from mush.rules.hero.catalog import Damage
from mush.rules.hero.damage import DamageDice
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.hooks import Gathered
from mush.rules.hero.mode import HeroMode
from mush.rules.hero.modifiers.activation import Activation
from mush.rules.hero.modifiers.armor_piercing import ArmorPiercing
from mush.rules.hero.rulebook import load_rulebook
from mush.rules.hero.tables import Options
from tests.rules.arena import like

BOOK = load_rulebook()
GUIDE = Path(__file__).parents[2] / "docs" / "reference/odds.md"
ROLL = 3 @ icepool.d6
# By 3d6, written out apart from the data: killing STUN, and twice the normal STUN and BODY.
PLACES = dict(
    zip(
        range(3, 19),
        [(5, 4, 4)] * 3
        + [(1, 1, 1), (2, 1, 1), (2, 1, 1), (3, 2, 2), (3, 2, 2), (3, 2, 2), (4, 3, 2)]
        + [(4, 3, 4), (2, 2, 2), (2, 1, 1), (2, 1, 1), (1, 1, 1), (1, 1, 1)],
        strict=True,
    )
)


def fighter(book=BOOK, **description):
    return Fighter.from_json(HeroMode(book).recruit("X", description, "test"), book)


def shell(line):
    return CliRunner().invoke(main, ["odds", *line.split()])


@pytest.mark.parametrize("kind", [Damage.NORMAL, Damage.KILLING, Damage.MENTAL])
@pytest.mark.parametrize(
    ("whole", "half", "pips"),
    [(0, False, 1), (0, True, 0), (2, True, 0), (4, False, -1), (12, False, 0)],
)
@pytest.mark.parametrize("variant", ["plain", "pull", "high", "pierce", "no locations"])
def test_damage_agrees_with_icepool(kind, whole, half, pips, variant):
    book = load_rulebook(Options(hit_locations=False)) if variant == "no locations" else BOOK
    me, foe = fighter(book), fighter(book, grants=["armor 3"])
    foe.stun, foe.body = 17, -2
    options = (variant,) if variant in ("pull", "high") and kind is not Damage.MENTAL else ()
    move = attrs.evolve(
        move_for(me.derived, "strike", options),
        dice=DamageDice(kind, whole, half, pips),
        hooks=Gathered(*[ArmorPiercing()] * (variant == "pierce")),
    )
    defence, resistant = (4, 2) if variant == "pierce" else (8, 3)
    pair = icepool.Vector
    dice = icepool.Die([pair((pips, 0))])
    for _ in range(whole):
        dice += icepool.d6.map(lambda face: pair((face, (face > 1) + (face == 6))))
    if half:
        dice += icepool.d6.map(lambda face: pair((math.ceil(face / 2), int(face > 3))))
    places = (2 @ icepool.d6 + 1 if variant == "high" else ROLL).map(PLACES)
    if variant == "no locations":
        places = icepool.d6.map(lambda face: (max(face - 1, 1), 2, 2))

    def harm(rolled, place):
        total, body = rolled
        if kind is Damage.MENTAL:
            return total, 0
        if kind is Damage.KILLING:
            stun, body = max(total * place[0] - resistant, 0), max(total - resistant, 0)
        else:
            stun = max(total - defence, 0) * place[1] // 2
            body = max(body - defence, 0) * place[2] // 2
        return stun, body // 2 if variant == "pull" else body

    both = icepool.map(harm, dice, places, star=False)
    stun, body = both.marginals[0], both.marginals[1]
    expected = [stun.mean(), body.mean(), *(stun.probability(">", limit) for limit in (13, 17))]
    expected.append(body.probability(">=", 8))
    assert attrs.astuple(odds.landed(move, foe)) == tuple(map(float, expected))


@pytest.mark.parametrize("dex", [0, 9, 14, 23, 60])
@pytest.mark.parametrize("automatic", [False, True])
def test_landing_agrees_with_icepool(dex, automatic):
    book = load_rulebook(Options(automatic_hits=automatic))
    me, foe = fighter(book, stats={"DEX": dex}), fighter(book)
    foe.maneuver, ocv = "dblock", round(dex / 3)
    move = attrs.evolve(move_for(me.derived, "strike"), hooks=Gathered(Activation(roll=12)))

    def chance(needs):
        return ROLL.probability("<=", min(max(needs, 3), 17) if automatic else needs)

    expected = ROLL.probability("<=", 12) * (1 - chance(11 + 6 - ocv)) * chance(11 + ocv - 8)
    assert odds.chance_to_land(me, move, foe) == float(expected)


@pytest.mark.parametrize(
    ("verb", "options", "stance", "rules"),
    [
        ("sstrike", ("pull",), "block", {}),
        ("haymaker", ("high",), "kick", {"automatic_hits": True}),
        ("lance", (), "dodge", {"hit_locations": False}),
        ("lance", ("head",), "recover", {"killing_body_by_location": True}),
        ("bomb", (), "mdodge", {}),
    ],
)
def test_odds_agree_with_fights(verb, options, stance, rules):
    lance = like("rka", amount=40, level=1, ocv=4, armor_piercing=True, activation=12)
    bomb = like("blast", amount=38, level=1, area=True)
    book = attrs.evolve(
        load_rulebook(Options(**rules)), powers={**BOOK.powers, "lance": lance, "bomb": bomb}
    )
    mode, count = HeroMode(book), 1500
    ann = mode.recruit("Ann", {"grants": [verb], "target": "Bo"}, "test")
    bo = {**mode.recruit("Bo", {"grants": ["armor", "mdodge"]}, "test"), "maneuver": stance}
    samples = []
    for seed in range(count):
        fight = mode.start(seed, 1, FightKind.STAGED)
        for given in (Join(ann), Join(bo)):
            fight.apply(given)
        events = [*fight.apply(Order("Ann", verb, "Bo", options=options))]
        events += [*fight.apply(TICK), *fight.apply(TICK)] if verb == "haymaker" else []
        hit, foe = any(e.type == "attack" and e.hit for e in events), fight.fighters["Bo"]
        stun = sum(e.stun for e in events if e.type == "attack")
        samples.append((hit, stun, 10 - foe.body, foe.state != "ok", foe.stun < 0, foe.dead))
    me, foe = Fighter.from_json(ann, book), Fighter.from_json(bo, book)
    move = move_for(me.derived, verb, options)
    lands = odds.chance_to_land(me, move, foe)
    exact = [lands, *(lands * value for value in attrs.astuple(odds.landed(move, foe)))]
    for expected, column in zip(exact, zip(*samples, strict=True), strict=True):
        mean = sum(column) / count
        error = math.sqrt(sum((value - mean) ** 2 for value in column)) / count
        assert mean == pytest.approx(expected, abs=4 * error + 0.002)


def test_too_many_dice_are_refused():
    giant = fighter(stats={"STR": 999})
    with pytest.raises(odds.TooManyDice, match="200d6"):
        odds.landed(move_for(giant.derived, "strike"), giant)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("HUMAN SStrike caitian shoot", {"hit": 0.625, "mean_stun": 20.3704, "knockout": 0.3736}),
        ("human strike human block", {"hit": 0.2344}),
        ("human mstrike caitian dblock", {"hit": 0.0263}),
        ("caitian shoot human mdodge --setting KILL", {"hit": 0.375, "mean_body": 14}),
        ("human shoot human --setting kill --power 50", {"mean_body": 7}),
        ("gorn egoa human mdodge", {"hit": 0.625, "mean_stun": 7}),
        ("human grab human", {"hit": 0.5, "mean_stun": 0}),
    ],
)
def test_the_shell_gives_known_values(line, expected):
    answer = json.loads(shell(f"{line} --json").stdout)
    assert {key: answer[key] for key in expected} == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("wookiee strike human", "wookiee"),
        ("human tickle human", "tickle"),
        ("human block human", "not an attack"),
        ("human strike human nap", "nap"),
        ("human strike/tail human", "/tail"),
        ("human shoot human --weapon club", "cannot shoot"),
        ("human shoot human --setting toast", "toast"),
        ("human strike human --setting kill", "--weapon"),
        ("human strike human --weapon phaser", "no use"),
    ],
)
def test_the_shell_names_bad_input(line, cause):
    result = shell(line)
    assert result.exit_code == 2
    assert cause in result.output


def test_the_guide_is_current(tmp_path):
    copy = shutil.copy(GUIDE, tmp_path / "odds.md")
    copy.write_text(copy.read_text().replace("| STRIKE |", "| stale |"))
    assert CliRunner().invoke(main, ["odds", "--write-tables", str(copy)]).exit_code == 0
    assert copy.read_text() == GUIDE.read_text(), (
        "run: mush odds --write-tables docs/reference/odds.md"
    )
