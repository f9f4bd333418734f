"""Setting the flags of one attribute."""

from commands.attributes.selecting import own_attribute, readable
from commands.attributes.setting import confirm, set_attribute_flags
from commands.core import hearing
from commands.core.call import DENIED, Refusal
from commands.core.mush import Mush
from mush.text import plain
from mush.world import attributes, flags, permissions
from mush.world.attributes import GOD_ONLY, OWN, WIZARDS_ONLY
from mush.world.objects import Obj


def signed_words(text: str) -> list[tuple[str, bool]]:
    """Each word, and whether it is without a leading !."""
    words = plain(text).replace("! ", "!").split()
    return [(word.removeprefix("!"), not word.startswith("!")) for word in words]


def may_flag_attribute(game: Mush, who: Obj, obj: Obj, name: str, despite: str | None) -> bool:
    """As for writing it, but `despite` is no bar: or that flag could never be lifted."""
    barred = attributes.barred(game.world, who, obj, name, game.mux, despite)
    return not barred and permissions.may_change(game, who, obj)


def attribute_flag(word: str) -> str:
    if (name := flags.attribute_flag_named(word, abbreviated=True)) is None:
        raise Refusal(f"Unrecognized attribute flag: {word[:40]}.")
    return name


def flag_attribute(game: Mush, who: Obj, obj: Obj, name: str, text: str, quiet: bool) -> None:
    """In PennMUSH the name may be a pattern."""
    wanted = {attribute_flag(word): on for word, on in signed_words(text)}
    if game.mux:
        _flag_one(game, who, obj, name, wanted, quiet)
        return
    if not (names := readable(game, who, obj, name)):
        raise Refusal("No attribute found to change.")
    order = [flag.name.lower() for flag in flags.tables().attribute_flags]
    wanted = {flag: wanted[flag] for flag in sorted(wanted, key=order.index)}
    for each in names:
        try:
            _flag_one(game, who, obj, each, wanted, quiet or attributes.flagged(obj, each, "quiet"))
        except Refusal as refusal:
            hearing.notify(game, who, str(refusal), who)


def _flag_one(
    game: Mush, who: Obj, obj: Obj, name: str, wanted: dict[str, bool], quiet: bool
) -> None:
    held = own_attribute(game, who, obj, name).flags
    raised = {flag for flag, on in wanted.items() if on}
    lifted = wanted.keys() - raised
    despite = "safe" if "safe" in lifted else "locked" if "locked" in lifted else None
    if not may_flag_attribute(game, who, obj, name, despite):
        raise Refusal(DENIED)
    if not GOD_ONLY.isdisjoint(wanted) or not (who.is_wizard or WIZARDS_ONLY.isdisjoint(wanted)):
        raise Refusal(DENIED)
    if game.mux:  # There, one copy cannot shed the flags of its name.
        ruled = attributes.usual_flags(game.world, name, mux=True)
        raised |= {OWN + flag for flag in raised & ruled}
        lifted = lifted - ruled | {OWN + flag for flag in lifted}
    if "god_dark" in held:
        lifted.discard("mortal_dark")
    set_attribute_flags(game, obj, name, held - lifted | raised)
    for on, penn, mux in ((False, "reset", "Cleared."), (True, "set", "Set.")):
        if not quiet and (names := " ".join(flag for flag in wanted if wanted[flag] == on)):
            confirm(game, who, f"{obj.title}/{name} - {names} {penn}.", mux, obj)
