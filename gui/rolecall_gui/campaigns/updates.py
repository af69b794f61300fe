"""The sheets that differ from the campaign's packs, and updating them on request."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from rolecall.library import house_rules
from rolecall.library.library import Library
from rolecall.model import Campaign
from rolecall_gui.widgets.changes import ChangesView
from rolecall_gui.widgets.controls import label
from rolecall_gui.widgets.dialogs import Form
from rolecall_gui.widgets.fitting import resize_for_text
from rolecall_gui.widgets.layout import Card, row
from rolecall_gui.widgets.picker import Picker, PickerItem
from rolecall_gui.widgets.text import tr


class UpdatesDialog(Form):
    """Previews and applies pack updates to a campaign's sheets, or only to the characters in `ids`."""

    def __init__(
        self, parent: QWidget, library: Library, campaign: Campaign, ids: Sequence[str] | None = None
    ) -> None:
        self._found = {
            each.id: (each.name, lines) for each, lines in house_rules.outdated(library, campaign, ids)
        }
        self.list, self.changes = (
            Picker(tr("Sheets that differ"), lines=1, empty=tr("Every sheet matches the packs.")),
            ChangesView(),
        )
        self.list.setSelectionMode(Picker.SelectionMode.MultiSelection)
        self.list.offer([PickerItem(key, name) for key, (name, _) in self._found.items()])
        self.list.selectAll()
        lead = label(
            tr("Updating brings a sheet’s own copy of each entry up to date. Edits made by hand are kept."),
            "muted",
            True,
        )
        body = row((self.list, 1), (Card(tr("What updating would change"), self.changes), 2), gap=12)

        def update() -> None:
            house_rules.update_sheets(library, campaign, self.list.values)

        super().__init__(
            parent,
            tr("Sheets that differ from the packs"),
            tr("Update the selected"),
            update,
            lead,
            (body, 1),
        )
        self.list.changed.connect(self._preview)
        resize_for_text(self, 760, 500)
        self._preview()

    def _preview(self) -> None:
        self.changes.show_changes([self._found[key] for key in self.list.values[:200]])
        self.confirm.setEnabled(bool(self.list.values))
