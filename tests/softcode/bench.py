"""An evaluator over a world of one object, whose attributes a test gives."""

from random import Random

from softcode_compat.engine import Engine
from softcode_compat.errors import NO_MATCH, SoftError
from softcode_compat.host import Routine
from softcode_compat.library import Dialect
from softcode_compat.nodes import SGR

ME = 3
NOW = 1_800_000_000


class OneObject:
    def __init__(self, attributes):
        self.attributes = {name.upper(): text for name, text in attributes.items()}
        self.random = Random(1)
        self.heard = []

    def aside(self, work):
        return work()

    def now(self):
        return NOW

    def name(self, obj):
        return "Alice"

    def objid(self, obj):
        return f"#{obj}:{NOW}"

    def location(self, obj):
        return 0

    def is_wizard(self, obj):
        return False

    def is_halted(self, obj):
        return False

    def attribute(self, obj, name):
        return self.attributes.get(name, "")

    def routine(self, executor, spec):
        obj, _, name = spec.upper().rpartition("/")
        if obj not in ("", "ME", f"#{ME}"):
            raise SoftError(NO_MATCH)
        return Routine(ME, name, self.attributes[name]) if name in self.attributes else None

    def sort_key(self, executor, kind, item):
        return item

    def owner(self, obj):
        return obj

    def notify(self, obj, text):
        self.heard.append(text)


def think(code, dialect="penn", *, colour=False, seconds=5, **attributes):
    """What `think code` would show."""
    engine = Engine(OneObject(attributes), Dialect(dialect))
    result = engine.evaluate(code, engine.frame(ME, seconds), command=True)
    return "\n".join([*engine.host.heard, result if colour else SGR.sub("", result)])
