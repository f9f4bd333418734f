"""Giving objects flags and powers."""

from commands.attributes import ears
from commands.attributes.attribute_flagging import flag_attribute, signed_words
from commands.attributes.setting import assign, confirm
from commands.core import finding, hearing, restrictions
from commands.core.call import DENIED, Call, Refusal
from commands.core.mush import Mush
from commands.core.registry import command
from commands.core.staff import audit_override, require_junior
from mush.text import plain
from mush.world import attributes, flags, locks, permissions
from mush.world.duties import Duty, duties_of, may
from mush.world.flags import POWERS, Flag, Setter
from mush.world.objects import GOD, NO_COMMAND_BY_DEFAULT, WIZARD, Kind, Obj

_RANKS = (WIZARD, "ROYALTY")
_SANCTIONS = ("GAGGED", "SLAVE", "SUSPECT", "FIXED")
_STAFF_SET = (Setter.ROYALTY, Setter.WIZARD, Setter.GOD)


def _may_set(game: Mush, who: Obj, obj: Obj, flag: Flag, on: bool) -> bool:
    player, setter = obj.kind is Kind.PLAYER, flag.set_by if on else flag.cleared_by
    if game.mux and flag.name in flags.tables().mux_wizards_set and not who.is_wizard:
        return False
    if game.mux and player and flag.name == "MONITOR" and on:
        return permissions.has_power(who, "MONITOR")
    fits = obj.kind in flag.kinds or (game.mux and flag.name in flags.tables().mux_on_anything)
    if setter is Setter.INTERNAL or (on and not fits):
        return False
    if setter is Setter.GOD or (game.mux and flag.name == WIZARD):
        return who.id == GOD
    if on and flag.name == "GAGGED" and obj.is_wizard:
        return False
    if on and flag.name in _RANKS and "GUEST" in obj.data.get(POWERS, ()):
        return False
    if on and flag.name == WIZARD and not player:  # Its owner could have it do anything.
        return who.id == GOD or (who.is_wizard and permissions.owner_of(game, obj).is_wizard)
    if who.is_wizard:
        return True
    if flag.name in ("CHOWN_OK", "DESTROY_OK") and who.owner != obj.owner:
        return False  # Or sharing control would give the object away.
    hiding = flag.name == "DARK" and on and (player or "PUPPET" in obj.flags)
    if hiding and not permissions.has_power(who, "CAN_DARK"):
        return False
    if setter is Setter.ROYALTY:
        own_object = not player and obj.owner == who.owner
        return permissions.is_privileged(who) and (own_object or flag.name != "ROYALTY")
    if setter is Setter.TRUSTED:
        if game.mux and flag.name == "TRUST":
            return who.owner == obj.owner and permissions.inherits(game, who)
        return who.owner == obj.owner and (who.kind is Kind.PLAYER or "TRUST" in who.flags)
    return setter is Setter.ANY


def _audit(
    game: Mush, who: Obj, obj: Obj, how: str, what: str, on: bool, told: bool = True
) -> None:
    game.audit(who, obj.name, f"{how}: {what} {'set' if on else 'reset'} on {obj.name}({obj.ref}).")
    if told and obj is not who and obj.kind is who.kind is Kind.PLAYER:
        game.sessions.announce(
            obj, f"{who.name} {'gives you' if on else 'takes away your'} {what}."
        )


