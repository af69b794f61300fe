"""Balance: how many of a foe make the fight as hard as the GM wants."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from rolecall.fight.arrivals import Arrival
from rolecall.forecast.balance import Balance, adjustable
from rolecall.text import percent
from rolecall_gui.forecast.job_runner import JobRunner
from rolecall_gui.widgets.controls import DropDown, Number, button, label
from rolecall_gui.widgets.fitting import FoldingRow
from rolecall_gui.widgets.layout import column, row
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.painting import scaled
from rolecall_gui.widgets.text import tr


def _title(foe: Arrival) -> str:
    return tr("{}, round {}").format(foe.name, foe.round) if foe.round else foe.name


class BalanceBar(QWidget):
    """Searches for the number of one foe that gives the first side a chosen chance to win.

    `make` builds the search from the foe's index among the entrants and that chance. `found` carries the
    resulting entrants.
    """

    found = Signal(object)

    def __init__(self, make: Callable[[int, float], Balance]) -> None:
        super().__init__()
        self._make = make
        self._search: Balance | None = None
        self._runner = JobRunner(self)
        self._runner.progressed.connect(self._progressed)
        self.foe, self.wanted = DropDown(tr("Foe to balance")), Number(tr("Chance wanted"), 1, 99, 75)
        self.wanted.setSuffix("%")
        hint = tr("Finds the number of this foe that brings the first side nearest to this chance")
        self._go, self._stop = button(tr("Balance"), self._start, hint=hint), button(tr("Stop"), self.stop)
        self.note = label(look="muted", wrap=True)
        self.foe.setMinimumWidth(scaled(100))
        aim = row(label(tr("to win")), self.wanted, self._go, self._stop, None, gap=6)
        controls = FoldingRow((row(label(tr("Vary")), (self.foe, 1), gap=6), 1), aim, gap=6)
        self.setLayout(column(controls, self.note, gap=2))
        self.show_entrants(())

    def show_entrants(self, entrants: tuple[Arrival, ...]) -> None:
        """Lists the foes whose number can vary, and stops any search for the previous entrants."""
        self.stop()
        self.foe.offer({place: _title(entrants[place]) for place in adjustable(entrants)})
        for control in (self.foe, self.wanted, self._go):
            control.setEnabled(self.foe.count() > 0)

    @property
    def searching(self) -> bool:
        return self._search is not None

    def stop(self) -> None:
        self._run(None)

    def _start(self) -> None:
        self.wanted.interpretText()
        with reporting(self):
            self._run(self._make(self.foe.value, self.wanted.value() / 100))

    def _run(self, search: Balance | None) -> None:
        self._search = search
        self._runner.run(search)
        self._go.setVisible(search is None)
        self._stop.setVisible(search is not None)
        self.note.clear()

    def _progressed(self) -> None:
        if (search := self._search) is None:
            return
        if not search.done:
            self.note.setText(tr("Trying {}…").format(search.count))
            return
        self.stop()
        self.found.emit(search.entrants)
        words = tr("Nearest is {}, at about {}.").format(search.count, percent(search.chance))
        if search.played:
            words += " " + tr("It took {:,} trial fights.").format(search.played)
        self.note.setText(words)
