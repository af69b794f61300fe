"""The wizard's page for Roles: the catalogue, and five slots."""

from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent, QPixmap

from rolecall.dice.rolling import Die
from rolecall.dice.sources import Dice
from rolecall.errors import RolecallError
from rolecall.games.roles import creation
from rolecall.games.roles.content import Content, RoleEntry
from rolecall.games.roles.sheet import Sheet
from rolecall.packs.entries import find
from rolecall.packs.rules import Rules
from rolecall.text import counted, matches
from rolecall_gui.games.base import Builder, WizardPage
from rolecall_gui.widgets.controls import DropDown, Field, action, button, check, search_field
from rolecall_gui.widgets.drafts import from_plain, to_plain
from rolecall_gui.widgets.layout import column, headed, row
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.picker import Picker, PickerItem
from rolecall_gui.widgets.rolls.dice_faces import die_image
from rolecall_gui.widgets.rolls.roller import Roller
from rolecall_gui.widgets.text import tooltip, tr


class RolesBuilder(Builder):
    """Holds the wizard's page and its draft, which is the role chosen for each slot."""

    draft: creation.Slots

    def __init__(self, rules: Rules[Content], roller: Roller) -> None:
        super().__init__(rules, roller)
        self.ratings = creation.allotment(rules)
        self.draft = creation.empty(self.ratings)
        self.pages = [RolesPage(self)]

    def roll_everything(self, dice: Dice) -> None:
        self.revise(creation.roll_slots(creation.empty(self.ratings), self.rules.content, dice))

    def reopen(self, sheet: Sheet) -> None:
        self.played, self.draft = sheet, tuple(role.entry for role in sheet.roles)
        self.ratings = tuple(role.dice for role in sheet.roles)
        self.pages = [RolesPage(self)]

    def saved(self) -> Any:
        return to_plain(self.draft)

    def restore(self, saved: Any) -> None:
        roles = from_plain(saved, list[RoleEntry | None])
        self.draft = (*roles, *self.draft)[: len(self.ratings)]  # the campaign's allotment may have changed

    def sheet(self) -> Sheet:
        if self.played:
            return creation.rebuilt(self.played, self.draft)
        return creation.build(self.draft, self.ratings)


class _Slots(Picker):
    """The list of role slots. `dropped` carries a slot's index and the name of the role dragged to it."""

    dropped = Signal(int, str)

    def __init__(self) -> None:
        super().__init__(tr("Role slots"))
        self.setDragDropMode(Picker.DragDropMode.DragDrop)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasText())

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        if (index := self.indexAt(event.position().toPoint())).isValid():
            self.setCurrentIndex(index)
        event.setAccepted(index.isValid())

    def dropEvent(self, event: QDropEvent) -> None:
        if (index := self.indexAt(event.position().toPoint())).isValid():
            event.accept()
            self.dropped.emit(index.row(), event.mimeData().text())


def _rating(dice: int, filled: bool, size: int) -> QPixmap:
    return QPixmap.fromImage(die_image(Die(6 if dice <= 6 else 20, dice) if filled else Die(6, 0), size * 3))


