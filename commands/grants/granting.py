"""Changing characters, connected or not."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import attrs

from commands.building.destroying import remove
from commands.character import careers, spending
from commands.character.accounts import Accounts
from commands.core import extensions
from commands.core.call import Call, Refusal
from commands.core.finding import among, find_fighter
from commands.core.registry import command
from commands.core.reporting import report
from commands.core.staff import require_impartial
from commands.grants.preview import changes
from commands.grants.purchases import purchase_named, without_purchase
from commands.grants.timed import Timers, parse_span
from commands.hero import hero_view
from mush.game import armoury
from mush.modes import MODE_NAMES
from mush.rules.hero.assembling import effects
from mush.rules.hero.derived_stats import DerivedStats
from mush.rules.hero.describe import describe
from mush.rules.hero.pricing.entries import entry_price
from mush.rules.hero.sheet import Sheet, find_species, find_stat, parse_grant
from mush.rules.hero.wording import title_of
from mush.text import table
from mush.world.duties import Duty
from mush.world.objects import Kind, Obj

_WHOLE_NUMBER = re.compile(r"[+-]?[0-9]{1,9}")
_FOR_A_TIME = re.compile(r"(.*\S) +for +(\S.*)", re.IGNORECASE)


def _subject(call: Call, name: str) -> tuple[Obj, DerivedStats]:
    held = filter(call.game.fighters.can_fight, call.game.world.contents(call.actor.id))
    carried_npc = among(name, [obj for obj in held if obj.name.casefold() == name.casefold()])
    subject = carried_npc or find_fighter(call.game, call.actor, name, offline=True)
    require_impartial(call, subject)
    extensions.SHEET_WANTED.fire(call.game, subject)
    call.game.recovery.mend(subject)  # Time away heals by the sheet as it was.
    return subject, hero_view(call.game, subject).me.derived


@contextmanager
def _explained() -> Iterator[None]:
    """The rules refuse a value with a ValueError that names the cause."""
    try:
        yield
    except ValueError as error:
        raise Refusal(f"{error}".rstrip(".") + "." * (not f"{error}".endswith("?"))) from error


def _refit(call: Call, subject: Obj, sheet: Sheet) -> None:
    call.game.fights.edit(subject, "sheet", sheet.to_json())


def _titled(derived: DerivedStats, key: str, level: int) -> str:
    levelled = key in derived.book.powers or key in derived.book.skills
    return f"{key.upper()} {level}" if levelled else key.upper()


def _grantable(subject: Obj, derived: DerivedStats, what: str) -> tuple[str, int]:
    with _explained():
        try:
            return parse_grant(derived.book, what)
        except ValueError:
            name = what.rstrip("0123456789 ").casefold()
            for kind in effects(derived.sheet.edition):
                if kind.name.casefold() == name:
                    raise Refusal(
                        f"{kind.name} has to be built. Type +power/new {kind.name}=<levels>,"
                        f" and then @review/grant {subject.name}."
                    ) from None
            raise


@command(
    "@grant",
    "<name>=<what> [<level>] [for <time>]\n/preview <name>=<what> [<level>]",
    switches=("preview",),
    duty=Duty.GRANT,
)
def grant(call: Call) -> None:
    """Give someone a maneuver, power, skill or weapon. Granting again sets the level anew.

    A weapon is a thing, made in their inventory; granting it again makes another.
    With a time, in s, m, h, d or Turns, it ends by itself, and any earlier level comes back;
    +grants shows the time left. /preview shows what would change, and changes nothing.
    @listskills ALL and @listpowers ALL show what there is. For example:
      @grant Ann=MSTRIKE
      @grant Ann=Armor 5 for 10m
    """
    name, what = call.sides()
    subject, derived = _subject(call, name)
    timed = _FOR_A_TIME.fullmatch(what)
    span = parse_span(timed[2]) if timed else None
    key, level = _grantable(subject, derived, timed[1] if timed else what)
    timers, is_weapon = call.game.part(Timers), key in call.game.mode.gear
    if key in call.game.mode.armour and level != derived.book.powers[key].level:
        raise Refusal(f"{key.upper()} is a thing to wear, and has no levels.")
    title, had = _titled(derived, key, level), None if is_weapon else derived.grants.get(key)
    if had == level and not timers.get(subject, key):
        raise Refusal(f"{subject.name} already has {title}.")
    effect = describe(derived.book, key, level)
    price = f"Price: {entry_price(derived.book, key, level, derived.sheet.edition)}."
    was, term = f" (was {had})" if had not in (None, level) else "", f" for {span}" * bool(span)
    if "preview" in call.switches:
        rows = changes(hero_view(call.game, subject).me, key, level)
        call.tell(f"{title}{was} would give {subject.name}{term}: {effect}.")
        columns = ["", "Now", "With it in hand" if is_weapon else "Then"]
        figures = table(columns, rows, max_width=call.width) if rows else []
        call.show([*figures, price, "Nothing has been granted."])
        return
    change = f"Granted {title}{was} to {subject.name}{term}: {effect}."
    report(call, subject, change, f"grants you {title}{term}: {effect}.")
    call.tell(price)
    if is_weapon:
        thing = armoury.issue(call.game, subject, key)
        if span:
            timers.start(thing, key, title, span, None, weapon=True)
        return
    if span:
        timers.start(subject, key, title, span, derived.sheet.grants.get(key), weapon=False)
    else:
        timers.stop(subject, key)
    _refit(call, subject, derived.sheet.with_grant(key, level))


@command("@revoke", "<name>=<what>", duty=Duty.GRANT)
def revoke(call: Call) -> None:
    """Take back a maneuver, power or skill, or destroy one weapon that they carry.

    A timed grant ends early, and any level that it covered comes back.
    One of their own purchases goes by its whole name on +sheet, with anything that is in it.
    """
    name, what = call.sides()
    subject, derived = _subject(call, name)
    if what.lower() not in derived.sheet.grants and (own := purchase_named(derived, what)):
        title = title_of(own.purchase)
        report(call, subject, f"Revoked {title} from {subject.name}.", f"revokes your {title}.")
        _refit(call, subject, without_purchase(derived.sheet, own))
        return
    if (key := what.lower()) not in derived.sheet.grants:  # The data may no longer have it.
        with _explained():
            key, _ = parse_grant(derived.book, what)
    if key not in derived.sheet.grants:
        how = "was bought by" if key in derived.sheet.learned else "is natural to"
        innate = f"{key.upper()} {how} {subject.name}, and was never granted."
        raise Refusal(innate if key in derived.grants else f"{subject.name} has no {key.upper()}.")
    timers, title = call.game.part(Timers), _titled(derived, key, derived.sheet.grants[key])
    timer = timers.get(subject, key)
    back = f" It is back to {timer.earlier}." if timer and timer.earlier else ""
    change = f"Revoked {title} from {subject.name}.{back}"
    report(call, subject, change, f"revokes your {title}.{back}")
    if things := armoury.carried(call.game, subject, key):
        remove(call.game, things[-1])
    else:
        timers.take_back(subject, key)


@command("@setstat", "<name>/<characteristic>=<value>", switches=MODE_NAMES, duty=Duty.GRANT)
def set_stat(call: Call) -> None:
    """Set one characteristic. No other is refigured.

    For STUN, BODY and END it sets the maximum, and the current value moves by as much.
    A change of SPD starts with the next Turn.

    In a room for missions, or with a rule set's name as a switch, it sets that sheet's level or
    anything that +chargen does, and no budget holds it.
    """
    left, number = call.sides()
    name, slash, stat_name = left.rpartition("/")
    if not slash:
        raise call.misused()
    if rules := careers.meant(call):
        careers.set_value(call, rules, name, stat_name, number)
        return
    subject, derived = _subject(call, name)
    stat = find_stat(stat_name)
    if not _WHOLE_NUMBER.fullmatch(number):
        raise Refusal(f'{stat} must be a whole number of up to 9 digits, not "{number[:20]}".')
    value = int(number)
    with _explained():
        sheet = derived.sheet.with_stats({stat: value})
    move = f"{stat} from {derived.sheet.stats.get(stat, derived.stats[stat])} to {value}."
    report(call, subject, f"Changed {subject.name}'s {move}", f"changes your {move}")
    _refit(call, subject, sheet)


@command("@species", "<name>=<species>", duty=Duty.GRANT)
def set_species(call: Call) -> None:
    """Give someone a species, with its characteristics and natural powers.

    Grants and bought powers are kept. Characteristics are replaced, and the experience spent on
    them is refunded.
    @listspecies shows what there is.
    """
    name, what = call.sides()
    subject, derived = _subject(call, name)
    book, old = derived.book, derived.sheet
    key = find_species(book, what)
    was = book.species[old.species].label if old.species in book.species else old.species
    move = f"species from {was} to {book.species[key].label}."
    report(call, subject, f"Changed {subject.name}'s {move}", f"changes your {move}")
    # Levels bought on top of a natural power stay bought; the natural ones go with the species.
    before = book.species[old.species].grants if old.species in book.species else {}
    after = book.species[key].grants
    bought = {name: level - before.get(name, 0) for name, level in old.learned.items()}
    learned = {name: after.get(name, 0) + n for name, n in bought.items() if n > 0}
    stats = {**old.stats, **book.species[key].stats}  # No species has combat values of its own.
    _refit(call, subject, attrs.evolve(old, species=key, stats=stats, learned=learned))
    if subject.kind is Kind.PLAYER:
        _refund_characteristics(call, subject, old)


def _refund_characteristics(call: Call, player: Obj, old: Sheet) -> None:
    """What they cost above a stock member's of the species, as far as experience was spent."""
    accounts, pricing = call.game.part(Accounts), spending.pricing_for(call.game, player)
    account, book = accounts.of(player), pricing.book
    known = old.species if old.species in book.species else book.tables.default_species.lower()
    above = pricing.stats_cost(old) - pricing.stats_cost(Sheet.of_species(book, known))
    if (refund := min(above, account.spent)) > 0:
        account.spent -= refund
        accounts.post(player, refund, "Refund of characteristics, for a new species", call.actor)
        news = f"{spending.points(refund)} of experience."
        report(call, player, f"Refunded {player.name} {news}", f"refunds you {news}")


def _restore(call: Call, dead: bool) -> None:
    if not call.text:
        raise call.misused()
    subject, _ = _subject(call, call.text)
    before = call.game.fighters.vitals(subject)
    if (call.game.fighters.status(subject).state == "dead") != dead:
        state, other = ("not dead", "@heal") if dead else ("dead", "@revive")
        raise Refusal(f"{subject.name} is {state}. Type: {other} {subject.name}")
    gains = ", ".join(
        f"{gauge.upper()} {before[gauge]} to {before['max' + gauge]}"
        for gauge in ("stun", "body", "end")
    )
    done, does = ("Revived", "revives") if dead else ("Healed", "heals")
    report(call, subject, f"{done} {subject.name}: {gains}.", f"{does} you.")
    call.game.recovery.restore(subject)


@command("@heal", "<name>", duty=Duty.FIGHTS)
def heal(call: Call) -> None:
    """Restore all of someone's STUN, BODY and END, and wake them."""
    _restore(call, dead=False)


@command("@revive", "<name>", duty=Duty.FIGHTS)
def revive(call: Call) -> None:
    """Bring someone back from the dead, whole, where they lie."""
    _restore(call, dead=True)
