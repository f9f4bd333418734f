"""Mental powers, Entangle, Transform, Telekinesis, story powers and attacks that last."""

import pytest

from mush.rules.hero.conditions import CONDITIONS
from tests.rules.arena import HIT, MISS, Arena, blow, buy, human, of, outcomes


def duel(xmlid, levels, *modifiers, bo=(), cast=None, **rest):
    power = buy(xmlid, levels, *modifiers, name="It", **rest)
    stats = {"EGO": 10, "CON": 20, "BODY": 10, "STUN": 200, "REC": 0, "PD": 0, "ED": 0, "STR": 10}
    ann = human(power, END=200, REC=0, SPD=3)
    return Arena(Ann=ann, Bo=human(*bo, side="b", **stats), **cast or {})


def use(arena, *damage, **rest):
    arena.to(1, 4)
    rest |= {"damage": damage} if damage else {}
    return arena.do("Ann", "attack it", "Bo", hit=HIT, **rest)


def held(arena, who="Bo"):
    return arena.fight.fighters[who].conditions


def reached(events):
    (event,) = of(events, "mental")
    return event.level if event.outcome == "reached" else None


@pytest.mark.parametrize(
    ("xmlid", "modifiers", "bo", "level"),
    [
        ("TELEPATHY", (), (), 20),
        ("MINDSCAN", (), (), 20),
        ("TELEPATHY", (), (buy("MENTALDEFENSE", 5),), 10),
        ("TELEPATHY", (buy("SURFACEONLY"),), (), 0),
        ("TELEPATHY", (buy("MANDATORYEFFECT", option="THRITY"),), (), None),
        ("TELEPATHY", (buy("BASEDONCON"),), (), 10),
    ],
)
def test_the_level_reached(xmlid, modifiers, bo, level):
    assert reached(use(duel(xmlid, 6, *modifiers, bo=bo), *[5] * 6)) == level


def test_eye_contact_fails_on_the_blind():
    arena = duel("TELEPATHY", 6, buy("EYECONTACTREQUIRED"))
    arena.fight.fighters["Bo"].put(CONDITIONS["blind"](until=99))
    assert reached(use(arena, *[5] * 6)) is None


def test_skin_contact_can_be_blocked():
    arena = duel("TELEPATHY", 6, buy("SKINCONTACTREQUIRED"))
    arena.to(1, 4)
    arena.do("Bo", "block")
    assert outcomes(use(arena, block=HIT), "attack") == ["blocked"]


def test_a_bonus_helps_a_scan_to_hit():
    arenas = duel("MINDSCAN", 2), duel("MINDSCAN", 2, adders=[buy("ECVBONUS", 3)])
    plain, better = (of(use(arena), "attack")[0].needs for arena in arenas)
    assert better == plain + 3


def test_an_illusion_of_a_new_scene_halves_dcv():
    arena = duel("MENTALILLUSIONS", 6)
    use(arena, *[5] * 6, options=("20",))
    assert held(arena)["deluded"].halves_dcv


def controlled(level, *modifiers):
    arena = duel("MINDCONTROL", 20, *modifiers, cast={"Cy": human(side="b", STUN=900)})
    use(arena, *[6] * 20, options=(level,))
    arena.restart()
    return arena


def test_the_controller_gives_the_victims_orders():
    arena = controlled("20")
    assert outcomes(arena.do("Bo", "strike", "Ann")) == ["controlled"]
    arena.do("Ann", "compel", "Cy", argument="strike")
    assert {e.target for e in of(arena.tick(12), "attack") if e.who == "Bo"} == {"Cy"}


@pytest.mark.parametrize(
    ("level", "modifiers", "command", "outcome"),
    [
        ("10", (), "strike", "weak_control"),
        ("30", (), "leave", "bad_command"),
        ("30", (buy("SETEFFECT"),), "strike", "no_thrall"),
    ],
)
def test_what_cannot_be_compelled(level, modifiers, command, outcome):
    arena = controlled(level, *modifiers)
    assert outcomes(arena.do("Ann", "compel", "Cy", argument=command)) == [outcome]


