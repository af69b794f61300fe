"""What the rules report in a Roles fight."""

from rolecall.fight.facts import Fact, Harm


class Attacked(Fact, tag="attack"):
    actor: int
    target: int
    role: str
    target_role: str
    with_team: bool = False
    against_team: bool = False


class Tied(Fact, tag="tie"):
    actor: int
    target: int


class TripleLoss(Fact, tag="triple loss"):
    target: int
    winning_role: str


class DiceLost(Harm, tag="damage"):
    """A role lost `result` dice, of the `before` that it had left."""

    target: int
    result: int
    role: str
    before: int
    lasting: bool


class LastDieKept(Fact, tag="last die"):
    target: int
    role: str


class Defeated(Harm, tag="down"):
    target: int


class TieDiceReturned(Fact, tag="tie dice"):
    target: int
    result: int


class Recovered(Fact, tag="healing"):
    target: int
    result: int


class VehicleDamaged(Fact, tag="vehicle damage"):
    target: int
    result: int
    vehicle: str


class Challenged(Fact, tag="test"):
    actor: int
    role: str


class ChallengeDecided(Fact, tag="test result"):
    actor: int
    result: str


class TeamFormed(Fact, tag="team"):
    targets: tuple[int, ...]


class Disbanded(Fact, tag="team disbanded"):
    targets: tuple[int, ...]


class TeamTotal(Fact, tag="team total"):
    actor: int
    result: int


class TeamOwes(Fact, tag="team loss"):
    """A team has to say which of `targets` loses `result` dice."""

    targets: tuple[int, ...]
    result: int


class TookLoss(Fact, tag="loss taken"):
    actor: int
    volunteer: bool


class Pumped(Fact, tag="pump"):
    actor: int
    result: int


class Boarded(Fact, tag="vehicle"):
    actor: int
    vehicle: str
