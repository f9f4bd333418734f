"""Scenes."""

from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

from commands.scenes import store
from commands.scenes.store import Scenes
from tests.fog.test_twin_fights import Twin, settle_hid
from tests.live import Server
from tests.world.scenes import attack, knock_out, scene, spar


@pytest.fixture
def stage():
    table, wizard, ann, bo = scene()
    ann("+scene/start A <b>quarrel</b>")
    return table, wizard, ann, bo


def served(table, path):
    page = table.game.page(path)
    return page and page[0].decode()


def share(table, *players):
    players[0]("+scene/stop")
    for player in players:
        player("+scene/share 1")
    return served(table, "/scenes/1")


def test_those_there_and_those_who_come_are_told(stage):
    table, _, ann, bo = stage
    assert "being logged" in bo.read()
    assert "being logged" in table.player("Cy")("arena")
    assert "Logging stops" in ann("+scene/stop")
    assert "being logged" not in bo("out", "arena")


def test_only_what_the_room_heard_is_logged(stage):
    table, _, ann, bo = stage
    cy = table.player("Cy", "arena", "+scene/leave", "say offstage")
    bo(":nods.", "+roll INT", "+roll/private DEX", "whisper Ann=hush", "page Ann=psst")
    ann("say hello", "@emit Rain falls.", "@oemit Bo=A wink.")
    bo.read()
    log = bo("+scene/log")
    assert all(text in log for text in ("Bo nods.", "INT", 'says, "hello"', "(Ann) Rain falls."))
    assert "A wink." in ann("+scene/log") and "no such scene" in cy("+scene/log 1")
    page = share(table, ann, bo)
    for text in ("DEX", "hush", "psst", "A wink.", "offstage"):
        assert text not in log and text not in page


def test_whoever_waited_longest_is_next(stage):
    _, _, ann, bo = stage
    bo(":sits.")
    assert "Ann is next" in ann("+po")
    assert "Bo is next" in ann(":stands.", "+po")


def test_the_page_needs_everyones_consent_and_keeps_text_as_text(stage):
    table, wizard, ann, bo = stage
    bo(":types <script>x</script>")
    assert share(table, ann) is None
    wizard("@force *Bo=+scene/share 1")
    assert served(table, "/scenes/1") is None
    assert "/scenes/1" in bo("+scene/share 1")
    page = served(table, "/scenes/1")
    assert "&lt;script&gt;" in page and "<script" not in page and "<b>quarrel" not in page
    assert "quarrel" in served(table, "/scenes")
    bo("+scene/unshare 1")
    assert served(table, "/scenes/1") is None
    assert "quarrel" not in served(table, "/scenes")


def test_a_fight_has_its_lines_chart_and_replay(stage):
    table, wizard, ann, bo = stage
    knock_out(wizard, ann, bo)
    table.tick_until(lambda: not table.game.fighters.room_fights)
    page = share(table, ann, bo)
    assert "STUN over time: Ann" in page and "/?replay=1" in page and 'class="dice"' in page


def test_an_onlooker_reads_no_numbers_and_the_page_waits_for_the_fight(stage):
    table, wizard, ann, bo = stage
    cy = table.player("Cy", "arena", "+scene/join")
    spar(wizard, ann, bo)
    attack(ann, "strike Bo")
    blows = [e for e in table.game.part(Scenes).log(table.game.part(Scenes).get(1)) if e.own]
    assert any("need" in e.read_by(ann.obj.objid).lower() for e in blows)
    assert not any("need" in (e.read_by(cy.obj.objid) + e.on_page).lower() for e in blows)
    assert share(table, ann, bo, cy) is None


def test_a_long_scene_lasts_through_a_crash_in_pages_of_one_size(stage):
    table, _, ann, _ = stage
    for count in range(store.PAGE + 5):
        ann(f":counts {count}.")
        table.wait(1)
    table = table.restart()
    ann = table.client()
    assert "being logged" in ann("connect Ann plum-tree-42")
    log = ann(":goes on.", "+scene/log")
    assert "counts 0." in log and "counts 24.\nAnn goes on." in log
    scenes = table.game.part(Scenes)
    assert [len(scenes.page(scenes.get(1), n)) for n in (0, 1)] == [store.PAGE, 6]


