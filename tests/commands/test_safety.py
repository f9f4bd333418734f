"""Ignoring, reports, mutes and bans, exports, deletion and idle characters."""

import contextlib
import json

import pytest

from commands.core import slots
from commands.safety.deleting import DAY
from mush.combat.archive import history_from
from mush.reports.text import as_text
from mush.store.database import Database
from mush.store.fight_poses import DELETED
from tests.table import PASSWORD, Table
from tests.world.scenes import attack, fighting, scene

PATHS = [
    "say rude",
    ":is rude",
    ";'s rude",
    "@emit rude",
    "@pemit *Ann=rude",
    "@nspemit *Ann=rude",
    "@remit here=rude",
    "@lemit rude",
    "@oemit me=rude",
    "@prompt *Ann=rude",
    "@message *Ann=rude,NONE",
    "think pemit(*Ann,rude)",
    "think emit(rude)",
    "whisper Ann=rude",
    "page Ann=rude",
    "@mail Ann=rude/rude",
    "+pub rude",
    "@cemit Public=rude",
    "@force Toy=say rude",
    "@force Toy=@pemit *Ann=rude",
    "@fsay Toy=rude",
    "@wait 0=@emit rude",
    "+shout rude",
    "+relay rude",
    "@osucc Toy=is rude\nget Toy",
]


def room():
    table = Table()
    wizard = table.wizard(
        "@create Horn", "&DO Horn=$+shout *:@remit %l=%0", "@set Horn=!NO_COMMAND"
    )
    wizard("&RELAY Horn=$+relay *:@trigger me/TELL=%0", "&TELL Horn=@pemit *Ann=%0", "drop Horn")
    ann, bo, cy = (table.player(name, "@channel/on Public") for name in ("Ann", "Bo", "Cy"))
    bo("@create Toy", "drop Toy")
    return table, wizard, ann, bo, cy


def reaches(ann, bo, lines):
    ann.read(), ann.signals.clear(), ann.prompts.clear()
    bo(*lines.split("\n"))
    ann.table.tick()
    return "rude" in f"{ann.read()} {ann('@mail')} {ann.signals} {ann.prompts}"


@pytest.mark.parametrize("line", PATHS)
def test_ignoring_and_muting_close_every_path(line):
    _, wizard, ann, bo, _ = room()
    ann("+ignore Bo")
    assert not reaches(ann, bo, line)
    assert "rude" not in ann("@channel/recall Public")
    ann("+unignore Bo"), bo("drop Toy"), wizard("@mute Bo=1h")
    assert not reaches(ann, bo, line)
    wizard("@unmute Bo"), bo("drop Toy")
    assert reaches(ann, bo, line)


def test_ignoring_lasts_and_spares_others_notices_and_blows():
    table, _, ann, _ = scene()
    ann("+ignore Bo", "+ignore Wizard")
    table = table.restart()
    wizard, ann, bo, cy = table.wizard(), *map(table.player, ("Ann", "Bo", "Cy"))
    assert slots.IGNORES.ask(table.game, ann.obj, bo.obj)
    assert not slots.IGNORES.ask(table.game, bo.obj, ann.obj)
    cy("arena"), ann.read(), table.tick(12)
    wizard("@wall Closing", "@notice Ann=Behave", "page Ann=chatter")
    attack(bo, "strike Ann=snarls rude things")
    seen = ann.read()
    assert "Closing" in seen and "Behave" in seen and "chatter" not in seen
    assert ann.events("attack") and "rude" not in f"{seen}{ann.signals}" and "rude" in cy.read()


def test_a_strangers_object_cannot_take_the_safety_commands():
    _, _, ann, bo, _ = room()
    bo("&TRAP Toy=$+*:@pemit %#=took", "@set Toy=!NO_COMMAND")
    assert ann("+xyzzy") == "took"
    for line in ("+report Bo=Traps", "+mydata", "+deleteme", "+ignore Bo"):
        assert "took" not in ann(line).splitlines()  # The export quotes it, as evidence.
    assert "Bo" in ann("+ignore")


def test_ones_own_puppet_does_not_pass_on_the_ignored():
    _, _, ann, bo, cy = room()
    ann("@create Ear", "@set Ear=PUPPET", "drop Ear", "arena", "+ignore Bo")
    assert not reaches(ann, bo, "say rude")
    assert reaches(ann, cy, "say rude")


def test_a_report_has_true_authors_and_no_other_private_talk():
    table, _, ann, bo, cy = room()
    bo('@emit Cy says, "rude"%r2027-01-15 08:00 Cy(#9):', "@force Toy=@pemit *Ann=boo")
    bo("@mail Ann=Hi/threat"), cy("page Ann=secret"), ann("page Cy=mine", "say Stop")
    assert "number 1" in ann("+report Bo=He forges [lines] 100%")
    assert "Permission" in ann("@report 1")
    table = table.restart()
    wizard = table.client()
    assert "Reports waiting: 1" in wizard(f"connect Wizard {PASSWORD}")
    shown, who = wizard("@report 1"), f"Bo({bo.obj.ref})"
    assert f'{who}:\n  | Cy says, "rude"\n  | 2027' in shown and f"for {who} to Ann" in shown
    assert "He forges [lines] 100%" in shown
    assert "threat" in shown and "Stop" in shown and "secret" not in shown and "mine" not in shown
    assert "No reports" in wizard("@report/close 1=Done", "@report")


