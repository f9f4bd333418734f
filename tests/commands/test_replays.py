"""Replays: what a side is shown again is what it had live, and no more than its log allows."""

import copy
import json
import random

import pytest

from commands.replay import frames as replay_frames
from commands.replay.changes import changes
from commands.replay.requests import KEPT_SECONDS, MOST_SECONDS, PACKAGE
from mush.combat.archive import REOPEN_SECONDS
from mush.rules.hero.mode import HeroMode
from tests.missions.yard import YARD, next_phase
from tests.table import Table


class Cinema(Table):
    """Its workers run in this process, and answer only while `working`."""

    working = True

    def run_module(self, module, request, then):
        if not self.working:
            self.held = lambda: then(replay_frames.answer(request))
            return lambda: None
        answer = replay_frames.answer(json.loads(json.dumps(request)))
        return self.reactor.callLater(0, then, json.loads(json.dumps(answer))).cancel

    def viewer(self, name, *lines):
        player = self.player(name)
        ask(player, "Core.Supports.Set", ["Combat 1", "Combat.Replay 1"])
        player(*lines)
        return player

    def let_it_stand(self):
        self.wait(REOPEN_SECONDS + 1)
        self.tick()


def ask(player, package, data):
    player.connection.gmcp_received(package, data)
    player.table.settle()
    return (player.received(PACKAGE) or [None])[-1]


def changed(value, changes):
    root = [copy.deepcopy(value)]
    for path, *new in changes:
        *way, last = 0, *path
        holder = root
        for key in way:
            holder = holder[key]
        if new:
            holder[last] = copy.deepcopy(new[0])
        else:
            del holder[last]
    return root[0]


def watch(player, typed="last"):
    """What a replay says of itself, with its frames, each holding its whole scene."""
    told = player(f"+combat/replay {typed}")
    about = player.received(PACKAGE)[-1]
    assert "problem" not in about, told
    later = (ask(player, PACKAGE, {"page": n})["text"] for n in range(2, about["pages"] + 1))
    frames, scene = json.loads(about["text"] + "".join(later)), {}
    for frame in frames:
        frame |= (scene := changed(scene, frame.get("changes", ())))
    return about | {"frames": frames}


def every(replay, part):
    return [item for frame in replay["frames"] for item in frame.get(part, ())]


def as_sent(data):
    return json.loads(json.dumps(data))


def ground(picture):
    """But for what belongs to the fighter who is giving orders."""
    return {k: v for k, v in as_sent(picture).items() if k not in ("reach", "threat", "you")}


def duel(table, room):
    ann, bo = table.viewer("Ann", room), table.viewer("Bo", room)
    ann.signals.clear()
    ann("strike/repeat Bo")
    table.tick_until(lambda: ann.events("fight_end"))
    ann.live = list(ann.signals)
    table.tick()
    return ann, bo


def embark(folder, mission):
    (folder / "missions").mkdir()
    (folder / "missions" / "yard.toml").write_text(YARD)
    table = Cinema(game__data_folder=folder, limits__backlog_bytes=65_536)
    table.wizard(f"@mission {mission}").drop_link()
    return table, table.viewer("Ann", "+mission/start")


def assert_as_live(replay, signals):
    events = [data for package, data in signals if package == "Combat.Event"]
    assert every(replay, "events")[-len(events) :] == as_sent(events)
    shown = iter([ground(frame["picture"]) for frame in replay["frames"] if frame["picture"]])
    live = [ground(data) for package, data in signals if package == "Combat.Picture"]
    live = [one for at, one in enumerate(live) if one["kind"] and one not in live[at - 1 : at]]
    assert len(live) > 1
    assert all(picture in shown for picture in live[:-1])  # In order. The last follows the fight.


def test_a_fight_on_a_map_is_replayed_as_its_side_had_it_live():
    ann, _ = duel(Cinema(), "ruins")
    replay = watch(ann)
    assert_as_live(replay, ann.live)
    assert every(replay, "marks") == [f"{e['who']} is knocked out" for e in ann.events("knockout")]
    assert replay["result"] in ann("+combat/log/text 1")


