"""Requests for a character, while registration is by request."""

import attrs

from commands.core import extensions, slots
from commands.core.call import Call, Refusal
from commands.core.mush import Mush
from commands.core.records import Records
from commands.core.registry import command
from commands.core.staff import tell_staff
from mush.game.starter import create_player
from mush.text import duration, plain, table
from mush.world.accounts import name_problem
from mush.world.duties import Duty, may
from mush.world.objects import GOD, Obj

MOST_WAITING, MOST_PER_ADDRESS, LONGEST_NOTE = 200, 3, 500
KEPT_SECONDS = 30 * 86_400


@attrs.frozen
class Applicant:
    name: str
    password_hash: str
    address: str
    at: float
    note: str = ""
    refusal: str = ""  # Staff's reason, if they have turned it down.
    request: int | None = None

    @property
    def status(self) -> str:
        if self.refusal:
            return f"Staff turned down your request for {self.name}: {self.refusal}"
        return f"Your request for {self.name} is waiting for staff. Try again later."


APPLICANTS = Records("applicants", Applicant)


def applicant(game: Mush, name: str) -> Applicant | None:
    found = APPLICANTS.of(game).get(name.casefold())
    return found if found and game.services.now() - found.at < KEPT_SECONDS else None


def _waiting(game: Mush) -> list[Applicant]:
    every = (applicant(game, key) for key in APPLICANTS.of(game))
    return sorted((one for one in every if one and not one.refusal), key=lambda one: one.at)


def _keep(game: Mush, one: Applicant) -> None:
    APPLICANTS.of(game)[one.name.casefold()] = one


def _close(game: Mush, by: Obj, one: Applicant, outcome: str) -> None:
    if one.request is not None:
        slots.CLOSE_REQUEST.ask(game, by, one.request, outcome)


def why_not_ask(game: Mush, name: str, address: str) -> str | None:
    waiting = _waiting(game)
    if any(one.name.casefold() == name.casefold() for one in waiting):
        return "That name has been asked for. If that was you, connect to see how it stands."
    from_there = sum(one.address == address for one in waiting)
    if from_there >= MOST_PER_ADDRESS and not game.settings.server.bench:
        return "Too many requests from your address are waiting for staff."
    if len(waiting) >= MOST_WAITING:
        return "Too many requests are waiting for staff. Try again another day."
    return None


def _drop_old(game: Mush) -> None:
    """Lapsed requests go, and so does the oldest refusal if there are too many."""
    stored, first = APPLICANTS.of(game), game.world.objects[GOD]
    for key, old in sorted(stored.items(), key=lambda pair: pair[1].at):
        if applicant(game, key) is None or (old.refusal and len(stored) >= 2 * MOST_WAITING):
            _close(game, first, stored.pop(key), "It lapsed.")


def ask(game: Mush, name: str, password_hash: str, address: str) -> None:
    _drop_old(game)
    text = f"Someone asks for the character {name}. See: @register {name}"
    number = slots.OPEN_REQUEST.ask(game, None, Duty.APPROVE, f"Registration: {name}", text)
    _keep(game, Applicant(name, password_hash, address, game.services.now(), request=number))
    if number is None:
        tell_staff(game, Duty.APPROVE, text)


def add_note(game: Mush, name: str, text: str) -> str:
    """Replace what an applicant says to staff, and return the answer."""
    if (one := applicant(game, name)) is None or one.refusal or game.paused:
        return "Your request cannot be changed now."
    if not 0 < len(note := " ".join(plain(text).split())) <= LONGEST_NOTE:
        return f"A note is 1 to {LONGEST_NOTE} characters."
    _keep(game, attrs.evolve(one, note=note))
    return "Staff will see your note."


@command(
    "@register",
    "[<name>]\n/approve <name>\n/reject <name>=<reason>",
    switches=("approve", "reject"),
    duty=Duty.APPROVE,
)
def register(call: Call) -> None:
    """List the requests for a character that were made at the login screen, or answer one.

    Approval makes the character, with the password that was chosen. The applicant reads the reason
    for a rejection when they next try to connect. A request lapses in 30 days.
    """
    game, switches = call.game, call.switches & {"approve", "reject"}
    if len(switches) > 1 or (switches and not call.left):
        raise call.misused()
    _drop_old(game)
    if not call.left:
        _show(call, _waiting(game))
        return
    if (one := applicant(game, call.left)) is None or one.refusal:
        raise Refusal(f'Nobody is waiting for the name "{call.left[:40]}". Type: @register')
    if not switches:
        _show(call, [one])
        return
    if "reject" in switches:
        if not 0 < len(reason := " ".join(plain(call.right_words()).split())) <= LONGEST_NOTE:
            raise Refusal(f"Give a reason of up to {LONGEST_NOTE} characters, after an =.")
        _keep(game, attrs.evolve(one, refusal=reason, request=None))
        done = f"Rejected the request for {one.name}: {reason}"
    else:
        _require_stranger(call, one)
        if problem := name_problem(game, one.name):
            raise Refusal(problem)
        create_player(game, one.name, one.password_hash)
        del APPLICANTS.of(game)[one.name.casefold()]
        done = f"Approved the request for {one.name}, who can now connect."
    _close(game, call.actor, one, done)
    game.audit(call.actor, one.name, f"@register: {done}")
    call.tell(done)


def _require_stranger(call: Call, one: Applicant) -> None:
    own = any(session.address == one.address for session in call.game.sessions.of(call.actor))
    if own and not call.actor.is_wizard:
        raise Refusal("That request came from your own address. Ask another of the staff.")


def _show(call: Call, found: list[Applicant]) -> None:
    now, sees = call.game.services.now(), call.actor.is_wizard
    rows = [(one.name, duration(now - one.at), *[one.address] * sees, one.note) for one in found]
    lines = table(["Name", "Waited", *["Address"] * sees, "Note"], rows, max_width=call.width)
    call.show(lines if rows else ["Nobody is waiting for a character."])


@extensions.CONNECTED
def _remind(game: Mush, player: Obj) -> None:
    if may(player, Duty.APPROVE) and (count := len(_waiting(game))):
        game.sessions.announce(player, f"Requests for a character: {count}. See @register")
