"""Extra Time, Concentration, Side Effects, Incantations, Linked, Charges, reserves and pushing."""

import functools
import random

import pytest

from mush.engine.inputs import CANCEL
from mush.rules.hero import durations
from mush.rules.hero.posed import rounds
from tests.rules import arena as tiny
from tests.rules.arena import HIT, MISS, OUT_OF_COMBAT, Arena, blow, human, of, outcomes
from tests.rules.yard import Yard, at

ZAP, MEND, WARD = "attack zap", "invoke mend", "invoke ward"


class Edition:
    """Purchases and fights of one edition. At SPD 4, Ann's Phases are 3, 6, 9 and 12."""

    def __init__(self, number):
        self.number, self.buy = number, functools.partial(tiny.buy, edition=number)

    def limit(self, xmlid, option="", *adders, **rest):
        own = [self.buy(a) if isinstance(a, str) else a for a in adders]
        return self.buy(xmlid, option=option, adders=own, **rest)

    def roll(self, *adders):
        xmlid = "ACTIVATIONROLL" if self.number == 5 else "REQUIRESASKILLROLL"
        return self.limit(xmlid, "11", *adders)

    def zap(self, *limits, name="Zap", dice=4, **rest):
        return self.buy("ENERGYBLAST", dice, *limits, name=name, input="ED", **rest)

    def mend(self, *limits, name="Mend", **rest):
        return self.buy("HEALING", 2, *limits, name=name, **rest)

    def ward(self, *limits, name="Ward", **rest):
        return self.buy("FORCEFIELD", 10, *limits, name=name, PDLEVELS=10, **rest)

    def fight(self, *purchases, ruled=0, **rest):
        ann = human(*purchases, SPD=4, STUN=90, END=90, CON=40, DEX=10, state={"stun": 80})
        bo = human(SPD=12, STUN=500, BODY=100, CON=90, DEX=30)
        arena = Arena(
            now=3, options={"rules": f"{self.number}e", "knockback": False}, Ann=ann, Bo=bo, **rest
        )
        arena.to(1, 6)
        items = me(arena).derived.loadout.items.values()
        assert all(item.entry for item in items)
        assert sum(len(item.ruled) for item in items) == ruled
        return arena


@pytest.fixture(params=[5, 6])
def ed(request):
    return Edition(request.param)


@pytest.fixture(params=["zap", "mend", "ward"])
def kind(request):
    return request.param


def me(arena):
    return arena.fight.fighters["Ann"]


def use(arena, kind, **dice):
    return arena.do("Ann", {"zap": ZAP, "mend": MEND, "ward": WARD}[kind], **dice)


def took_effect(events):
    started = [e for e in of(events, "switched") if e.outcome == "on"]
    done = (*of(events, "attack"), *of(events, "support"), *started)
    return [(e.turn, e.segment) for e in done if e.who == "Ann"]


def hurt_ann(arena):
    assert arena.attack("Bo", **blow(15)).stun


def next_phase(arena):
    arena.tick(3)
    if WARD in me(arena).derived.on:
        arena.do("Ann", "switch", argument="Ward off")
        arena.tick(3)


@pytest.mark.parametrize(
    ("option", "when"),
    [
        ("FULL", (1, 6)),
        ("SEGMENT", (1, 7)),
        ("EXTRA", (1, 9)),
        ("TURN", (2, 6)),
        ("1MINUTE", (6, 6)),
    ],
)
def test_extra_time_puts_a_power_off(ed, kind, option, when):
    arena = ed.fight(getattr(ed, kind)(ed.limit("EXTRATIME", option)))
    use(arena, kind)
    assert not me(arena).holds_phase(arena.fight.now)
    arena.restart()
    arena.tick(70)
    assert took_effect(arena.log) == [when]


def test_damage_interrupts_extra_time(ed, kind):
    arena = ed.fight(getattr(ed, kind)(ed.limit("EXTRATIME", "TURN")))
    use(arena, kind)
    arena.to(1, 10)
    hurt_ann(arena)
    arena.tick(30)
    assert outcomes(arena.log, "readying") == ["begun", "broken", "begun"]
    assert took_effect(arena.log) == [(2, 12)]


