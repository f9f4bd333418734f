"""The login screen."""

import logging
from collections.abc import Callable
from typing import TYPE_CHECKING

from commands.account.presence import arrive
from commands.account.who import who_lines
from mush.server.connection import Connection
from mush.server.throttle import Strikes
from mush.text import duration, paint
from mush.world.accounts import (
    LONGEST_PASSWORD,
    PASSWORD,
    credentials,
    name_problem,
    password_problem,
)
from mush.world.starter import create_player

if TYPE_CHECKING:
    from mush.server.hub import Hub

log = logging.getLogger(__name__)

_NAMES_PER_ADDRESS = 4  # An address may fail this many names' worth of tries.
_HOUR = 3600
_WRONG = "Either that player does not exist, or has a different password."
_INSTRUCTIONS = f"""\
  {paint("create <name> <password>", "bold")}    make a new character
  {paint("connect <name> <password>", "bold")}   come back to one
  {paint("WHO", "bold")}                         see who is here
  {paint("QUIT", "bold")}                        leave"""


class Login:
    def __init__(self, hub: "Hub") -> None:
        self._hub = hub
        self._game = hub.game
        limits = self._limits = hub.game.settings.limits
        self._by_name = Strikes(limits.failed_logins, limits.lockout_seconds)
        self._by_address = Strikes(
            limits.failed_logins * _NAMES_PER_ADDRESS, limits.lockout_seconds
        )
        self._creations = Strikes(limits.creations_per_hour, _HOUR)

    def greet(self, connection: Connection) -> None:
        # No art: this is sent before a client can say that it has a screen reader.
        title = paint(f"  {self._game.settings.game.name}", "bold", "cyan")
        welcome = "  Real-time combat, twelve segments to the Turn."
        self._say(connection, f"{title}\n{welcome}\n\n{_INSTRUCTIONS}\n")

    def line(self, connection: Connection, line: str) -> None:
        word, _, rest = line.strip().partition(" ")
        word = word.lower()
        if len(word) > 1 and "connect".startswith(word):
            self._with_credentials(connection, "connect", rest, self._connect)
        elif len(word) > 1 and "create".startswith(word):
            self._with_credentials(connection, "create", rest, self._create)
        elif word == "who":
            self._say(connection, "\n".join(who_lines(self._game, rest, connection.width, False)))
        elif word == "quit":
            self._say(connection, "Goodbye.")
            connection.close()
        elif word:
            self._say(connection, f"You are not logged in yet. Type one of:\n{_INSTRUCTIONS}")

    def _say(self, connection: Connection, text: str) -> None:
        self._game.post.write(connection, text)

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
        elif password:
            then(connection, name, password)
        else:
            connection.answer = lambda typed: then(connection, name, typed.strip())
            if not connection.inbox:  # Typed ahead, it is the line after that would be hidden.
                connection.link.hide_next_line()
                connection.prompt = "Password: "
                self._game.post.unsent.add(connection)

    def _must_wait(self, connection: Connection, wait: float, what: str) -> bool:
        if wait <= 0 or self._game.settings.server.bench:
            return False
        self._say(connection, f"Too many {what}. Try again in {duration(wait + 1)}.")
        return True

    def _connect(self, connection: Connection, name: str, password: str) -> None:
        game, now, address = self._game, self._hub.monotonic(), connection.address
        player = game.world.player_named(name)
        # By address too, so that a stranger's guesses cannot lock a player out.
        key = (address, player.id if player else None)
        wait = max(self._by_name.wait(key, now), self._by_address.wait(address, now))
        if self._must_wait(connection, wait, "failed logins"):
            return
        # Counted before the slow check, so that guesses made side by side count too.
        self._by_name.add(key, now)
        if player is None or len(password) > LONGEST_PASSWORD:
            self._by_address.add(address, now)
            # The name is left out: it may be a password typed in the wrong place.
            log.info("Failed login from %s", address)
            self._say(connection, _WRONG)
            return
        stored = player.data.get(PASSWORD, "")

        def finish(kept: str | None) -> None:
            if kept is None or player.data.get(PASSWORD) != stored:
                self._by_address.add(address, now)
                log.info("Failed login as %s from %s", player.name, address)
                self._say(connection, _WRONG)
                return
            self._by_name.forgive(key)
            if kept != stored:
                player.data[PASSWORD] = kept
                game.world.save(player)
            self._say(connection, f"Welcome back, {player.name}.")
            log.info("%s connected from %s", player.name, address)
            arrive(game, connection, player)

        self._hub.background(connection, lambda: game.passwords.check(stored, password), finish)

    def _create(self, connection: Connection, name: str, password: str) -> None:
        game, now, address = self._game, self._hub.monotonic(), connection.address
        problem = name_problem(game.world, name)
        problem = problem or password_problem(password, self._limits.shortest_password)
        if game.paused:
            problem = "The game cannot save just now, so no character can be made. Try again soon."
        if problem:
            self._say(connection, problem)
            return
        if self._must_wait(connection, self._creations.wait(address, now), "new characters"):
            return
        self._creations.add(address, now)

        def finish(password_hash: str) -> None:
            if taken := name_problem(game.world, name):
                self._say(connection, taken)
                return
            player = create_player(game, name, password_hash)
            self._say(connection, f"Welcome, {name}. Your character is made.")
            log.info("%s was created from %s", name, address)
            arrive(game, connection, player)

        self._hub.background(connection, lambda: game.passwords.hash(password), finish)
