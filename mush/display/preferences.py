"""What each player has chosen to see."""

import enum

from mush.display.narration import Detail
from mush.world.objects import Obj


class StatusStyle(enum.StrEnum):
    LINE = "line"
    PROMPT = "prompt"
    OFF = "off"


# Calling an enum is slow, and these are read for every line of a fight.
_DETAILS = {detail.value: detail for detail in Detail}
_STYLES = {style.value: style for style in StatusStyle}


def detail_of(player: Obj, spoken: bool = False) -> Detail:
    return _DETAILS[player.data.get("detail", "brief" if spoken else "normal")]


def status_style_of(player: Obj) -> StatusStyle:
    return _STYLES[player.data.get("prompt", "line")]
