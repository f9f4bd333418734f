"""Lines of help, made from the data so that they hold for a game's own."""

from mush.engine.inputs import PASS
from mush.engine.verbs import ArgumentKind, Verb
from mush.rules.board.book import Book
from mush.rules.board.tables import CAMP, MOVE, ONWARD, SHIELD, Action, Effect, Kind, Use


def effect_text(effect: Effect) -> str:
    parts = {
        f"d{effect.die} damage": effect.die,
        f"{effect.stun}% to stun": effect.stun,
        f"{effect.dexterity:+} Dexterity": effect.dexterity,
        f"{effect.hit:+} to hit": effect.hit,
    }
    return ", ".join(text for text, holds in parts.items() if holds) or "no harm"


def surface_text(book: Book, name: str) -> str:
    return effect_text(book.effects.get(book.reactions.acting(name) or "", Effect()))


def action_text(action: Action) -> str:
    """Such as: arc, 5 heat, d4 + Magick, lays fire."""
    source = (action.attribute or "").title()
    die = f"d{action.die}" if action.die else "weapon"
    parts = {
        "a friend" if action.aim == "friend" else action.pathing: True,
        f"{action.heat} heat": action.heat,
        f"{die} + {source}" if source else die: action.effect != "none" and (source or action.die),
        f"{action.hit:+} to hit": action.hit,
        f"{action.damage:+} damage": action.damage,
        f"lays {action.surface}": action.surface,
    }
    return ", ".join(text for text, holds in parts.items() if holds)


def verbs(book: Book) -> list[Verb]:
    rules = book.rules
    camp = f"Between encounters: spend supplies for all heat and {rules.camp_healing}% of health."
    shield = f"Until your next turn: {rules.shield:+} defence, and the slots round you are closed."
    return [
        *(
            Verb(
                key,
                ArgumentKind.PATIENT if action.aim == "friend" else ArgumentKind.OPPONENT,
                f"{action.text} ({action_text(action)})",
                form="<name> | AT <slot>",
            )
            for key, action in book.actions.items()
        ),
        Verb(SHIELD, ArgumentKind.NOTHING, shield),
        Verb(
            MOVE,
            ArgumentKind.WORD,
            "Step to a free slot next to yours, on your side.",
            form="<slot>",
        ),
        Verb(
            PASS,
            ArgumentKind.NOTHING,
            "Do nothing this turn. Between encounters: be ready to go on.",
        ),
        Verb(CAMP, ArgumentKind.NOTHING, camp),
        Verb(ONWARD, ArgumentKind.NOTHING, "Between encounters: lead the party into the next."),
    ]


def _use(use: Use) -> str:
    return use.attribute.title() + (f" {use.bonus:+}" if use.bonus else "")


def _kind(book: Book, kind: Kind) -> str:
    immune = f" Immune to {' and '.join(kind.immune)}." if kind.immune else ""
    weapon = book.weapons[kind.weapon].name
    return f"{kind.name}. {kind.text} {weapon}; {', '.join(kind.actions)}.{immune}"


def glossary(book: Book) -> dict[str, str]:
    rules = book.rules
    lines = {
        key: f"{weapon.name}: d{weapon.die}. To hit: {_use(weapon.hit)}. "
        f"Damage: {_use(weapon.damage)}. Defence: {_use(weapon.defence)}."
        for key, weapon in book.weapons.items()
    }
    lines |= {key: _kind(book, kind) for key, kind in {**book.monsters, **book.archetypes}.items()}
    for name in book.reactions.names:
        lines[name] = f"A surface: {surface_text(book, name)}." + "".join(
            f" With {' '.join(set(each.between) - {name}) or name}: {each.gives or 'both vanish'}."
            for each in book.reactions.reactions
            if name in each.between
        )
    return lines | {
        "straight": "Pathing to the first foe in your row or a row next to it.",
        "trace": "Pathing to any slot that a path through free slots reaches.",
        "arc": "Pathing over everyone's heads, to any slot that no shield closes.",
        "passing": f"A target has {rules.passing:+} defence for each fighter that the blow passes.",
        "heat": f"{rules.heat_per_level} a level. What it cannot pay comes off health.",
        "critical": "A natural 10 always hits, for the die's maximum plus one more roll of it.",
        "initiative": "d10 + Dexterity, highest first, rolled once for each encounter.",
        "supplies": "What the party spends to CAMP between encounters.",
    }
