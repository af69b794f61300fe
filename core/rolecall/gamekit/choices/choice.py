"""One thing that a combatant can do. The turn panel, a sheet's rolls and posts all work from these."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, ClassVar, Generic, Literal, TypeVar

from msgspec import Struct

from rolecall.fight.actions import Action, Several
from rolecall.fight.state import C, Combatant, FightState, S, T
from rolecall.gamekit.combat import AnyGameCombat
from rolecall.structs import replace, with_fields

K = TypeVar("K", bound=AnyGameCombat, covariant=True)
ChoiceValue = str | int | bool
Share = tuple[str, float, str]  # a label, its chance, and the name of a colour in the theme


class ChoiceOption(Struct, frozen=True):
    """Something to set before a choice is taken.

    It is a pick where it has `titles`. Otherwise the type of `default` makes it a tick, a number or text.
    """

    key: str
    label: str
    default: ChoiceValue = 0
    titles: Mapping[Any, str] | None = None
    low: int = 0
    high: int = 0
    caption: str = ""  # shown before a number, or inside an empty text field
    hint: str = ""
    shown: bool = True  # one that is not shown still keeps its value
    new_line: bool = False
    lasts: bool = False  # its value is offered again on the same combatant's next turn

    def fitted(self, value: ChoiceValue | None) -> ChoiceValue:
        """Returns the value if the option can take it, and else the nearest one or the default."""
        if value is None or (self.titles is not None and value not in self.titles):
            return self.default
        if self.titles is None and type(value) is int:
            return max(self.low, min(value, self.high))
        return value


class Selection(Struct, frozen=True):
    """How a choice is taken. An option that was not set reads as "", 0 or False."""

    targets: tuple[int, ...] = ()
    values: Mapping[str, ChoiceValue] = {}
    overruled: bool = False  # the GM is allowing what the rules forbid
    end_turn: bool | None = None  # with None, the turn ends once nothing is left to do in it
    narration: str = ""

    @property
    def target(self) -> int:
        return self.targets[0] if self.targets else 0

    def at(self, *targets: int) -> "Selection":
        return replace(self, targets=targets)

    def text(self, key: str) -> str:
        return str(self.values.get(key, ""))

    def number(self, key: str) -> int:
        return int(self.values.get(key, 0))

    def tick(self, key: str) -> bool:
        return bool(self.values.get(key))


def settle(
    picked: Selection, offer: Callable[[Selection], Iterable[ChoiceOption]]
) -> tuple[Selection, list[ChoiceOption]]:
    """Returns the selection with a fitting value for just the options on offer, and those options."""
    values: dict[str, ChoiceValue] = {}
    settled, options = replace(picked, values=values), []
    for option in offer(settled):
        values[option.key] = option.fitted(picked.values.get(option.key))
        options.append(option)
    return settled, options


class Outlook(Struct, frozen=True):
    """What to expect of a choice. `odds` are further words, for a campaign that shows odds."""

    shares: tuple[Share, ...] = ()
    working: str = ""
    odds: str = ""


def pass_or_fail(chance: float, words: tuple[str, str] = ("Success", "Failure")) -> tuple[Share, ...]:
    return (words[0], chance, "good"), (words[1], 1 - chance, "harm")


class Choice(ABC, Generic[S, T, C, K]):
    """One thing that `who` can do in this state. Nothing is worked out until it is read.

    `key` is stored in posts and standing orders. `name` is for a list, and `title` stands alone.
    """

    verb = "Do it"  # on the button that takes it
    cost = "the turn"  # what it takes, or "" if it is free
    about = ""
    aims: Literal["", "foe", "friend"] = ""  # whom a post of it names
    picks: Literal["none", "one", "several", "all"] = "none"  # how many of its `targets`
    applies = True  # whether to list it now. A post is written early, so it is offered the others too
    can_be_posted = True
    is_usual = False  # whether a turn may open on it
    is_habit: ClassVar[bool] = False  # whether a turn opens on it again if it was the last one taken

    def __init__(
        self,
        combat: K,
        state: FightState[S, T, C],
        who: Combatant[S, T],
        key: str,
        name: str,
        title: str = "",
    ) -> None:
        self.combat, self.state, self.who = combat, state, who
        self.key, self.name, self.title = key, name, title or name

    @abstractmethod
    def actions(self, picked: Selection) -> list[Action]:
        """Returns the actions that it comes to. The last is the main one, and the first decides legality."""

    # A choice overrides whichever of these it needs.

    def targets(self) -> list[Combatant[S, T]]:
        """Returns everyone at whom it might be aimed, including those whom the rules forbid for now."""
        return self.combat.foes(self.state, self.who) if self.aims == "foe" else []

    def options(self, picked: Selection) -> Iterator[ChoiceOption]:
        """Yields its options. `picked` has the value of each one by the time that the next is asked for."""
        return iter(())

    def chance(self, picked: Selection) -> float | None:
        """Returns the chance that it works, or None where nothing is rolled."""
        return None

    def outlook(self, picked: Selection) -> Outlook:
        chance = self.chance(picked)
        return Outlook(() if chance is None else pass_or_fail(chance))

    def aside(self, picked: Selection) -> str:
        """Returns a few words to put beside its name, such as its damage."""
        return ""

    def listed_chance(self, picked: Selection) -> float | None:
        """Returns the chance to put beside its name. One that has targets shows theirs instead."""
        return self.chance(picked) if self.picks == "none" else None

    def target_note(self, picked: Selection) -> str:
        """Returns a word to put beside the picked target, in place of the chance."""
        return ""

    def button(self, picked: Selection) -> str:
        return self.verb

    def reaches(self, picked: Selection) -> bool:
        """Whether the rules allow it on the picked target."""
        return not self.reason(picked)

    def urgency(self, picked: Selection) -> int:
        """Returns more than 0 where a turn should open on it, and less where that is a last resort."""
        return 0

    def merit(self, picked: Selection) -> tuple[float, ...]:
        """Returns how good it is on the picked target, to compare with others of the same urgency."""
        return ()

    def first_targets(self, picked: Selection) -> tuple[int, ...]:
        """Returns whom it is aimed at until someone says otherwise."""
        return self.best_target(picked) if self.picks == "one" else ()

    # What follows is the same for every choice.

    def best_target(self, picked: Selection) -> tuple[int, ...]:
        """Returns the one target with the most merit. One in sight comes first, then a legal one."""
        aimed = [picked.at(each.id) for each in self.targets()]
        best = max(aimed, key=lambda e: (self.is_in_sight(e), self.reaches(e), self.merit(e)), default=None)
        return best.targets if best else ()

    def is_in_sight(self, picked: Selection) -> bool:
        """Whether none of the picked targets is hidden."""
        return not any(self.state.combatants[who].hidden for who in picked.targets)

    def is_aimed(self, picked: Selection) -> bool:
        """Whether it has any target that it needs."""
        return bool(picked.targets) or self.picks in ("none", "all")

    def reason(self, picked: Selection) -> str:
        """Returns why the rules forbid it, or ""."""
        if not self.is_aimed(picked):
            return f"{self.title} needs a target."
        return self.combat.forbidden(self.state, self.actions(picked)[0])

    def settled(self, picked: Selection) -> tuple[Selection, list[ChoiceOption]]:
        return settle(picked, self.options)

    def as_step(self, picked: Selection) -> Action:
        """Returns its actions as one, with the narration."""
        *first, main = self.actions(picked)
        if picked.narration and hasattr(main, "narration"):
            main = with_fields(main, {"narration": picked.narration})
        return Several((*first, main)) if first else main


AnyChoice = Choice[Any, Any, Any, AnyGameCombat]
