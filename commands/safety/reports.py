"""+report, whose evidence is the server's own record of what a player was sent."""

from typing import Any

import attrs

from commands.core import extensions, slots
from commands.core.call import Call, Refusal
from commands.core.finding import find_player
from commands.core.mush import Mush
from commands.core.records import Documents, Records
from commands.core.registry import command
from commands.mail.office import PostOffice
from commands.safety.moderating import one_line
from mush.combat.archive import when
from mush.text import heading, listed, plain, table
from mush.world.duties import Duty, may
from mush.world.objects import Kind, Obj
from mush.world.session import Heard

MOST_OPEN, MOST_IN_ALL = 5, 500

_LETTERS, _LONGEST_LINE = 5, 4000
_LINES_IN_REQUEST, _LONGEST_IN_REQUEST = 15, 200
_COUNT = "reports"  # A note of the world's.


@attrs.frozen
class Line:
    time: float
    source: str
    text: str


@attrs.frozen
class Report:
    time: float
    by: str  # An objid, as is `about`, which is empty if they named nobody.
    about: str
    title: str
    reason: str
    request: int | None = None


OPEN = Records("reports", Report)
EVIDENCE = Documents("evidence", list[Line])


def _called(obj: Obj) -> str:
    """Any name is open to a thing, so it is told apart from a player."""
    if obj.kind is Kind.PLAYER:
        return f"{obj.name}({obj.ref})"
    return f"the {obj.kind} {obj.ref}"


def _source(line: Heard) -> str:
    others = listed(_called(author) for author in line.authors if author is not line.speaker)
    privately = f" to {_called(line.to)}" if line.to else ""
    return _called(line.speaker) + f" for {others}" * bool(others) + privately


def _evidence(call: Call, about: Obj | None) -> list[Line]:
    """What was public, and what was private only if the one reported had a part in it."""
    assert call.session is not None
    me = call.actor

    def bears(line: Heard) -> bool:
        if line.to is None:
            return True
        return line.to is me if about is None else about is line.to or about in line.authors

    lines = [
        Line(each.time, _source(each), each.text) for each in call.session.heard if bears(each)
    ]
    if about:
        for letter in call.game.part(PostOffice).sent_by(about.id, me.id)[-_LETTERS:]:
            text = f"{letter.subject}\n{letter.text}"
            lines.append(Line(letter.time, f"{_called(about)} by mail", text))
    lines.sort(key=lambda line: line.time)
    return [Line(float(each.time), each.source, plain(each.text)[:_LONGEST_LINE]) for each in lines]


def _may_handle(staff: Obj, report: Report) -> bool:
    return may(staff, Duty.MODERATE) and (staff.is_wizard or staff.objid != report.about)


def _request_text(number: int, report: Report, lines: list[Line]) -> str:
    """Whoever asks can read their request, so it does not say who was behind a nameless line."""
    last = (
        " ".join(line.text.split())[:_LONGEST_IN_REQUEST] for line in lines[-_LINES_IN_REQUEST:]
    )
    pointer = f"Staff: @report {number} has the server's record of each line, with its author."
    return "\n".join((report.reason, "", pointer, *(f"> {text}" for text in last)))


