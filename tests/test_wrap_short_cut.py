import random

from mush import text


def test_the_short_cut_wraps_exactly_as_measuring_each_word_does(monkeypatch):
    dice = random.Random(7)
    parts = ["a", "blow", "lands", "x" * 12, *" " * 4, "\x1b[31m", text.RESET, "a ", "hit ", "\n"]
    cases = [
        ("".join(dice.choices(parts, k=dice.randrange(25))), dice.randrange(1, 40), indent)
        for indent in ("", "  ") * 2000
    ]
    quick = [text.wrap(*case) for case in cases]
    monkeypatch.setattr(text, "_broken_at_spaces", lambda *_: None)
    assert quick == [text.wrap(*case) for case in cases]
