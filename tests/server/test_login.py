import logging

import pytest

from tests.table import PASSWORD, Table

WRONG = "different password"


@pytest.fixture
def table():
    table = Table(limits__login_seconds=30)
    table.player("Ann", "QUIT")
    return table


@pytest.fixture
def guarded(table):
    """With the limits on. Ann keeps her cheap hash until she logs in."""
    return table.restart(server__bench=False, limits__creations_per_hour=1)


def test_an_apostrophe_stays_in_the_name(table):
    table.client()(f"create O'Dell {PASSWORD}")
    again = table.client()
    again(f"CONNECT o'dell {PASSWORD}")
    assert again.obj.name == "O'Dell"
    assert "o" not in table.game.world.players


@pytest.mark.parametrize("name", ["\b\b", "\x7f", '""', "ann", "A" * 25])
def test_bad_names_are_refused(table, name):
    before = set(table.game.world.players)
    assert table.client()(f"create {name} {PASSWORD}")
    assert set(table.game.world.players) == before


def test_two_who_create_one_name_at_once_get_one_character(table):
    clients = [table.client(), table.client()]
    for client in clients:
        client.connection.line_received(f"create Bo {PASSWORD}")
    table.settle()
    assert [client.obj is None for client in clients] == [False, True]
    assert "already a player" in clients[1].read()


@pytest.mark.parametrize("where", ["accounts.Passwords.check", "sessions.Sessions.attach"])
def test_a_fault_while_connecting_is_logged_without_the_password(table, where, monkeypatch, caplog):
    def fail(*_):
        raise ValueError(f"connect Ann {PASSWORD}")

    caplog.set_level(logging.DEBUG)
    monkeypatch.setattr(f"mush.world.{where}", fail)
    client = table.client()
    told = client(f"connect Ann {PASSWORD}")
    assert "went wrong" in told
    assert "ValueError" in caplog.text
    assert PASSWORD not in caplog.text + told
    monkeypatch.undo()
    assert "Welcome back" in client(f"connect Ann {PASSWORD}")


def test_the_password_is_asked_for_and_hidden(table):
    client = table.client()
    assert not client.hidden
    client("connect Ann")
    assert client.hidden
    assert client.prompts == ["Password: "]
    assert "Welcome back" in client(PASSWORD)


def test_a_password_typed_ahead_does_not_hide_the_next_command(table):
    client = table.client()
    client.connection.line_received("connect Ann")
    assert "Welcome back" in client(PASSWORD)
    assert not client.hidden


def test_a_refused_line_ends_the_question(table):
    client = table.client()
    client("connect Ann")
    client.connection.line_refused("That line is too long.")
    assert "Welcome back" in client(f"connect Ann {PASSWORD}")


def test_guesses_lock_out_only_the_guesser_and_only_for_a_while(guarded):
    guesser = guarded.client(address="127.0.0.2")
    assert guesser(*["connect Ann wrong"] * 5).count(WRONG) == 5
    assert "Too many failed logins" in guesser(f"connect Ann {PASSWORD}")
    guarded.player("Ann")
    guarded.wait(61)
    assert "Welcome back" in guarded.client(address="127.0.0.2")(f"connect Ann {PASSWORD}")


def test_guesses_side_by_side_count(guarded):
    clients = [guarded.client() for _ in range(8)]
    for client in clients:
        client.connection.line_received("connect Ann wrong")
    guarded.settle()
    assert sum(WRONG in client.read() for client in clients) == 5


def test_new_characters_are_limited(guarded):
    guarded.player("Bo")
    assert "Too many new characters" in guarded.client()(f"create Cy {PASSWORD}")


def test_only_those_at_the_login_screen_time_out(table):
    idler, ann = table.client(), table.player("Ann")
    table.wait(29)
    assert not idler.hung_up
    table.wait(1)
    assert idler.hung_up
    assert "too long" in idler.read()
    assert table.server.connections == {ann.connection}