@pytest.mark.parametrize("cancel", [False, True])
def test_an_extra_segment_is_no_extra_phase(ed, cancel):
    arena = ed.fight(ed.zap(ed.limit("EXTRATIME", "SEGMENT")))
    use(arena, "zap")
    if cancel:
        arena.do("Ann", CANCEL)
    arena.do("Ann", "strike")
    arena.tick(5)
    assert took_effect(arena.log) == [(1, 9)]


@pytest.mark.parametrize(("adders", "when"), [((), (2, 6)), (("NOOTHERACTIONS",), (2, 12))])
def test_a_dodge_ends_only_a_preparation_that_allows_no_other_action(ed, adders, when):
    arena = ed.fight(ed.zap(ed.limit("EXTRATIME", "TURN", *adders)))
    use(arena, "zap")
    arena.do("Ann", "dodge")
    arena.to(1, 9)
    use(arena, "zap")
    arena.tick(20)
    assert took_effect(arena.log) == [when]


@pytest.mark.parametrize(("adders", "uses"), [((), 2), (("ACTIVATEONLY",), 3)])
def test_only_to_activate_is_paid_once(ed, adders, uses):
    arena = ed.fight(ed.zap(ed.limit("EXTRATIME", "EXTRA", *adders)))
    use(arena, "zap", repeat=True)
    arena.tick(9)
    assert len(took_effect(arena.log)) == uses


def test_a_delayed_phase_comes_at_half_dex(ed):
    for limits, first in (((), "Ann"), ((ed.limit("EXTRATIME", "PHASE"),), "Bo")):
        arena = Arena(Ann=human(ed.zap(*limits), DEX=18, SPD=2), Bo=human(DEX=12, SPD=2))
        arena.do("Ann", ZAP, repeat=True, hit=MISS)
        arena.do("Bo", "strike", repeat=True, hit=MISS)
        arena.to(1, 11)
        assert of(arena.tick(), "attack")[0].who == first


def test_a_long_time_is_refused_in_a_fight(ed, kind):
    arena = ed.fight(getattr(ed, kind)(ed.limit("EXTRATIME", "5MINUTES")))
    assert outcomes(use(arena, kind)) == ["too_slow"]


def test_a_long_time_works_outside_a_fight(ed):
    slow = ed.ward(ed.limit("EXTRATIME", "5MINUTES"))
    arena = Arena(fight_kind=OUT_OF_COMBAT, Ann=human(slow, state={"target": None}), Bo=None)
    use(arena, "ward")
    assert not took_effect(arena.tick(299))
    assert took_effect(arena.tick(13))


def test_a_long_attack_starts_its_fight_only_when_it_is_ready(ed):
    slow = ed.zap(ed.limit("EXTRATIME", "5MINUTES"))
    arena = Arena(fight_kind=OUT_OF_COMBAT, Ann=human(slow), Bo=None)
    use(arena, "zap")
    assert not of(arena.tick(299), "engaging")
    assert of(arena.tick(13), "engaging")


def test_every_step_of_time_is_known():
    steps = "SEGMENT TURN 1MINUTE 5MINUTES 20MINUTES 1HOUR 6HOURS 1DAY ONEWEEK 1MONTH 1SEASON"
    later = ("1YEAR", "FIVEYEARS", "25YEARS", "ONECENTURY")
    spans = [durations.segments_in(step) for step in (*steps.split(), *later)]
    assert spans == sorted(set(spans))


@pytest.mark.parametrize(("option", "dcv"), [("HALF", 2), ("ZERO", 0)])
def test_concentration_lowers_dcv_until_the_next_action(ed, kind, option, dcv):
    arena = ed.fight(getattr(ed, kind)(ed.limit("CONCENTRATION", option)))
    use(arena, kind)
    arena.restart()
    assert arena.attack("Bo", hit=MISS).dcv == dcv
    arena.tick(3)
    arena.do("Ann", "strike", hit=MISS)
    assert arena.attack("Bo", hit=MISS).dcv == 3