def test_nobody_is_compelled_to_attack_one_who_is_spared():
    arena = controlled("30")
    arena.fight.fighters["Bo"].spares = ["Cy"]
    assert outcomes(arena.do("Ann", "compel", "Cy", argument="strike")) == ["spared"]


def test_breakout_rolls_come_on_the_next_phase_and_a_turn_later():
    arena = controlled("20")
    first, second = of(arena.tick(24), "breakout")
    assert (second.turn - first.turn, second.segment) == (1, first.segment)
    assert (first.needs, second.needs) == (11 - 18, 12 - 18)


@pytest.mark.parametrize("xmlid", ["STOPSWHENSTUNNED", "STOPSWHENKOD"])
def test_control_that_ends_with_its_user(xmlid):
    arena = controlled("20", buy(xmlid))
    arena.add("Di", human())
    arena.fight.fighters["Ann"].out = True
    assert outcomes(arena.tick(6), "breakout") == ["ended"]


def snared(*modifiers, bo=(), **rest):
    cast = {"Cy": human(STR=40, state={"target": "Bo"})}
    arena = duel("ENTANGLE", 4, *modifiers, bo=bo, cast=cast, **rest)
    use(arena, *[3] * (5 if rest.get("adders") == [buy("ADDITIONALBODY", 1)] else 4))
    arena.restart()
    return arena


@pytest.mark.parametrize(
    ("modifiers", "stun", "freed"),
    [
        ((), 16, True),
        ((buy("BOTHDAMAGE"),), 24, True),
        ((buy("TAKESNODAMAGE"),), 24, False),
        ((buy("VERSUSEGO"),), 24, False),
        ((buy("NODEFENSE"),), 20, True),
        ((buy("ONEBODY"),), 19, True),
    ],
)
def test_a_blow_strikes_the_entangle_first(modifiers, stun, freed):
    arena = snared(*modifiers)
    assert arena.attack("Cy", **blow(24, 8)).stun == stun
    assert ("ensnared" not in held(arena)) == freed


@pytest.mark.parametrize(
    ("adder", "numbers"),
    [
        ("ADDITIONALBODY", (5, 4, 4)),
        ("ADDITIONALDEF", (4, 5, 5)),
        ("ADDITIONALPD", (4, 5, 4)),
        ("ADDITIONALED", (4, 4, 5)),
    ],
)
def test_a_stronger_entangle(adder, numbers):
    bond = held(snared(adders=[buy(adder, 1)]))["ensnared"]
    assert (bond.body, bond.physical, bond.energy) == numbers


def test_entangles_stack():
    arena = snared()
    arena.to(1, 8)
    arena.do("Ann", "attack it", "Bo", hit=HIT, damage=(3, 3, 3, 1))
    assert held(arena)["ensnared"].body == 5


def test_a_sticky_entangle_catches_whoever_strikes_it():
    arena = snared(buy("STICKY"))
    arena.attack("Cy", **blow(8, 8))
    assert "ensnared" in held(arena, "Cy")


@pytest.mark.parametrize(
    ("modifier", "left"),
    [(buy("NOBARRIERS"), 4), (buy("NONRESISTANT"), 1), (buy("VULNERABLE", input="Fire"), 2)],
)
def test_an_entangles_weaknesses(modifier, left):
    arena = snared(modifier)
    arena.add("Di", human(buy("RKA", 1, name="Gun", sfx="Fire"), state={"target": "Bo"}))
    arena.attack("Di", "attack gun", **blow(3, 1))
    assert held(arena)["ensnared"].body == left


def test_backlash_and_escaping_with_a_power():
    arena = snared(buy("BACKLASH"), bo=[buy("ENERGYBLAST", 6)])
    arena.do("Bo", "escape", strength=(3,) * 6)
    assert held(arena)["ensnared"].body == 2 and arena["Bo"]["stun"] < 200


