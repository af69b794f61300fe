"""What the rules report in an Encounter Critical fight."""

from typing import Literal

from rolecall.fight.facts import Fact, Harm


class Attacked(Fact, tag="attack"):
    actor: int
    target: int
    attack: str


class NotEngaged(Fact, tag="not engaged"):
    actor: int


class Missed(Fact, tag="miss"):
    actor: int
    target: int


class SavePosted(Fact, tag="post save"):
    actor: int
    combined_with: str


class SaveAlreadyRolled(Fact, tag="earlier save"):
    actor: int
    face: int


class Tried(Fact, tag="check"):
    actor: int
    skills: tuple[str, ...]


class CheckDecided(Fact, tag="check result"):
    actor: int
    result: Literal["made", "missed"]


class TooManyRolls(Fact, tag="too many rolls"):
    pass


class Flagged(Fact, tag="critical or fumble"):
    """A roll may be a critical or a fumble.

    `result` is "critical" or "fumble". `confirmed` is the JM's answer, or None while there is none.
    """

    actor: int
    result: str
    skill: str
    face: int
    confirmed: bool | None


class CombinationFailed(Fact, tag="combination fails"):
    actor: int
    skill: str
    with_save: bool


class Wounded(Harm, tag="damage"):
    """Someone took damage. `saved` is None where there was no save, and `face` is the save's."""

    target: int
    result: int
    hp_before: int
    saved: bool | None
    face: int


class Healed(Fact, tag="healing"):
    target: int
    hp_before: int
    hp: int


class Fell(Harm, tag="down"):
    target: int


class Disarmed(Fact, tag="disarm"):
    """Someone was disarmed. `result` is the weapon, or "" where they had none to lose."""

    target: int
    result: str


class WeaponRecovered(Fact, tag="recover weapon"):
    actor: int
    result: str


class Seduced(Fact, tag="seduce"):
    """Someone is ready to redirect a blow to `target`, or with 0 to whoever strikes."""

    actor: int
    target: int


class Redirected(Fact, tag="redirect"):
    actor: int
    target: int


class InitiativeBegan(Fact, tag="initiative"):
    again: bool


class OrderSet(Fact, tag="order"):
    targets: tuple[int, ...]


class GrappleTried(Fact, tag="start grapple"):
    actor: int
    target: int
    attack: str


class GrabDecided(Fact, tag="grab"):
    actor: int
    target: int
    result: Literal["grabbed", "missed", "feat failed"]


class Opposed(Fact, tag="oppose"):
    actor: int
    target: int


class FeatsMatched(Fact, tag="equal feats"):
    result: str  # their grade


class FeatWon(Fact, tag="feat wins"):
    actor: int
    result: str  # its grade


class LowerRoll(Fact, tag="lower roll"):
    actor: int
    may_attack: bool


class StrengthBonus(Fact, tag="strength bonus"):
    actor: int
    result: int


class Declared(Fact, tag="declare"):
    """A manoeuvre was declared.

    `result` is the manoeuvre, or "" where it is withdrawn. It may be `part_of_grab`.
    """

    actor: int
    result: str
    part_of_grab: bool = False


class DeclaredLate(Fact, tag="late declaration"):
    actor: int


class Chose(Fact, tag="grapple choice"):
    actor: int
    target: int
    result: str
    manoeuvre: str


class Released(Fact, tag="release"):
    actor: int
    target: int


class LeftGrapple(Fact, tag="leave grapple"):
    actor: int


class GrappleEnded(Fact, tag="grapple ends"):
    targets: tuple[int, int]
