"""What the rules report about ships."""

from rolecall.fight.facts import Fact, Harm


class Boarded(Fact, tag="board"):
    actor: int
    target: int
    result: str  # their post


class SatOut(Fact, tag="sit out"):
    """They have no part in the fight: people with no ship, or ships in a fight on foot."""

    targets: tuple[int, ...]
    in_space: bool


class Worked(Fact, tag="crew action"):
    """Someone tried an action other than Fire. `target` is the ship, or the one of its crew it is for."""

    actor: int
    target: int
    result: str  # the action's title
    shield: bool


class Fired(Fact, tag="fire"):
    actor: int
    target: int


class Unpiloted(Fact, tag="no pilot"):
    target: int


class Struck(Harm, tag="ship hit"):
    target: int
    result: int  # how many hits


class DieRose(Fact, tag="ship die"):
    target: int
    result: int  # the die's new size
    shield: bool


class Gained(Fact, tag="ship edge"):
    """An action has left its mark. `result` is the action's title."""

    target: int
    result: str


class Escaped(Fact, tag="escape"):
    target: int


class Disabled(Harm, tag="ship down"):
    """A Ship die is gone. A crewed ship `drifts`, and any other is defeated."""

    target: int
    drifts: bool


class Wrecked(Harm, tag="wreck"):
    target: int
