"""Finding attributes by what they hold."""

from commands.attributes.selecting import EVERYTHING, Found, object_and_pattern, readable
from commands.core.call import Call, Refusal
from commands.core.registry import command
from mush.text import plain
from softcode_compat import regexes, wildcards
from softcode_compat.ansi import ESCAPE
from softcode_compat.errors import SoftError
from softcode_compat.frame import Frame


def holding(f: Frame, among: dict[str, Found], wanted: str, how: str, cased: bool) -> list[str]:
    """`how` is regexp, wild, or anything else for plain text."""

    def fits(text: str) -> bool:
        f.budget.check()
        if how == "regexp":
            return regexes.search(f, wanted, text, cased) is not None
        return wildcards.matches(wanted, text, cased)

    held = f.budget.paced(among.items())
    texts = ((n, plain(a.value) if ESCAPE in a.value else a.value) for n, (_, a) in held)
    if how in ("regexp", "wild"):
        return [name for name, text in texts if fits(text)]
    if cased:
        return [name for name, text in texts if wanted in text]
    return [name for name, text in texts if wanted.lower() in text.lower()]


@command(
    "@grep",
    "<object>[/<attributes>]=<text>",
    switches=("list", "print", "ilist", "iprint", "nocase", "wild", "regexp", "parent"),
    harmless=True,
)
def grep(call: Call) -> None:
    """List the attributes that hold some text, or with /print show them.

    /wild and /regexp take a pattern, /nocase ignores case, and /parent looks at parents too.
    """
    (obj, pattern), switches = object_and_pattern(call, EVERYTHING), call.switches
    if not (wanted := call.raw_right):
        raise call.misused()
    among = readable(call.game, call.actor, obj, pattern, "parent" in switches)
    how = next((way for way in ("regexp", "wild") if way in switches), "text")
    cased = switches.isdisjoint(("nocase", "ilist", "iprint"))
    try:
        names = holding(call.frame, among, wanted, how, cased)
    except SoftError as error:
        raise Refusal(f"Invalid regexp: {error}") from None
    if not names:
        call.tell("No matching attributes.")
    elif switches.isdisjoint(("print", "iprint")):
        call.tell(f"Matches of '{wanted}' on {obj.title}({obj.ref}): {' '.join(names)}")
    else:
        call.show(f"{name} [#{among[name][1].owner}]: {among[name][1].value}" for name in names)