def test_concentration_throughout_lasts_and_a_hit_ends_the_power(ed):
    arena = ed.fight(ed.ward(ed.limit("CONCENTRATION", "ZERO", "CONTINUOUSCONCENTRATION")))
    use(arena, "ward")
    arena.do("Ann", "strike", hit=MISS)
    assert arena.attack("Bo", hit=MISS).dcv == 0
    arena.refit("Bo", STR=30)
    arena.tick()
    arena.attack("Bo", **blow(30, 6))
    assert WARD not in me(arena).derived.on


def test_concentration_lasts_through_extra_time_and_the_oblivious_cannot_abort(ed):
    limits = ed.limit("CONCENTRATION", "ZERO", "OBLIVIOUS"), ed.limit("EXTRATIME", "TURN")
    arena = ed.fight(ed.zap(*limits))
    use(arena, "zap")
    arena.tick(4)
    assert arena.attack("Bo", hit=MISS).dcv == 0
    assert outcomes(arena.do("Ann", "abort")) == ["oblivious"]


def test_incantations_fail_when_hurt_or_held(ed, kind):
    arena = ed.fight(getattr(ed, kind)(ed.limit("INCANTATIONS")))
    hurt_ann(arena)
    assert not took_effect(use(arena, kind))
    next_phase(arena)
    assert took_effect(use(arena, kind))
    next_phase(arena)
    arena.do("Bo", "grab", hit=HIT)
    assert outcomes(use(arena, kind)) in (["silenced"], ["restrained"])


@pytest.mark.parametrize(("size", "stun"), [("MINOR", 9), ("MAJOR", 18), ("EXTREME", 36)])
def test_side_effects_follow_a_failed_roll(ed, kind, size, stun):
    effect = ed.limit("SIDEEFFECTS", size, "PREDEFINEDDAMAGE")
    arena = ed.fight(getattr(ed, kind)(ed.roll(), effect))
    use(arena, kind, activation=MISS)
    assert me(arena).stun == 80 - stun
    next_phase(arena)
    assert not of(use(arena, kind, activation=HIT), "side_effect")


def test_side_effects_that_always_occur(ed, kind):
    arena = ed.fight(getattr(ed, kind)(ed.roll(), ed.limit("SIDEEFFECTS", "MINOR", "ALWAYSOCCURS")))
    events = use(arena, kind, activation=HIT, side_effect=(4, 5, 6))
    assert took_effect(events)
    assert [e.stun for e in of(events, "side_effect")] == [15]


def test_side_effects_on_the_recipient_and_on_stopping(ed):
    arena = ed.fight(
        ed.mend(ed.limit("SIDEEFFECTS", "MAJOR", "ONLYAFFECTSRECIPIENT", "ALWAYSOCCURS")),
        ed.ward(ed.limit("SIDEEFFECTS", "MINOR", "AFTERUSE", "PREDEFINEDDAMAGE")),
    )
    use(arena, "ward")
    assert [e.target for e in of(arena.do("Ann", MEND, "Bo"), "side_effect")] == ["Bo"]
    next_phase(arena)
    assert me(arena).stun == 71


@pytest.mark.parametrize(
    ("adder", "why", "works"), [("BURNOUT", "burnt_out", 1), ("JAMMED", "jammed", 0)]
)
def test_burnout_and_jammed(ed, kind, adder, why, works):
    arena = ed.fight(getattr(ed, kind)(ed.roll(adder)))
    assert took_effect(use(arena, kind, activation=HIT))
    next_phase(arena)
    assert len(took_effect(use(arena, kind, activation=MISS))) == works
    next_phase(arena)
    arena.restart()
    assert outcomes(use(arena, kind)) == [why]


def link(ed, name):
    return ed.buy("LINKED", option_alias=name)


def test_a_linked_attack_goes_only_with_its_partner_on_one_roll(ed):
    arena = ed.fight(ed.zap(), ed.zap(link(ed, "Zap"), name="Spark", dice=2))
    assert outcomes(arena.do("Ann", "attack spark")) == ["partner_off"]
    hits = of(use(arena, "zap", hit=HIT), "attack")
    assert [(e.label, e.hit) for e in hits] == [("Zap", True), ("Spark", True)]
    assert me(arena).end == 87
    arena.tick(3)
    assert outcomes(arena.do("Ann", "attack spark")) == ["partner_off"]