@command("+report", "<name>=<what happened>\n<what happened>", prose=True)
def report_someone(call: Call) -> None:
    """Tell staff of abuse. The last 100 lines that you heard or said go with it as evidence.

    The server adds who truly wrote each. Of your private messages, only those with the player you
    name are sent, and their last letters to you. If you name nobody, all the private lines that
    you were sent go. The player is not told. See also: help safety
    """
    game, me = call.game, call.actor
    if call.session is None:
        raise Refusal("+report must be typed, not run from code.")
    if not call.raw:
        raise call.misused()
    about: Obj | None
    name, equals, reason = call.frame.typed.strip().partition(" ")[2].partition("=")  # As typed.
    if equals:
        about, reason = find_player(game, me, name), one_line(reason)
    else:
        about = game.world.player_named(reason := one_line(name))
    if about is me:
        raise Refusal("You cannot report yourself.")
    reports = OPEN.of(game)
    if sum(each.by == me.objid for each in reports.values()) >= MOST_OPEN:
        raise Refusal(f"Staff have {MOST_OPEN} reports of yours to deal with first.")
    if len(reports) >= MOST_IN_ALL:
        raise Refusal(f"{MOST_IN_ALL} reports are waiting already. Page or mail one of the staff.")
    game.world.set_note(_COUNT, number := game.world.note(_COUNT, 0) + 1)
    title = f"Report {number}: {me.name}" + (f" about {about.name}" if about else "")
    report = Report(
        float(game.services.now()), me.objid, about.objid if about else "", title, reason
    )
    EVIDENCE.of(game)[str(number)] = lines = _evidence(call, about)
    reports[str(number)] = report
    if not (about and may(about, Duty.MODERATE)):  # They could read the request.
        text = _request_text(number, report, lines)
        request = slots.OPEN_REQUEST.ask(game, me, Duty.MODERATE, title, text)
        if about and request is not None:  # They may yet become a moderator.
            slots.HIDE_REQUEST.ask(game, request, about)
        reports[str(number)] = attrs.evolve(report, request=request)
    for staff in game.sessions.online:
        if _may_handle(staff, report):
            game.sessions.announce(staff, f"{title}. See: @report {number}")
    hint = f" To hear no more from them: +ignore {about.name}" if about else ""
    call.tell(f"Staff have your report, number {number}, with the recent lines.{hint}")


def _waiting(game: Mush, staff: Obj) -> dict[str, Report]:
    return {key: report for key, report in OPEN.of(game).items() if _may_handle(staff, report)}


@command(
    "@report", "[<number>]\n/close <number>[=<answer>]", switches=("close",), duty=Duty.MODERATE
)
def read_report(call: Call) -> None:
    """List players' reports, or read one with its evidence. /close deletes it, and its evidence.

    Each line is under its time and its true source. Only a wizard sees a report about themself.
    """
    game, me, key = call.game, call.actor, call.left.removeprefix("#")
    waiting = _waiting(game, me)
    if not (key or call.switches & {"close"}):
        rows = [(when(each.time), each.title, each.reason) for each in waiting.values()]
        listing = table(("When", "Report", "Reason"), sorted(rows), max_width=call.width)
        call.show(listing if rows else ["No reports are waiting."])
        return
    if (report := waiting.get(key)) is None:
        raise Refusal(f'There is no open report "{key[:20]}". @report lists them.')
    if "close" in call.switches:
        _close(call, key, report)
        return
    lines = [heading(report.title, call.width), f"{when(report.time)} Reason: {report.reason}"]
    for line in EVIDENCE.of(game).get(key) or ():
        lines.append(f"{when(line.time)} {line.source}:")
        lines += [f"  | {part}" for part in line.text.splitlines()]
    game.audit(me, "", f"@report: Read {report.title}.")
    call.show([*lines, heading("", call.width)])


def _close(call: Call, key: str, report: Report) -> None:
    game, answer = call.game, one_line(call.right_words())
    del OPEN.of(game)[key]
    del EVIDENCE.of(game)[key]
    game.audit(call.actor, "", f"@report: Closed {report.title}. {answer}".rstrip())
    if report.request is not None:
        slots.CLOSE_REQUEST.ask(game, call.actor, report.request, answer or "Dealt with.")
    elif reporter := game.world.by_ref(report.by):
        game.missed_lines.noticed(
            reporter, f"Staff have closed your report {key}. {answer}".rstrip()
        )
    call.tell(f"Report {key} is closed.")


@extensions.CONNECTED
def _remind(game: Mush, player: Obj) -> None:
    if may(player, Duty.MODERATE) and (waiting := _waiting(game, player)):
        game.sessions.announce(player, f"Reports waiting: {len(waiting)}. See @report")


@extensions.EXPORTING
def _export(game: Mush, player: Obj, held: dict[str, Any]) -> None:
    own = (report for report in OPEN.of(game).values() if report.by == player.objid)
    held["reports"] = [{"time": r.time, "title": r.title, "reason": r.reason} for r in own]


@extensions.FORGETTING
def _forget(game: Mush, player: Obj) -> None:
    """An open report stays for staff, so that nobody can delete the evidence against them."""
    for session in (s for sessions in game.sessions.online.values() for s in sessions):
        for line in [line for line in session.heard if player in line.authors]:
            session.heard.remove(line)
