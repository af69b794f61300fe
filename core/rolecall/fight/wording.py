"""Puts a fight's facts, rolls and rulings into words. Each game extends this with its own."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Generic

from msgspec import Struct

from rolecall.dice.rolling import Roll
from rolecall.fight import facts
from rolecall.fight.events import Tone
from rolecall.fight.state import AnyState, C, Combatant, FightState, S, T
from rolecall.fight.throws import RollRequest, Throw
from rolecall.model import Chip
from rolecall.structs import replace
from rolecall.text import counted, listed

GM_ONLY = ""  # as a line's `public`
# The names of the rolls that the engine knows, whatever the game.
INITIATIVE_ROLL = "initiative"
FREE_ROLL = "free"  # from the dice box
TARGET_ROLL = "target"  # by which tactics pick a target. It is never shown or asked for
_NAME = re.compile("\x01([0-9]{1,9})\x02")


class Line(Struct, frozen=True):
    """A sentence for the log. `public` is what the players may read, where that is not the same.

    `title` names the step for Undo, if this is its first line to have one.
    """

    text: str
    tone: Tone = "plain"
    public: str | None = None
    title: str = ""
    rolls: tuple[Roll, ...] = ()
    brief: str = ""  # as in LogLine


def name(who: int) -> str:
    """Returns a placeholder for a combatant's name, which is filled in apart for the GM and the players."""
    return f"\x01{who}\x02"


def names(group: Iterable[int]) -> str:
    return listed(map(name, group))


def heading(doing: str, more: str = "") -> Line:
    """Returns the line that opens an action, and names its step. The short log leaves `more` out."""
    return Line(f"{doing}{more}.", "action", title=doing, brief=f"{doing}." if more else "")


def split_names(text: str, state: AnyState) -> tuple[str | int, ...]:
    """Returns the text as words, and the ids of the combatants whose placeholders stood between them."""
    parts: list[str | int] = list(_NAME.split(text))
    parts[1::2] = [int(part) if int(part) in state.combatants else part for part in parts[1::2]]
    return tuple(part for part in parts if part != "")


def fill_names(text: str, state: AnyState) -> str:
    parts = split_names(text, state)
    return "".join(part if isinstance(part, str) else state.combatants[part].name for part in parts)


def _tally(kinds: dict[str, int]) -> str:
    """Returns, for instance, "Boss and Orc ×8"."""
    return listed(kind + (f" ×{count}" if count > 1 else "") for kind, count in kinds.items())


def _all_do(group: Sequence[int], verb: str) -> str:
    return f"{names(group)} {verb}{'s' if len(group) == 1 else ''}"


def verdict_words(winner: str) -> str:
    return f"Victory for {winner}" if winner else "Nobody is left standing"


