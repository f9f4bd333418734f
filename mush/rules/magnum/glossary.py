"""A line of help on each idea of a firefight, with the game's own numbers."""

from mush.rules.magnum.book import Book


def glossary(book: Book) -> dict[str, str]:
    costs, values, wounds, numbers = book.costs, book.modifiers, book.wounds, book.tactics
    return {
        "ap": f"Action points pay for orders: {costs.move} for a step, {costs.sneak} sneaking."
        f" Those left over can intercept, and otherwise carry into the next round, up to"
        f" {costs.bank}.",
        "intercept": "A unit with AP left fires at an enemy whom it sees step or attack, if its"
        f" Awareness beats their Agility ({numbers.watching:+}% after WATCH). It holds its fire"
        f" below a {numbers.intercept_least}% chance to hit.",
        "stealth": "Each step of an unnoticed unit tests its Fieldcraft against the Perception of"
        f" every enemy in sight or hearing: {numbers.stealth_per_tile:+}% a tile of range, and"
        f" {values.sneak:+}% if it is low. A walk is heard at {numbers.walk_heard} tiles, a sneak"
        f" at {numbers.sneak_heard}. Standing upright in the open, or firing, gives it away.",
        "cover": f"A target of which at most {numbers.cover_low_shown}% shows is"
        f" {values.cover_low:+}% to hit, and at most {numbers.cover_high_shown}%,"
        f" {values.cover_high:+}%. Undergrowth is {values.concealment:+}%, and crouching"
        f" {values.crouched:+}%.",
        "burst": f"Each bullet is rolled by itself, at {values.burst:+}% for each before it.",
        "penetration": "The ammunition's roll plus the calibre's bonus, less what the armour"
        " absorbs. At 0 or less there is no damage; each level above 1 adds 20%, up to double.",
        "efficiency": "It scales every chance. It falls at a half, a quarter and a tenth of hit"
        " points, and moves by 1 for each 2% of morale above or below 100%.",
        "morale": f"A wound costs {wounds.morale_wounded}, and a hit earns {wounds.morale_hit}."
        " Below 0, a failed Willpower check makes a unit run or cower for its phase.",
        "bleeding": f"Bullets and blades cause it. It costs {wounds.bleed} HP a round until a"
        f" MEDPACK stops it. An incapacitated unit dies in {wounds.dying_rounds} rounds without"
        " one, or at once if wounded again.",
    }
