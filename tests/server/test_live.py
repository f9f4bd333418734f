"""The real process, through real sockets."""

import contextlib
import re
import signal
import socket

import pytest

from tests.live import DO_GMCP, PASSWORD, Server

QUICK = ("--bench", "--seed", "1", "--segment-seconds", "0.01")
WILL_ECHO, WONT_ECHO = b"\xff\xfb\x01", b"\xff\xfc\x01"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("game")


@pytest.fixture(scope="module")
def server(folder):
    """With real hashing and the default limits."""
    with Server(folder) as server:
        yield server
        assert server.stop() == 0
        assert "Traceback" not in server.log


def refusal(folder, *flags, **environment):
    server = Server(folder, *flags, **environment)
    assert server.wait() == 2
    assert "Traceback" not in server.log
    assert "listening" not in server.log
    return server.log


def long_fight(server):
    wizard, ann, bo = server.wizard(), server.player("Ann"), server.player("Bo")
    wizard(*(f"@setstat {n}/{s}=900" for n in ("Ann", "Bo") for s in ("STUN", "BODY", "END")))
    ann("arena"), bo("arena"), ann("strike/repeat Bo")
    bo.read_until(lambda: bo.vitals["stun"] < 870 and bo.events("attack")[-1]["turn"] > 3)
    return wizard, ann, bo


def segment_of(event):
    return event["turn"] * 12 + event["segment"]


def test_a_fight_to_a_knockout_with_a_grant_in_the_middle(tmp_path):
    with Server(tmp_path, *QUICK) as server:
        wizard, ann, bo = server.wizard(), server.player("Ann"), server.player("Bo")
        ann("arena"), bo("arena"), ann("strike Bo")
        ann.read_until(lambda: ann.events("attack"))
        wizard("@grant Ann=MSTRIKE", "@grant Ann=Armor", "@setstat Ann/STR=25")
        ann("mstrike/repeat Bo")
        bo.read_until(lambda: any(v["stun"] <= 0 for v in bo.received("Char.Vitals")))
        assert any(e["action"] == "mstrike" and e["stun"] > 0 for e in bo.events("attack"))
        assert "armor" in ann("@listpowers").lower()
        assert "Traceback" not in server.log


def test_kill_9_keeps_what_was_confirmed_and_loses_at_most_a_turn(tmp_path):
    with Server(tmp_path, *QUICK) as server:
        wizard, _, bo = long_fight(server)
        wizard("@segment 0.08")
        turn = bo.events("attack")[-1]["turn"]
        wizard("@grant Ann=Armor")
        bo.read_until(lambda: bo.events("attack")[-1]["turn"] > turn + 1)
        server.player("Cy")
        server.stop(signal.SIGKILL)
        last = bo.events("attack")[-1]
    with Server(tmp_path, *QUICK) as server:
        server.player("Cy", "connect")
        ann = server.player("Ann", "connect")
        assert "take over again" in ann.text
        assert "armor" in ann("@listpowers").lower()
        ann.read_until(lambda: ann.events("attack"))
        assert abs(segment_of(ann.events("attack")[0]) - segment_of(last)) <= 12


@pytest.mark.parametrize("how", ["SIGTERM", "SIGHUP", "@shutdown"])
def test_a_clean_stop_loses_nothing(tmp_path, how):
    if how == "SIGHUP" and signal.getsignal(signal.SIGHUP) is signal.SIG_IGN:
        pytest.skip("under nohup, the server ignores it too")
    with Server(tmp_path, *QUICK) as server:
        wizard, _, bo = long_fight(server)
        if how == "@shutdown":
            wizard.send(how, how)
        else:
            server.process.send_signal(getattr(signal, how))
        assert server.wait() == 0
        assert "Everything is saved" in bo.read_to_end()
        assert "Traceback" not in server.log
    with Server(tmp_path, "--bench", "--segment-seconds", "3600") as server:
        assert server.player("Bo", "connect").vitals == bo.vitals


def test_a_login_in_the_first_packet_counts_and_so_do_its_replies(server):
    client = server.client(DO_GMCP + f"connect Wizard {PASSWORD}\r\n".encode())
    client.expect("Welcome back")
    assert client.vitals["stun"] > 0


@pytest.mark.parametrize(("typed", "reply"), [(PASSWORD, "Welcome"), ("wrong", "different")])
def test_echo_comes_back_after_the_password(server, typed, reply):
    client = server.client(b"connect Wizard\r\n")
    client.expect("Password: ")
    assert client.raw.index(b"QUIT") < client.raw.index(WILL_ECHO)
    client.socket.sendall(b"\xff\xfd\x01" + typed.encode() + b"\r\n")
    client.expect(reply)
    assert client.raw.count(WILL_ECHO) == client.raw.count(WONT_ECHO) == 1


def test_no_password_reaches_the_log(server):
    client = server.client()
    client.send(f"connect {PASSWORD} Wizard", f"connect Wizard {PASSWORD}!", PASSWORD)
    client(f"connect Wizard {PASSWORD}", f"@newpassword Wizard={PASSWORD}", f"co x {PASSWORD}")
    assert "Failed login" in server.log
    assert PASSWORD not in server.log + client("@audit")


def test_odd_input_is_survived(server):
    ann = server.player("Ann")
    assert "65,536 bytes" in ann("say " + "x" * 200_000)
    assert "xxx" not in ann.text
    ann.socket.sendall(b"say caf\xc3\x28 \x80\xfe ok\r\nsay lool\x7fk\r\nsay lool\x08k\n")
    heard = ann()
    assert "not valid UTF-8" in heard
    assert heard.count('"look"') == 2
    nameless = server.client(b"create ab\b\x7f\r\nQUIT\r\n")
    assert "Type: create <name>" in nameless.read_to_end()


def test_a_flood_is_not_read_and_delays_nobody(server):
    wizard, flooder = server.wizard(), server.client()
    flooder.socket.settimeout(0.3)
    with pytest.raises(TimeoutError):
        for _ in range(1000):
            flooder.socket.sendall(b"WHO\r\n" * 20_000)
    assert "hello" in wizard("say hello")


def test_a_client_that_never_reads_is_dropped(tmp_path):
    with Server(tmp_path, "--bench", "--set", "limits.backlog_bytes=65536") as server:
        wizard, deaf = server.wizard(), server.player("Deaf")
        wizard("arena")
        with contextlib.suppress(ConnectionError):
            for _ in range(3000):
                deaf.send("say " + "x" * 15_000)
        # Lines that were already read still run, and the wizard is answered in between.
        assert any("Deaf" not in wizard("WHO") for _ in range(2000))


def test_a_second_server_on_one_database_is_refused(server, folder):
    assert "mush.db" in refusal(folder)
    assert "hello" in server.wizard()("say hello")


def test_a_port_in_use_is_named_and_the_first_password_is_not_lost(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert port in refusal(tmp_path, "--port", port, MUSH_WIZARD_PASSWORD="")
    with Server(tmp_path, "--bench", MUSH_WIZARD_PASSWORD="") as server:
        (login,) = re.findall(r"connect Wizard \S+", server.log)
        assert "Welcome back" in server.client()(login)


def test_a_first_password_with_a_line_end_works(tmp_path):
    with Server(tmp_path, "--bench", MUSH_WIZARD_PASSWORD=f"{PASSWORD}\n") as server:
        assert server.wizard().vitals
