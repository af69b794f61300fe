"""What the window needs from a game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec import Struct
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QWidget

from rolecall.dice.sources import Dice
from rolecall.fight.actions import Action, Entrant
from rolecall.fight.state import AnyCombatant, AnyState
from rolecall.gamekit.combat import AnyGameCombat
from rolecall.gamekit.references import Reference
from rolecall.model import Health
from rolecall.packs.entries import Entry
from rolecall.packs.layers import overlaid
from rolecall.packs.rules import AnyRules
from rolecall_gui.games.vehicles import Vehicles
from rolecall_gui.paper.layout import PaperLayout
from rolecall_gui.widgets.drafts import fill_controls, read_controls
from rolecall_gui.widgets.picker import PickerItem
from rolecall_gui.widgets.rolls.roller import Roller
from rolecall_gui.widgets.text import tooltip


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

    def applies(self) -> bool:
        """Whether the choices so far call for this page."""
        return True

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
        self.played: Any = None  # the sheet that was reopened, if any
        self.pages: list[WizardPage] = []

    def revise(self, draft: Any) -> None:
        self.draft = draft
        self.changed.emit()

    def roll_everything(self, dice: Dice) -> None:
        """Starts again, and makes every decision."""
        raise NotImplementedError

    def reopen(self, sheet: Any) -> None:
        """Takes up the choices behind a sheet that `is_built`, and drops the pages that hold none.

        From then on, `sheet` returns that one with the draft's choices, and with every roll kept.
        """
        raise NotImplementedError

    def remarks(self) -> list[str]:
        """Returns what follows from changing a played sheet, beyond the changes that it shows."""
        return []

    def saved(self) -> object:
        """Returns every choice and roll so far, as plain JSON."""
        raise NotImplementedError

    def restore(self, saved: Any) -> None:
        """Takes up what `saved` returned, in a builder that is still new."""
        raise NotImplementedError

    def sheet(self) -> Struct | None:
        """Returns the sheet so far, or None while there is too little to show."""
        raise NotImplementedError


class SceneEditor(QWidget):
    """The game's settings for a fight, before it starts and while it runs."""

    def __init__(self, rules: AnyRules, scene: Any | None) -> None:
        super().__init__()

    def show_entrants(self, entrants: Sequence[Entrant]) -> None:
        return

    def leave_out_the_opening(self) -> None:
        """Hides the settings that say how a fight opens, for one that has been started."""

    def scene(self) -> Struct:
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

    def sheet(self, name: str) -> Struct:
        raise NotImplementedError


@dataclass(frozen=True)
class FightHost:
    """What the turn panel and a game's board may ask of the fight window."""

    perform: Callable[[Action], object]
    thumbnail: Callable[[str | None, str], Callable[[int], QPixmap]]
    combat: Callable[[], AnyGameCombat]
    rules: Callable[[], AnyRules]  # asked each time, since the campaign can change mid-fight
    health: Callable[[AnyCombatant], Health]
    conditions: Callable[[AnyCombatant], list[str]]  # their names
    is_friend: Callable[[AnyCombatant], bool]
    select: Callable[[Sequence[int]], object]  # in the order of play
    selected: Callable[[], list[int]]

    def row_for(self, who: AnyCombatant, aside: str = "", dim: bool = False) -> PickerItem:
        """Returns a combatant's row in a list, with their health and conditions."""
        health, conditions = self.health(who), ", ".join(self.conditions(who))
        about = tooltip("\n".join(filter(None, (who.name, health.text, conditions))))
        picture = self.thumbnail(who.portrait_id, who.name)
        return PickerItem(
            who.id, who.name, "", aside, about, dim, picture, health, conditions, self.is_friend(who)
        )


class Board(QWidget):
    """A game's picture of the fight, over the turn panel. `switches` go in the line below it.

    `taken` carries a Choice to take, `picked` a combatant who was clicked, and `group_picked` a list of them.
    """

    taken = Signal(object)
    picked = Signal(int)
    group_picked = Signal(object)
    switches: Sequence[QWidget] = ()

    def __init__(self, host: FightHost) -> None:
        super().__init__()
        self.host = host

    def show_state(self, state: AnyState, actor: AnyCombatant | None) -> None:
        self.hide()


class Aftermath(QWidget):
    """What the game asks when a fight ends."""

    changed = Signal()

    def value(self) -> object:
        return None


@dataclass(frozen=True)
class GameUi:
    """A game's own parts of the window."""

    paper: PaperLayout
    builder: Callable[[AnyRules, Roller], Builder]
    scene_editor: Callable[[AnyRules, Any], SceneEditor] = SceneEditor
    foe_form: Callable[[AnyRules], FoeForm] = FoeForm
    board: type[Board] = Board
    aftermath: type[Aftermath] = Aftermath
    vehicles: Vehicles | None = None

    def crew_of(self, sheet: object) -> list[Reference] | None:
        """Returns a vehicle's crew, or None for any other sheet."""
        return self.vehicles.crew(sheet) if self.vehicles else None
