"""The frame of every game's turn panel: the actor's abilities, over the game's own forms."""

from collections.abc import Callable
from functools import partial
from typing import Any, cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu, QStackedWidget, QWidget

from rolecall.fight.actions import Action
from rolecall.gamekit import ability_use
from rolecall.gamekit.abilities import AbilityEntry, Usable, ability_words
from rolecall.gamekit.actions import UseAbility
from rolecall.gamekit.combat import AnyGameCombat
from rolecall.structs import replace
from rolecall.text import listed, percent
from rolecall_gui.games.base import ActionPanel, FightHost
from rolecall_gui.games.common.action_forms import ActionForm, FightMoment, entry_for
from rolecall_gui.widgets.controls import action, button, label
from rolecall_gui.widgets.layout import Item, column, holder, row
from rolecall_gui.widgets.picker import Picker
from rolecall_gui.widgets.rolls.odds_bar import if_odds
from rolecall_gui.widgets.sending.copy_menu import menu_button
from rolecall_gui.widgets.text import caption, tooltip, tr

AnyMoment = FightMoment[Any, Any, Any, AnyGameCombat]
_MOST_BUTTONS = 3  # the rest of the abilities go in a menu


class AbilityForm(ActionForm[AnyMoment]):
    """Aims one ability, and shows whom it would catch and their odds."""

    def __init__(self, host: FightHost, complete: Callable[[Any], Action]) -> None:
        super().__init__(host, tr("&Use it"))
        self._complete = complete
        self.ability: AbilityEntry | None = None
        self.about, self.catches = label(wrap=True), label(look="muted", wrap=True)
        self.targets = Picker(tr("Aim at"), lines=1, empty=tr("Nobody is in reach."))
        self.targets.changed.connect(self._show_caught)
        self.targets.chosen.connect(self.go.button.click)
        self.setLayout(column(self.about, (self.targets, 1), self.catches, self.go, gap=5))
        self.setFocusProxy(self.targets)

    def completed(self, action: Any) -> Action:
        return self._complete(action)

    def action(self) -> UseAbility | None:
        if not (self.moment.actor and self.ability):
            return None
        aimed = tuple(self.targets.values) if self.ability.is_aimed else ()
        return UseAbility(self.moment.actor.id, self.ability, aimed, self.moment.overruled)

    def show_moment(self, moment: AnyMoment) -> None:
        self.moment = moment
        if (use := self.action()) is None:
            return
        combat, state, ability = moment.combat, moment.state, use.ability
        user = state.combatants[use.who]
        distances = combat.spot_of(state, user) is not None
        words = ability_words(ability, distances)
        self.about.setText(f"{ability.name}: {words}. {ability.text}".strip())
        several = ability.targets == "spot" and not distances
        modes = Picker.SelectionMode
        self.targets.setSelectionMode(
            modes.MultiSelection
            if several
            else modes.SingleSelection
            if ability.is_aimed
            else modes.NoSelection
        )
        near = sorted(ability_use.in_reach(combat, state, use), key=lambda each: -self._worth(use, each.id))
        entries = [entry_for(self.host, each, self._chance(use, each.id)) for each in near]
        self.targets.offer(entries, first=ability.is_aimed and not several)
        self._show_caught()

    def aim_afresh(self) -> None:
        """Aims at those who are selected in the order of play, or else at the most useful target."""
        offered = [each.value for each in self.targets.entries]
        wanted = [who for who in offered if who in self.host.selected()]
        if self.targets.selectionMode() == Picker.SelectionMode.SingleSelection:
            wanted = (wanted or offered)[:1]
        self.targets.select(wanted if self.ability and self.ability.is_aimed else ())

    def _worth(self, use: UseAbility, target: int) -> float:
        """Returns how good a target is: by the foes that it would catch, or by the wounds to heal."""
        state, aimed = self.moment.state, replace(use, targets=(target,))
        side, victim = state.combatants[use.who].side, state.combatants[target]
        if not use.ability.is_hostile:
            return -self.host.health(victim).share
        caught = ability_use.caught(self.moment.combat, state, aimed)
        return sum(-2 if each.side == side else 1 for each in caught) + (victim.side != side) / 2

    def _chance(self, use: UseAbility, target: int) -> str:
        if not use.ability.test:
            return ""
        return if_odds(
            self.host.rules(), percent(self.moment.combat.ability_chance(self.moment.state, use, target))
        )

    def _show_caught(self) -> None:
        self.check_action()
        if use := self.action():
            caught = [each.name for each in ability_use.caught(self.moment.combat, self.moment.state, use)]
            waiting = tr("Click everyone whom it catches.") if use.ability.targets == "spot" else ""
            self.catches.setText(tr("It reaches {}.").format(listed(caught)) if caught else waiting)


