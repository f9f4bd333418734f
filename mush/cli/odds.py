"""`mush odds`."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path

import attrs
import click

from mush.cli._options import data_option, plugins_option
from mush.datafile import DataError, structure
from mush.names import NoMatch, pick
from mush.rules.hero import odds, odds_names
from mush.rules.hero.attack_stats import FULL_POWER, AttackStats, Wielded, is_attack, move_for
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.rulebook import SHOOT, Rulebook, load_rulebook
from mush.rules.hero.sheet import find_species, parse_grant
from mush.rules.hero.tables import Options

_USUAL_GUN = "phaser"
_TABLES_FOLLOW = "<!-- The rest is generated. -->\n"


def _write_tables(context: click.Context, _: click.Parameter, path: Path | None) -> None:
    if path is None:
        return
    try:
        prose, mark, _old = path.read_text("utf-8").partition(_TABLES_FOLLOW)
        if not mark:
            raise DataError(f"{path}: it lacks the line {_TABLES_FOLLOW.strip()}")
        path.write_text(prose + mark + _guide_tables(load_rulebook()), "utf-8")
    except (OSError, UnicodeError) as error:
        raise DataError(f"{path}: {error}") from error
    context.exit()


@click.command("odds")
@click.argument("attacker")
@click.argument("action")
@click.argument("defender")
@click.argument("in_force", metavar="[MANEUVER_IN_FORCE]", default=odds_names.NOTHING_IN_FORCE)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object, unrounded.")
@click.option("--weapon", metavar="NAME", help="The weapon in hand. For SHOOT, a phaser.")
@click.option("--setting", metavar="NAME", help="Its setting, if not the one that it comes on.")
@click.option("--power", type=click.IntRange(1, FULL_POWER), help="Its power level, in percent.")
@click.option("--hit-locations/--no-hit-locations", default=True, help="As the game's setting.")
@click.option("--automatic-hits", is_flag=True, help="As the game's setting.")
@click.option("--killing-body-by-location", is_flag=True, help="As the game's setting.")
@data_option
@plugins_option
@click.option(
    "--write-tables",
    metavar="FILE",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    is_eager=True,
    expose_value=False,
    callback=_write_tables,
    help="Regenerate the tables of the players' guide in this file, and stop.",
)
def command(
    attacker: str,
    action: str,
    defender: str,
    in_force: str,
    as_json: bool,
    weapon: str | None,
    setting: str | None,
    power: int | None,
    folder: Path | None,
    **options: bool,
) -> None:
    """The exact odds of one attack, between usual members of two species.

    ACTION is any attack, whether or not the species has it, with options as in STRIKE/HEAD.
    """
    book = load_rulebook(structure(options, Options, "options"), folder)
    try:
        striker = odds.usual(book, find_species(book, attacker))
        verb, switches = odds_names.find_attack(book, action)
        target = odds.usual(book, find_species(book, defender))
        target.maneuver = odds_names.find_stance(book, in_force)
        striker.wielded = _in_hand(book, verb, weapon, setting, power)
        move = _lend(striker, verb, switches)
        if striker.wielded is not None and move.source != striker.wielded.weapon:
            raise NoMatch(f"{verb.upper()} makes no use of a {striker.wielded.weapon}.")
        blow = odds.landed(move, target)
    except (NoMatch, odds.TooManyDice) as error:
        raise DataError(str(error)) from error
    hit = odds.chance_to_land(striker, move, target)
    if as_json:
        click.echo(json.dumps({"hit": hit, **attrs.asdict(blow)}))
        return
    one, other = (book.species[f.derived.sheet.species].label for f in (striker, target))
    stance = f" in {target.maneuver.upper()}" if target.maneuver else ""
    click.echo(f"{one}'s {move.label} against {other}{stance}: lands {odds.percent(hit)}%.")
    if not move.hinders:
        click.echo(
            f"Landed, its {move.dice} {move.dice.kind} averages {blow.mean_stun:.2f} STUN and"
            f" {blow.mean_body:.2f} BODY.\nIt stuns {odds.percent(blow.stun)}%, knocks out"
            f" {odds.percent(blow.knockout)}% and kills {odds.percent(blow.kill)}%."
        )


def _in_hand(
    book: Rulebook, verb: str, name: str | None, setting: str | None, power: int | None
) -> Wielded | None:
    if name is None and verb != SHOOT:
        if setting is not None or power is not None:
            raise NoMatch("--setting and --power need SHOOT or --weapon.")
        return None
    names = {key: (key, weapon.label) for key, weapon in book.weapons.items()}
    weapon = book.weapons[key := pick(_USUAL_GUN if name is None else name, names, "weapon")]
    if verb == SHOOT and not weapon.ranged:
        raise NoMatch(f"A {weapon.label} cannot shoot. Name a maneuver, such as STRIKE.")
    if power is not None and not weapon.adjustable:
        raise NoMatch(f"A {weapon.label} has no power level.")
    settings = {each: (each,) for each in weapon.settings}
    chosen = pick(setting or next(iter(settings)), settings, f"{weapon.label} setting")
    return Wielded(key, chosen, power or FULL_POWER)


def _lend(fighter: Fighter, verb: str, options: tuple[str, ...] = ()) -> AttackStats:
    """The move, once the fighter has been granted whatever it needs."""
    book, sheet = fighter.derived.book, fighter.derived.sheet
    for key in (verb, *options):
        if key in book.grantable and key not in fighter.derived.grants:
            sheet = sheet.with_grant(*parse_grant(book, key))
    move = move_for(fighter.changed(sheet.to_json()), verb, options, fighter.wielded)
    if isinstance(move, str):
        raise NoMatch(f"{verb.upper()} cannot take /{'/'.join(options)[:40]}.")
    return move


def _markdown(title: str, headers: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [headers, ["---", *["--:"] * (len(headers) - 1)], *rows]
    return f"\n### {title}\n\n" + "".join(f"| {' | '.join(line)} |\n" for line in lines)


def _guide_tables(book: Rulebook) -> str:
    species = book.tables.default_species.lower()
    label, one = book.species[species].label, odds.usual(book, species)
    moves = {key.upper(): _lend(one, key) for key in book.maneuvers if is_attack(book, key)}
    for setting in book.weapons[_USUAL_GUN].settings:
        armed = attrs.evolve(one, wielded=Wielded(_USUAL_GUN, setting))
        moves[f"SHOOT ({setting})"] = _lend(armed, SHOOT)
    everyone = {entry.label: odds.usual(book, key) for key, entry in book.species.items()}

    def lands(
        attacker: Fighter, move: AttackStats, defender: Fighter, stance: str | None = None
    ) -> str:
        guarded = attrs.evolve(defender, maneuver=stance)
        return odds.percent(odds.chance_to_land(attacker, move, guarded))

    def damage(move: AttackStats) -> list[str]:
        blow = odds.landed(move, one)
        chances = map(odds.percent, (blow.stun, blow.knockout, blow.kill))
        return [str(move.dice), f"{blow.mean_stun:.1f}", f"{blow.mean_body:.1f}", *chances]

    by_stance = (
        [(stance or "nothing").upper(), *(lands(one, move, one, stance) for move in moves.values())]
        for stance in odds_names.stances(book)
    )
    by_species = (
        [name, *(lands(each, _lend(each, "strike"), other) for other in everyone.values())]
        for name, each in everyone.items()
    )
    return (
        _markdown(f"Percent to land, {label} against {label}", ["In force", *moves], by_stance)
        + _markdown(
            f"A landed blow, {label} against {label}",
            ["Attack", "Dice", "STUN", "BODY", "Stuns %", "Knocks out %", "Kills %"],
            ([name, *damage(move)] for name, move in moves.items() if not move.hinders),
        )
        + _markdown("Percent to land a STRIKE, by species", ["Attacker", *everyone], by_species)
    )