class RolesPage(WizardPage):
    """Fills each slot with a role from the catalogue, or with one that the user makes up."""

    def __init__(self, builder: RolesBuilder) -> None:
        super().__init__()
        self._builder = builder
        self._content: Content = builder.rules.content
        self.title = tr("Roles")
        self.lead = tr("Fill each slot: double-click a role, drag it over, or type its name and press Enter.")
        self.search = search_field(tr("Search the catalogue"))
        self.filter = DropDown(
            tr("Kind of role"), {None: tr("All"), True: tr("Combat"), False: tr("Non-combat")}
        )
        self.catalogue = Picker(
            tr("Roles to choose from"), empty=tr("No role matches. Make it up on the right.")
        )
        self.catalogue.setDragEnabled(True)
        self.slots = _Slots()
        self.custom, self.combat = (
            Field(tr("Custom role"), tr("Soup Critic")),
            check(tr("A combat role"), checked=True),
        )
        self.search.textChanged.connect(self._list_catalogue)
        self.filter.changed.connect(self._list_catalogue)
        self.search.take_enter(self._take_found)
        self.custom.take_enter(self._take_custom)
        self.catalogue.chosen.connect(self._take_chosen)
        self.slots.dropped.connect(self._drop)
        action(self.search, "", self.catalogue.setFocus, "Down", local=True)
        action(self.slots, "", self._clear, "Del", local=True)
        action(self.slots, "", partial(self._shift, -1), "Alt+Up", local=True)
        action(self.slots, "", partial(self._shift, 1), "Alt+Down", local=True)
        tools = row(
            button("", partial(self._shift, -1), icon="up", hint=tr("Swap with the slot above")),
            button("", partial(self._shift, 1), icon="down", hint=tr("Swap with the slot below")),
            None,
            button(tr("Empty the slot"), self._clear),
            gap=4,
        )
        own = headed(
            tr("Or make one up"), row((self.custom, 1), button(tr("Add"), self._take_custom)), self.combat
        )
        left = column(row((self.search, 1), self.filter), (self.catalogue, 1))
        self.setLayout(row((left, 4), (column(self.slots, tools, own, None, gap=12), 3), gap=14))
        self.setFocusProxy(self.search)
        self.finder = self.search
        self.refresh()
        self.slots.setFixedHeight(self.slots.sizeHintForRow(0) * len(builder.draft) + 10)

    def missing(self) -> list[str]:
        return creation.missing(self._builder.draft, self._builder.ratings)

    def roll_for_me(self, dice: Dice) -> None:
        draft = self._builder.draft
        self._builder.revise(
            creation.roll_slots(
                draft if None in draft else creation.empty(self._builder.ratings), self._content, dice
            )
        )

    def refresh(self) -> None:
        self._show_slots()
        self._list_catalogue()

    def _show_slots(self, select: int | None = None) -> None:
        entries = [
            PickerItem(
                slot,
                entry.name if entry else tr("Empty"),
                entry.tools if entry else "",
                counted(dice, tr("die"), tr("dice")),
                dim=entry is None,
                picture=partial(_rating, dice, entry is not None),
            )
            for slot, (dice, entry) in enumerate(zip(self._builder.ratings, self._builder.draft, strict=True))
        ]
        self.slots.offer(entries, select)

    def _list_catalogue(self) -> None:
        query, found = self.search.text(), []
        for role in self._content.roles:
            if self.filter.value in (None, role.combat) and matches(query, role.search_text):
                kind = tr("combat") if role.combat else tr("non-combat")
                kind = tr("species, {}").format(kind) if role.species else kind
                taken = role in self._builder.draft
                about = "\n".join(
                    [", ".join((role.name, *role.aliases)), role.text, tr("Tools: {}").format(role.tools)]
                )
                found.append(
                    PickerItem(
                        role, role.name, role.text, tr("✓ taken") if taken else kind, tooltip(about), taken
                    )
                )
        found.sort(key=lambda entry: not matches(query, " ".join(entry.value.known_as)))
        best = find(self._content.roles, query) or (found[0].value if found and query else None)
        self.catalogue.offer(found, best)

    def _place(self, entry: RoleEntry | None, slot: int | None = None) -> None:
        draft = self._builder.draft
        draft = creation.place(draft, (self.slots.value or 0) if slot is None else slot, entry)
        self._builder.revise(draft)
        if entry and None in draft:
            self._show_slots(draft.index(None))

    def _take_chosen(self) -> None:
        if self.catalogue.value:
            self._place(self.catalogue.value)

    def _take_found(self) -> None:
        if self.search.value and self.catalogue.value:
            self._take_chosen()
            self.search.clear()
        elif self.search.value:
            self.custom.setText(self.search.value)
            self.custom.setFocus()
            self.search.clear()

    def _take_custom(self) -> None:
        with reporting(self):
            if not (name := self.custom.value):
                raise RolecallError(tr("Type the role's name first."))
            self._place(
                find(self._content.roles, name) or RoleEntry(name=name, combat=self.combat.isChecked())
            )
            self.custom.clear()
            self.search.setFocus()

    def _drop(self, slot: int, name: str) -> None:
        if entry := find([*filter(None, self._builder.draft), *self._content.roles], name):
            self._place(entry, slot)

    def _clear(self) -> None:
        self._place(None)

    def _shift(self, step: int) -> None:
        slot, draft = self.slots.value or 0, self._builder.draft
        if draft[slot] and 0 <= slot + step < len(draft):
            self._place(draft[slot], slot + step)
            self._show_slots(slot + step)
