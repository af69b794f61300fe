"""The part of the set-up that takes the GM's notes, and reminders for given rounds."""

from collections.abc import Sequence

from rolecall.fight.arrivals import LATEST_ROUND
from rolecall.model import Reminder
from rolecall_gui.widgets.controls import button, text_area
from rolecall_gui.widgets.layout import Card
from rolecall_gui.widgets.painting import line_height
from rolecall_gui.widgets.tables.columns import NumberColumn, TextColumn
from rolecall_gui.widgets.tables.records import Records, RecordTable
from rolecall_gui.widgets.text import tr

_MOST_ROWS = 3  # of reminders, beyond which their table scrolls


class ScriptEditor(Card):
    """A box for notes, over a table of reminders that is hidden while there are none."""

    def __init__(self) -> None:
        self.notes = text_area(tr("Encounter notes"), tr("Only you see these, beside the fight"))
        self.notes.setFixedHeight(4 * line_height())
        columns = [
            TextColumn(tr("Reminder"), "text", placeholder=tr("What happens")),
            NumberColumn(tr("Round"), "round", 56, low=1, high=LATEST_ROUND),
        ]
        self.reminders = RecordTable(tr("Reminders"), columns, self._edited, scrolls=True)
        add = button(
            tr("Add a reminder"), self._add, "link", hint=tr("It shows during the round you give it")
        )
        super().__init__(tr("Notes"), self.notes, self.reminders, tools=(add,))
        self.show_reminders(())

    def show_reminders(self, reminders: Sequence[Reminder]) -> None:
        table = self.reminders
        table.show_records(reminders)
        rows = min(len(reminders), _MOST_ROWS) * table.verticalHeader().defaultSectionSize()
        table.setFixedHeight(table.horizontalHeader().sizeHint().height() + rows)
        table.setVisible(bool(reminders))

    def _edited(self, _: str, reminders: Records) -> None:
        self.show_reminders(reminders)

    def _add(self) -> None:
        latest = max((each.round for each in self.reminders.records), default=1)
        self.reminders.append(Reminder(min(latest + 1, LATEST_ROUND), ""))
