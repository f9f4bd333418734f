"""Which template answers a summons."""

from collections.abc import Iterable, Mapping

from mush.combat.templates import Template, key_for
from mush.engine.fight import Mode
from mush.engine.summoning import NO_TEMPLATE, TOO_MANY, TOO_STRONG, Summoning


def template_named(names: Iterable[str], templates: Mapping[str, Template]) -> Template | None:
    """By its whole key or name. "Summon Thugs" names the thug."""
    known = {key_for(template.name): template for template in templates.values()} | dict(templates)
    for name in names:
        key = key_for(name)
        bare = key.removeprefix("summon_")
        for spelling in (key, bare, bare.removesuffix("s")):
            if spelling in known:
                return known[spelling]
    return None


def answer(
    call: Summoning, mode: Mode, template: Template | None, present: int, summoner: str
) -> Template | str:
    """What comes, given the template that it names and how many are there, or why nothing does."""
    if present >= call.most:
        return TOO_MANY
    if template is None and call.copy is not None:
        template = Template("duplicate", f"Copy of {summoner}", "", call.copy)
    if template is None:
        return NO_TEMPLATE
    return TOO_STRONG if mode.points_of(template.sheet) > call.points else template
