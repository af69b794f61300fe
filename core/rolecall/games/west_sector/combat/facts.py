"""What the rules report in a West Sector fight, or from a sheet outside one."""

from rolecall.fight.facts import Fact, Harm


class Attacked(Fact, tag="attack"):
    actor: int
    target: int
    weapon: str
    feature: str
    off_hand: str


class Untested(Fact, tag="no test"):
    """Neither side of an attack has attributes."""


class Missed(Fact, tag="miss"):
    actor: int
    target: int


class Doubled(Fact, tag="critical"):
    target: int
    damage: int


class HighestKept(Fact, tag="highest damage"):
    """Damage was rolled `rolls` times: for a weapon that rolls `twice`, and for each of the `effects`."""

    target: int
    result: int
    rolls: int
    twice: bool
    effects: list[str]


class Wounded(Harm, tag="damage"):
    target: int
    result: int
    absorbed: int
    hp_before: int
    hp: int


class Fell(Harm, tag="down"):
    target: int


class Healed(Fact, tag="healing"):
    target: int
    hp_before: int
    hp: int


class Moved(Fact, tag="move"):
    actor: int
    result: int  # the spot
    uses_action: bool


class Placed(Fact, tag="place"):
    target: int
    result: int  # the spot


class TookCover(Fact, tag="cover"):
    actor: int
    cover: bool


class Reloaded(Fact, tag="reload"):
    actor: int
    weapon: str
    die: int


class Tested(Fact, tag="test"):
    actor: int
    target: int
    attribute: str


class TestDecided(Fact, tag="test result"):
    actor: int
    result: str


class GaveAid(Fact, tag="aid"):
    actor: int
    target: int


class Struggled(Fact, tag="struggle"):
    actor: int
    effect: str


class SafeAgain(Fact, tag="safe"):
    actor: int


class CameRound(Fact, tag="recovery"):
    """Someone rolled recovery. `result` is the row of the Out of Action table."""

    target: int
    result: str


class Woke(Fact, tag="wake"):
    target: int
    result: int


class Rested(Fact, tag="rest"):
    """Someone rested. `unhealed` says why the rest healed nothing: "full", "already" or "" where it did."""

    target: int
    armour_restored: bool
    was_dazed: bool
    unhealed: str


class UsageDieDropped(Fact, tag="usage die"):
    """A usage die wore down. `result` is the die's new size, or 0."""

    actor: int
    result: int
    what: str


class FeatureUsed(Fact, tag="use"):
    actor: int
    left: int
    uses: int


class EffectApplied(Fact, tag="condition"):
    target: int
    result: str
    own_turn: bool


class Drained(Fact, tag="ongoing damage"):
    target: int
    effect: str


class InitiativeBegan(Fact, tag="initiative"):
    pass