class TurnPanel(ActionPanel):
    """Shows the actor's abilities over a game's own forms.

    A game calls `lay_out` once, and `show_abilities` from its `display`.
    """

    def __init__(self, host: FightHost) -> None:
        super().__init__(host)
        self.ability_form = AbilityForm(host, self.completed)
        self._abilities: list[Usable] = []
        self._chips = [
            button("", partial(self._pick_number, place), "chip", "sparkle", tr("Ability"))
            for place in range(_MOST_BUTTONS)
        ]
        for chip in self._chips:
            chip.setCheckable(True)
        self._menu = QMenu(self)
        self._menu.aboutToShow.connect(self._fill_menu)
        self._more = menu_button(tr("More abilities"), self._menu)
        self._ability_bar = holder(row(*self._chips, self._more, None, gap=4))
        self._pages = QStackedWidget()
        self._moment: AnyMoment | None = None
        for number in range(1, 10):
            action(self, "", partial(self._pick_number, number - 1), f"Ctrl+{number}")

    def lay_out(self, forms: QWidget, *above: Item) -> None:
        self._pages.addWidget(forms)
        self._pages.addWidget(self.ability_form)
        self.setLayout(column(*above, self._ability_bar, (self._pages, 1), gap=5))
        self.setFocusProxy(forms)

    def current_form(self) -> ActionForm[Any] | None:
        """Returns the game's own form that is on show."""
        raise NotImplementedError

    def completed(self, action: Any) -> Action:
        """Returns an action with the panel's own choices added, such as whether it ends the turn."""
        return cast(Action, action)

    def ready_action(self) -> Action | None:
        form = self.ability_form if self.ability_form.ability else self.current_form()
        return form.ready_action() if form and form.isVisibleTo(self) else None

    def show_abilities(self, moment: AnyMoment) -> None:
        self._moment, picked = moment, self.ability_form.ability
        held = moment.combat.abilities_of(moment.actor.sheet) if moment.actor else []
        self._abilities = [each for each in held if each.left != 0]
        still_there = not moment.fresh and any(each.entry == picked for each in self._abilities)
        self._show_ability(picked if still_there else None)

    def stepped(self, action: object) -> None:
        if isinstance(action, UseAbility):
            self.ability_form.go.narration.clear()
            self.ability_form.ability = None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.ability_form.ability:
            self._pick(self.ability_form.ability)
        else:
            super().keyPressEvent(event)

    def _pick_number(self, place: int) -> None:
        if place < len(self._abilities):
            self._pick(self._abilities[place].entry)

    def _pick(self, ability: AbilityEntry) -> None:
        self._show_ability(None if ability == self.ability_form.ability else ability)
        if self.ability_form.ability:
            self.ability_form.aim_afresh()
        self.setFocus()

    def _show_ability(self, ability: AbilityEntry | None) -> None:
        self.ability_form.ability = ability
        if ability and self._moment:
            self.ability_form.show_moment(self._moment)
        self._pages.setCurrentIndex(1 if ability else 0)
        if page := self._pages.currentWidget():
            self.setFocusProxy(page)
        for place, chip in enumerate(self._chips):
            chip.setVisible(place < len(self._abilities))
            if place < len(self._abilities):
                held = self._abilities[place]
                chip.setText(_title(held))
                chip.setAccessibleName(held.entry.name)
                chip.setToolTip(tooltip(f"{ability_words(held.entry)}\nCtrl+{place + 1}"))
                chip.setChecked(held.entry == ability)
        self._more.setVisible(len(self._abilities) > _MOST_BUTTONS)
        self._ability_bar.setVisible(bool(self._abilities))

    def _fill_menu(self) -> None:
        self._menu.clear()
        for each in self._abilities[_MOST_BUTTONS:]:
            self._menu.addAction(_title(each), partial(self._pick, each.entry))


def _title(held: Usable) -> str:
    return caption(held.entry.name) + ("" if held.left is None else f" ×{held.left}")
