"""Adds, changes or removes a tie between two characters."""

from itertools import islice

from PySide6.QtWidgets import QWidget

from rolecall.errors import RolecallError
from rolecall.library import roster, ties
from rolecall.library.ties import NamedTie
from rolecall.model import KINDS, Campaign, Character, Tie
from rolecall.text import fold, matches
from rolecall_gui.widgets.controls import Field, button, check, label, search_field, suggest
from rolecall_gui.widgets.dialogs import Form
from rolecall_gui.widgets.fitting import resize_for_text
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.picker import Picker, PickerItem
from rolecall_gui.widgets.text import tr
from rolecall_gui.workspace import Workspace

_MOST_LISTED = 200


class TieDialog(Form):
    def __init__(
        self, parent: QWidget, workspace: Workspace, own: Character, campaign: Campaign, old: NamedTie | None
    ) -> None:
        self._saver, self._own, self._campaign = workspace.saver, own, campaign
        self._old = old.tie if old else None
        others = (row for row in roster.rows(workspace.library, campaign.id) if row.id != own.id)
        self._others = sorted(others, key=lambda row: (list(KINDS).index(row.kind), row.sort_name))
        self.words = Field(tr("The tie"), tr("owes 200 to, is the sister of, has sworn to find…"))
        self.search = search_field(tr("Find the other character"))
        self.list = Picker(tr("The other character"), lines=1, empty=tr("Nobody else is called that."))
        self.reversed = check(tr("The other way round"), self._preview)
        self.sentence = label(look="notice", wrap=True)
        title = tr("Change a tie of {}") if old else tr("Tie {} to someone")
        items = self.words, self.search, (self.list, 1), self.reversed, self.sentence
        super().__init__(parent, title.format(own.name), tr("Save the tie"), self._save, *items)
        suggest(self.words, sorted({tie.words for tie in campaign.ties}))
        other = None
        if old:
            self.words.setText(old.tie.words)
            self.reversed.setChecked(old.tie.target == own.id)
            other = old.tie.source if self.reversed.isChecked() else old.tie.target
            self._others.sort(key=lambda row: row.id != other)
            self.buttons.insertWidget(0, button(tr("Remove"), self._remove))
        self.words.textChanged.connect(self._preview)
        self.search.textChanged.connect(self._filter)
        self.list.changed.connect(self._preview)
        self.list.chosen.connect(self.confirm.click)
        self._filter()
        resize_for_text(self, 460, 480)

    def _filter(self) -> None:
        found = (row for row in self._others if matches(self.search.text(), fold(row.name)))
        self.list.offer(
            [PickerItem(row, row.name, aside=tr(KINDS[row.kind])) for row in islice(found, _MOST_LISTED)]
        )
        self._preview()

    def _preview(self) -> None:
        names = [self._own.name, self.list.value.name if self.list.value else "…"]
        first, second = reversed(names) if self.reversed.isChecked() else names
        self.sentence.setText(f"{first} {self.words.value or '…'} {second}")

    def _save(self) -> None:
        if self.list.value is None:
            raise RolecallError(tr("Choose the other character."))
        ends = [self._own.id, self.list.value.id]
        source, target = reversed(ends) if self.reversed.isChecked() else ends
        tie = Tie(source, self.words.value, target)
        words = tr("Change a tie") if self._old else tr("Add a tie")
        self._saver.edit_campaign(self._campaign, words, lambda old: ties.with_tie(old, tie, self._old))

    def _remove(self) -> None:
        if tie := self._old:
            with reporting(self):
                self._saver.edit_campaign(
                    self._campaign, tr("Remove a tie"), lambda old: ties.without_tie(old, tie)
                )
                self.accept()
