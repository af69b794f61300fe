"""What the shared actions report, and its wording."""

from rolecall.fight.facts import Fact
from rolecall.fight.state import C, FightState, S, T
from rolecall.fight.wording import GM_ONLY, Line, Wording, heading, name, names
from rolecall.gamekit.conditions import duration_words


class HurtByHand(Fact, tag="hurt"):
    target: int


class HealedByHand(Fact, tag="heal"):
    target: int


class AfflictedByHand(Fact, tag="give condition"):
    target: int
    result: str


class Afflicted(Fact, tag="condition"):
    target: int
    result: str
    turns: int


class ConditionEnded(Fact, tag="condition ends"):
    target: int
    result: str


class UsedAbility(Fact, tag="ability"):
    actor: int
    targets: tuple[int, ...]
    result: str


class Unaffected(Fact, tag="miss"):
    actor: int
    targets: tuple[int, ...]


class UsesLeft(Fact, tag="uses left"):
    actor: int
    result: int
    ability: str


class GameWording(Wording[S, T, C]):
    """Adds the wording of the shared actions."""

    def line(self, state: FightState[S, T, C], fact: Fact) -> Line:
        match fact:
            case HurtByHand(who):
                return heading(f"Damage to {name(who)}")
            case HealedByHand(who):
                return heading(f"Healing for {name(who)}")
            case AfflictedByHand(who, condition):
                return Line(
                    f"The GM gives {name(who)} a condition.", "aside", GM_ONLY, f"{name(who)}: {condition}"
                )
            case Afflicted(who, condition, turns):
                words = f"{condition.rstrip('.')}, {duration_words(turns)}."
                return Line(f"{name(who)}: {words}", "harm", brief=words)
            case ConditionEnded(who, condition):
                return Line(
                    f"{condition} ends for {name(who)}.", "good", title=f"End {condition} for {name(who)}"
                )
            case UsedAbility(who, targets, ability):
                doing, on = (
                    f"{name(who)} uses {ability}",
                    "" if targets == (who,) else f" on {names(targets)}",
                )
                return heading(doing, on) if len(targets) > 1 else heading(doing + on)
            case Unaffected(who, targets):
                return Line("It fails." if targets == (who,) else f"No effect on {names(targets)}.")
            case UsesLeft(_, left, ability):
                return Line(f"{ability}: {left or 'none'} left.", "aside", GM_ONLY)
        return super().line(state, fact)
