"""Shows what an import understood, and what it would change, before anything is written."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QPlainTextEdit, QTabWidget, QWidget

from rolecall.errors import GameUnknown, RolecallError
from rolecall.games.registry import GAMES
from rolecall.library import campaigns
from rolecall.library.storage.change_log import Changes
from rolecall.library.transfer import importing
from rolecall.library.transfer.importing import Incoming, Plan, StalePlan
from rolecall.library.transfer.sources import file_bytes, read_source
from rolecall.model import Campaign, Character, Section
from rolecall.structs import replace
from rolecall.text import counted, printable
from rolecall_gui.transfer.merge_preview import MergePreview
from rolecall_gui.widgets.columns import ChoiceColumn, Column
from rolecall_gui.widgets.controls import Choice, label, show_text
from rolecall_gui.widgets.dialogs import Form
from rolecall_gui.widgets.layout import Card, column, headed, holder, row
from rolecall_gui.widgets.progress import progress
from rolecall_gui.widgets.records import Records, RecordTable
from rolecall_gui.widgets.text import tr
from rolecall_gui.wizard.preview import SheetPreview
from rolecall_gui.workspace import Workspace


def _status(incoming: Incoming) -> str:
    titles = {
        "new": tr("From the trash") if incoming.trashed else tr("New"),
        "same": tr("Already here"),
        "older": tr("Older than yours"),
        "newer": tr("Changed"),
        "both changed": tr("Both changed"),
    }
    return titles[incoming.status] + " ⚠" * bool(incoming.notices)


def _questions(incoming: Incoming) -> str:
    count = len(incoming.merged.conflicts) if incoming.choice in ("add", "update") else 0
    return counted(count, tr("question")) if count else ""


def _headline(incoming: Incoming) -> str:
    if isinstance(who := incoming.result, Character):
        return " · ".join(GAMES[key].headline(sheet) for key, sheet in who.sheets.items())
    return tr("The campaign") if isinstance(who, Campaign) else tr("A rule pack")


def _key(incoming: Incoming) -> tuple[type, str]:
    return type(incoming.mine), incoming.mine.id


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
        self._importing = False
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
        choices = {
            "update": tr("Update"),
            "replace": tr("Replace mine"),
            "keep": tr("Keep mine"),
            "copy": tr("Add a copy"),
        }
        columns = [
            Column(tr("Name"), "mine.name", bold=True, detail=_headline),
            Column(tr("Status"), _status, 126, detail=_questions),
            ChoiceColumn(
                tr("Do"),
                "choice",
                116,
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
        self.merge = MergePreview()
        self.merge.answered.connect(self._answered)
        self.details = QTabWidget()
        self.details.tabBar().setAccessibleName(tr("Details"))
        self.details.addTab(self.merge, tr("Changes"))
        self.details.addTab(holder(column(self.preview, margin=10)), tr("Result"))
        self.notice = label(look="notice", wrap=True)
        self.notice.hide()
        found = column(
            (self.text, 2),
            self.notice,
            self.problem,
            self.remarks,
            (Card(tr("What was understood"), self.table), 3),
        )
        top = row((headed(tr("Into"), self.into), 1), (headed(tr("Game"), self.game), 1))
        body = row((column(top, (found, 1)), 6), (Card("", self.details), 5), gap=14)
        super().__init__(parent, tr("Import"), tr("Import"), self._import, (body, 1))
        self.text.setVisible(isinstance(what, str))
        self.text.setPlainText(what if isinstance(what, str) else "")
        self._read_timer = QTimer(self, singleShot=True, interval=250)
        self._read_timer.timeout.connect(self._read)
        self.text.textChanged.connect(self._read_timer.start)
        self.into.changed.connect(self._read)
        self.game.changed.connect(self._read)
        self.table.selectionModel().currentChanged.connect(self._show_preview)
        workspace.changed.connect(self._library_changed)
        self.resize(1060, 640)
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
        settings = (
            [each for each in self._plan.settings if each.status not in ("new", "same")] if self._plan else []
        )
        rows = (*settings, *self._plan.incoming) if self._plan else ()
        self._show_rows("", rows)
        if asking := [place for place, each in enumerate(rows) if each.merged.conflicts]:
            self.table.setCurrentIndex(self.table.model().index(asking[0], 0))

    def _library_changed(self, changes: Changes) -> None:
        if self._plan and self.isVisible() and not self._importing and self._plan.is_touched_by(changes):
            QTimer.singleShot(0, self, self._read_again)

    def _read_again(self) -> None:
        """Works the plan out afresh. What the user chose is kept for each record that has not changed."""
        earlier = {_key(each): each for each in self.table.records}
        self._campaigns = {each.id: each for each in campaigns.list_all(self._library)}
        self._read()
        rows = []
        for each in self.table.records:
            was = earlier.get(_key(each))
            unchanged = was and (was.mine, was.known, was.offers) == (each.mine, each.known, each.offers)
            rows.append(replace(each.answered(was.answers), choice=was.choice) if was and unchanged else each)
        self._show_rows("", tuple(rows))
        show_text(self.notice, tr("The library has changed, so this preview is new. Look it over again."))

    def _choose(self, incoming: Incoming, choice: importing.Choice) -> Incoming:
        if not incoming.known:
            raise RolecallError(tr("{} is new, so there is nothing to choose.").format(incoming.mine.name))
        if choice == "copy" and not isinstance(incoming.mine, Character):
            raise RolecallError(tr("Only a character can be added as a copy."))
        return replace(incoming, choice=choice)

    def _answered(self, answered: Incoming) -> None:
        self._show_rows("", tuple(answered if _key(e) == _key(answered) else e for e in self.table.records))

    def _show_rows(self, _: str, arrivals: Records) -> None:
        self.table.show_records(arrivals)
        self._show_preview()

    def _show_preview(self) -> None:
        rows = self.table.records
        incoming: Incoming | None = rows[max(0, self.table.currentIndex().row())] if rows else None
        merging = bool(incoming and incoming.offers)
        if merging != self.details.tabBar().isVisibleTo(self.details):
            self.details.tabBar().setVisible(merging)
            self.details.setCurrentIndex(0 if merging else 1)
        if incoming is None:
            self.preview.clear()
            return
        if merging:
            self.merge.show_incoming(incoming)
        record = incoming.result
        lists = {
            tr("What would change"): incoming.changes,
            tr("Off the campaign's rules"): incoming.notices,
            tr("Notes"): getattr(record, "notes", "").splitlines(),
        }
        sections = [
            Section(title, tuple((line, "") for line in lines if line)) for title, lines in lists.items()
        ]
        sheets = getattr(record, "sheets", {}).items()
        parts = [part for key, sheet in sheets for part in GAMES[key].describe(sheet)]
        self.preview.show_sheet(record.name, [*sections[:2], *parts, sections[2]], highlight=False)

    def _import(self) -> None:
        if self._read_timer.isActive():
            self._read()
        if self._plan is None:
            raise RolecallError(self.problem.text() or tr("There is nothing to import."))
        plan, self._importing = self._plan.with_answers(self.table.records), True
        try:
            with progress(self, tr("Importing…")):
                imported = importing.apply_plan(self._library, plan)
        except StalePlan as error:
            self._read_again()
            raise RolecallError(tr("{} Nothing was imported.").format(error)) from error
        finally:
            self._importing = False
        self._done(imported[0].campaign_id if imported else plan.campaigns[0].id, imported)
