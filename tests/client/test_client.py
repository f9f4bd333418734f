"""The library and the example bot, against a real server."""

import asyncio
import os
import socket
import subprocess
import sys

import pytest

from mush.client import ClientError, Disconnected, Event, Line, LoginError, connect
from mush.client.example import PASSWORD_VARIABLE, Duellist, duel
from tests.live import PASSWORD, PATIENCE, Server
from tests.test_docs import examples


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    flags = ("--bench", "--seed", "1", "--segment-seconds", "0.01")
    with Server(tmp_path_factory.mktemp("game"), *flags) as server:
        yield server
        assert "Traceback" not in server.log and PASSWORD not in server.log


@pytest.fixture
def play(server):
    def run(script, **options):
        async def connected():
            async with connect(port=server.port, **options) as client:
                return await script(client)

        return asyncio.run(connected())

    return run


def example(server, *arguments, password=PASSWORD):
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "mush.client.example", f"--port={server.port}", *arguments],
        env={**os.environ, PASSWORD_VARIABLE: password},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def finish(process):
    with process:
        try:
            return process.communicate(timeout=PATIENCE)[0], process.returncode
        finally:
            process.kill()


def test_two_example_bots_fight_to_a_knockout(server):
    result_of = server.wizard()
    for name in ("Ann", "Bo"):  # Sturdy enough that both land blows, and strong enough to finish.
        server.player(name).send("QUIT")
        stats = ("STR=25", "CON=60", "STUN=120", "BODY=200", "END=60")
        result_of(*(f"@setstat {name}/{stat}" for stat in stats))
    result_of("arena")
    ann = example(server, "Ann", "Bo", "--go", "arena")
    bo = example(server, "Bo", "Ann", "--go", "arena")
    ends = {"Ann": finish(ann), "Bo": finish(bo)}
    result_of.read_until(lambda: result_of.events("fight_end"))
    (knockout,), (end,) = result_of.events("knockout"), result_of.events("fight_end")
    assert {attack["who"] for attack in result_of.events("attack")} == {"Ann", "Bo"}
    for name, result in ((knockout["who"], "lost"), (end["winner"], "won")):
        screen, code = ends[name]
        assert code == 0 and screen.endswith(f"Result: {result}\n") and PASSWORD not in screen
        assert "knocked out" in screen.lower()


@pytest.mark.parametrize(
    ("flags", "password", "cause"),
    [
        ([], "not-the-one", "different password"),
        ([], "", PASSWORD_VARIABLE),
        (["--create"], PASSWORD, "already a player"),
    ],
)
def test_the_example_says_why_it_cannot_log_in(server, flags, password, cause):
    screen, code = finish(example(server, "Wizard", "Bo", *flags, password=password))
    assert code == 2 and cause in screen and "Traceback" not in screen


def test_a_refused_login_gives_the_games_words_and_may_be_tried_again(play):
    async def script(client):
        for enter, name, password, cause in [
            (client.login, "Nobody", PASSWORD, "does not exist"),
            (client.create, "Wizard", PASSWORD, "already a player"),
            (client.create, "Cy Young", PASSWORD, "A name is"),
            (client.create, "Cy", "x", "A password is"),
            (client.create, "Cy", " ", "both needed"),
        ]:
            with pytest.raises(LoginError, match=cause):
                await enter(name, password)
        await client.create("Cy", PASSWORD)
        assert client.vitals["stun"] == client.vitals["maxstun"] > 0
        with pytest.raises(ClientError, match="already"):
            await client.login("Cy", PASSWORD)

    play(script)


def test_talking_waiting_and_quitting(play):
    async def script(client):
        await client.create("Di", PASSWORD)
        with pytest.raises(ValueError, match="line break"):
            await client.send("say one\nQUIT")
        with pytest.raises(TimeoutError, match='for "never"'):
            await client.expect("never", 0.05)
        await client.send("say Zoë ÿ")
        await client.send("QUIT")
        assert Line('You say, "Zoë ÿ"') in [message async for message in client]
        with pytest.raises(Disconnected, match="hung up"):
            await client.send("look")

    play(script)


def test_a_full_backlog_drops_the_oldest_and_vitals_stay_current(play):
    async def script(client):
        await client.login("Wizard", PASSWORD)
        await client.send("@setstat Wizard/STUN=77")
        async with asyncio.timeout(PATIENCE):
            while client.vitals["maxstun"] != 77:
                await asyncio.sleep(0.01)
        assert client.dropped > 5
        await client.send("QUIT")
        return [message async for message in client]

    assert not any("Welcome" in str(message) for message in play(script, backlog=2))


def test_a_foe_who_never_comes(play):
    async def script(client):
        await client.create("Ed", PASSWORD)
        client.timeout = 0.5
        with pytest.raises(TimeoutError, match="a fight with Godot"):
            await duel(client, "Godot")

    play(script)


@pytest.mark.parametrize(
    ("listens", "error", "cause"),
    [(False, Disconnected, "Cannot reach 127.0.0.1"), (True, TimeoutError, "greeting")],
)
def test_a_port_with_no_game_behind_it(listens, error, cause):
    async def attempt(port):
        async with connect(port=port, timeout=0.3):
            pass

    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        if listens:
            ours.listen()
        with pytest.raises(error, match=cause):
            asyncio.run(attempt(ours.getsockname()[1]))


def test_the_manuals_example_runs(server, monkeypatch, capsys):
    monkeypatch.setenv(PASSWORD_VARIABLE, PASSWORD)
    exec(examples("develop/bots.md", "python")[0].replace("4201", str(server.port)), {})
    assert "Rover" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("kind", "who", "target", "gauges", "order"),
    [
        ("attack", "Ann", "Bo", {}, None),
        ("attack", "Ann", "Bo", {"end": 3}, "recover"),
        ("stunned", "Bo", None, {}, "kick"),
        ("stunned", "Bo", None, {"stun": 5}, "recover"),
        ("stunned", "Cy", None, {}, None),
        ("wind_up", "Bo", "Ann", {}, "abort"),
        ("wind_up", "Bo", "Cy", {}, None),
    ],
)
def test_what_the_example_answers(kind, who, target, gauges, order):
    vitals = {"stun": 20, "maxstun": 20, "end": 20, "maxend": 20, **gauges}
    bot = Duellist("ann", "BO")
    bot.answer(Event("queued", "Ann", {}), vitals)
    assert bot.answer(Event(kind, who, {"target": target}), vitals) == order


def test_the_example_answers_a_foe_who_starts_first_and_fights_out_of_a_hold():
    bot = Duellist("Ann", "Bo")
    held = Event("refused", "Ann", {"action": "strike", "outcome": "restrained"})
    story = [Event("target", "Bo", {}), held, Event("freed", "Ann", {"outcome": "escaped"})]
    assert [bot.answer(event, {}) for event in story] == [bot.challenge, "escape", bot.challenge]
    with pytest.raises(ClientError, match="safe_room"):
        bot.answer(Event("refused", "Ann", {"action": "strike", "outcome": "safe_room"}), {})