@pytest.mark.parametrize("mission", ["yard", "mirror"])
def test_a_mission_is_replayed_as_its_side_had_it_live(mission, tmp_path):
    table, ann = embark(tmp_path, mission)
    for _ in range(3):
        next_phase(ann)
    live = list(ann.signals)
    table.wizard("+gm/end")
    replay = watch(ann)
    ending = [("Combat.Event", event) for event in ann.received("Combat.Event")]
    assert_as_live(replay, [s for s in live if s[0] == "Combat.Picture"] + ending)
    assert all(len(json.dumps(sent)) < 65_536 // 3 for sent in ann.received(PACKAGE))
    assert " as " in ann("+combat/log/map last=1")


def test_a_posed_fight_is_replayed_as_its_side_had_it_live():
    table = Cinema()
    ann, bo = table.viewer("Ann", "salon"), table.viewer("Bo", "salon")
    for _ in range(3):
        ann("strike Bo")
        bo("strike Ann")
        table.tick()
    table.wizard("salon", "+gm/end")
    attacks = [event for event in every(watch(ann), "events") if event["type"] == "attack"]
    assert attacks and attacks == as_sent(ann.events("attack"))


def test_everyones_view_lifts_the_fog_but_shows_no_more_numbers(tmp_path):
    table, ann = embark(tmp_path, "yard")
    next_phase(ann)
    table.wizard("+gm/end")
    assert "could still reopen" in ann("+combat/replay 1 all")
    own = watch(ann)
    assert len(own["views"]) == 1
    table.let_it_stand()
    whole = watch(ann, "1 ALL")
    theirs = watch(ann, f"1 {whole['views'][1]['view']}")
    assert len(whole["frames"][0]["picture"]["fighters"]) > len(
        own["frames"][0]["picture"]["fighters"]
    )
    assert len(every(whole, "events")) > len(every(own, "events"))
    for replay in (whole, theirs):
        assert replay["frames"][-1]["cast"].keys() == own["frames"][-1]["cast"].keys()
        assert not any(frame["picture"].get("reach") for frame in replay["frames"])
    assert "Choose" in ann("+combat/replay 1 purple")


def test_an_open_room_has_lines_and_the_numbers_of_the_log():
    table = Cinema()
    ann, bo = duel(table, "arena")
    assert "could still reopen" in bo("+combat/replay 1 Ann")
    table.let_it_stand()
    for view in ("", "Ann", "all"):
        replay = watch(bo, f"1 {view}")
        attacks = [event for event in every(replay, "events") if event["type"] == "attack"]
        assert attacks and all("rolls" in event and "ocv" not in event for event in attacks)
        last = replay["frames"][-1]
        assert last["picture"] is None
        assert last["cast"][ann.obj.ref] == {"name": "Ann", "state": "ok"}
        assert last["cast"][bo.obj.ref]["gauges"]["STUN"][0] <= 0
    log = " ".join(bo("+combat/log 1").split())
    assert all(line in log for line in every(watch(bo), "lines")[:20])
    umpire = watch(table.viewer("Wizard"), "1")
    assert umpire["view"] == "all"
    assert all("gauges" in row for row in umpire["frames"][-1]["cast"].values())
    assert "had no map" in bo("+combat/log/map 1")


def test_only_its_fighters_and_gms_may_and_only_once_it_is_over():
    table = Cinema()
    ann, _ = duel(table, "arena")
    cy, wizard = table.viewer("Cy"), table.viewer("Wizard", "arena")
    for line in ("+combat/replay 1", "+combat/log/map 1"):
        assert cy(line) == "There is no fight 1 of yours in the log."
    for player, listed in ((cy, []), (ann, [1]), (wizard, [1])):
        player("+combat/replay")
        assert [fight["fight"] for fight in player.received(PACKAGE)[-1]["fights"]] == listed
    assert "+combat/log 1" in table.player("Di")("+combat/replay 1")
    assert "Usage" in ann("+combat/replay seven")

    table.working = False
    ann("+combat/replay 1")
    assert "still being made" in ann("+combat/replay 1")
    wizard("+gm/undo")
    table.held()
    table.settle()
    assert "still going on" in ann.received(PACKAGE)[-1]["problem"]
    assert "still going on" in wizard("+combat/replay 1")


def test_what_was_undone_is_left_out():
    table = Cinema()
    ann, _ = duel(table, "ruins")
    blow = ann.events("attack")[-1]
    ann.signals.clear()
    table.wizard("ruins", f"+gm/back {blow['turn'] - 1}.1", "+gm/end")
    replay = watch(ann)
    assert "(undone)" in ann("+combat/log/text 1")
    assert max(event["turn"] for event in every(replay, "events")) == blow["turn"] - 1
    ends = [e["outcome"] for e in every(replay, "events") if e["type"] == "fight_end"]
    assert ends == ["stopped"]
    assert not any("differently" in note for note in replay["notes"])


def test_a_change_of_rules_is_told_and_the_logs_lines_still_play(monkeypatch):
    table = Cinema()
    ann, _ = duel(table, "ruins")
    lines, start = every(watch(ann), "lines"), HeroMode.start
    monkeypatch.setattr(HeroMode, "version", HeroMode.version + 1)
    monkeypatch.setattr(HeroMode, "start", lambda mode, seed, *rest: start(mode, seed + 1, *rest))
    replay = watch(ann)
    assert "The rules have changed" in replay["notes"][0]
    assert "play it differently" in replay["notes"][1]
    assert every(replay, "lines") == lines
    assert replay["frames"][-1]["picture"] is None


def test_a_fight_is_played_under_the_data_of_its_day():
    table = Cinema()
    before = watch(duel(table, "arena")[0])
    after = watch(Cinema(table.disk, hero__hit_locations="false").viewer("Ann"))
    assert every(after, "events") == every(before, "events")
    assert len(after["notes"]) == 1
    assert "data has changed" in after["notes"][0]


def test_limits_are_kept_and_told(monkeypatch):
    table = Cinema(limits__backlog_bytes=65_536)
    ann, _ = duel(table, "ruins")
    ann("+combat/replay 1")
    for page in (0, 999, "2", True):
        assert "run from 1 to" in ask(ann, PACKAGE, {"page": page})["problem"]
    table.wait(KEPT_SECONDS + 2)
    assert "no longer kept" in ask(ann, PACKAGE, {"page": 2})["problem"]
    monkeypatch.setattr(replay_frames, "MOST_FRAMES", 5)
    replay = watch(ann)
    assert len(replay["frames"]) == 5
    assert "too long to replay past" in replay["notes"][0]
    table.working = False
    ann("+combat/replay 1")
    table.wait(MOST_SECONDS)
    assert "took too long" in ann.read()


def test_the_log_draws_a_moment_for_any_client():
    table = Cinema()
    ann, _ = duel(table, "ruins")
    first = watch(ann)["frames"][0]
    early = ann(f"+combat/log/map 1={first['turn']}.{first['segment']}")
    assert "as Ann saw it" in early and "@" in early
    assert early.splitlines()[1:] != ann("+combat/log/map last").splitlines()[1:]
    assert "Give a Turn" in ann("+combat/log/map 1=3.13")
    assert "runs from" in ann("+combat/log/map 1=0")
    assert "could still reopen" in ann("+combat/log/map 1 all")
    table.let_it_stand()
    assert "as everyone saw it" in ann("+combat/log/map 1 all=end B-2")


def test_changes_turn_any_json_into_any_other():
    chance = random.Random(11)

    def anything(depth):
        kind = chance.randrange(4 if depth else 2)
        if kind == 2:
            return [anything(depth - 1) for _ in range(chance.randrange(3))]
        if kind == 3:
            return {key: anything(depth - 1) for key in chance.sample("abc", chance.randrange(4))}
        return chance.choice((None, 2, "x" * 40, ""))

    for _ in range(500):
        old, new = anything(3), anything(3)
        assert changed(old, changes(old, new)) == new