class Wording(ABC, Generic[S, T, C]):
    """A forecast never calls it, so nothing here may roll a die or decide a result."""

    @abstractmethod
    def scene(self, scene: C) -> str:
        """Returns the fight's settings in a few words."""

    @abstractmethod
    def chips(self, state: FightState[S, T, C], combatant: Combatant[S, T]) -> list[Chip]:
        """Returns the conditions and marks that are shown beside a combatant."""

    @abstractmethod
    def roll_label(self, request: RollRequest) -> str:
        """Returns what a roll is for, as someone with real dice is asked for it."""

    @abstractmethod
    def roll_line(self, request: RollRequest, throw: Throw) -> Line | None:
        """Returns the log's line for a roll, or None where a fact will show the dice instead.

        It is not asked about a throw that is only a verdict, since that reads the same in every game.
        """

    @abstractmethod
    def ruling(self, result: str, target: int, about: object) -> tuple[str, dict[str, str]]:
        """Returns the label of a result that the GM may override, and its choices. A number has none."""

    def roll_hint(self, request: RollRequest) -> str:
        """Returns what a test takes to succeed, for whoever rolls it at the table."""
        return ""

    def verdicts(self, request: RollRequest) -> dict[str, str]:
        """Returns the word for each verdict that a test can come to."""
        return {}

    def question(self, result: str, target: int, about: object) -> str:
        """Returns the question that `ActionContext.ask` puts to the GM."""
        raise NotImplementedError

    def band(self, state: FightState[S, T, C], combatant: Combatant[S, T]) -> str:
        """Returns the heading under which a combatant is listed in the order of play."""
        return ""

    def beside_health(self, combatant: Combatant[S, T]) -> str:
        """Returns one more figure to show with a combatant's health, in a word or two."""
        return ""

    def line(self, state: FightState[S, T, C], fact: facts.Fact) -> Line:
        """Returns the log's line for a fact. A game handles its own, and passes the rest up to here."""
        match fact:
            case facts.Narrated(_, text, shared):
                return Line(text, "narration", None if shared else GM_ONLY, title="Narration")
            case facts.InboxSet(resolved):
                return Line("", title=f"Resolve round {resolved}" if resolved else "Change the inbox")
            case facts.Postponed(who):
                return Line(f"{name(who)} has a choice to make.", title=f"Wait for {name(who)}'s choice")
            case facts.Began():
                return Line("", title="Begin the fight")
            case facts.Arrived(group, side, kinds):
                brief = f"Joining for {side}: {_tally(kinds)}." if len(kinds) < len(group) else ""
                return Line(f"Joining for {side}: {names(group)}.", title="Add combatants", brief=brief)
            case facts.Passed(who):
                return Line(f"{name(who)}'s turn ends.", title=f"End {name(who)}'s turn")
            case facts.Proceeded():
                return Line("", title="Begin the next turn")
            case facts.WentAhead(who):
                return Line(
                    f"{name(who)} goes ahead, this round.", "plain", GM_ONLY, f"Let {name(who)} go now"
                )
            case facts.Withdrew(group, surrender, kinds):
                verb = "surrender" if surrender else "flee"
                seen = [who for who in group if not state.combatants[who].hidden] or group
                brief = f"{_tally(kinds)} {verb}." if len(kinds) < len(group) else ""
                return replace(heading(_all_do(group, verb)), public=f"{_all_do(seen, verb)}.", brief=brief)
            case facts.RolledDice(dice):
                return Line("", title=f"Roll {dice}")
            case facts.PlayedTurns(group):
                others = f" and {counted(len(group) - 1, 'other')}" if len(group) > 1 else ""
                return Line("", title=f"Play the turn of {name(group[0])}{others}")
            case facts.Left(who):
                return heading(f"{name(who)} leaves the fight")
            case facts.Returned(who):
                return heading(f"{name(who)} returns to the fight")
            case facts.ChangedSide(who, side):
                return heading(f"{name(who)} goes over to {side}")
            case facts.Concealed(group, hidden):
                text = f"{'Hidden from' if hidden else 'Revealed to'} the players: {names(group)}."
                return Line(text, "plain", GM_ONLY, f"{'Hide' if hidden else 'Reveal'} {names(group)}")
            case facts.Reordered():
                return Line("", title="Change the order")
            case facts.SceneSet(scene):
                text = f"The GM changes the fight. {self.scene(scene)}."
                return Line(text, "ruling", GM_ONLY, "Change the fight's settings")
            case facts.SheetEdited(who, changes):
                text = f"GM override. {name(who)}: {'; '.join(changes) or 'sheet edited'}."
                return Line(text, "ruling", GM_ONLY, f"Edit {name(who)}")
            case facts.SheetRolled(who, rolled):
                doing = f"{name(who)}: {rolled.title}"
                return Line(f"{doing}.", "action", title=doing, rolls=rolled.rolls)
            case facts.SheetRollResult(_, verdict, changes):
                sentences = (f"{words.rstrip('.')}." for words in (verdict, "; ".join(changes)) if words)
                return Line(" ".join(sentences), public=GM_ONLY)
            case facts.Overruled(reason):
                return Line(f"The GM overrules: {reason}", "ruling", GM_ONLY)
            case facts.BackInFight(who):
                return Line(f"{name(who)} is back in the fight.", "good")
            case facts.Decided(winner):
                return Line(f"{verdict_words(winner)}.", "good")
            case facts.Finished():
                return Line("The fight ends.", "action", title="End the fight")
            case facts.FateMet(who, fate):
                return Line(f"{name(who)}'s fate: {fate}.")
        raise TypeError(f"{fact!r} has no wording")
