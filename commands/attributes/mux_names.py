"""How TinyMUX spells its built-in attributes and its locks."""

from collections.abc import Collection

from mush.world import attributes

_LOCKS = {"Basic": "Default", "Teleport": "Tport", "Take": "GetFrom"}
_BUILT_IN = """
    Desc Idesc Odesc Adesc Succ Osucc Asucc Fail Ofail Afail Pay Opay Apay ACreate ADestroy
    ConFormat DescFormat ExitFormat NameFormat ExitTo IdleTimeout LastIP QueueMax SayString
    SpeechMod HTDesc RegInfo Aahear Aclone Aconnect Adfail Adisconnect Adrop Aefail Aenter
    Agfail Ahear Akill Aleave Alfail Alias Allowance Amail Amhear Amove Aparent Arfail Atfail
    Atport Atofail Aufail Ause Away Charges Comjoin Comleave Comment Comoff Comon Cost Created
    Daily Dfail Drop Ealias Efail Enter Filter Forwardlist Gfail Idle Infilter Inprefix Kill
    Lalias Last Lastsite Leave Lfail Listen Mailsucc Mfail Modified Moniker Move Odfail Odrop
    Oefail Oenter Ogfail Okill Oleave Olfail Omove Orfail Otfail Otport Otofail Oufail Ouse
    Oxenter Oxleave Oxtport Prefix Quota Reason Reject Rfail Rquota Runout Semaphore Sex
    Signature Startup Tfail Timeout Tport Tofail Ufail Use
"""
_SPELLINGS = {attributes.full_name(name): name for name in _BUILT_IN.split()}
# In the order in which a shortened name is tried, with the fewest letters that will do.
LOCK_NAMES = {
    "defaultlock": 1, "droplock": 1, "enterlock": 1, "getfromlock": 1, "givelock": 1,
    "leavelock": 2, "linklock": 2, "maillock": 1, "openlock": 1, "pagelock": 3, "parentlock": 3,
    "receivelock": 1, "speechlock": 1, "teloutlock": 2, "tportlock": 2, "uselock": 1,
    "userlock": 4, "visiblelock": 1,
}  # fmt: skip


def attribute_title(name: str) -> str:
    """Desc for DESCRIBE. A builder's own attribute stays in upper case."""
    return _SPELLINGS.get(name, name)


def attribute_titles(names: Collection[str]) -> list[str]:
    return list(map(_SPELLINGS.get, names, names))


def lock_title(kind: str) -> str:
    return f"{_LOCKS.get(kind, kind)}Lock"


def whole_lock_name(typed: str) -> str | None:
    word = typed.strip().lower()
    fits = (name for name, least in LOCK_NAMES.items() if len(word) >= least)
    return next((name for name in fits if name.startswith(word)), None)
