"""Requests."""

import pytest

from commands.core import extensions
from commands.requests import asking, checks, store
from commands.safety.deleting import forget
from tests.table import PASSWORD
from tests.world.scenes import scene


@pytest.fixture
def office():
    """Ann has asked for something. Bo approves, and Cy moderates."""
    table, wizard, ann, bo, cy = scene("look", ("Ann", "Bo", "Cy"), characters__approval=True)
    wizard("@role Bo=approver", "@role Cy=moderator")
    bo.read(), cy.read()
    assert "number 1" in ann("+request A room=With a view.")
    return table, wizard, ann, bo, cy


def login(table, name):
    return table.client()(f"connect {name} {PASSWORD}")


def test_a_request_is_claimed_discussed_and_approved(office):
    table, _, ann, bo, cy = office
    assert "Ann asks: A room" in bo.read() and "*1" in bo("+jobs")
    assert "With a view." in bo("+job 1") and "*1" not in bo("+jobs") and "*1" in cy("+jobs")
    bo("+job/claim 1", "+job/mail 1=Of what?")
    assert "Bo replied" in ann.read() and "*1" in ann("+myjobs") and "Of what?" in ann("+myjob 1")
    cy.read(), ann("+myjob/add 1=The sea.")
    assert "Ann commented" in bo.read() and not cy.read()
    assert "A room" in bo("+jobs/mine") and "No open" in cy("+jobs/mine")
    bo("+job/approve 1=Dug.")
    assert "Bo approved it. Dug." in ann.read() and "approved" in ann("+myjobs")
    assert "no open" in ann("+myjob 1", "+myjobs") and "A room" in ann("+myjobs/closed")
    assert "no open" in bo("+jobs") and "A room" in bo("+jobs/closed")
    assert any("Request 1 is approved" in row.text for row in table.disk.journal)


def test_the_asker_gets_no_sign_of_a_staff_note(office):
    table, _, ann, bo, cy = office
    bo("+job/add 1=Too grand.")
    assert not ann.read() and "*1" not in ann("+myjobs") and "note" not in ann("+myjob 1")
    assert "Too grand." in cy("+job 1")
    extensions.EXPORTING.fire(table.game, ann.obj, held := {})
    assert "With a view." in str(held["requests"]) and "Too grand." not in str(held)


def test_only_the_duty_sees_it_and_nobody_handles_their_own(office):
    _, wizard, ann, bo, cy = office
    bo("+request/approve Mine=Please.")
    assert "Mine" not in cy.read() + cy("+jobs") + bo("+jobs")
    for line in ("+job 2", "+job/claim 2", "+job/approve 2"):
        assert "no request 2" in bo(line) and "no request 2" in cy(line)
    assert "no request 2" in ann("+myjob 2") and "denied" in ann("+jobs")
    assert "may not handle" in wizard("+job/assign 2=Bo")
    wizard("+job/trans 2=moderate")
    assert "Mine" in cy("+jobs/list moderate") and "moderate duty" in bo("+jobs/list moderate")


def test_cancelling_and_reopening(office):
    _, _, ann, bo, _ = office
    assert "is cancelled" in ann("+myjob/cancel 1") and "already cancelled" in bo("+job/close 1")
    assert "open again" in ann("+myjob/reopen 1=After all.") and "Usage" in bo("+job/deny 1")
    assert "is denied" in bo("+job/deny 1=No.") and "open again" in bo("+job/reopen 1")
    assert "Only a wizard" in bo("+job/delete 1")


def test_news_waits_through_a_restart(office):
    table, _, _, bo, cy = office
    cy("+job/assign 1=Bo")
    assert "assigned it to Bo" in bo.read()
    table = table.restart()
    assert "news of your requests: 1" in login(table, "Ann")
    assert "Open requests: 1. Unread and assigned to you: 1." in login(table, "Bo")


@pytest.mark.parametrize(
    ("submit", "decide", "outcome", "withdraw"),
    [
        ("+chargen/finish yes", "@chargen/approve Ann", "Approved.", "+chargen/withdraw"),
        ("+chargen/finish yes", "@chargen/reject Ann=Thin", "Rejected: Thin", "+chargen/withdraw"),
        ("+power/submit", "@review/approve Ann/2", "Approved.", "+power/withdraw"),
        ("+power/submit", "@review/deny Ann/2=Big", "Denied: Big", "+power/withdraw"),
    ],
)
def test_only_its_own_command_decides_a_submission(office, submit, decide, outcome, withdraw):
    _, _, ann, bo, cy = office
    ann("+chargen STR=15", "+power/new blast=4", submit)
    assert "(+job 2)" in bo.read() and "no request" in cy("+job 2")
    for line in ("+job/approve 2", "+job/deny 2=No", "+job/close 2", "+job/trans 2=general"):
        assert decide.split()[0] in bo(line)
    assert withdraw in ann("+myjob/cancel 2") and "Status: open" in ann("+myjob 2")
    bo(decide)
    assert all(text in ann("+myjob 2") for text in ("Status: closed", outcome))
    assert "cannot be reopened" in ann("+myjob/reopen 2=Again")