@pytest.mark.parametrize(
    ("modifiers", "after_one", "after_two"),
    [
        ((), None, "transformed"),
        ((buy("ALLORNOTHING"),), None, None),
        ((buy("PARTIALTRANSFORM"),), "hampered", "transformed"),
    ],
)
def test_transform_builds_up_to_twice_body(modifiers, after_one, after_two):
    arena = duel("TRANSFORM", 2, *modifiers, option="MAJOR")

    def shape():
        return next((name for name in ("transformed", "hampered") if name in held(arena)), None)

    use(arena, 5, 5)
    assert shape() == after_one
    arena.to(1, 8)
    arena.do("Ann", "attack it", "Bo", hit=HIT, damage=(5, 5))
    assert shape() == after_two


@pytest.mark.parametrize(("modifiers", "left"), [((), 19), ((buy("RAPIDHEALING"),), 15)])
def test_a_transform_stops_orders_and_heals_back(modifiers, left):
    arena = duel("TRANSFORM", 4, *modifiers, option="MAJOR")
    arena.refit("Bo", REC=5)
    use(arena, 5, 5, 5, 5)
    assert outcomes(arena.do("Bo", "strike")) == ["transformed"]
    arena.to(2, 1)
    assert held(arena)["transformed"].points == left
    arena.to(22, 1)
    assert "transformed" not in held(arena)


def test_telekinesis_grabs_and_throws():
    arena = duel("TELEKINESIS", 20)
    use(arena, options=("grab",))
    assert arena.fight.fighters["Bo"].held_by == "Ann"
    arena.to(1, 8)
    assert arena.attack("Ann", "attack it", options=("throw",), **blow(12, 4)).stun == 12
    assert list(held(arena)) == ["prone"]


def test_change_environment_lasts_until_it_is_released():
    adders = [buy("OCVDCV", 2, option="OCV"), buy("DAMAGE", 1), buy("MOVEMENT6E", 4)]
    arena = duel("CHANGEENVIRONMENT", 0, adders=adders)
    bo = arena.fight.fighters["Bo"]
    ocv, run = bo.derived.ocv, bo.derived.stats["RUN"]
    use(arena)
    arena.to(1, 9)
    assert (bo.derived.ocv, bo.derived.stats["RUN"], bo.stun) == (ocv - 2, run - 2, 198)
    arena.do("Ann", "release")
    assert bo.derived.ocv == ocv


@pytest.mark.parametrize(
    "xmlid",
    [
        *("IMAGES", "SHAPESHIFT", "CLAIRSENTIENCE", "MINDLINK", "LUCK", "FTL"),
        *("EXTRADIMENSIONALMOVEMENT", "CHANGEENVIRONMENT"),
    ],
)
def test_a_story_power_rolls_pays_and_tells(xmlid):
    arena = duel(xmlid, 3)
    (told,) = of(arena.do("Ann", "invoke it", "Bo", damage=MISS), "story")
    cost = arena.fight.fighters["Ann"].derived.powers["invoke it"].bought.price.end
    assert told.target == "Bo" and told.result and arena["Ann"]["end"] == 200 - cost


_OVER_TIME = [buy("INCREMENTS", option="3"), buy("TIMEBETWEEN", option="2SEGMENTS")]


@pytest.mark.parametrize(
    ("modifiers", "hits"),
    [
        ((), 0),
        ((buy("CONTINUOUS"),), 6),
        ((buy("CONTINUOUS"), buy("UNCONTROLLED")), 3),
        ((buy("DAMAGEOVERTIME", adders=_OVER_TIME),), 2),
    ],
)
def test_attacks_that_hit_again(modifiers, hits):
    arena = duel("EGOATTACK", 1, *modifiers)
    use(arena, 3)
    arena.restart()
    assert [e.hit for e in of(arena.tick(24), "attack")] == [True] * hits
