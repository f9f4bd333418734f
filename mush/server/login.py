"""The login screen."""

import logging
import re
from collections.abc import Callable
from typing import TYPE_CHECKING, cast

from commands.account import guests, registering
from commands.account.automation import info_lines
from commands.account.presence import arrive
from commands.account.screens import screen
from commands.account.who import who_lines
from commands.core.call import Refusal
from commands.gmcp.feed import Feed
from mush.game.starter import create_player
from mush.net.web.messages import printable
from mush.server import scrollback
from mush.server.connection import Connection
from mush.server.placeholder import relieve
from mush.server.throttle import Strikes
from mush.text import duration, paint
from mush.world import old_passwords, resuming, sites
from mush.world.accounts import (
    LONGEST_PASSWORD,
    PASSWORD,
    credentials,
    name_problem,
    password_problem,
)
from mush.world.objects import GOD, Obj

if TYPE_CHECKING:
    from mush.server.game_server import GameServer

log = logging.getLogger(__name__)

_NAMES_PER_ADDRESS = 4  # An address may fail this many names' worth of tries.
_HOUR = 3600
_WRONG = "Either that player does not exist, or has a different password."
_EXPIRED = "Your session has ended. Log in again."
_RESULT, _TOKEN = "Char.Login.Result", "Char.Resume.Token"
_EXPLAINS = re.compile(r"\bconnect\b.*password", re.IGNORECASE)  # A screen that says how to log in.
_AGREEING = ("agree", "i agree", "yes")
_CREATING = {
    sites.Registration.OPEN: "make a new character",
    sites.Registration.REQUEST: "ask staff for a character",
}


