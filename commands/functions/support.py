"""What the functions that ask the world have in common."""

from collections.abc import Iterator
from contextlib import contextmanager

from commands.core import finding, hearing
from commands.core.call import Refusal
from commands.core.mush import executor_of, game_of
from mush import tasks
from mush.names import Ambiguous, NoMatch
from mush.world.attributes import AttributeRefused
from mush.world.locks import BadKey
from mush.world.objects import Obj
from softcode_compat.errors import SoftError
from softcode_compat.frame import Frame

NOT_FOUND = "#-1 NOT FOUND"


def tell(f: Frame, text: str) -> None:
    """Tell the executor."""
    me = executor_of(f)
    hearing.notify(game_of(f), me, text, me)


def find(f: Frame, text: str, penn: str = "#-1", mux: str = NOT_FOUND, quiet: bool = False) -> Obj:
    """The object named, or the dialect's error. PennMUSH also says so, unless `quiet`."""
    if (found := f.engine.matches.get((f.executor, text))) is not None:
        return found  # type: ignore[return-value]
    try:
        found = finding.match(game_of(f), executor_of(f), text, strict=True)
    except NoMatch as failure:
        several = isinstance(failure, Ambiguous)
        if f.mux:
            raise SoftError("#-2 AMBIGUOUS" if several and mux == NOT_FOUND else mux) from None
        if not quiet:
            tell(f, str(failure))
        raise SoftError(penn) from None
    f.engine.matches[f.executor, text] = found
    return found


@contextmanager
def refusals(f: Frame, result: str = "#-1") -> Iterator[None]:
    """Around a command's code: tell the executor of a refusal, and make `result` the value."""
    tasks.wait_for_turn()
    if game_of(f).paused:
        raise SoftError("#-1 GAME IS PAUSED")
    try:
        yield
    except (Refusal, NoMatch, BadKey, AttributeRefused) as refusal:
        tell(f, str(refusal))
        raise SoftError(result) from None