def test_a_linked_power_needs_its_partner_on(ed, kind):
    wings = ed.buy("FLIGHT", 5, name="Wings")
    arena = ed.fight(wings, getattr(ed, kind)(link(ed, "Wings")))
    assert outcomes(use(arena, kind)) == ["partner_off"]
    arena.do("Ann", "invoke wings")
    assert took_effect(use(arena, kind))
    arena.tick(3)
    arena.do("Ann", "switch", argument="Wings off")
    assert WARD not in me(arena).derived.on


def test_a_defence_linked_to_an_attack_follows_its_use(ed):
    arena = ed.fight(ed.zap(), ed.ward(link(ed, "Zap")))
    assert outcomes(use(arena, "ward")) == ["partner_off"]
    use(arena, "zap")
    assert took_effect(use(arena, "ward"))
    for _ in range(2):
        arena.tick(3)
        arena.do("Ann", "dodge")
    assert WARD not in me(arena).derived.on


def test_a_link_to_nothing_is_ruled_and_a_ring_can_be_used(ed):
    ed.fight(ed.zap(link(ed, "Nothing")), ruled=1)
    arena = ed.fight(ed.zap(link(ed, "Spark")), ed.zap(link(ed, "Zap"), name="Spark"))
    assert len(of(arena.do("Ann", "attack spark", hit=HIT), "attack")) == 2


def test_a_compound_or_linked_support_uses_every_part(ed):
    whole = ed.buy("COMPOUNDPOWER", name="Mend", parts=[ed.mend(name=""), ed.mend(name="Salve")])
    arena = ed.fight(whole, ed.mend(link(ed, "Salve"), name="Balm"))
    events = arena.do("Ann", "invoke", argument="Salve")
    assert [e.label for e in of(events, "support")] == ["Mend", "Salve", "Balm"]
    assert me(arena).end == 84


def test_a_compound_attack_makes_one_activation_roll(ed):
    parts = [ed.zap(name=""), ed.zap(name="Spark")]
    arena = ed.fight(ed.buy("COMPOUNDPOWER", 0, ed.roll(), name="Zap", parts=parts))
    for _ in range(8):
        events = arena.do("Ann", "attack", argument="Spark", activation=HIT, hit=HIT)
        assert len(of(events, "attack")) == 2
        arena.tick(3)


def test_clips_are_reloaded(ed, kind):
    arena = ed.fight(getattr(ed, kind)(ed.limit("CHARGES", "ONE", ed.buy("CLIPS", 1))))
    assert outcomes(arena.do("Ann", "reload")) == ["nothing_to_reload"]
    assert took_effect(use(arena, kind))
    next_phase(arena)
    assert outcomes(use(arena, kind)) == ["clip_empty"]
    assert outcomes(arena.do("Ann", "reload", argument=kind), "reloaded") == ["clip"]
    arena.restart()
    next_phase(arena)
    assert took_effect(use(arena, kind))
    next_phase(arena)
    assert outcomes(use(arena, kind) + arena.do("Ann", "reload")) == [
        "no_charges",
        "nothing_to_reload",
    ]


def test_a_slow_reload(ed):
    slow = ed.buy("INCREASEDRELOAD", option="TURN")
    arena = ed.fight(ed.zap(ed.limit("CHARGES", "ONE", ed.buy("CLIPS", 1), slow)))
    use(arena, "zap")
    arena.do("Ann", "reload")
    arena.tick(20)
    assert arena.times("reloaded", "Ann") == [(2, 9)]


def test_a_recoverable_charge_is_picked_up(ed, kind):
    arena = ed.fight(getattr(ed, kind)(ed.limit("CHARGES", "ONE", "RECOVERABLE")))
    for _ in range(2):
        assert took_effect(use(arena, kind))
        next_phase(arena)
        assert outcomes(use(arena, kind)) == ["no_charges"]
        arena.do("Ann", "reload")
        next_phase(arena)


