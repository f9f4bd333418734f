"""A bot that fights one Hero duel. It decides from GMCP alone, which no player can forge."""

import argparse
import asyncio
import contextlib
import getpass
import os
import sys
from collections.abc import Callable, Mapping

from mush.client import Client, ClientError, Disconnected, Event, Line, connect
from mush.client.client import HOST, PORT

PASSWORD_VARIABLE = "MUSH_BOT_PASSWORD"
_WINDED = 0.2  # The share of its END at which it rests.
_HURT = 0.5  # The share of its STUN below which it rests while its foe is stunned.
_BETWEEN_CHALLENGES, _LAST_WORDS = 1.0, 0.25  # Seconds.


class Duellist:
    """Keeps a strike standing, and queues something better when there is something better."""

    def __init__(self, name: str, foe: str) -> None:
        self.name, self.foe = name.casefold(), foe.casefold()
        self.challenge = f"strike/repeat {foe}"
        self.engaged = False  # The game has taken its standing order.
        self.result: str | None = None

    def answer(self, event: Event, vitals: Mapping[str, int]) -> str | None:
        """The order that this event calls for, if any."""
        who, outcome = (event.who or "").casefold(), event.fields.get("outcome")
        mine, theirs = who == self.name, who == self.foe
        match event.type:
            case "queued" if mine:
                self.engaged = True
            case "target" if mine:  # The foe's name may have been given short.
                self.foe = event.fields["target"].casefold()
            case "knockout" | "died" if mine or theirs:
                self.result = "lost" if mine else "won"
            case "fight_end" if self.engaged:
                self.result = "undecided"
            case "cancelled" if mine and outcome == "target_gone":
                self.result = "undecided"
            case "refused" | "freed" if mine and outcome in ("restrained", "struggling"):
                return "escape"
            case "freed" if mine:
                return self.challenge
            case "refused" if event.fields["action"] == "strike" and outcome != "too_tired":
                raise ClientError(f"The game will not let it strike: {outcome}.")
            case _ if theirs and not self.engaged:  # The foe has come, and has begun.
                return self.challenge
            case "stunned" if theirs:  # They cannot punish a rest, or a kick's open guard.
                return "recover" if vitals["stun"] < vitals["maxstun"] * _HURT else "kick"
            case "wind_up" if event.fields["target"].casefold() == self.name:
                return "abort"
            case "attack" if mine and vitals["end"] <= vitals["maxend"] * _WINDED:
                return "recover"
        return None


async def duel(client: Client, foe: str, show: Callable[[str], object] = print) -> str:
    """Wait for the foe, and fight. The result is `won`, `lost` or `undecided`."""
    if client.name is None:
        raise ClientError("Log in before a duel.")
    bot = Duellist(client.name, foe)

    async def follow() -> None:
        message = await client.receive(float("inf"))  # A GM may pause the fight.
        if isinstance(message, Line):
            show(message.text)
        elif isinstance(message, Event) and (order := bot.answer(message, client.vitals)):
            await client.send(order)

    deadline = asyncio.get_running_loop().time() + client.timeout
    while not (bot.engaged or bot.result):
        if asyncio.get_running_loop().time() > deadline:
            raise TimeoutError(f"Waited {client.timeout:g} seconds for a fight with {foe}.")
        await client.send(bot.challenge)
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_BETWEEN_CHALLENGES):
                while not (bot.engaged or bot.result):
                    await follow()
    while bot.result is None:
        await follow()
    with contextlib.suppress(TimeoutError, Disconnected):  # Events come before their words.
        async with asyncio.timeout(_LAST_WORDS):
            while True:
                if isinstance(message := await client.receive(), Line):
                    show(message.text)
    return bot.result


async def _play(options: argparse.Namespace, password: str) -> str:
    async with connect(options.host, options.port, timeout=options.timeout) as client:
        await (client.create if options.create else client.login)(options.name, password)
        for way in options.go:
            await client.send(way)
        return await duel(client, options.foe)


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="python -P -m mush.client.example",
        description=f"Fight one duel. The password is ${PASSWORD_VARIABLE}, or is asked for.",
    )
    parser.add_argument("name", help="the bot's character")
    parser.add_argument("foe", help="whom to fight")
    parser.add_argument("--create", action="store_true", help="make the character first")
    parser.add_argument("--go", action="append", default=[], metavar="EXIT", help="take this exit")
    parser.add_argument("--host", default=HOST, help="default: %(default)s")
    parser.add_argument("--port", type=int, default=PORT, help="default: %(default)s")
    parser.add_argument("--timeout", type=float, default=60, help="seconds to wait for the foe")
    options = parser.parse_args()
    if not 0 < options.port < 1 << 16:
        parser.error("--port is from 1 to 65535")
    password = os.environ.get(PASSWORD_VARIABLE)
    if not (password or sys.stdin.isatty()):
        parser.error(f"set {PASSWORD_VARIABLE}: there is no terminal to ask for the password")
    try:
        result = asyncio.run(_play(options, password or getpass.getpass()))
    except (ClientError, TimeoutError, ValueError) as error:
        print(f"Error: {error}", file=sys.stderr)
        return 2
    except (KeyboardInterrupt, EOFError):
        return 130
    print(f"Result: {result}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
