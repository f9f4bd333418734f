"""Bulletin boards."""

import json

import pytest

from commands.bboards import posting
from commands.bboards.store import DAY, Boards, Post
from commands.core import extensions
from mush.world.duties import DUTIES
from tests.table import PASSWORD, Table


@pytest.fixture
def town():
    table = Table()
    ann, bo, wizard = table.player("Ann"), table.player("Bo"), table.wizard()
    wizard("+bbnewgroup Notices", "+bbnewgroup Staff Only")
    ann("+bbpost Notices/Hello=First words.")
    for player in (ann, bo, wizard):
        player.read()
    return table, wizard, ann, bo


def moderator(table):
    player = table.player("Mo")
    player.obj.data[DUTIES] = ["moderate"]
    return player


def fill(table, author, count):
    boards = table.game.part(Boards)
    group = boards.groups()[0]
    for index in range(count):
        boards.add(group, Post(f"Title{index}", "Words", author.obj.objid, author.obj.name, 0.0))


def test_a_post_is_announced_and_unread_until_it_is_read(town):
    _, _, ann, bo = town
    assert "as 1/2" in ann("+bbpost not/Again=More.")
    assert "New post 1/2 in Notices, by Ann: Again" in bo.read()
    assert "no unread" in ann("+bbscan")
    assert "2 unread (1, 2)" in bo("+bbscan") and " U " in bo("+bbread 1")
    assert "More." in bo("+bbread Notices/2")
    assert "First words." in bo("+bbnext")
    assert "no unread" in bo("+bbnext") and " U " not in bo("+bbread 1")


def test_text_stays_text(town):
    _, _, ann, bo = town
    text = "[add(1,2)] 100% {a; b} \\o/ x=y %N http://a.example/%rb"
    ann(f"+bbpost 1/[add(3,4)]={text} One%rTwo")
    assert all(part in bo("+bbread 1/2") for part in ("[add(3,4)]", text, "One\nTwo"))


def test_posts_marks_and_drafts_survive_a_crash(town):
    table, _, ann, bo = town
    ann("+bbpost 1/Second=Two.")
    bo("+bbread 1/1", "+bbpost 1/Draft", "+bb Half")
    bo = table.restart().client()
    assert "1 unread post." in bo(f"connect Bo {PASSWORD}")
    assert "Two." in bo("+bbread 1/u") and "Half" in bo("+bbproof")


def test_a_draft_is_written_edited_and_posted(town):
    _, _, ann, bo = town
    assert "needs a text" in bo("+bbpost 1/Long one", "+bbpost")
    assert "already have a draft" in bo("+bbpost 1/Other")
    bo("+bbwrite Part one.", "+bb Part two.", "+bb %rEnd", "+bbedit text=one/1")
    assert "as 1/2" in bo("+bbedit title=Long/Short", "+bbpost")
    assert all(part in ann("+bbread 1/2") for part in ("Short one", "Part 1. Part two.\nEnd"))
    assert "no draft" in bo("+bbproof")
    assert "no draft" in bo("+bbpost 1/Other", "+bbtoss", "+bbpost")


def test_long_groups_are_paged_and_read_in_ranges(town):
    table, _, ann, bo = town
    fill(table, ann, 44)
    newest = bo("+bbread 1")
    assert "1/45 " in newest and "1/25 " not in newest and "+bbread 1/p2" in newest
    assert "Hello" in bo("+bbread 1/p3") and "from 1 to 3" in bo("+bbread 1/p4")
    assert bo("+bbread 1/1-3, 7").count("Title:") == 4
    assert "31 more, from 1/15" in bo("+bbread 1/u")
    assert "31 posts" in bo("+bbcatchup all")
    assert "Hello" in bo("+bbsearch 1/FIRST") and "Hello" in bo("+bbsearch 1/Ann=3")
    assert "No post" in bo("+bbsearch 1/Bo")


def test_a_locked_group_is_hidden_everywhere(town):
    table, wizard, ann, bo = town
    assert "FLAG^wizard" in wizard("+bblock 2=flag/wizard")
    wizard("+bblock 2==*Ann", "+bbpost 2/Secret=Hush.")
    assert "Secret" in ann.read() and not bo.read()
    assert "Staff" not in bo("+bbread", "+bblist", "+bbscan", "+bbnext", "+bbnext")
    for line in ("+bbread 2/1", "+bbsearch 2/Hush", "+bbpost 2/A=B", "+bbjoin 2"):
        assert "no such group" in bo(line)
    mo = moderator(table)
    assert "no such group" in mo("+bblock 2=") and "lock you out" in mo("+bblock 1=FLAG^WIZARD")
    wizard("+bblock 2=")
    assert "Hush." in bo("+bbread 2/1")


def test_a_write_lock_stops_posts_edits_and_moves(town):
    _, wizard, ann, _ = town
    ann("+bbpost 2/Elsewhere=Words.", "+bbpost 1/Draft", "+bb Words.")
    wizard("+bbwritelock 1=FLAG^WIZARD")
    for line in ("+bbpost 1/A=B", "+bbpost", "+bbedit 1/1=First/Last", "+bbmove 2/1 to 1"):
        assert "not post there" in ann(line)
    assert "Words." in ann("+bbproof")


