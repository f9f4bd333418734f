"""The beings that a scenario's fighters summon."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from importlib.resources.abc import Traversable

from mush.bots.policy import Policy
from mush.bots.styles import styles_for
from mush.combat.summoning import answer, template_named
from mush.combat.templates import Template, read_templates, shipped_templates
from mush.engine.fight import Fight, Mode
from mush.engine.inputs import Edit, FighterId, Input, Join, Leave
from mush.engine.summoning import ARRIVE, BOUND, NO_BEINGS, NO_PLACE, UNANSWERED, Summoning

Templates = Callable[[], Mapping[str, Template]]
_OF = "'s "  # Between a summoner's name and the rest of their being's.


def templates_for(
    mode: Mode, written: Mapping[str, object], source: str, folder: Traversable | None
) -> Templates:
    """The file's own, and those of the data files, which are read only if someone summons."""
    own = read_templates(mode, styles_for(mode.rules), written, source) if written else {}
    return cache(lambda: shipped_templates(mode, styles_for(mode.rules), folder) | own)


def side_of_being(who: FighterId, sides: Mapping[FighterId, str]) -> str:
    """The side of the summoner whose name it bears."""
    owners = [name for name in sides if who.startswith(name + _OF)]
    return sides[max(owners, key=len)] if owners else ""


class Beings:
    """Answers one fight's summonses, and keeps their bots in `bots`."""

    def __init__(self, templates: Templates, bots: dict[FighterId, Policy]) -> None:
        self._templates, self._bots = templates, bots
        self.called: dict[FighterId, Summoning] = {}

    def summon(self, fight: Fight, mode: Mode, call: Summoning) -> Iterator[Input]:
        present = sum(self.called[who].key == call.key for who in self._of(fight, call.who))
        named = template_named(call.names, self._templates())
        template = BOUND if call.who in self.called else answer(call, mode, named, present, "")
        if isinstance(template, str) or not fight.has_room():
            reason = template if isinstance(template, str) else NO_PLACE
            yield Edit(call.who, UNANSWERED, [call.key, reason])
            return
        places, stem = iter(call.places), f"{call.who}{_OF}{named.name if named else 'Copy'}"
        for _ in range(call.most - present):
            if not fight.has_room():
                return
            number = 1
            while (who := f"{stem} {number}") in self.called or who in fight.members():
                number += 1
            self.called[who] = call
            self._bots[who] = styles_for(mode.rules)[template.bot or "aggressive"]
            state = mode.recruit(who, {"side": call.side, "place": next(places, None)}, who)
            yield Join(state)
            yield Edit(who, "sheet", template.sheet)
            yield Edit(who, "restore")
            yield Edit(who, ARRIVE, call.arrival)

    def dismiss(self, fight: Fight, summoner: FighterId, asked: bool) -> list[Input]:
        leaving: list[Input] = [Leave(who) for who in self._of(fight, summoner)]
        return leaving if leaving or not asked else [Edit(summoner, UNANSWERED, ["", NO_BEINGS])]

    def _of(self, fight: Fight, summoner: FighterId) -> list[FighterId]:
        return [
            w for w, call in self.called.items() if call.who == summoner and w in fight.members()
        ]
