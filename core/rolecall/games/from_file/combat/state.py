"""What a fight knows of a combatant beyond their sheet, and what can be done in one."""

import msgspec
from msgspec import Struct

from rolecall.fight.actions import Action
from rolecall.fight.context import ActionContext
from rolecall.fight.state import Combatant, FightState
from rolecall.gamekit.choices.choice import ChoiceValue
from rolecall.games.from_file.sheet import Sheet


class Scene(Struct, frozen=True):
    """A game file has no settings for a fight."""


class Status(Struct, frozen=True, omit_defaults=True):
    """`blow` is the highest damage so far, where only the highest of a side's blows on them will land."""

    initiative: int = 0
    blow: int | None = None
    struck_by: str = ""  # that side
    morale_checks: tuple[int, ...] = ()  # those that have come up for them, by place in the file


Fighter = Combatant[Sheet, Status]
State = FightState[Sheet, Status, Scene]
Context = ActionContext[Sheet, Status, Scene]
OptionValues = dict[str, ChoiceValue]  # the options that were set for a roll, by key


class Attack(Action, frozen=True):
    """Attacks `target`, and with a blast some `others` too."""

    who: int
    target: int
    weapon: str
    others: tuple[int, ...] = ()
    options: OptionValues = msgspec.field(default_factory=dict)
    overruled: bool = False
    narration: str = ""


class RollTest(Action, frozen=True):
    """A test at any time, which takes no turn."""

    who: int
    test: str
    options: OptionValues = msgspec.field(default_factory=dict)
    narration: str = ""


class TakeAction(Action, frozen=True):
    """One of the file's own actions."""

    who: int
    label: str
    overruled: bool = False
    narration: str = ""


class Flee(Action, frozen=True):
    who: int
    overruled: bool = False
    narration: str = ""


class ApplyOwed(Action, frozen=True):
    """Makes the changes that tables have left for after the fight."""

    who: int


FileAction = Attack | RollTest | TakeAction | Flee | ApplyOwed
