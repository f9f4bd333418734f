"""What you see, and your password."""

from collections.abc import Sequence

from commands.account.who_list import session_at
from commands.core.call import Call, Refusal
from commands.core.registry import command
from mush.display.narration import Detail
from mush.display.preferences import StatusStyle, detail_of
from mush.names import pick
from mush.text import SPOKEN, listed, plain
from mush.world.accounts import PASSWORD, password_problem

AUTO = "auto"
_WIDTHS = range(20, 1001)


def _keep(call: Call, key: str, value: str) -> None:
    call.actor.data[key] = value
    call.game.world.save(call.actor)
    for session in call.game.sessions.of(call.actor):
        session.apply_preferences()


def _choose(call: Call, key: str, choices: Sequence[str], default: str) -> None:
    me = call.actor
    if call.text:
        _keep(call, key, str(pick(call.text, {choice: (choice,) for choice in choices}, "choice")))
    others = "" if call.text else f" The choices are {listed(choices)}."
    call.tell(f"Your {key} is set to {me.data.get(key, default)}.{others}")


@command("+detail", "[brief|normal|rolls]")
def detail(call: Call) -> None:
    """Choose how much of a fight you see.

    brief   your own exchanges, and only the blows that land between others.
    normal  everything that happens.
    rolls   also the dice of each attack that you make or face.
    """
    _choose(call, "detail", list(Detail), detail_of(call.actor, SPOKEN.get()))


@command("+prompt", "[line|prompt|off]")
def prompt(call: Call) -> None:
    """Choose how your STUN, BODY, END, next Phase and queued order are shown in combat.

    line    a line of its own whenever they change.
    prompt  a prompt, which most MUD clients keep at the foot of the screen.
    off     only when you type +status, as it always is with +screenreader.
    """
    _choose(call, "prompt", list(StatusStyle), StatusStyle.LINE)


@command("+colour", "[auto|none|16|256|true]", aliases=("+color",))
def colour(call: Call) -> None:
    """Choose how many colours you are sent. With auto, your client says."""
    _choose(call, "colour", (AUTO, "none", "16", "256", "true"), AUTO)


@command("+charset", "[auto|utf-8|latin-1|ascii]")
def charset(call: Call) -> None:
    """Choose your character set, if accents look wrong. With auto, your client says."""
    _choose(call, "charset", (AUTO, "utf-8", "latin-1", "ascii"), AUTO)


@command("+screenreader", "[auto|on|off]")
def screen_reader(call: Call) -> None:
    """Choose output that suits a screen reader. With auto, your client says.

    Rules and bars are left out, tables become labelled words, and no status line repeats: type
    +status. A combat line starts with the word Fight, then what matters most. You hear your own
    exchanges and who falls; +detail normal gives you the rest.
    """
    _choose(call, "screenreader", (AUTO, "on", "off"), AUTO)


@command("+wrap", "[auto|off|<columns>]")
def wrap(call: Call) -> None:
    """Choose where long lines break. With auto, at your window's edge, if your client reports it.

    What think and @decompile show is never broken, and the web page breaks its own lines.
    """
    choice = call.text.strip().lower()
    if choice in (AUTO, "off", *map(str, _WIDTHS)):
        _keep(call, "wrap", choice)
    elif choice:
        raise Refusal(f"Type +wrap auto, +wrap off, or a width from {_WIDTHS[0]} to {_WIDTHS[-1]}.")
    call.tell(f"Your wrap is set to {call.actor.data.get('wrap', AUTO)}.")


_COLOUR_STYLES = {"plain": "none", "hilite": "none", "16color": "16", "xterm256": "256", AUTO: AUTO}


def _set_socket_option(call: Call, option: str, value: str) -> str:
    word = plain(value).strip().lower()
    if option in ("OUTPUTPREFIX", "OUTPUTSUFFIX") and call.session:
        setattr(call.session, f"output_{option[6:].lower()}", value)
        return f"{option} {'set' if value else 'cleared'}."
    if option == "WIDTH" and word in map(str, _WIDTHS):
        _keep(call, "wrap", word)
        return "Width set."
    if option in ("COLORSTYLE", "COLOURSTYLE") and word in _COLOUR_STYLES:
        _keep(call, "colour", _COLOUR_STYLES[word])
        return f"Colorstyle set to '{word}'"
    if option in ("STRIPACCENTS", "NOACCENTS") and word in ("yes", "on", "1", "no", "off", "0"):
        stripped = word in ("yes", "on", "1")
        _keep(call, "charset", "ascii" if stripped else AUTO)
        return f"Accents will {'' if stripped else 'not '}be stripped."
    raise Refusal(f"I cannot set {option[:20]} to that. See: help @sockset")


@command("@sockset", "[me]=<option>,<value>[,<option>,<value>...]")
def sockset(call: Call) -> None:
    """Set how your own connection is written to, by PennMUSH's names.

    WIDTH is +wrap, STRIPACCENTS (yes or no) is +charset, and COLORSTYLE (plain, 16color, xterm256
    or auto) is +colour. OUTPUTPREFIX and OUTPUTSUFFIX are lines around each command's answer.
    """
    given, port = call.arguments, call.left
    if port not in ("", "me") and session_at(call.game, port) not in call.game.sessions.of(
        call.actor
    ):
        raise Refusal("You can set only your own connection's options.")
    if not given or len(given) % 2:
        raise call.misused()
    for option, value in zip(given[::2], given[1::2], strict=True):
        call.tell(_set_socket_option(call, plain(option).strip().upper(), value))


@command("@password", "<old>=<new>")
def change_password(call: Call) -> None:
    """Change your password."""
    game, me = call.game, call.actor
    old, new = call.raw.partition("=")[0].strip(), call.secret()
    if problem := password_problem(new, game.settings.limits.shortest_password):
        raise Refusal(problem)
    stored = me.data.get(PASSWORD, "")

    def finish(new_hash: str | None) -> None:
        # A wizard may have changed it meanwhile.
        if new_hash is None or me.data.get(PASSWORD) != stored:
            call.tell("That is not your old password.")
            return
        me.data[PASSWORD] = new_hash
        game.world.save(me)
        call.tell("You have changed your password.")
        if call.session:
            call.session.password_changed()

    call.later(lambda: game.passwords.check(stored, old) and game.passwords.hash(new), finish)
