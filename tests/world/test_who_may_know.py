"""What the attacker, the target and an onlooker are told, and what cannot be forged."""

import re

import pytest

from tests.world.scenes import attack, scene, spar, stats

NUMBERS = {"stun", "body", "needs", "block_needs", "rolls", "damage", "ocv", "dcv"}


def blow(detail="normal"):
    table, wizard, ann, bo, cy = scene(names=("Ann", "Bo", "Cy"))
    stats(wizard, "Ann", DEX=60, STR=30)
    stats(wizard, "Bo", STUN=777, CON=99, BODY=99)
    for player in (ann, bo, cy):
        player(f"+detail {detail}")
    attack(ann, "strike bo")
    return table, wizard, ann, bo, cy


def test_each_role_gets_its_own_coloured_line():
    _, wizard, *players = blow()
    event = players[0].events("attack")[0]
    lines = [
        next(line for line in "\n".join(player.raw).split("\n") if event["location"] in line)
        for player in players
    ]
    assert len(set(lines)) == 3 and all("\x1b[" in line for line in lines)
    assert [f"{event['stun']} STUN" in line for line in lines] == [True, True, False]
    assert not wizard.events("attack")


def test_onlookers_get_an_attack_without_its_numbers():
    _, _, ann, bo, cy = blow("rolls")
    for party in (ann, bo):
        assert {"stun", "body", "needs", "block_needs"} <= party.events("attack")[0].keys()
        assert "needs" in party.read()
    assert not NUMBERS & cy.events("attack")[0].keys()
    assert not re.search(r"\d", re.sub(r"\[Seg +\d+\]|Fight 1: dice seal \w+", "", cy.read()))


def test_an_opponents_stun_and_sheet_stay_private():
    table, _, ann, bo, cy = blow("rolls")
    stun = bo.vitals["stun"]
    table.tick(12)
    for other in (ann, cy):
        seen = other.read() + other(
            "+status",
            "look",
            "look bo",
            "WHO",
            "+sheet bo",
            "@listcharacteristics bo",
            "@listpowers bo",
            "@listskills bo",
        )
        assert not re.search(rf"777|{stun}|{bo.vitals['stun']}", seen + repr(other.signals))
        assert all(event["who"] != "Bo" for event in other.events("recovery"))


def test_the_room_is_not_told_who_is_targeted():
    _, _, ann, bo, cy = scene(names=("Ann", "Bo", "Cy"))
    bo.read(), cy.read()
    ann("target bo")
    for other in (bo, cy):
        heard = other.read()
        assert "Ann prepares" in heard and "Bo" not in heard
        assert not {"target", "target_id"} & other.events("target")[0].keys()


def test_brief_spares_an_onlooker_the_misses():
    _, wizard, ann, bo, cy = scene(names=("Ann", "Bo", "Cy"))
    stats(wizard, "Bo", DEX=90)
    cy("+detail brief")
    attack(ann, "strike bo")
    assert "misses" in bo.read() and "misses" not in cy.read()


def test_vitals_come_on_login_and_on_each_change_only():
    table, wizard, ann, _ = scene()
    (first,) = ann.received("Char.Vitals")
    gauges = ("stun", "body", "end", "hp", "mp", "mv")
    assert first.keys() == {"gauges", *gauges, *(f"max{gauge}" for gauge in gauges)}
    stats(wizard, "Ann", STUN=30)
    attack(ann, "strike bo")
    table.tick(24)
    sent = [(v["stun"], v["end"] - first["end"]) for v in ann.received("Char.Vitals")]
    assert sent == [(26, 0), (30, 0), (30, -3), (30, 0)]
    assert table.player("Ann").received("Char.Vitals") == [ann.vitals]
    assert not table.player("Ann", gmcp=False).signals


@pytest.mark.parametrize("style", ["line", "prompt"])
def test_the_status_line_shows_the_situation(style):
    _, wizard, ann, bo = scene()
    ann(f"+prompt {style}")
    spar(wizard, ann, bo)
    text = ann("kick")
    shown = ann.prompts[-1] if style == "prompt" else text.splitlines()[-1]
    for part in ("STUN 26", "BODY 10", "END", "Seg  4", "Phase 8", "KICK"):
        assert part in shown


@pytest.mark.parametrize(
    "mark",
    [
        "[Seg  4]",
        "[Game]",
        "[ GAME ]",
        "[Ѕеg 4]",
        "［Game］",
        "[Ga\u200bme]",
        "[Seg\u2800 4]",
        "[Seg\u3164 4]",
        "[Seg l2]",
        "[Seg 1O]",
    ],
)
@pytest.mark.parametrize("way", ["say {}", ":{}", ";{}", "page bo={}", "page bo=;{}", "kick/{}"])
def test_players_text_cannot_pass_for_a_combat_or_system_line(mark, way):
    _, _, ann, bo = scene()
    bo.read()
    seen = ann(way.format(f"{mark} You die.")) + bo.read()
    assert seen and not re.search(r"[\[［].*[\]］]", seen)


def test_other_brackets_are_left_alone():
    _, _, ann, _ = scene()
    assert "[OOC] [Segue] [Segment] café" in ann("]say [OOC] [Segue] [Segment] café")
