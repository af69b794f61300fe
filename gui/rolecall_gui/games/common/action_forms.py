"""Parts of an action panel that several games have."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, cast

from PySide6.QtWidgets import QTabWidget, QWidget

from rolecall.fight.actions import Action
from rolecall.fight.engine import AnyCombat
from rolecall.fight.state import AnyCombatant, C, Combatant, FightState, S, T
from rolecall.structs import with_fields
from rolecall_gui.games.base import FightHost
from rolecall_gui.widgets.controls import Field, button, label, show_text
from rolecall_gui.widgets.layout import column, row
from rolecall_gui.widgets.notes import commit_typing
from rolecall_gui.widgets.picker import PickerItem
from rolecall_gui.widgets.text import tooltip, tr

K = TypeVar("K", bound=AnyCombat, covariant=True)


@dataclass(frozen=True)
class FightMoment(Generic[S, T, C, K]):
    """The fight as a game's forms are shown it. `actor` is None while it is nobody's turn."""

    state: FightState[S, T, C]
    combat: K
    actor: Combatant[S, T] | None
    fresh: bool  # a new turn, so the suggestions start again
    overruled: bool = False  # the GM is allowing what the rules forbid

    def reason(self, action: Action) -> str:
        """Returns why the rules forbid the action, or ""."""
        return self.combat.forbidden(self.state, action)

    def active(self) -> list[Combatant[S, T]]:
        return [each for each in self.state.lineup() if self.combat.is_active(each)]


M = TypeVar("M", bound=FightMoment[Any, Any, Any, Any])


class ActionForm(QWidget, Generic[M]):
    """A form for one kind of action, with its narration and the button that takes it."""

    moment: M

    def __init__(self, host: FightHost, verb: str, *extras: QWidget) -> None:
        super().__init__()
        self.host = host
        self.go = ActionButtonRow(verb, self._go, *extras)

    def action(self) -> Action | None:
        """Returns the action as the form now describes it, or None while something is missing."""
        raise NotImplementedError

    def show_moment(self, moment: M) -> None:
        raise NotImplementedError

    def check_action(self) -> None:
        """Enables the button if the action is allowed, and otherwise says why it is not."""
        action = self.action()
        self.go.forbid(self.moment.reason(action) if action else "", self.moment.overruled)
        if action is None:
            self.go.button.setEnabled(False)

    def ready_action(self) -> Action | None:
        """Returns the action with its narration, if the button would take it."""
        action = self.action() if self.go.button.isEnabled() else None
        return action and self.completed(with_fields(action, {"narration": self.go.narration.value}))

    def completed(self, action: Any) -> Action:
        """Returns the action with whatever the panel adds to every one."""
        return cast(Action, action)

    def _go(self) -> None:
        if action := self.ready_action():
            self.host.perform(action)


def entry_for(
    host: FightHost, who: AnyCombatant, aside: str = "", detail: str = "", dim: bool = False
) -> PickerItem:
    """Returns a combatant's line in a list, with their health and conditions."""
    health, conditions = host.health(who), ", ".join(host.conditions(who))
    about = tooltip("\n".join(filter(None, (who.name, health.text, conditions, detail))))
    picture = host.thumbnail(who.portrait_id, who.name)
    return PickerItem(
        who.id, who.name, detail, aside, about, dim, picture, health, conditions, host.is_friend(who)
    )


def form_tabs(forms: Mapping[str, QWidget]) -> QTabWidget:
    tabs = QTabWidget()
    tabs.tabBar().setAccessibleName(tr("Kinds of action"))
    for title, form in forms.items():
        form.setContentsMargins(0, 8, 0, 0)
        tabs.addTab(form, title)
    return tabs


class ActionButtonRow(QWidget):
    """Narration and the button that acts. While the rules forbid the action, it says why and is disabled."""

    def __init__(self, verb: str, go: Callable[[], object], *extras: QWidget) -> None:
        super().__init__()
        self.reason = label(look="error", wrap=True)
        self.reason.hide()
        self.narration = Field(tr("Narration"), tr("Describe it for the players"))
        self._go = go
        self.button = button(verb, self._pressed, "primary", "dice")
        self.narration.take_enter(self.button.click)
        self.setLayout(column(self.reason, row((self.narration, 1), *extras, self.button), gap=4))

    def _pressed(self) -> None:
        commit_typing(self.parentWidget() or self)  # a shortcut presses the button without moving the focus
        self._go()

    def forbid(self, reason: str, overruled: bool = False) -> None:
        show_text(self.reason, reason)
        self.button.setEnabled(overruled or not reason)
