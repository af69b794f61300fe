"""Parts of an action panel that several games have."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from PySide6.QtWidgets import QTabWidget, QWidget

from rolecall.fight.actions import Action
from rolecall.fight.engine import AnyCombat
from rolecall.fight.state import AnyCombatant, C, Combatant, FightState, S, T
from rolecall.structs import with_fields
from rolecall_gui.games.base import FightHost
from rolecall_gui.widgets.controls import Field, button, label, show_text
from rolecall_gui.widgets.layout import column, headed, row
from rolecall_gui.widgets.notes import commit_typing
from rolecall_gui.widgets.picker import Picker, PickerItem
from rolecall_gui.widgets.text import tr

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

    def take(self, action: Any) -> None:
        self.host.perform(action)

    def check_action(self) -> None:
        """Enables the button if the action is allowed, and otherwise says why it is not."""
        action = self.action()
        self.go.forbid(self.moment.reason(action) if action else "", self.moment.overruled)
        if action is None:
            self.go.button.setEnabled(False)

    def _go(self) -> None:
        if action := self.action():
            self.take(with_fields(action, {"narration": self.go.narration.value}))


def entry_for(
    host: FightHost, who: AnyCombatant, aside: str = "", detail: str = "", dim: bool = False
) -> PickerItem:
    return PickerItem(
        who.id, who.name, detail, aside, dim=dim, picture=host.thumbnail(who.portrait_id, who.name)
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
        self.narration = Field(tr("Narration"), tr("Describe it"))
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


class DamageHealingForm(QWidget):
    """Direct damage and healing, for anyone and at any time. `hurt` and `heal` make the game's action."""

    def __init__(
        self,
        host: FightHost,
        hurt: Callable[[int, str], Action],
        heal: Callable[[int, str], Action],
        *extras: QWidget,
    ) -> None:
        super().__init__()
        self._host = host
        self.who, self.amount = (
            Picker(tr("Who is affected"), lines=1),
            Field(tr("Amount"), tr("A number, or dice")),
        )
        buttons = row(
            button(tr("Damage"), lambda: self._do(hurt)), button(tr("Heal"), lambda: self._do(heal))
        )
        self.setLayout(
            row((self.who, 1), (column(headed(tr("Amount"), self.amount), *extras, buttons, None), 1), gap=12)
        )

    def show_combatants(self, everyone: Iterable[tuple[AnyCombatant, str]]) -> None:
        """Each with their health in words."""
        self.who.offer([entry_for(self._host, each, health) for each, health in everyone if not each.left])

    def _do(self, action: Callable[[int, str], Action]) -> None:
        if self.who.value:
            self._host.perform(action(self.who.value, self.amount.value))
