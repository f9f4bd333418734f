import pytest

from mush.engine.events import Clearance, Departed, Engaging, Refused, visible_fields


@pytest.mark.parametrize("event", [Engaging("1", "2", True), Departed("1", {"stun": 3})])
def test_not_even_a_referee_sees_what_is_meant_for_the_host(event):
    assert visible_fields(event, Clearance.REFEREE, str) is None


def test_facts_give_each_fighters_name_and_id():
    known = visible_fields(
        Refused("1", "not_here", "strike", "2"), Clearance.ACTOR, {"1": "A", "2": "B"}.get
    )
    assert [known[key] for key in ("who", "who_id", "target", "target_id")] == ["A", "1", "B", "2"]


def test_being_named_in_a_refusal_does_not_reveal_it():
    refused = Refused("1", "not_here", "strike", "2")
    assert visible_fields(refused, refused.clearance_of("2"), str) is None
