"""Who may know what, and that all of it has words."""

import re
from pathlib import Path

import attrs
import pytest

from mush.data_folder import data_files
from mush.datafile import read_toml
from mush.engine import events as common
from mush.engine.events import Clearance, Event, visible_fields
from mush.rules.hero import events
from tests.rules.arena import Arena, blow, human, outcomes

MESSAGES = common.ROLL_WORDING | read_toml(data_files("hero/messages.toml")[0])
MAP_MESSAGES = read_toml(data_files("hero/map_messages.toml")[0])
ROLES = {"actor": Clearance.ACTOR, "target": Clearance.TARGET, "other": Clearance.ONLOOKER}
SHOWN = [
    kind
    for module in (common, events)
    for kind in vars(module).values()
    if isinstance(kind, type) and issubclass(kind, Event) and kind is not Event
    if kind.clearance < Clearance.HOST
]
ARMED = human("knife", "paramedics", weapon="phaser")
REFUSALS = [
    ("out", human(state={"out": True, "stun": -1}), "dodge", {}),
    ("dead", human(state={"dead": True, "body": -10}), "dodge", {}),
    ("not_known", human(), "flail", {}),
    ("not_known", human(), "paramedics", {"target": "Bo"}),
    ("not_repeatable", ARMED, "sling", {"repeat": True}),
    ("bad_option", human(), "strike", {"options": ("claw",)}),
    ("bad_option", human(), "dodge", {"options": ("claw",)}),
    ("no_target", human(state={"target": None}), "strike", {}),
    ("own_target", human(), "target", {"target": "Ann"}),
    ("target_dead", human(), "strike", {"target": "Cy"}),
    ("target_dead", ARMED, "paramedics", {"target": "Cy"}),
    ("not_here", human(state={"target": "Faraway"}), "strike", {}),
    ("too_tired", human(END=0), "strike", {}),
    ("nothing_queued", human(), "cancel", {}),
    ("nothing_to_shoot", human(weapon="club"), "shoot", {}),
    ("nothing_drawn", human("club"), "sling", {}),
    ("no_weapon", human(), "draw", {}),
    ("not_carried", ARMED, "draw", {"argument": "club"}),
    ("which_weapon", ARMED, "draw", {}),
    ("already_drawn", ARMED, "draw", {"argument": "phaser"}),
    ("no_such_setting", ARMED, "setting", {"argument": "toast"}),
    ("not_adjustable", human(weapon="club"), "power", {"argument": "50"}),
    *(("bad_power_level", ARMED, "power", {"argument": n}) for n in ("", "0", "101", "-5", "²")),
    ("no_patient", ARMED, "paramedics", {}),
    ("not_wounded", ARMED, "paramedics", {"target": "Bo"}),
]


def known(event, viewer):
    return visible_fields(event, event.clearance_of(viewer), str)


@pytest.mark.parametrize(("reason", "ann", "verb", "rest"), REFUSALS)
def test_a_refusal_has_words_is_private_and_changes_nothing(reason, ann, verb, rest):
    arena = Arena(Ann=ann, Cy=human(state={"dead": True, "body": -10}), Di=human())
    before = arena.fight.export("Ann")
    refused = arena.do("Ann", verb, **rest)
    assert outcomes(refused) == [reason]
    assert MESSAGES["refused"][reason]["actor"]
    assert known(refused[0], "Bo") is None
    assert arena.fight.export("Ann") == before


def test_every_reason_that_the_rules_return_has_words():
    source = "".join(
        (Path(events.__file__).parent / name).read_text()
        for name in ("actions.py", "attack_stats.py", "orders.py")
    )
    lines = re.findall(r"(?:return|fail\(|_refuse\(|TOO_TIRED =).*", source)
    reasons = {word for line in lines for word in re.findall(r'"([a-z]+_[a-z_]+)"', line)}
    assert len(reasons) > 15
    assert reasons <= MESSAGES["refused"].keys()


@pytest.mark.parametrize("kind", SHOWN)
def test_each_event_is_worded_only_from_what_each_role_may_know(kind):
    table = MESSAGES.get(kind.type) or MAP_MESSAGES[kind.type]
    if kind is events.Attacked:  # Only `Struck` has this outcome.
        table = {outcome: inner for outcome, inner in table.items() if outcome != "burst"}
    wordings = [inner for inner in table.values() if isinstance(inner, dict)] or [table]
    for wording in wordings:
        assert wording.keys() & ROLES.keys()
        for role in wording.keys() & ROLES.keys():
            assert ROLES[role] >= kind.clearance
            visible = {
                field.name
                for field in attrs.fields(kind)
                if field.metadata.get("clearance", 0) <= ROLES[role]
            }
            assert set(re.findall(r"\{(\w+)\}", wording[role].lower())) <= visible | {"time"}


def test_both_parties_get_an_attacks_numbers_and_onlookers_only_its_story():
    attack = Arena().attack("Ann", **blow(9))
    for viewer in ("Ann", "Bo"):
        numbers = {"needs": 11, "block_needs": None, "stun": 4, "body": 0}
        assert numbers.items() <= known(attack, viewer).items()
    story = {"type", "turn", "segment", "who", "who_id", "target", "target_id", "action", "label"}
    assert known(attack, "Cy").keys() == story | {"outcome", "blocked", "hit", "location"}


def test_the_room_sees_someone_prepare_but_not_against_whom():
    (targeted,) = Arena(Ann=human(state={"target": None})).do("Ann", "target", "Bo")
    assert known(targeted, "Ann")["target"] == "Bo"
    assert known(targeted, "Bo") == known(targeted, "Cy")
    assert "Bo" not in known(targeted, "Bo").values()


def test_orders_recoveries_gauges_and_weapon_settings_are_private():
    arena = Arena(Ann=human(weapon="phaser", state={"stun": 5, "body": -1}))
    arena.do("Ann", "setting", argument="kill")
    arena.do("Ann", "dodge")
    arena.do("Ann", "cancel")
    arena.to(2, 1)
    seen = [fact for event in arena.log if (fact := known(event, "Bo"))]
    assert [fact["type"] for fact in seen] == ["weapon", "bleeding"]
    assert not {key for fact in seen for key in fact} & {"setting", "percent", "body"}
    assert not attrs.asdict(arena.fight.view("Bo").other("Ann")).keys() & {"stun", "target"}
