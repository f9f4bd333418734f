"""From purchases to characteristics, by the arithmetic of the file's own edition."""

from collections import Counter
from collections.abc import Iterable

from mush.designer.document import Document, Kind
from mush.rules.hero.arithmetic import nearest
from mush.rules.hero.bought import Bought, all_bought
from mush.rules.hero.purchase import ELEMENTAL_CONTROL, Purchase

RUNNING = "RUNNING"
METRES_PER_HEX = 2
GROWING = ("GROWTH", "DENSITYINCREASE")

_STR_PER_SIZE = 5
_PRIMARY = ("STR", "DEX", "CON", "BODY", "INT", "EGO", "PRE")
_FIGURED = ("PD", "ED", "SPD", "REC", "END", "STUN", "OCV", "DCV")
_NAMES = {5: (*_PRIMARY, "COM", *_FIGURED), 6: (*_PRIMARY, *_FIGURED, "OMCV", "DMCV")}
_SIXTH = {"PD": 2, "ED": 2, "SPD": 2, "REC": 4, "END": 20, "STUN": 20, RUNNING: 12}
_SIXTH |= dict.fromkeys(("OCV", "DCV", "OMCV", "DMCV"), 3)
_MACHINE = {"DEX", "SPD", "OCV", "DCV"}
_ONLY = {
    Kind.VEHICLE: {"STR", "BODY", "PD", "ED", *_MACHINE},
    Kind.BASE: {"BODY", "PD", "ED"},
    Kind.COMPUTER: {"INT", "OMCV", "DMCV", *_MACHINE},
    Kind.AI: {"INT", "EGO", "OMCV", "DMCV", *_MACHINE},
    Kind.AUTOMATON: {*_NAMES[5]} - {"EGO"},
}
_STRUCTURES = (Kind.VEHICLE, Kind.BASE)


def is_characteristic(purchase: Purchase, edition: int) -> bool:
    return purchase.xmlid in _NAMES[edition] or purchase.xmlid == RUNNING


def _counts(bought: Bought, edition: int) -> bool:
    """Whether the file counts it toward the everyday or the powered-up value of something."""
    purchase = bought.purchase
    grows = purchase.xmlid in GROWING and purchase.levels > 0
    affects = purchase.flag("AFFECTS_PRIMARY") or purchase.flag("AFFECTS_TOTAL", True)
    raises = grows or is_characteristic(purchase, edition)
    return raises and affects and bought.carried and not purchase.problem


def boosts(document: Document) -> list[Bought]:
    """The powers and equipment that count. Of a Multipower, the best slot for each does."""
    best: dict[tuple[Bought, str], Bought] = {}
    for bought in all_bought(document.purchases, {}):
        if _counts(bought, document.edition):
            pool = bought.framework
            shared = pool if pool and pool.purchase.xmlid != ELEMENTAL_CONTROL else bought
            key = (shared, bought.purchase.xmlid)
            if key not in best or bought.purchase.levels > best[key].purchase.levels:
                best[key] = bought
    return list(best.values())


def totals(document: Document, powers: Iterable[Bought] = ()) -> dict[str, int]:
    """Every characteristic, with those `powers` added. Running is in the edition's own unit."""
    feeding: Counter[str] = Counter()  # What 5th edition's figured values are worked out from.
    apart: Counter[str] = Counter()
    for item in (*all_bought(document.characteristics, {}), *powers):
        xmlid, levels = item.purchase.xmlid, item.purchase.levels
        if xmlid in GROWING:
            apart["STR"] += _STR_PER_SIZE * levels
        else:
            (apart if item.modifier("NOFIGURED") else feeding)[xmlid] += levels
    bought = Counter(feeding)
    bought.update(apart)
    base = dict.fromkeys((*_PRIMARY, "COM"), 10)
    if document.edition == 6:
        base |= _SIXTH
    else:
        base |= _figured({name: 10 + feeding[name] for name in _PRIMARY})
        base["OCV"] = base["DCV"] = nearest(10 + bought["DEX"], 3)
    if document.kind in _STRUCTURES:
        size = bought["SIZE"] if document.kind is Kind.VEHICLE else 0
        base["STR"] += _STR_PER_SIZE * size
        base["BODY"] = 10 + size if document.kind is Kind.VEHICLE else 2
        base["PD"] = base["ED"] = 2 + bought["DEF"]
    return {name: value + bought[name] for name, value in base.items()}


def _figured(of: dict[str, int]) -> dict[str, int]:
    return {
        "PD": nearest(of["STR"], 5),
        "ED": nearest(of["CON"], 5),
        "SPD": 1 + of["DEX"] // 10,
        "REC": nearest(of["STR"], 5) + nearest(of["CON"], 5),
        "END": 2 * of["CON"],
        "STUN": of["BODY"] + nearest(of["STR"], 2) + nearest(of["CON"], 2),
        RUNNING: 6,
    }


def reported(document: Document, values: dict[str, int]) -> dict[str, int]:
    """Those that this edition gives to this kind of thing."""
    names = _NAMES[document.edition]
    return {name: values[name] for name in names if name in _ONLY.get(document.kind, names)}
