"""What the rules of a game file report as they run."""

from rolecall.fight.facts import Fact, Harm


class Attacked(Fact, tag="attack"):
    actor: int
    targets: tuple[int, ...]
    weapon: str


class Missed(Fact, tag="miss"):
    actor: int
    target: int


class BlowWaits(Fact, tag="blow waits"):
    """Others may yet strike the target. `result` is the highest damage so far."""

    target: int
    result: int


class Wounded(Harm, tag="damage"):
    target: int
    result: int
    gauge: str
    before: int
    after: int


class Healed(Fact, tag="healing"):
    target: int
    gauge: str
    before: int
    after: int


class Fell(Harm, tag="down"):
    target: int
    result: str


class Acted(Fact, tag="act"):
    """Someone rolls a test, takes one of the file's actions, or tries to flee."""

    actor: int
    result: str


class TestDecided(Fact, tag="test result"):
    __test__ = False  # for pytest, which would collect it by its name

    actor: int
    result: str
    title: str


class Adjusted(Fact, tag="change"):
    target: int
    label: str
    before: str
    result: str


class Gained(Fact, tag="gain"):
    target: int
    result: str


class Lost(Fact, tag="lose"):
    target: int
    result: str


class WoreDown(Fact, tag="wear"):
    target: int
    thing: str
    result: int  # the quality that is left


class RowFound(Fact, tag="table"):
    target: int
    table: str
    result: str
    text: str


class Remarked(Fact, tag="remark"):
    target: int
    result: str


class SideFirst(Fact, tag="order"):
    result: str


class LostNerve(Fact, tag="morale"):
    targets: tuple[int, ...]
