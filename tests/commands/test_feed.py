"""The packages that draw a client's picture of the game."""

import itertools
import random
import re
from pathlib import Path

import pytest

from commands.gmcp import moves, sights
from commands.gmcp.feed import ON_REQUEST, PICTURE, STATES
from mush.rules.hero import odds
from tests.server.test_signals import ask
from tests.world.scenes import attack, scene, spar, stats, status

ROOT = Path(__file__).parents[2]


def subscribe(player):
    return ask(player, "Core.Supports.Add", ["Combat 1"])


def last(player, package):
    return player.received(package)[-1]


def move(player, command):
    return next(each for each in last(player, "Combat.Moves") if each["command"] == command)


def names(player):
    return [row["name"] for row in last(player, "Combat.Fighters")]


def test_combat_packages_go_only_to_those_who_ask():
    table, wizard, ann, bo = scene()
    subscribe(ann)
    spar(wizard, ann, bo)
    assert {package for package, _ in ann.signals} >= STATES - {PICTURE}
    assert {package for package, _ in bo.signals} & STATES == {"Char.Name", "Room.Info"}
    assert "@shutdown" in last(subscribe(wizard), "Char.Commands")
    assert {"strike", "look", "@shutdown"} & {*last(ann, "Char.Commands")} == {"strike", "look"}
    ask(ann, "Core.Supports.Remove", ["Combat"]).signals.clear()
    table.tick(3)
    assert not {package for package, _ in ann.signals} & {*ON_REQUEST}
    assert {package for package, _ in subscribe(ann).signals} >= {*ON_REQUEST} - {PICTURE}


def test_a_quiet_segment_costs_a_clock_message_and_no_odds(monkeypatch):
    table, _, ann, bo = scene()
    subscribe(ann)("target bo")
    subscribe(bo)
    table.tick(12)
    assert move(ann, "strike")["odds"] > 0
    asked = []
    monkeypatch.setattr(odds, "chance_to_land", lambda *given: asked.append(given))
    ann.signals.clear(), bo.signals.clear()
    for _ in range(12):
        table.tick()
        assert not table.game.fighters.is_active(bo.obj)
    assert [package for package, _ in ann.signals + bo.signals] == ["Combat.Clock"] * 24
    assert sorted(clock["segment"] for _, clock in bo.signals) == list(range(1, 13))
    assert not asked


def test_odds_are_those_of_the_command_and_give_no_sheet_away():
    table, wizard, ann, _ = scene()
    assert (move(subscribe(ann), "strike")["odds"], move(ann, "strike")["legal"]) == (None, False)
    subscribe(wizard)("arena", "target bo")
    ann("target bo")
    table.tick(12)
    usual = move(ann, "strike")["odds"], move(wizard, "strike")["odds"]
    stats(wizard, "Bo", DEX=30)
    assert move(ann, "strike")["odds"] == usual[0] and move(wizard, "strike")["odds"] < usual[1]
    for player in (ann, wizard):
        shown = re.search(r"STRIKE +([\d.]+)", player("+odds strike"))[1]
        assert abs(100 * move(player, "strike")["odds"] - float(shown)) < 0.06


def test_status_and_clock_follow_the_fight():
    _, wizard, ann, bo = scene()
    stats(wizard, "Ann", SPD=3)
    ann.table.tick(12)
    spar(wizard, subscribe(ann), bo)
    ann("dodge")
    now = last(ann, "Combat.Status")
    assert (now["phases"], now["queued"], now["target"]) == ([4, 8, 12], "dodge", "Bo")
    assert now["fighting"] and now["next_phase"] == status(ann)["next_phase"]
    wizard("arena", "+gm/pause")
    assert last(ann, "Combat.Clock")["paused"]


def test_the_room_is_shown_as_a_look_shows_it():
    _, wizard, ann, bo = scene()
    assert names(subscribe(ann)) == ["Ann", "Bo"]
    wizard("@set me=DARK", "arena", "@open Hatch=#0", "@open Trapdoor=#0", "@set Trapdoor=DARK")
    room = last(ann, "Room.Info")
    assert room["exits"]["Hatch"] == 0 and "Trapdoor" not in room["exits"]
    bo("hatch")
    assert names(ann) == ["Ann"] and last(bo, "Room.Info")["num"] == 0
    wizard("@set me=!DARK")
    assert names(ann) == ["Ann", "Wizard"]
    wizard.drop_link()
    assert names(ann) == ["Ann"]