def test_a_deleted_request_leaves_its_application_to_be_decided(office):
    _, wizard, ann, bo, _ = office
    ann("+chargen STR=15", "+chargen/finish yes")
    assert "decides nothing" in wizard("+job/delete 2")
    assert "Approved Ann" in bo("@chargen/approve Ann")


def test_a_registration_is_the_first_wizards_to_handle_too(office):
    table, wizard, *_ = office
    wizard("@registration request")
    table.client()(f"create Di {PASSWORD}")
    assert "Registration: Di" in wizard("+jobs") and "@register/approve" in wizard("+job/close 2")
    assert "can now connect" in wizard("@register/approve Di") and "closed" in wizard("+job 2")


def test_a_report_is_kept_from_its_subject_and_loses_its_evidence_as_it_closes(office):
    _, wizard, ann, bo, cy = office
    bo("say rude"), ann("+report Bo=Insults", "+report Cy=Unfair")
    assert '"rude"' in cy("+job 2") and "Cy" not in cy("+jobs")
    wizard("@role Bo=moderator")
    assert "no request 2" in bo("+job 2") and "Report" not in bo("+jobs")
    cy("@report/close 1=Warned.")
    assert "Warned." in ann.read() and "rude" not in cy("+job 2")
    assert "no closed" in bo("+jobs/closed")


def test_limits(office, monkeypatch):
    table, _, ann, bo, _ = office
    monkeypatch.setattr(asking, "MOST_OPEN", 2)
    monkeypatch.setattr(checks, "MOST_FROM_ASKER", 1)
    monkeypatch.setattr(store, "MOST_CLOSED", 1)
    assert "80 characters" in ann(f"+request {'x' * 81}=y")
    assert "4,000 characters" in ann(f"+request x={'y' * 4001}")
    assert "2 open requests" in ann("+request B=b", "+request C=c")
    assert "the limit" in ann("+myjob/add 1=One", "+myjob/add 1=Two")
    bo("+job/close 2", "+job/close 1")
    assert "no request 2" in ann("+myjob 2") and "A room" in ann("+myjobs/closed")
    assert "A guest cannot" in table.client()("connect guest", "+request A=b")


def test_lists_are_paged(office, monkeypatch):
    table, _, ann, bo, _ = office
    monkeypatch.setattr(asking, "MOST_OPEN", 30)
    for _ in range(20):
        table.wait(1)
        ann("+request More=Please.")
    bo.read()
    assert "more on page 2" in bo("+jobs") and "A room" not in bo("+jobs")
    assert "A room" in bo("+jobs/all 2") and "A room" in ann("+myjobs")
    assert "no page 3" in bo("+jobs/all 3") and "no page 0" in bo("+jobs/all 0")


@pytest.mark.parametrize(
    "line", ["+request", "+request A", "+request =b", "+myjob x", "+myjob/add 1"]
)
def test_bad_input_gets_the_usage(office, line):
    assert "Usage" in office[2](line)


def test_text_stays_text(office):
    _, _, ann, bo, _ = office
    ann("]+request 100% [sic]=[add(1,2)] %n", "+myjob/add 2=a%r2027-01-01 00:00 Bo approved it")
    shown = bo("+job 2")
    assert "100% [sic]" in shown and "[add(1,2)] %n" in shown and "\n  | 2027-01-01" in shown


def test_mutes_and_ignoring(office):
    _, _, ann, bo, cy = office
    bo("+ignore Ann"), ann("+request B=b")
    assert not bo.read() and "Ann asks: B" in cy.read()
    cy("@mute Ann=1h")
    assert "muted" in ann("+request C=c") and "muted" in ann("+myjob/add 1=c")


def test_a_deleted_player_takes_their_words_with_them(office):
    table, _, ann, bo, cy = office
    bo("+job/claim 1", "+job/mail 1=Soon.")
    forget(table.game, bo.obj)
    assert "Soon." not in (shown := cy("+job 1")) and "Assigned: nobody" in shown
    forget(table.game, ann.obj)
    assert "no request 1" in cy("+job 1") and "no open" in cy("+jobs")


def test_without_requests_approvers_are_still_told(monkeypatch):
    monkeypatch.setattr("mush.plugins._off", set())  # It lasts as long as the process.
    _, wizard, ann = scene(
        "look", ("Ann",), characters__approval=True, game__plugins_off="requests"
    )
    ann("+chargen STR=15", "+chargen/finish yes")
    assert "Ann submits" in wizard.read() and "Huh?" in ann("+myjobs")
