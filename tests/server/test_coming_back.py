"""A client that resumes by itself: its place is kept, and it is sent the lines that it lacks."""

import pytest

from mush.server import placeholder, scrollback
from tests.server.test_signals import ask, result, token_of
from tests.table import PASSWORD, Table
from tests.world.scenes import no_fault_is_logged  # noqa: F401

MODULES = ["Char.Resume 1", "Char.Log 1", "Combat 1"]


def browser(table, line=None, **resume):
    client = ask(table.client(), "Core.Supports.Set", MODULES)
    if line:
        client(line)
        return client
    return ask(client, "Char.Resume.Login", resume)


def reloaded(old):
    seen = old.received("Char.Log.Mark")[-1]["at"]
    return browser(old.table, token=token_of(old), seen=seen)


def missed(client):
    return [entry.get("text") or entry["chat"] for entry in client.received("Char.Log")[-1]]


@pytest.fixture
def ann():
    return browser(Table(), f"create Ann {PASSWORD}")


def test_a_reload_keeps_a_held_phase_and_nobody_hears_of_it(ann):
    table, me = ann.table, ann.obj
    bo = table.player("Bo", "arena")
    ann("arena", "strike Bo")
    table.tick_until(lambda: table.game.fighters.status(me).ready)
    bo.read()
    ann.drop_link()
    table.tick(3)
    reloaded(ann)
    table.wait(placeholder.DROPPED_SECONDS)
    assert not bo.events("defend") and "connected" not in bo.read()
    assert table.game.fighters.status(me).ready and len(table.game.sessions.of(me)) == 1


def test_one_who_stays_away_is_given_up_on_and_defends(ann):
    bo = ann.table.player("Bo", "arena")
    ann("arena", "strike Bo")
    ann.table.tick_until(lambda: bo.events("attack"))
    ann.drop_link()
    ann.table.wait(placeholder.DROPPED_SECONDS)
    assert "Ann has disconnected, and stays to defend." in bo.read()
    ann.table.tick_until(lambda: bo.events("defend"))


def test_only_the_lines_that_were_missed_come_back(ann):
    bo = ann.table.player("Bo", "say before")
    ann.connection.link = placeholder.PlaceholderSession("", ann.terminal)  # A dead link.
    bo("page Ann=lost on the way")
    chat = {"channel": "page", "talker": "Bo", "text": "Bo pages: lost on the way"}
    assert missed(reloaded(ann)) == ["Bo pages: lost on the way", chat]


def test_a_new_login_gets_the_latest_lines_and_no_more(ann):
    bo = ann.table.player("Bo")
    bo(*(f"pose counts {n}." for n in range(scrollback.MOST_ENTRIES + 50)))
    ann("QUIT")
    lines = missed(browser(ann.table, f"connect Ann {PASSWORD}"))
    assert len(lines) == scrollback.MOST_ENTRIES and "Bo counts 549." in lines
    assert missed(browser(ann.table, f"connect Bo {PASSWORD}")) == []


def test_a_password_that_is_shown_is_not_kept(ann):
    wizard = browser(ann.table, f"connect Wizard {PASSWORD}")
    password = wizard("@newpassword/generate Ann").split()[-1]
    assert wizard.received("Char.Log.Mark")[-1]["secret"]
    kept = "".join(missed(browser(ann.table, token=token_of(wizard))))
    assert "Changed Ann's password" in kept and password not in kept


@pytest.mark.parametrize("line", ["@password {}=a-new-plum-7", "@newpassword me=a-new-plum-7"])
def test_changing_your_password_ends_every_session_but_this(line):
    table = Table()
    here, other = (browser(table, f"connect Wizard {PASSWORD}") for _ in range(2))
    here(line.format(PASSWORD))
    assert result(browser(table, token=token_of(here)))["success"]
    assert not result(browser(table, token=token_of(other)))["success"]


def test_a_guest_sleeps_for_minutes_but_makes_way_for_another():
    table = Table(game__guests=1)
    guest = browser(table, "connect guest")
    me = guest.obj
    guest.drop_link()
    table.wait(placeholder.GUEST_SECONDS - 1)
    guest = reloaded(guest)
    assert guest.obj is me
    guest.drop_link()
    assert browser(table, "connect guest").obj not in (None, me)
