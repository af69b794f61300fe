"""Shows what an import understood, and what it would change, before anything is written."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from rolecall.errors import GameUnknown, RolecallError
from rolecall.games.registry import GAMES
from rolecall.library import campaigns
from rolecall.library.transfer import importing
from rolecall.library.transfer.importing import IncomingCharacter, Plan
from rolecall.library.transfer.sources import file_bytes, read_source
from rolecall.model import Campaign, Character, Section
from rolecall.structs import replace
from rolecall.text import printable
from rolecall_gui.widgets.columns import ChoiceColumn, Column
from rolecall_gui.widgets.controls import Choice, label, show_text
from rolecall_gui.widgets.dialogs import Form
from rolecall_gui.widgets.layout import Card, column, headed, row
from rolecall_gui.widgets.progress import progress
from rolecall_gui.widgets.records import Records, RecordTable
from rolecall_gui.widgets.text import tr
from rolecall_gui.wizard.preview import SheetPreview
from rolecall_gui.workspace import Workspace


def _status(incoming: IncomingCharacter) -> str:
    words = tr("New") if incoming.known is None else tr("Changed") if incoming.changes else tr("Already here")
    return f"{words} ⚠" if incoming.notices else words


class ImportDialog(Form):
    """Previews an import and then applies it. `what` is a list of files, or text that the user can edit.

    `done` gets the id of the campaign that was imported into, and the imported characters.
    """

    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        campaign: Campaign | None,
        what: Sequence[Path] | str,
        done: Callable[[str, Sequence[Character]], object],
    ) -> None:
        self._library, self._what, self._done = workspace.library, what, done
        self._campaigns = {each.id: each for each in campaigns.list_all(self._library)}
        self._plan: Plan | None = None
        self.into = Choice(
            tr("Into"),
            {"": tr("The campaign that it names")}
            | {key: each.name for key, each in self._campaigns.items()},
        )
        self.game = Choice(
            tr("Game"), {None: tr("Tell from the text")} | {key: game.title for key, game in GAMES.items()}
        )
        self.text = QPlainTextEdit(placeholderText=tr("Paste or type sheets here, one or several."))
        self.text.setAccessibleName(tr("Sheets to import"))
        self.text.setTabChangesFocus(True)
        self.problem, self.remarks = label(look="error", wrap=True), label(wrap=True)
        choices = {"update": tr("Update"), "keep": tr("Keep mine"), "copy": tr("Add a copy")}
        columns = [
            Column(
                tr("Name"),
                "character.name",
                bold=True,
                detail=lambda each: " · ".join(
                    GAMES[key].headline(sheet) for key, sheet in each.character.sheets.items()
                ),
            ),
            Column(tr("Status"), _status, 96),
            ChoiceColumn(
                tr("Do"),
                "choice",
                96,
                self._choose,
                lambda each: choices.get(each.choice, tr("Add")),
                choices=lambda: choices,
            ),
        ]
        empty = tr("Nobody yet. Nothing is written until you click Import.")
        self.table = RecordTable(
            tr("What was understood"), columns, self._show_rows, empty, removable=False, scrolls=True
        )
        self.preview = SheetPreview()
        self.preview.setPlaceholderText(tr("Each sheet shows here, as it was read."))
        found = column(
            (self.text, 2), self.problem, self.remarks, (Card(tr("What was understood"), self.table), 3)
        )
        top = row((headed(tr("Into"), self.into), 1), (headed(tr("Game"), self.game), 1))
        body = row((column(top, (found, 1)), 3), (Card("", self.preview), 2), gap=14)
        super().__init__(parent, tr("Import"), tr("Import"), self._import, (body, 1))
        self.text.setVisible(isinstance(what, str))
        self.text.setPlainText(what if isinstance(what, str) else "")
        self._read_timer = QTimer(self, singleShot=True, interval=250)
        self._read_timer.timeout.connect(self._read)
        self.text.textChanged.connect(self._read_timer.start)
        self.into.changed.connect(self._read)
        self.game.changed.connect(self._read)
        self.table.selectionModel().currentChanged.connect(self._show_preview)
        self.resize(1000, 640)
        self.into.show_value(campaign and campaign.id)
        self._read(first=True)

    def _read(self, first: bool = False) -> None:
        self._read_timer.stop()
        self._plan, problem = None, ""
        try:
            if isinstance(self._what, str):
                text = printable(self.text.toPlainText())
                inputs = [(tr("The pasted text"), text.encode())] if text.strip() else []
            else:
                inputs = [(path.name, file_bytes(path)) for path in self._what]
            into = self._campaigns.get(self.into.value)
            with progress(self, tr("Reading…")):
                sources = [read_source(*each, self.game.value, self._library, into) for each in inputs]
                if first and any(source.bundle.campaigns for source in sources):
                    self.into.show_value("")
                if sources:
                    self._plan = importing.plan(self._library, sources, self._campaigns.get(self.into.value))
        except GameUnknown:
            problem = tr("Which game is this for? Pick one above.")
            self.game.setFocus()
        except RolecallError as error:
            problem = str(error)
        show_text(self.problem, problem)
        show_text(self.remarks, " ".join(self._plan.remarks) if self._plan else "")
        self.confirm.setEnabled(self._plan is not None)
        self._show_rows("", tuple(self._plan.incoming) if self._plan else ())

    def _choose(self, incoming: IncomingCharacter, choice: importing.Choice) -> IncomingCharacter:
        if incoming.known is None:
            raise RolecallError(
                tr("{} is new, so there is nothing to choose.").format(incoming.character.name)
            )
        return replace(incoming, choice=choice)

    def _show_rows(self, _: str, arrivals: Records) -> None:
        self.table.show_records(arrivals)
        self._show_preview()

    def _show_preview(self) -> None:
        if not self.table.records:
            self.preview.clear()
            return
        incoming: IncomingCharacter = self.table.records[max(0, self.table.currentIndex().row())]
        who = incoming.character
        lists = {
            tr("What would change"): incoming.changes,
            tr("Off the campaign's rules"): incoming.notices,
            tr("Notes"): who.notes.splitlines(),
        }
        sections = [
            Section(title, tuple((line, "") for line in lines if line)) for title, lines in lists.items()
        ]
        sheets = [part for key, sheet in who.sheets.items() for part in GAMES[key].describe(sheet)]
        self.preview.show_sheet(who.name, [*sections[:2], *sheets, sections[2]], highlight=False)

    def _import(self) -> None:
        if self._read_timer.isActive():
            self._read()
        if self._plan is None:
            raise RolecallError(self.problem.text() or tr("There is nothing to import."))
        with progress(self, tr("Importing…")):
            imported = importing.apply_plan(
                self._library, replace(self._plan, incoming=list(self.table.records))
            )
        self._done(imported[0].campaign_id if imported else self._plan.campaigns[0].id, imported)
