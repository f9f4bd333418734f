"""What the world keeps of a player or thing that can fight."""

import json

import attrs

from mush.engine.inputs import Json

RECORD = "character"


@attrs.define
class Bond:
    """What ties a summoned being to its summoner."""

    summoner: str  # An objid.
    key: str  # The power's.
    room: int
    until: float  # Steady time: when it tires of waiting for a fight or, once gone, is destroyed.
    fought: bool = False


@attrs.define
class Character:
    # The fighter, sheet included, as JSON. Stale while any fight holds them.
    dormant: str
    bot: str | None = None
    consents: list[int] = attrs.field(factory=list)
    before_mock: Json | None = None  # The fighter as they were before a mock fight.
    restore_at: int | None = None  # When they come back from death, on the game's count.
    mended_at: float | None = None  # Steady time to which BODY has healed; None if unwounded.
    spawned: bool = False  # From a template. Its harm is never undone, and dead it stays dead.
    bond: Bond | None = None

    def to_json(self, fighter: Json | None) -> Json:
        stored = attrs.asdict(self, recurse=False)
        dormant = stored.pop("dormant")
        if bond := stored.pop("bond"):
            stored["bond"] = attrs.asdict(bond)
        return {**stored, "fighter": fighter or json.loads(dormant), "resting": fighter is None}

    @classmethod
    def from_json(cls, stored: Json) -> "Character":
        own = {key: value for key, value in stored.items() if key not in ("fighter", "resting")}
        if "bond" in own:
            own["bond"] = Bond(**own["bond"])
        return cls(json.dumps(stored["fighter"]), **own)