def test_a_crowd_is_cut_short_but_keeps_you_and_your_target(monkeypatch):
    monkeypatch.setattr(sights, "MOST_FIGHTERS", 3)
    table, _, *players = scene(names=("Ann", "Bo", "Cy", "Di", "Ed"))
    subscribe(players[3])("target ed")
    table.tick(12)
    assert names(players[3]) == ["Di", "Ann", "Ed"]


def test_the_feed_follows_a_wizard_into_an_npc():
    _, wizard, ann, _ = scene()
    subscribe(wizard)("arena", "@create Imp", "drop Imp", "@npc Imp=human", "@tel me=#0")
    (imp,) = (obj for obj in ann.table.game.world.objects.values() if obj.name == "Imp")
    wizard(f"@control {imp.ref}")
    assert last(wizard, "Char.Name") == {"name": "Imp", "id": imp.ref}
    assert names(wizard) == ["Imp", "Ann", "Bo"]
    attack(wizard, "strike ann")
    assert last(wizard, "Combat.Status")["target"] == "Ann" and move(wizard, "strike")["legal"]
    wizard("@control/release")
    assert last(wizard, "Char.Name")["name"] == names(wizard)[0] == "Wizard"
    assert last(wizard, "Combat.Status")["target"] is None


def test_say_and_page_reach_the_chat_of_those_who_hear_them():
    _, wizard, ann, bo = scene()
    ann("say [Game] hello", "page Wizard=psst")
    said = {"channel": "say", "talker": "Ann", "text": 'Ann says, "(Game) hello"'}
    paged = {"channel": "page", "talker": "Ann", "text": "Ann pages: psst"}
    for player, heard in ((bo, said), (wizard, paged)):
        chat = player.received("Comm.Channel.Text")
        assert [line for line in chat if line["channel"] in ("say", "page")] == [heard]
    assert last(ann, "Comm.Channel.Text")["text"] == "You paged Wizard with 'psst'"


def test_a_client_that_falls_behind_gets_only_the_latest_state():
    table, _, ann, bo = scene()
    subscribe(ann).signals.clear()
    ann.unsent_bytes = table.game.settings.limits.backlog_bytes * 0.6
    bo("say hello", "@name me=Bob", "@name me=Bobby")
    assert not ann.signals
    ann.unsent_bytes = 0
    table.tick()
    assert len(ann.received("Combat.Fighters")) == 1 and names(ann) == ["Ann", "Bobby"]


@pytest.mark.parametrize("seed", range(1, 5))
def test_in_random_play_nothing_is_stale_or_repeated_and_legal_moves_are_taken(seed):
    table, wizard, *players = scene(names=("Ann", "Bo", "Cy"))
    chance, game = random.Random(seed), table.game
    for player in players:
        stats(wizard, subscribe(player).obj.name, STUN=60)
    for _ in range(300):
        player = chance.choice(players)
        legal = [each["command"] for each in last(player, "Combat.Moves") if each["legal"]]
        if legal and chance.random() < 0.8:
            refused = len(player.events("refused"))
            assert "Huh" not in player(chance.choice(legal))
            assert {e["outcome"] for e in player.events("refused")[refused:]} <= {"unarmed"}
        else:
            player(f"target {chance.choice(players).obj.name}")
        table.tick(chance.randrange(3))
        for each in players:
            assert last(each, "Combat.Moves") == moves.moves(game, each.obj)
            crowd = sights.Crowd(game, game.world.get(each.obj.location))
            assert last(each, "Combat.Fighters") == crowd.as_seen_by(each.obj, None)
            assert last(each, "Combat.Status")["queued"] == status(each)["queued"]
    assert players[0].events("attack")
    for player, package in itertools.product(players, STATES):
        assert all(one != other for one, other in itertools.pairwise(player.received(package)))


def test_every_package_and_field_is_documented():
    manual = (ROOT / "docs/reference/protocol.md").read_text()
    sources = [path for folder in ("mush", "commands") for path in (ROOT / folder).rglob("*.py")]
    package = re.compile(r'"((?:Core|Char|Room|Comm|Combat|Mission|Client)(?:\.[A-Z]\w+)+)"')
    packages = {name for path in sources for name in package.findall(path.read_text())}
    assert packages > STATES and [name for name in packages if name not in manual] == []
    _, _, ann, _ = scene()
    subscribe(ann)("say hello")
    for name in (STATES - {"Char.Commands", PICTURE}) | {"Char.Vitals", "Comm.Channel.Text"}:
        section = manual.split(f"### {name}\n")[1].split("\n#")[0]
        data = last(ann, name)
        fields = data[0] if isinstance(data, list) else data
        assert [field for field in fields if f'"{field}"' not in section] == []
