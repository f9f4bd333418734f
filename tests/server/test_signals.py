"""Logging in over GMCP, and coming back with a token."""

import json
import logging
import random

import pytest

from mush.world import resuming
from tests.live import DO_GMCP, Server
from tests.table import PASSWORD, Table
from tests.world.scenes import no_fault_is_logged  # noqa: F401


def ask(client, package, data):
    client.connection.gmcp_received(package, data)
    client.table.settle()
    return client


def log_in(table, password=PASSWORD):
    client = ask(table.client(), "Core.Supports.Set", ["Char 1", "Char.Login 1", "Char.Resume 1"])
    return ask(client, "Char.Login.Credentials", {"account": "ann", "password": password})


def token_of(client):
    return client.received("Char.Resume.Token")[-1]["token"]


def result(client):
    return client.received("Char.Login.Result")[-1]


def resume(table, token):
    client = ask(table.client(), "Core.Supports.Set", ["Char.Resume 1"])
    ask(client, "Char.Resume.Login", {"token": token})
    assert result(client)["success"] == (client.obj is not None)
    return client


def with_ann(**settings):
    table = Table(**settings)
    table.player("Ann").drop_link()
    return table


def test_case_5_the_offer_names_password_credentials_and_honours_them():
    table = with_ann()
    ann = log_in(table)
    assert ann.received("Char.Login.Default") == [{"type": ["password-credentials"]}]
    assert result(ann) == {"success": True, "message": "Welcome back, Ann."}
    assert ann.obj.name == "Ann"
    assert not ask(table.client(), "Core.Supports.Set", ["Char 1"]).signals


def test_a_client_with_no_stored_password_is_left_to_type():
    client = ask(with_ann().client(), "Char.Login.Credentials", {})
    assert not client.signals and "Welcome back" in client(f"connect Ann {PASSWORD}")


def test_a_second_login_is_refused():
    ann = log_in(with_ann())
    ask(ann, "Char.Login.Credentials", {"account": "Wizard", "password": PASSWORD})
    assert not result(ann)["success"] and ann.obj.name == "Ann"


def test_failures_count_with_typed_ones():
    table = with_ann(server__bench=False, limits__failed_logins=2)
    table.client()("connect Ann not-this-one")
    assert "different password" in result(log_in(table, "nor-this-one"))["message"]
    assert "Too many" in result(log_in(table))["message"]
    assert "Too many" in table.client()(f"connect Ann {PASSWORD}")


def test_requests_share_the_rate_limit_and_bad_tokens_are_throttled():
    table = Table(server__bench=False, limits__command_burst=3, limits__failed_logins=1)
    client = table.client()
    for _ in range(6):
        ask(client, "Char.Resume.Login", {"token": "1." + "a" * 43})
    assert len(client.received("Char.Login.Result")) == 3
    table.tick(3)
    assert len(client.received("Char.Login.Result")) == 6
    assert "Too many" in result(client)["message"]


def test_a_waiting_request_does_not_keep_a_password_from_being_hidden():
    client = with_ann().client()
    client.connection.line_received("connect Ann")
    assert ask(client, "Core.Supports.Set", ["Combat 1"]).hidden


def test_malformed_requests_never_fault_or_log_in():
    client, chance = with_ann().client(), random.Random(1)
    atoms = [None, True, 7, 1.5, "", "Ann", "\ud800", "a\0b", "9" * 5000, "0." + "a" * 43, [], {}]
    packages = ["Core.Supports.Set", "core.supports.add", "Core.Supports.Remove", "Char.Login.X"]
    for _ in range(400):
        fields = {key: chance.choice(atoms) for key in ("account", "password", "token")}
        data = chance.choice([fields, {**fields, "account": "Ann"}, atoms, chance.choice(atoms)])
        ask(client, chance.choice([*packages, "Char.Login.Credentials", "Char.Resume.Login"]), data)
    assert client.obj is None and not result(client)["success"]


@pytest.mark.parametrize("gracefully", [True, False])
def test_a_token_survives_a_restart_and_is_kept_nowhere(gracefully, caplog):
    caplog.set_level(logging.DEBUG)
    table = with_ann()
    ann = log_in(table)
    table = table.restart(gracefully)
    back = resume(table, token_of(ann))
    assert back.obj.name == "Ann" and token_of(back) == token_of(ann)
    kept = caplog.text + repr(vars(table.disk))
    assert token_of(ann).partition(".")[2] not in kept and PASSWORD not in kept


@pytest.mark.parametrize(
    "line",
    ["QUIT", f"@password {PASSWORD}=new-plum-43", "@boot Ann", "@newpassword Ann=new-plum-43"],
)
def test_tokens_are_voided(line):
    table = with_ann()
    lost, ann = log_in(table), log_in(table)
    lost.drop_link()
    tokens = token_of(lost), token_of(ann)
    (table.wizard() if "Ann" in line else ann)(line)
    assert (token_of(ann) is None) == ann.hung_up == ("password" not in line)
    for game in (table, table.restart()):
        assert [resume(game, token).obj for token in tokens] == [None, None]


def test_quitting_spares_another_open_connection():
    table = with_ann()
    phone = log_in(table)
    log_in(table)("QUIT")
    phone.drop_link()
    assert resume(table, token_of(phone)).obj is not None


def test_tokens_are_few_and_expire():
    table = with_ann()
    tokens = [token_of(log_in(table)) for _ in range(resuming.MOST_TOKENS + 1)]
    assert [resume(table, token).obj is None for token in tokens] == [True] + [False] * 5
    assert resume(table.restart(after=resuming.LIFETIME - 1), tokens[1]).obj is not None
    later = table.restart(after=resuming.LIFETIME + 1)
    assert resume(later, tokens[2]).obj is None and resume(later, tokens[1]).obj is not None


def test_a_first_packet_logs_in_and_resumes_through_a_real_socket(tmp_path):
    def first_packet(package, data):
        asked = [("Core.Supports.Set", ["Combat 1", "Char.Resume 1"]), (package, data)]
        messages = (f"{name} {json.dumps(body)}".encode() for name, body in asked)
        return DO_GMCP + b"".join(b"\xff\xfa\xc9" + each + b"\xff\xf0" for each in messages)

    with Server(tmp_path, "--bench") as server:
        credentials = {"account": "Wizard", "password": PASSWORD}
        first = server.client(first_packet("Char.Login.Credentials", credentials))
        first.expect("Welcome back")
        second = server.client(first_packet("Char.Resume.Login", {"token": token_of(first)}))
        second.read_until(lambda: second.received("Combat.Moves"))
        assert second.received("Char.Name") == [{"name": "Wizard", "id": "#1"}]
        assert token_of(first) not in server.log and PASSWORD not in server.log
