"""The card of health and conditions."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from rolecall.errors import RolecallError
from rolecall.gamekit.choices.acts import SheetAct
from rolecall.gamekit.choices.in_play import SheetInPlay
from rolecall.model import Health
from rolecall_gui.widgets.cards.hit_points import HealthBar
from rolecall_gui.widgets.controls import CommandField, button, label, pop_up_under, show_text
from rolecall_gui.widgets.dialogs import ask_text
from rolecall_gui.widgets.fitting import FoldingRow
from rolecall_gui.widgets.flow import Flow
from rolecall_gui.widgets.layout import Card, fill, row
from rolecall_gui.widgets.text import caption, tooltip, tr


class HealthCard(Card):
    """Takes damage and healing, and gains and ends conditions. `settings` stand beside the conditions."""

    def __init__(
        self, take: Callable[[SheetAct], object], rest: Callable[[], object], settings: Sequence[QWidget]
    ) -> None:
        super().__init__("")
        self._take = take
        self.words, self._bar = label(look="subtitle"), HealthBar()
        self.amount = CommandField(tr("Amount"), tr("3, d6, or +3 to heal"))
        self.amount.take_enter(self._entered)
        self.amount.setFixedWidth(self.fontMetrics().horizontalAdvance(self.amount.placeholderText()) + 28)
        self._damage, self.rest = button(tr("Damage"), partial(self._change, False)), button(tr("Rest"), rest)
        self._add = button(tr("Add a condition"), self._offer_conditions, "link")
        self.menu, self._flow = QMenu(self), Flow()
        self._chips: list[QPushButton] = []
        self._states = label(look="error")
        for each in (*settings, self._states, self._add):
            self._flow.addWidget(each)
        self._heal = button(tr("Heal"), partial(self._change, True))
        controls = row(self.amount, self._damage, self._heal, self.rest, gap=6)
        top = FoldingRow((row(self.words, (self._bar, 1), gap=6), 1), controls, gap=6)
        fill(self.body, top, self._flow)

    def offer_rest(self, name: str, description: str) -> None:
        """Describes the game's usual rest, which may have a name. A game with no description has no rest."""
        self.rest.setToolTip(tooltip("\n".join(filter(None, (name, description)))))
        self.rest.setVisible(bool(description))

    def show_play(self, play: SheetInPlay, health: Health, detail: str) -> None:
        self._play, self._bar.health = play, health
        self._bar.update()
        self.words.setText(health.text)
        self.words.setToolTip(detail)
        has_pips = any(each.pips for each in play.acts)  # which say exactly what is lost
        for each in (self.amount, self._damage):
            each.setVisible(bool(health.text) and not has_pips)
        for part in (self.words, self._bar, self._heal):
            part.setVisible(bool(health.text))
        show_text(self._states, " · ".join(each.text for each in play.states))
        self._states.setToolTip(tooltip("\n".join(each.detail for each in play.states)))
        while len(self._chips) < len(play.conditions):
            self._chips.append(button("", partial(self._end, len(self._chips)), "trouble"))
            self._flow.addWidget(self._chips[-1])
        for chip in self._chips[len(play.conditions) :]:
            chip.hide()
        for chip, held in zip(self._chips, play.conditions, strict=False):
            chip.setText(caption(f"{held.name}  ✕"))
            chip.setAccessibleName(tr("End {}").format(held.name))
            chip.setToolTip(tooltip(f"{held.entry.text}\n{chip.accessibleName()}".strip()))
            chip.show()

    def _entered(self) -> None:
        if self.amount.value:
            self._change(self.amount.value.startswith("+"))

    def _change(self, is_healing: bool) -> None:
        amount = self.amount.value.lstrip("+-− ") or "1"
        self._take(self._play.healing(amount) if is_healing else self._play.damage(amount))
        self.amount.keep_for_next_time()

    def _end(self, place: int) -> None:
        self._take(self._play.ending(self._play.conditions[place].name))

    def _gain(self, name: str) -> None:
        if not name:
            raise RolecallError(tr("Name the condition."))
        self._take(self._play.gaining(name))

    def _offer_conditions(self) -> None:
        self.menu.clear()
        self.menu.setToolTipsVisible(True)
        for each in self._play.combat.content.conditions:
            self.menu.addAction(caption(each.name), partial(self._gain, each.name)).setToolTip(
                tooltip(each.text)
            )
        ask = partial(ask_text, self, tr("Add a condition"), tr("Condition"), tr("Add"), self._gain)
        self.menu.addAction(tr("Another…"), lambda: ask())
        pop_up_under(self.menu, self._add)