class Login:
    """Takes a connection from the welcome screen into the game, by password or by token."""

    def __init__(self, server: "GameServer") -> None:
        self._server = server
        self._game = server.game
        limits = self._limits = server.game.settings.limits
        self._by_name = Strikes(limits.failed_logins, limits.lockout_seconds)
        self._by_address = Strikes(
            limits.failed_logins * _NAMES_PER_ADDRESS, limits.lockout_seconds
        )
        self._creations = Strikes(limits.creations_per_hour, _HOUR)
        self._visits = Strikes(limits.creations_per_hour, _HOUR)

    def greet(self, connection: Connection) -> None:
        if self._turned_away(connection):
            return
        if own := screen(self._game, "connect"):
            from_file = own == self._game.texts.screens.get("connect")
            explains = not from_file or _EXPLAINS.search(own)
            self._say(connection, own if explains else f"{own}\n\n{self._instructions()}\n")
            return
        # No art: this is sent before a client can say that it has a screen reader.
        title = paint(f"  {self._game.settings.game.name}", "bold", "cyan")
        welcome = "  Real-time combat, twelve segments to the Turn."
        self._say(connection, f"{title}\n{welcome}\n\n{self._instructions()}\n")

    def _instructions(self) -> str:
        ways = {
            "create <name> <password>": _CREATING.get(sites.registration(self._game)[0]),
            "connect <name> <password>": "come back to one",
            "connect guest": "look round first" * bool(guests.limit(self._game)),
            "WHO": "see who is here",
            "QUIT": "leave",
        }
        lines = (f"  {paint(k, 'bold')}{' ' * (28 - len(k))}{v}" for k, v in ways.items() if v)
        return "\n".join(lines)

    def line(self, connection: Connection, line: str) -> None:
        word, _, rest = line.strip().partition(" ")
        word = word.lower()
        if len(word) > 1 and "connect".startswith(word):
            self._with_credentials(connection, "connect", rest, self._connect)
        elif len(word) > 1 and "create".startswith(word):
            self._with_credentials(connection, "create", rest, self._create)
        elif word == "note" and (asked := connection.asked_for):
            self._say(connection, registering.add_note(self._game, asked, rest))
        elif word == "who":
            self._say(connection, "\n".join(who_lines(self._game, rest, connection.width, False)))
        elif word == "terms" and (terms := screen(self._game, "terms")):
            self._say(connection, terms)
        elif word == "info":
            self._say(connection, "\n".join(info_lines(self._game)))
        elif word == "health":
            self._say(connection, self._server.health.report()[1])
        elif word == "quit":
            self._say(connection, screen(self._game, "quit") or "Goodbye.")
            connection.close()
        elif word:
            self._say(
                connection, f"You are not logged in yet. Type one of:\n{self._instructions()}"
            )

    def by_credentials(self, connection: Connection, name: str, password: str) -> None:
        if self._at_login_screen(connection):
            self._connect(connection, name, password, signalled=True)

    def by_token(self, connection: Connection, token: str, seen: float = 0) -> None:
        now, address = self._server.monotonic(), connection.address
        if not self._at_login_screen(connection) or self._turned_away(connection):
            return
        if refusal := self._too_many(self._by_address.wait(address, now), "failed logins"):
            self._answer(connection, True, refusal)
        elif (player := resuming.owner(self._game.world, token, self._game.steady.now())) is None:
            self._by_address.add(address, now)
            log.info("Failed resume from %s", address)
            self._answer(connection, True, _EXPIRED)
        elif closed := sites.why_not_log_in(self._game, player):
            self._answer(connection, True, closed)
        else:
            connection.resume_key = resuming.digest(player, token)
            welcome = {"success": True, "message": f"Welcome back, {player.name}."}
            self._game.sessions.signal(connection, _RESULT, welcome)
            if not seen:
                self._say(connection, f"{welcome['message']}")
            log.info("%s resumed from %s", player.name, address)
            self._enter(connection, player, token, seen=seen)

    def offer_token(self, connection: Connection, player: Obj, token: str | None = None) -> None:
        if connection.resumes and not self._game.paused:
            token = token or resuming.new_token(player)
            connection.resume_key = resuming.digest(player, token)
            resuming.keep(self._game.world, player, connection.resume_key, self._game.steady.now())
            self._game.sessions.signal(connection, _TOKEN, {"token": token})

    def revoke_tokens(self, connection: Connection, player: Obj) -> None:
        """Void the player's tokens as we hang up, except those of their other connections."""
        open_keys = {cast(Connection, s).resume_key for s in self._game.sessions.of(player)}
        resuming.revoke(self._game.world, player, but=open_keys - {connection.resume_key})
        if connection.resumes:
            self._game.sessions.signal(connection, _TOKEN, {"token": None})

    def _turned_away(self, connection: Connection) -> bool:
        """Whether a ban refuses this login. One may have come since the client connected."""
        if refusal := sites.why_not_connect(self._game, connection.address):
            log.info("Refused %s, which is banned", connection.address)
            self._answer(connection, connection.wants_signals, refusal)
            connection.close()
        return refusal is not None

    def _at_login_screen(self, connection: Connection) -> bool:
        if connection.player is not None:
            refusal = {"success": False, "message": "You are already connected."}
            self._game.sessions.signal(connection, _RESULT, refusal)
        return connection.player is None

    def _enter(
        self,
        connection: Connection,
        player: Obj,
        token: str | None = None,
        is_new: bool = False,
        seen: float = 0,
    ) -> None:
        connection.answer = None
        if scrollback.MODULE in connection.supports:
            missed = self._server.scrollbacks.of(player).since(seen, printable)
            self._game.sessions.signal(connection, scrollback.LINES, missed)
        if not relieve(self._game, connection, player):
            arrive(self._game, connection, player, is_new)
        self._game.part(Feed).greet(connection)
        self.offer_token(connection, player, token)

    def _answer(
        self, connection: Connection, signalled: bool, text: str, success: bool = False
    ) -> None:
        self._say(connection, text)
        if signalled:
            self._game.sessions.signal(connection, _RESULT, {"success": success, "message": text})

    def _say(self, connection: Connection, text: str) -> None:
        self._game.sessions.write(connection, text)

    def _with_credentials(
        self,
        connection: Connection,
        word: str,
        text: str,
        then: Callable[[Connection, str, str], None],
    ) -> None:
        name, password = credentials(self._game.world, text)
        if not name:
            self._say(connection, f"Type: {word} <name> <password>")
        elif password or (word == "connect" and guests.is_asked_for(self._game, name, "")):
            then(connection, name, password)
        else:
            connection.answer = lambda typed: then(connection, name, typed.strip())
            if not connection.typed_ahead:  # Or it is the line after that would be hidden.
                connection.link.hide_next_line()
                connection.prompt = "Password: "
                self._game.sessions.unsent.add(connection)

    def _too_many(self, wait: float, what: str) -> str | None:
        if wait <= 0 or self._game.settings.server.bench:
            return None
        return f"Too many {what}. Try again in {duration(wait + 1)}."

    def _connect(
        self, connection: Connection, name: str, password: str, signalled: bool = False
    ) -> None:
        game, now, address = self._game, self._server.monotonic(), connection.address
        if self._turned_away(connection):
            return
        if guests.is_asked_for(game, name, password):
            self._visit(connection, name, signalled)
            return
        player = game.world.player_named(name)
        # By address too, so that a stranger's guesses cannot lock a player out.
        key = (address, player.id if player else None)
        wait = max(self._by_name.wait(key, now), self._by_address.wait(address, now))
        if refusal := self._too_many(wait, "failed logins"):
            self._answer(connection, signalled, refusal)
            return
        # Counted before the slow check, so that guesses made side by side count too.
        self._by_name.add(key, now)
        applicant = None if player else registering.applicant(game, name)
        if applicant and len(password) <= LONGEST_PASSWORD:
            self._tell_applicant(connection, applicant, password, signalled)
            return
        if player is None or not 0 < len(password) <= LONGEST_PASSWORD:
            self._by_address.add(address, now)
            # The name is left out: it may be a password typed in the wrong place.
            log.info("Failed login from %s", address)
            self._answer(connection, signalled, _WRONG)
            return
        if player.id == GOD and old_passwords.is_unsafe_from(address, password):
            only_here = (
                "That password is published, so it works only from the server's own machine."
            )
            self._answer(connection, signalled, only_here)
            return
        stored = player.data.get(PASSWORD, "")

        def finish(kept: str | None) -> None:
            if kept is None or player.data.get(PASSWORD) != stored:
                self._by_address.add(address, now)
                log.info("Failed login as %s from %s", player.name, address)
                self._answer(connection, signalled, _WRONG)
                return
            self._by_name.forgive(key)
            if kept != stored:
                player.data[PASSWORD] = kept
                game.world.save(player)
            if closed := sites.why_not_log_in(game, player):
                self._answer(connection, signalled, closed)
                return
            self._answer(connection, signalled, f"Welcome back, {player.name}.", success=True)
            log.info("%s connected from %s", player.name, address)
            self._enter(connection, player)

        self._server.background(
            connection, lambda: game.passwords.check(stored, password), finish, hashing=True
        )

    def _visit(self, connection: Connection, name: str, signalled: bool) -> None:
        game, now, address = self._game, self._server.monotonic(), connection.address
        try:
            if refusal := self._too_many(self._visits.wait(address, now), "guest visits"):
                raise Refusal(refusal)
            guests.require_room(game, address)
        except Refusal as error:
            self._answer(connection, signalled, str(error))
            return
        self._visits.add(address, now)
        guest = guests.take(game, name)
        self._answer(connection, signalled, f"Welcome, {guest.name}.", success=True)
        log.info("%s connected from %s", guest.name, address)
        self._enter(connection, guest)

    def _tell_applicant(
        self, connection: Connection, asked: registering.Applicant, password: str, signalled: bool
    ) -> None:
        def finish(right: bool) -> None:
            if right:
                connection.asked_for = asked.name
            else:
                self._by_address.add(connection.address, self._server.monotonic())
            self._answer(connection, signalled, asked.status if right else _WRONG)

        matches = self._game.passwords.matches
        self._server.background(
            connection, lambda: matches(asked.password_hash, password), finish, hashing=True
        )

    def _by_request(self) -> bool:
        return sites.registration(self._game)[0] is sites.Registration.REQUEST

    def _why_not_create(self, name: str, address: str) -> str | None:
        game = self._game
        if closed := sites.why_not_create(game, address):
            return screen(game, "register") or closed
        if problem := name_problem(game, name):
            return problem
        if guests.NAME.fullmatch(name):
            return "That name is kept for guests. Choose another, or type: connect guest"
        return registering.why_not_ask(game, name, address) if self._by_request() else None

    def _ask_staff(self, connection: Connection, name: str, password_hash: str) -> None:
        registering.ask(self._game, name, password_hash, connection.address)
        connection.asked_for = name
        log.info("%s was asked for from %s", name, connection.address)
        answer = (
            f"Staff have your request for {name}. Connect later to see their answer."
            f" To tell them about yourself, type: note <text>  {sites.registration(self._game)[1]}"
        )
        self._say(connection, answer.rstrip())

    def _ask_to_agree(self, connection: Connection, terms: str, then: Callable[[], None]) -> None:
        def answer(typed: str) -> None:
            if " ".join(typed.lower().split()) in _AGREEING:
                then()
            elif not typed.strip():
                connection.answer = answer
            elif typed.lower().split()[0] in ("create", "connect", "quit"):
                self.line(connection, typed)
            else:
                self._say(connection, "No character was made, since you did not agree.")

        self._say(connection, f"{terms}\n\nTo accept these terms and go on, type: agree")
        connection.answer = answer

    def _create(
        self, connection: Connection, name: str, password: str, agreed: bool = False
    ) -> None:
        game, now, address = self._game, self._server.monotonic(), connection.address
        problem = self._why_not_create(name, address)
        problem = problem or password_problem(password, self._limits.shortest_password)
        if game.paused:
            problem = "The game cannot save just now, so no character can be made. Try again soon."
        if problem:
            self._say(connection, problem)
            return
        if refusal := self._too_many(self._creations.wait(address, now), "new characters"):
            self._say(connection, refusal)
            return
        if not agreed and (terms := screen(game, "terms")):
            self._ask_to_agree(
                connection, terms, lambda: self._create(connection, name, password, agreed=True)
            )
            return
        self._creations.add(address, now)

        def finish(password_hash: str) -> None:
            if late := self._why_not_create(name, address):
                self._say(connection, late)
                return
            if self._by_request():
                self._ask_staff(connection, name, password_hash)
                return
            player = create_player(game, name, password_hash)
            self._say(connection, f"Welcome, {name}. Your character is made.")
            if own := screen(game, "newuser", player):
                self._say(connection, own)
            log.info("%s was created from %s", name, address)
            self._enter(connection, player, is_new=True)

        self._server.background(
            connection, lambda: game.passwords.hash(password), finish, hashing=True
        )
