"""Text measured in terminal columns, where 山 takes two and a combining accent none."""

from functools import lru_cache

from softcode_compat import ansi


@lru_cache(maxsize=4096)
def _of_character(character: str) -> int:
    if character.isascii():
        return 1
    # Its tables are slow to load, and most games never need them.
    from wcwidth import wcwidth

    return abs(wcwidth(character))


def of(text: str) -> int:
    """How many columns the text takes."""
    visible = ansi.strip(text) if ansi.ESCAPE in text else text
    return len(visible) if visible.isascii() else sum(map(_of_character, visible))


def reach(visible: str, start: int, columns: int) -> int:
    """Where a stretch of at most so many columns ends. It may be past the end of the text."""
    if visible.isascii():
        return start + columns
    for at in range(start, len(visible)):
        if (size := _of_character(visible[at])) > columns:
            return at
        columns -= size
    return len(visible) + columns


def cut(text: str, columns: int) -> str:
    """As much of the text as fits. It falls a column short where a wide character would not."""
    return ansi.cut(text, 0, reach(ansi.strip(text), 0, columns))
