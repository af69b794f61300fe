"""What the rules report about techniques: forms, Careful Aim, duels and Force powers."""

from rolecall.fight.facts import Fact


class TookForm(Fact, tag="form"):
    actor: int
    result: str
    free: bool


class Countered(Fact, tag="counter"):
    actor: int
    target: int
    form: str


class Aimed(Fact, tag="aim"):
    """`result` is how many turns they have now aimed for."""

    actor: int
    target: int
    weapon: str
    result: int


class AimLost(Fact, tag="aim lost"):
    actor: int


class KilledOutright(Fact, tag="killed outright"):
    actor: int
    target: int


class DuelBegan(Fact, tag="duel"):
    actor: int
    target: int


class DuelEnded(Fact, tag="duel ends"):
    actor: int
    target: int


class Exchanged(Fact, tag="exchange"):
    actor: int
    target: int


class StylesShown(Fact, tag="styles"):
    """`actor` is the character, and `target` the foe."""

    actor: int
    target: int
    style: str
    foe_style: str


class MomentumMoved(Fact, tag="momentum"):
    actor: int
    target: int
    before: int
    result: int


class DuelWon(Fact, tag="duel won"):
    actor: int
    target: int


class Pushed(Fact, tag="pushed"):
    target: int
    result: int  # the spot


class PowerWorked(Fact, tag="power"):
    """A power whose result is only its `text` has passed its test."""

    actor: int
    target: int
    text: str