def test_erasing_takes_a_players_words_and_the_last_takes_the_scene(stage):
    table, _, ann, bo = stage
    bo(":regrets this.")
    ann(":stays.")
    bo("+scene/erase 1=yes")
    page = share(table, ann)
    assert "stays" in page and "regrets" not in page + str(table.disk.records)
    ann("+scene/erase 1=yes")
    assert table.game.part(Scenes).get(1) is None


@pytest.mark.parametrize("mode", ["hero", "posed"])
def test_two_games_that_differ_only_in_fog_log_the_same(mode):
    read = []
    for secret in (0, 1):
        twin = Twin(secret, mode)
        twin.ann("+scene/start")
        twin.hid("+scene/join")
        for _ in range(6):
            twin.hid("+roll INT")
            twin.stir_unseen()
            if mode == "posed":
                settle_hid(twin)
            twin.type(twin.ann, "strike Cy")
            twin.go_on()
        scenes = twin.table.game.part(Scenes)
        log = list(scenes.log(scenes.get(1)))
        assert any("INT" in entry.read_by(twin.hid.obj.objid) for entry in log)
        lines = [line for e in log for line in (e.read_by(twin.ann.obj.objid), e.on_page) if line]
        assert any("Cy" in line for line in lines) and not any("Hid" in line for line in lines)
        read.append(lines)
    assert read[0] == read[1]


def test_the_web_port_serves_it_only_while_it_is_shared(tmp_path):
    with Server(tmp_path, "--web-port", "0") as server:
        ann, url = server.player("Ann"), f"http://127.0.0.1:{server.web_port}/scenes/1"
        assert url in ann("+scene/start Tea", ":pours.", "+scene/stop", "+scene/share")
        with urlopen(url) as answer:
            assert "script-src" not in answer.headers["Content-Security-Policy"]
            assert b"Ann pours." in answer.read()
        ann("+scene/unshare")
        with pytest.raises(HTTPError, match="404") as refused:
            urlopen(url)
        refused.value.close()


def test_the_pose_of_an_order_is_its_players_and_comes_once(stage):
    _, _, ann, bo = stage
    bo(":waits.")
    ann("strike Bo=lunges.")
    bo.read()
    assert bo("+scene/log").count("\nAnn lunges.") == 1 and "Bo is next" in bo("+po")
    ann("+scene/erase 1=yes")
    bo.read()
    assert "lunges" not in bo("+scene/log")


def test_an_ignored_player_is_not_read_but_is_on_the_page(stage):
    table, _, ann, bo = stage
    ann("+ignore Bo")
    bo(":pesters.")
    assert "pesters" not in ann("+scene/log")
    assert "pesters" in share(table, ann, bo)


@pytest.mark.parametrize("room", ["depot", "crypt"])
def test_a_mission_is_logged_with_the_gauges_of_the_players_side(room):
    table, _, ann = scene(room, ("Ann",))
    ann("+scene/start", "+mission/start")
    for _ in range(8):
        ann("pass")
        table.wait(2)
    (room_fight,) = table.game.fighters.room_fights.values()
    squad = {room_fight.name_of(who) for who in room_fight.seats[ann.obj.id]}
    ann("+mission/abandon")
    scenes = table.game.part(Scenes)
    assert {entry.fighter for entry in scenes.log(scenes.get(1)) if entry.gauges} == squad
    assert " over time: " in share(table, ann)


@pytest.mark.parametrize("line", ["+scene/title 1=Bo grovels", "+scene/summary 1=Bo grovels."])
def test_rewording_a_shared_scene_needs_everyones_consent_again(stage, line):
    table, _, ann, bo = stage
    bo(":stands firm.")
    assert share(table, ann, bo)
    ann(line, "+scene/share 1")
    assert served(table, "/scenes/1") is None
    bo("+scene/share 1")
    assert "Bo grovels" in served(table, "/scenes/1")