def test_authors_change_their_own_and_moderators_are_audited(town, monkeypatch):
    table, _, ann, bo = town
    audited = []
    monkeypatch.setattr(type(table.game), "audit", lambda *act: audited.append(act[-1]))
    for line in ("+bbremove 1/1", "+bbmove 1/1 to 2", "+bbtimeout 1/1=1"):
        assert "Only its author" in bo(line)
    assert "only your own" in bo("+bbedit 1/1=First/Last")
    assert "Last words." in ann("+bbedit 1/1=First/Last") and "edited" in bo("+bbread 1/1")
    assert "now 2/1" in ann("+bbmove 1/1 to Staff Only") and not audited
    assert "remove 1 post" in moderator(table)("+bbremove 2/1")
    assert audited == ["removed: 2/1 by Ann, 'Hello'"]
    assert "as 1/2" in ann("+bbpost 1/Next=Numbers are not used again.")


def test_leaving_and_notices(town):
    _, _, ann, bo = town
    bo("+bbnotify 1=off", "+bbleave 2")
    ann("+bbpost 1/A=B", "+bbpost 2/C=D")
    assert not bo.read() and "Staff" not in bo("+bbscan", "+bbread")
    assert "Staff Only (#2): 1 unread" in bo("+bbjoin 2", "+bbscan")


def test_the_ignored_are_not_seen_and_the_gagged_and_guests_do_not_post(town):
    table, wizard, ann, bo = town
    bo("+ignore Ann")
    ann("+bbpost 1/Again=More.", "@create Pen", "@force Pen=+bbpost 1/By pen=Ink.")
    table.wait(1)
    assert "Pen (Ann's)" in wizard("+bbread 1/3")
    assert not bo.read() and "no unread" in bo("+bbscan") and "ignore" in bo("+bbread 1/1-3")
    wizard("@set *Ann=GAGGED")
    assert "gagged" in ann("+bbpost 1/A=B") and "gagged" in ann("+bbedit 1/1=First/Last")
    guest = table.client()
    assert "First words." in guest("connect guest", "+bbread 1/1")
    assert "Guests may not" in guest("+bbpost 1/A=B")


def test_posts_expire(town):
    table, wizard, ann, _ = town
    wizard("+bbtimeout 1=5")
    ann("+bbpost 1/Brief=A", "+bbpost 1/Usual=B", "+bbpost 1/Kept=C", "+bbtimeout 1/2=1")
    assert "at most 5 days" in ann("+bbtimeout 1/3=0")
    wizard("+bbtimeout 1/4=0")
    for days, unread in ((1, "1, 2, 3, 4"), (2, "1, 3, 4"), (6, "1, 4")):
        bo = table.restart(after=days * DAY).player("Bo")
        assert f"({unread})" in bo("+bbscan")


def test_a_group_is_deleted_only_when_confirmed(town):
    _, wizard, ann, _ = town
    assert "first type" in wizard("+bbconfirm 1")
    assert "first type" in wizard("+bbcleargroup 2", "+bbconfirm 1")
    assert "is deleted" in wizard("+bbcleargroup 1", "+bbconfirm 1")
    assert "no such group" in ann("+bbread 1/1")
    assert "Group 3" in wizard("+bbnewgroup Notices")
    assert "now 'News'" in wizard("+bbrename 3=News")


def test_a_player_is_bounded_exported_and_forgotten(town, monkeypatch):
    table, _, ann, bo = town
    monkeypatch.setattr(posting, "MOST_POSTS", 1)
    assert "the most" in ann("+bbpost 1/A=B")
    assert "as 1/2" in ann("+bbremove 1/1", "+bbpost 1/A=My words")
    extensions.EXPORTING.fire(table.game, ann.obj, data := {})
    assert "My words" in json.dumps(data["bboards"])
    extensions.FORGETTING.fire(table.game, ann.obj)
    assert "no such post" in bo("+bbread 1/2")
    boards = table.game.part(Boards)
    assert not list(boards.each(boards.groups()[0], [1, 2]))


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("+bbread 1/0", "no such post"),
        ("+bbread 1/999999999", "no such post"),
        ("+bbread 1/3-1", "no such post"),
        ("+bbread 1/²", "by number"),
        ("+bbread 2", "no posts"),
        ("+bbpost 1=Text", "Usage"),
        ("+bbpost 1/Title=", "needs a text"),
        (f"+bbpost 1/{'x' * 81}=Text", "80 characters"),
        ("+bbnewgroup notices", "taken"),
        ("+bbnewgroup 12", "starts with a letter"),
        ("+bblock 1=(", "understand"),
        ("+bbtimeout 1=soon", "number of days"),
        ("+bbmove 1/1 to 1", "already in"),
    ],
)
def test_bad_input_names_its_cause(town, line, answer):
    assert answer in town[1](line)


def test_they_give_way_to_a_games_own_and_can_be_switched_off(town):
    _, _, ann, _ = town
    ann("@create BBS", "@set BBS=!no_command", "&CMD BBS=$+bbpost *:@pemit %#=Mine: %0", "drop BBS")
    assert ann("+bbpost 1/A=B") == "Mine: 1/A=B"
    assert "Huh?" in Table(game__community=False).player("Cy")("+bbread")