def set_flag(game: Mush, who: Obj, obj: Obj, word: str, on: bool, quiet: bool = False) -> None:
    opposite = flags.opposite_of(word)
    if (flag := flags.known(game.world).find(opposite or word, abbreviated=True)) is None:
        unknown = f"{word.upper()[:40]} - I don't recognize that flag."
        raise Refusal("I do not understand that flag." if game.mux else unknown)
    on, name = on != bool(opposite), flag.name
    if (
        name == "GAGGED"
        and obj.kind is Kind.PLAYER
        and may(who, Duty.MODERATE)
        and not who.is_wizard
    ):
        require_junior(game, who, obj)
    elif not (permissions.may_change(game, who, obj) and _may_set(game, who, obj, flag, on)):
        raise Refusal(DENIED)
    if name == WIZARD and obj.id == GOD and not on:
        raise Refusal("The first wizard always stays one.")
    if name == "SHARED" and on and locks.key_of(game, obj, "Zone") is None:
        raise Refusal("You must @lock/zone before you can set a player SHARED.")
    if name == "NO_COMMAND" and obj.data.pop(NO_COMMAND_BY_DEFAULT, False):
        obj.flags.add(name)
        game.world.save(obj)
    if changed := (name in obj.flags) != on:
        with ears.announcing(game, obj, by_flag=True):
            obj.flags ^= {name}
        game.world.save(obj)
        if name in _RANKS:
            _audit(game, who, obj, "@set", name, on)
        elif name in _SANCTIONS or (who.kind is Kind.PLAYER and flag.set_by in _STAFF_SET):
            _audit(game, who, obj, "@set", name, on, told=False)
        else:
            audit_override(game, who, obj, f"@set: {name} {'set' if on else 'reset'} on")
    done = f"{obj.title} - {name}{'' if changed else ' (already)'} {'set' if on else 'reset'}."
    if name == "QUIET" and not game.mux:
        hearing.notify(game, who, done, who)
    elif not quiet:
        confirm(game, who, done, "Set." if on != bool(opposite) else "Cleared.", obj)


def set_on(game: Mush, who: Obj, target: str, setting: str, quiet: bool = False) -> None:
    """All that @set and set() do."""
    restrictions.require_usable(game, who, "@set")
    where, slash, name = plain(target).partition("/")
    obj = finding.match(game, who, where)
    if not plain(setting).strip():
        raise Refusal("What do you want to set?")
    if slash and not permissions.may_change(game, who, obj):
        raise Refusal(DENIED)
    if slash:
        flag_attribute(game, who, obj, attributes.full_name(name), setting, quiet)
    elif ":" in setting:
        name, _, text = setting.partition(":")
        assign(game, who, obj, attributes.full_name(plain(name)), text, quiet)
    else:
        for word, on in signed_words(setting):
            set_flag(game, who, obj, word, on, quiet)


@command(
    "@set",
    "<object>=[!]<flag>...\n<object>=<attribute>:<value>\n<object>/<attribute>=[!]<flag>...",
    switches=("quiet",),
)
def set_(call: Call) -> None:
    """Set flags, an attribute or an attribute's flags. A ! clears a flag.

    Unlike &, it evaluates the value, unless typed in TinyMUX.
    @flag/list shows the flags that there are.
    """
    if not call.left:
        raise call.misused()
    as_typed = call.game.mux and call.session is not None and ":" in (call.raw_right or "")
    right = (call.raw_right or "") if as_typed else call.right
    set_on(call.game, call.actor, call.left, right, "quiet" in call.switches)


def grant(game: Mush, who: Obj, obj: Obj, text: str) -> None:
    if not (who.is_wizard and permissions.controls(game, who, obj)):
        raise Refusal(DENIED)
    for word, on in signed_words(text):
        if (power := flags.known(game.world, POWERS).find(word, abbreviated=True)) is None:
            raise Refusal(f"{word.upper()[:40]} - I don't recognize that power.")
        if not _may_set(game, who, obj, power, on):
            raise Refusal(DENIED)
        if on and "UNREGISTERED" in obj.flags:
            raise Refusal("You can't grant powers to unregistered players.")
        if on and power.name == "Guest" and (permissions.is_privileged(obj) or duties_of(obj)):
            raise Refusal("You can't make admin into guests.")
        name, held = power.name.upper(), set(obj.data.get(POWERS, ()))
        already = " (already)" * ((name in held) == on)
        if not already:
            obj.data[POWERS] = sorted(held ^ {name})
            game.world.save(obj)
            _audit(game, who, obj, "@power", f"{name} power", on)
        done = f"{obj.title} - {power.name}{already} {'granted' if on else 'removed'}."
        confirm(game, who, done, "Set." if on else "Cleared.", obj)
