"""Actions that every game has, and that each plays through its own rules for damage and conditions."""

from rolecall.fight.actions import Action
from rolecall.gamekit.abilities import AbilityEntry


class Hurt(Action, frozen=True):
    """Deals damage by the GM's word.

    `amount` is a number or dice. Armour or a save applies if `protected`, and `modifier` is the save's.
    """

    who: int
    amount: str
    protected: bool = True
    modifier: int = 0


class Heal(Action, frozen=True):
    who: int
    amount: str


class Afflict(Action, frozen=True):
    """Gives a condition: the pack's of that name, or else one that has only this `modifier`.

    It lasts for `turns`, or with 0 until it is ended. In a game that has such tests, `until` names the test
    that ends it, which `costs_action` or not.
    """

    who: int
    name: str
    turns: int = 1
    until: str = ""
    costs_action: bool = False
    modifier: int = 0


class Lift(Action, frozen=True):
    """Ends a condition."""

    who: int
    name: str


class UseAbility(Action, frozen=True):
    """Uses an ability, on `targets` where it is aimed.

    It holds the whole ability, so a later change to a pack can't alter the step. A positive `modifier`
    helps its user's test, in the game's own unit, and `edge` is for a game that has Advantage.
    """

    who: int
    ability: AbilityEntry
    targets: tuple[int, ...] = ()
    overruled: bool = False
    end_turn: bool = True
    narration: str = ""
    modifier: int = 0
    edge: str = ""


KitAction = Hurt | Heal | Afflict | Lift | UseAbility
