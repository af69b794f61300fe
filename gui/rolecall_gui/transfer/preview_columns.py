"""The columns of the Import dialog's list: who was read, how they stand, and what to do with them."""

from typing import Any

from PySide6.QtWidgets import QWidget

from rolecall.journal.pages import Page
from rolecall.model import Campaign, Character
from rolecall.structs import replace
from rolecall.text import counted
from rolecall_gui.transfer.inputs import PreviewRow
from rolecall_gui.widgets.controls import DropDown
from rolecall_gui.widgets.tables.columns import ChoiceColumn, Column
from rolecall_gui.widgets.text import tr


def preview_columns() -> list[Column]:
    return [
        Column(tr("Name"), "name", bold=True, detail=_headline),
        Column(tr("Status"), _status, 126, detail=_questions),
        _DoColumn(tr("Do"), _choice, 116, _chosen),
    ]


def _status(shown: PreviewRow) -> str:
    if (incoming := shown.incoming) is None:
        return tr("Can't be read")
    titles = {
        "new": tr("From the trash") if incoming.trashed else tr("New"),
        "same": tr("Already here"),
        "older": tr("Older than yours"),
        "newer": tr("Changed"),
        "both changed": tr("Both changed"),
        "deleted there": tr("Deleted there"),
        "deleted here": tr("Deleted here"),
    }
    return titles[incoming.status] + (" ⚠" if incoming.notices or shown.urgency else "")


def _questions(shown: PreviewRow) -> str:
    if shown.reading and shown.reading.doubts:
        return counted(len(shown.reading.doubts), tr("doubt"))
    incoming = shown.incoming
    count = 0
    if incoming and incoming.choice in ("add", "update"):
        count = len(incoming.merged.conflicts) + len(incoming.other_questions)
    return counted(count, tr("question")) if count else ""


def _headline(shown: PreviewRow) -> str:
    if shown.incoming is None:
        return tr("From line {}").format(shown.reading and shown.reading.first)
    if isinstance(who := shown.incoming.result, Character):
        return " · ".join(shown.incoming.catalogue[key].headline(sheet) for key, sheet in who.sheets.items())
    if isinstance(who, Page):
        return tr("A page of the journal")
    return tr("The campaign") if isinstance(who, Campaign) else tr("A rule pack")


def _choice(shown: PreviewRow) -> str:
    return shown.incoming.choice if shown.incoming and shown.taken else "leave"


def _choices(shown: PreviewRow) -> dict[str, str]:
    """Returns what can be done with a row, by the value of each choice."""
    if shown.incoming is None:
        return {"leave": tr("Leave out")}
    if shown.incoming.deleted == "here":
        return {"keep": tr("Leave out"), "add": tr("Add")}
    if shown.incoming.deleted == "there":
        return {"delete": tr("Delete"), "keep": tr("Keep mine")}
    if not shown.incoming.known:
        is_character = isinstance(shown.incoming.mine, Character)
        return {"add": tr("Add")} | ({"leave": tr("Leave out")} if is_character else {})
    found = {"add": tr("Add"), "leave": tr("Leave out")} if shown.incoming.trashed else {}
    found |= {"update": tr("Update"), "replace": tr("Replace mine"), "keep": tr("Keep mine")}
    return found | ({"copy": tr("Add a copy")} if isinstance(shown.incoming.mine, Character) else {})


def _chosen(shown: PreviewRow, choice: Any) -> PreviewRow:
    if shown.origin and shown.reading:  # so that it is still left out when the text is read again
        (shown.origin.left_out.add if choice == "leave" else shown.origin.left_out.discard)(shown.reading.key)
    if choice == "leave" or shown.incoming is None:
        return replace(shown, taken=False)
    return replace(shown, incoming=replace(shown.incoming, choice=choice), taken=True)


class _DoColumn(ChoiceColumn):
    """Offers each row only the choices that apply to it."""

    def text(self, record: PreviewRow) -> str:
        return _choices(record).get(_choice(record), tr("Leave out"))

    def editor(self, record: PreviewRow) -> QWidget:
        choice = DropDown(self.title, _choices(record))
        choice.show_value(_choice(record))
        return choice