@pytest.mark.parametrize(("adders", "back"), [((), True), (("NEVERRECOVER",), False)])
def test_rest_brings_back_charges_unless_they_never_recover(ed, kind, adders, back):
    arena = ed.fight(getattr(ed, kind)(ed.limit("CHARGES", "ONE", *adders)))
    use(arena, kind)
    next_phase(arena)
    calm = Arena(fight_kind=OUT_OF_COMBAT, Ann=None, Bo=None)
    arena.hand_over("Ann", calm)
    (departed,) = of(calm.tick(400), "departed")
    assert ("used" not in departed.state) == back


def phases_on(arena, phases):
    found = []
    for _ in range(phases):
        arena.do("Ann", "dodge")
        found.append(WARD in me(arena).derived.on)
        arena.tick(3)
    return found


def test_a_switched_power_spends_a_charge_each_phase(ed):
    arena = ed.fight(ed.ward(ed.limit("CHARGES", "TWO")))
    assert WARD not in me(arena).derived.on
    use(arena, "ward")
    assert phases_on(arena, 3) == [True, True, False]
    assert outcomes(use(arena, "ward")) == ["no_charges"]


def test_a_continuing_charge_lasts_and_fuel_is_kept(ed):
    turn = ed.buy("CONTINUING", option="TURN")
    arena = ed.fight(ed.ward(ed.limit("CHARGES", "ONE", turn)))
    use(arena, "ward")
    assert phases_on(arena, 5) == [True] * 4 + [False]
    arena = ed.fight(ed.ward(ed.limit("CHARGES", "ONE", turn, "FUEL")))
    use(arena, "ward")
    next_phase(arena)
    use(arena, "ward")
    assert phases_on(arena, 4) == [True] * 3 + [False]


def test_a_continuing_charge_keeps_a_constant_attack_going(ed):
    charges = ed.limit("CHARGES", "ONE", ed.buy("CONTINUING", option="TURN"))
    arena = ed.fight(ed.zap(charges, ed.buy("CONTINUOUS")))
    use(arena, "zap", hit=HIT)
    arena.tick(40)
    assert len(of(arena.log, "attack")) == 5
    ed.fight(ed.zap(charges), ruled=1)


def test_boosting_spends_charges_for_dice_and_may_burn_out(ed):
    arena = ed.fight(ed.zap(ed.limit("CHARGES", "SIX", "BOOSTABLE")))
    assert arena.attack("Ann", ZAP, options=("boost3",), activation=HIT).damage == "7d6 normal"
    arena.tick(3)
    assert outcomes(use(arena, "zap", options=("boost2",))) == ["no_charges"]
    assert outcomes(use(arena, "zap", options=("boost",), activation=MISS), "broke_down")


def reserve(ed, end, recovery=3):
    return ed.buy("ENDURANCERESERVE", end, parts=[ed.buy("ENDURANCERESERVEREC", recovery)])


@pytest.mark.parametrize("kind", ["zap", "mend"])
def test_a_reserve_pays_runs_dry_and_recovers(ed, kind):
    arena = ed.fight(reserve(ed, 3), getattr(ed, kind)(USE_END_RESERVE="Yes"))
    me(arena).end = 0
    assert took_effect(use(arena, kind))
    arena.tick(3)
    assert outcomes(use(arena, kind)) == ["reserve_empty"]
    arena.to(2, 1)
    end = me(arena).end
    assert took_effect(use(arena, kind))
    assert me(arena).end == end


def test_a_reserve_keeps_a_power_on(ed):
    arena = ed.fight(
        reserve(ed, 2),
        ed.buy("FLIGHT", 20 if ed.number == 6 else 10, name="Ward", USE_END_RESERVE="Yes"),
    )
    use(arena, "ward")
    assert phases_on(arena, 2) == [True, False]
    assert me(arena).end == 90


@pytest.mark.parametrize(
    ("verb", "option", "damage", "end"),
    [
        (ZAP, "push", "6d6 normal", 12),
        (ZAP, "push5", "5d6 normal", 7),
        ("strike", "push", "4.5d6 normal", 11),
    ],
)
def test_pushing(ed, verb, option, damage, end):
    arena = ed.fight(ed.zap())
    assert arena.attack("Ann", verb, options=(option,)).damage == damage
    assert me(arena).end == 90 - end
    arena.tick(3)
    assert arena.attack("Ann", verb).damage != damage