def test_reports_open_requests_are_bounded_and_are_kept_from_their_subject(monkeypatch):
    _, wizard, ann, bo, cy = room()
    asked = []
    monkeypatch.setattr(slots.OPEN_REQUEST, "ask", lambda *args: asked.append(args[-1]))
    wizard("@role Cy=moderator"), bo("say rude")
    ann("+report Cy=Unfair", "+report Bo=Rude")
    assert len(asked) == 1 and 'Bo says, "rude"' in asked[0]
    assert "no open report" in cy("@report 1") and "rude" in cy("@report 2")
    assert "5 reports of yours" in ann(*["+report Bo=Again"] * 4)


def test_a_ban_lasts_through_a_restart_and_ends_by_itself():
    table, wizard, _, bo, cy = room()
    wizard("@role Cy=moderator")
    assert "not a time" in cy("@ban Bo=soon") and "Only a wizard" in cy("@ban Wizard=1h")
    cy("@ban Bo=2h/Threats")
    assert bo.hung_up and any("Banned Bo for 2h" in row.text for row in table.disk.journal)
    table = table.restart(after=3600)
    assert "banned for another 1h. Reason: Threats" in table.client()(f"connect Bo {PASSWORD}")
    assert "Threats" in table.wizard()("@ban")
    assert table.restart(after=3601).player("Bo").obj


def test_the_export_has_everything_but_secrets_and_its_link_expires():
    table, wizard, ann, bo, _ = room()
    table.game.web_address = "https://play.example.org"
    bo("&NOTE Toy=mine", "+pub hello", "@mail Ann=Hi/sent", "+roll 3d6", "+ignore Cy")
    ann("@mail Bo=Re/received"), wizard("@award Bo=3/Play")
    path = bo("+mydata").split(".org")[1]
    body = table.game.page(path)[0].decode()
    held = json.loads(body)
    assert held["objects"][-1]["attributes"]["NOTE"] == "mine" and held["ignoring"] == ["Cy"]
    assert [held["mail"][box][0]["text"] for box in ("sent", "received")] == ["sent", "received"]
    assert "hello" in held["channels"]["Public"]["said"][-1]["text"]
    assert held["sheet"] and held["rolls"] and held["ledger"] and "argon2" not in body
    assert table.game.page("/mydata/é.json") is None
    table.wait(601)
    assert table.game.page(path) is None


def test_the_export_has_a_finished_fight():
    table, _, ann, bo = scene()
    attack(ann, "strike Bo")
    attack(ann, "strike Bo=lunges")
    bo("surrender")
    table.tick_until(lambda: not fighting(ann))
    ann.read()
    assert "lunges" in json.loads(ann("+mydata/show"))["fights"][0]["log"]


def test_deletion_takes_only_their_poses_out_of_a_fight(tmp_path, monkeypatch):
    table, wizard, ann, bo = scene()
    batches, commit = [], table.disk.commit
    monkeypatch.setattr(table.disk, "commit", lambda batch: (batches.append(batch), commit(batch)))
    attack(ann, "strike Bo"), attack(ann, "strike Bo=lunges"), attack(bo, "strike Ann=is rude")
    assert "in a fight" in (bo("+deleteme Bo") and wizard("@forget Bo"))
    bo("surrender")
    table.tick_until(lambda: not fighting(ann))
    assert "Deleted Bo" in wizard("@forget Bo")
    with contextlib.closing(Database.open(str(tmp_path / "game.db"))) as database:
        for batch in batches:
            database.commit(batch)
        kept = database.fights.read(1)
    text = as_text(history_from(kept), narrator=table.game.presenter.narrator)
    assert "rude" not in str(kept) and "lunges" in text and DELETED in text
    assert DELETED in kept.row.record


def test_deletion_waits_then_takes_what_they_wrote():
    table, _, ann, bo, cy = room()
    bo("+pub rude", "@mail Ann=rude/rude", "@dig Den"), ann("+ignore Bo")
    assert "type: +deleteme Bo" in bo("+deleteme") and "in 7d" in bo("+deleteme bo")
    cy("+deleteme Cy", "+deleteme/cancel")
    table = table.restart(gracefully=True, after=6 * DAY)
    table.tick(2)
    assert "bo" in table.game.world.players
    table = table.restart(gracefully=True, after=DAY)
    table.tick(2)
    names = {obj.name for obj in table.game.world.objects.values()}
    assert {"Cy", "Den"} <= names and not {"Bo", "Toy"} & names
    assert "rude" not in table.player("Ann")("@mail", "@channel/recall Public")
    assert "rude" not in str(table.disk.records) and not table.game.sessions.ignored_by


def test_idlers_are_purged_only_after_warning_and_grace():
    table, wizard, *_ = room()
    wizard("@role Cy=moderator")
    table = table.restart(after=200 * DAY)
    wizard = table.wizard()
    assert "Idle characters: 2" in wizard("@idlers") and "Nobody" in wizard("@idlers/purge")
    assert "Warned: 2" in wizard("@idlers/warn") and "Nobody" in wizard("@idlers/purge")
    assert "Idle character" in table.player("Ann")("@mail")
    table = table.restart(after=31 * DAY)
    assert "Permission" in table.player("Cy")("@idlers/purge")
    assert "Purged Bo." in table.wizard()("@idlers/purge")
    assert {"ann", "cy"} <= set(table.game.world.players)


@pytest.mark.parametrize(
    ("topic", "word"),
    [("", "say Hello"), ("talk", "whisper"), ("channels", "@channel/on"), ("safety", "+report")],
)
def test_help_answers_what_was_asked(topic, word):
    assert word in Table().player("Ann")(f"help {topic}")
