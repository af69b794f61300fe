"""What the window needs from a game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from rolecall.dice.sources import Dice
from rolecall.fight.actions import Action, Entrant
from rolecall.fight.state import AnyCombatant, AnyState
from rolecall.gamekit.references import Reference
from rolecall.model import Health
from rolecall.packs.entries import Entry
from rolecall.packs.layers import overlaid
from rolecall.packs.rules import AnyRules
from rolecall_gui.games.vehicles import Vehicles
from rolecall_gui.paper.layout import PaperLayout
from rolecall_gui.widgets.drafts import fill_controls, read_controls
from rolecall_gui.widgets.rolls.roller import Roller


class WizardPage(QWidget):
    """One decision in the wizard."""

    title = ""
    lead = ""
    templates: Sequence[Entry] = ()  # what a custom entry for this page can start from
    finder: QWidget | None = None  # the search field or list that typing anywhere on the page goes to

    def take(self, entry: Any) -> None:
        """Chooses an entry that is of the same kind as one of `templates`."""
        raise NotImplementedError

    def on_offer(self, *chosen: Entry | None) -> Sequence[Any]:
        """Returns the templates, and any custom entry that was chosen."""
        return overlaid(self.templates, filter(None, chosen))

    def missing(self) -> list[str]:
        return []

    def roll_for_me(self, dice: Dice) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        """Shows the builder's draft as it now stands."""


class Builder(QObject):
    """A game's part of the wizard: a draft, and the pages that work on it."""

    changed = Signal()

    def __init__(self, rules: AnyRules, roller: Roller) -> None:
        super().__init__(roller)
        self.rules, self.roller = rules, roller
        self.draft: Any = None
        self.pages: list[WizardPage] = []

    def revise(self, draft: Any) -> None:
        self.draft = draft
        self.changed.emit()

    def roll_everything(self, dice: Dice) -> None:
        """Starts again, and makes every decision."""
        raise NotImplementedError

    def saved(self) -> Any:
        """Returns every choice and roll so far, as plain JSON."""
        raise NotImplementedError

    def restore(self, saved: Any) -> None:
        """Takes up what `saved` returned, in a builder that is still new."""
        raise NotImplementedError

    def sheet(self) -> Any:
        """Returns the sheet so far, or None while there is too little to show."""
        raise NotImplementedError


class SceneEditor(QWidget):
    """The game's settings for a fight, before it starts and while it runs."""

    def __init__(self, rules: AnyRules, scene: Any | None) -> None:
        super().__init__()

    def show_entrants(self, entrants: Sequence[Entrant]) -> None:
        return

    def scene(self) -> Any:
        raise NotImplementedError

    def draft(self) -> dict[str, Any]:
        """Returns what has been entered, as plain JSON."""
        return read_controls(self)

    def show_draft(self, draft: dict[str, Any]) -> None:
        fill_controls(self, draft)


class FoeForm(QWidget):
    """The least that a foe needs, apart from a name."""

    def __init__(self, rules: AnyRules) -> None:
        super().__init__()
        self.rules = rules

    def sheet(self, name: str) -> Any:
        raise NotImplementedError


@dataclass(frozen=True)
class FightHost:
    """What a game's turn panel may ask of the fight window."""

    perform: Callable[[Action], object]
    thumbnail: Callable[[str | None, str], Callable[[int], Any]]
    rules: Callable[[], AnyRules]  # asked each time, since the campaign can change mid-fight
    health: Callable[[AnyCombatant], Health]
    conditions: Callable[[AnyCombatant], list[str]]  # their names
    is_friend: Callable[[AnyCombatant], bool]
    select: Callable[[Sequence[int]], object]  # in the order of play
    selected: Callable[[], list[int]]


class ActionPanel(QWidget):
    """What the acting combatant can do. `actor` is None whenever it is nobody's turn."""

    def __init__(self, host: FightHost) -> None:
        super().__init__()
        self.host = host

    def display(self, state: AnyState, combat: Any, actor: AnyCombatant | None) -> None:
        raise NotImplementedError

    def ready_action(self) -> Action | None:
        """Returns the action that Enter would take now, if it is allowed."""
        return None

    def combatant_actions(self, who: AnyCombatant) -> dict[str, Action]:
        """Returns the game's own items for a combatant's menu."""
        return {}

    def fight_actions(self) -> dict[str, Action]:
        """Returns the game's own items for the fight's menu."""
        return {}

    def stepped(self, action: object) -> None:
        """Clears whatever was entered for an action, now that it has been taken."""


class Aftermath(QWidget):
    """What the game asks when a fight ends."""

    changed = Signal()

    def value(self) -> Any:
        return None


@dataclass(frozen=True)
class GameUi:
    """A game's own parts of the window. One that has fights needs the three for those."""

    paper: PaperLayout
    builder: Callable[[AnyRules, Roller], Builder]
    scene_editor: type[SceneEditor] = SceneEditor
    foe_form: Callable[[AnyRules], FoeForm] = FoeForm
    action_panel: type[ActionPanel] = ActionPanel
    aftermath: type[Aftermath] = Aftermath
    vehicles: Vehicles | None = None

    def crew_of(self, sheet: object) -> list[Reference] | None:
        """Returns a vehicle's crew, or None for any other sheet."""
        return self.vehicles.crew(sheet) if self.vehicles else None
