"""What each player has chosen to see."""

import enum

from mush.world.narration import Detail
from mush.world.objects import Obj


class StatusStyle(enum.StrEnum):
    LINE = "line"
    PROMPT = "prompt"
    OFF = "off"


def detail_of(player: Obj, spoken: bool = False) -> Detail:
    return Detail(player.data.get("detail", Detail.BRIEF if spoken else Detail.NORMAL))


def status_style_of(player: Obj) -> StatusStyle:
    return StatusStyle(player.data.get("prompt", StatusStyle.LINE))
