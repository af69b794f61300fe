"""The box under a fight's log, for dice and notes. It says who will see a line while that is being typed."""

import re

from PySide6.QtWidgets import QWidget

from rolecall.dice.notation import parse
from rolecall.fight import actions
from rolecall_gui.combat.controller import FightController
from rolecall_gui.widgets.controls import Field, check, label
from rolecall_gui.widgets.fitting import FoldingRow
from rolecall_gui.widgets.layout import column, holder
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.text import tr


class NoteBox(QWidget):
    """A line is the GM's alone unless `tell` is ticked for it."""

    def __init__(self, controller: FightController) -> None:
        super().__init__()
        self._controller = controller
        self.field = Field(tr("Dice or a note"), tr("Roll dice, or add a line (Ctrl+R)"))
        self.field.take_enter(self._roll_or_note)
        self.audience = label(look="muted")
        self.tell = check(tr("Tell the pla&yers"), self._told)
        self._who_sees = holder(FoldingRow((self.audience, 1), self.tell, gap=4))
        self.setLayout(column(self._who_sees, self.field, gap=2))
        self.field.textChanged.connect(self._refresh)
        self._refresh()

    @property
    def _is_roll(self) -> bool:
        """Whether the text opens with dice, such as "2d6 + 1"."""
        return bool(re.match(r"(?i)[-+*(\s0-9]*d[0-9%]", self.field.value))

    def _told(self) -> None:
        self._refresh()
        self.field.setFocus()

    def _refresh(self) -> None:
        if not self.field.text():
            self.tell.setChecked(False)
        is_told = self.tell.isChecked() and not self._is_roll
        self.audience.setText(tr("This goes in the report.") if is_told else tr("Only you will see this."))
        self.tell.setVisible(not self._is_roll)
        self._who_sees.setVisible(bool(self.field.text()))

    def _roll_or_note(self) -> None:
        text, is_roll, is_told = self.field.value, self._is_roll, self.tell.isChecked()
        with reporting(self):
            if is_roll:
                parse(text)  # a slip is refused while it is still in the box
            if text:
                self.field.clear()
                self._controller.perform(
                    actions.RollDice(text) if is_roll else actions.Narrate(text, shared=is_told)
                )