def test_what_cannot_be_pushed(ed):
    arena = ed.fight(ed.zap(ed.limit("CHARGES", "SIX")))
    for verb, options in ((ZAP, ("push",)), ("strike", ("push11",)), ("strike", ("push", "push5"))):
        assert outcomes(arena.do("Ann", verb, options=options)) == ["bad_option"]
    me(arena).end = 10
    assert outcomes(arena.do("Ann", "strike", options=("push",))) == ["too_tired"]


def test_variable_slots_share_a_reserve(ed):
    slots = [
        ed.zap(dice=8, ULTRA_SLOT="No"),
        ed.buy("FLIGHT", 40 if ed.number == 6 else 20, name="Ward", ULTRA_SLOT="No"),
    ]
    arena = ed.fight(ed.buy("MULTIPOWER", base=40, parts=slots))
    arena.do("Ann", "switch", argument="Ward 20")
    assert outcomes(use(arena, "zap")) == ["no_room"]
    arena.do("Ann", "switch", argument="Zap 20")
    assert arena.attack("Ann", ZAP).damage == "4d6 normal"
    assert WARD in me(arena).derived.on


def test_the_slots_of_an_elemental_control_work_together():
    ed = Edition(5)
    slots = [ed.zap(dice=8), ed.ward(), ed.buy("FLIGHT", 20, name="Wings")]
    arena = ed.fight(ed.buy("ELEMENTAL_CONTROL", base=5, parts=slots))
    arena.do("Ann", "invoke wings")
    assert arena.attack("Ann", ZAP).damage == "8d6 normal"
    assert {WARD, "invoke wings"} <= me(arena).derived.on


def test_a_full_phase_leaves_no_half_move(ed):
    for limits, refused in (((), []), ((ed.limit("EXTRATIME", "FULL"),), ["too_far_to_add"])):
        claw = ed.buy("HKA", 1, *limits, name="Zap")
        yard = Yard(Ann=at("A1", human(claw)), Bo=at("C1", human()))
        assert outcomes(yard.do("Ann", ZAP, "Bo")) == refused


def test_extra_time_in_posed_rounds(ed, kind):
    arena = ed.fight(getattr(ed, kind)(ed.limit("EXTRATIME", "TURN")))
    rounds.switch(arena.fight, to_posed=True)
    use(arena, kind)
    for _ in range(13):
        arena.do("Bo", "dodge")
    assert took_effect(arena.log) == [(2, 6)]


@pytest.mark.parametrize("seed", range(20))
def test_any_mix_of_limits_survives_restarts_and_overspends_nothing(ed, seed):
    pick = random.Random(seed)
    limits = [
        ed.limit("EXTRATIME", pick.choice(["FULL", "SEGMENT", "EXTRA", "TURN"])),
        ed.limit("CONCENTRATION", "ZERO", "CONTINUOUSCONCENTRATION"),
        ed.limit("SIDEEFFECTS", "MINOR", *pick.choice([(), ("AFTERUSE",)])),
        ed.limit("INCANTATIONS", "", "CONSTANT"),
        ed.limit("CHARGES", "TWO", pick.choice([ed.buy("CLIPS", 1), "RECOVERABLE"])),
        ed.roll(*pick.choice([(), ("BURNOUT",), ("JAMMED",)])),
    ]
    powers = [
        make(*pick.sample(limits, 3), USE_END_RESERVE="Yes") for make in (ed.zap, ed.mend, ed.ward)
    ]
    steady, restarted = (ed.fight(reserve(ed, 6), *powers, seed=seed) for _ in range(2))
    for _ in range(60):
        verb = pick.choice([ZAP, MEND, WARD, "reload", "dodge", "abort", CANCEL])
        struck, wait = pick.random() < 0.2, pick.randrange(5)
        for arena in (steady, restarted):
            arena.do("Ann", verb)
            arena.do("Bo", "strike" if struck else "dodge")
            arena.tick(wait)
        restarted.restart()
        assert me(steady).end >= 0
    assert restarted.log == steady.log
