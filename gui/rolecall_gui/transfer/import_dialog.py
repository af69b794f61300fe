"""Shows what an import understood, and what it would change, before anything is written."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QTabWidget, QWidget

from rolecall.errors import GameUnknown, RolecallError
from rolecall.exchange.reading.readings import Reading
from rolecall.library import campaigns
from rolecall.library.storage.change_log import Changes
from rolecall.library.transfer import importing
from rolecall.library.transfer.applying import ImportPlan, StalePlan
from rolecall.library.transfer.incoming import Incoming
from rolecall.model import Campaign, Character, Section
from rolecall.structs import replace
from rolecall.text import counted
from rolecall_gui.transfer.inputs import Input, PreviewRow, chosen_plan, preview_rows
from rolecall_gui.transfer.merge_preview import MergePreview
from rolecall_gui.transfer.preview_columns import preview_columns
from rolecall_gui.transfer.reading_pane import ReadingPane
from rolecall_gui.transfer.source_pane import SourcePane
from rolecall_gui.widgets.controls import DropDown, label, show_text
from rolecall_gui.widgets.dialogs import Form
from rolecall_gui.widgets.fitting import resize_for_text
from rolecall_gui.widgets.layout import Card, column, headed, holder, row
from rolecall_gui.widgets.messages import notify
from rolecall_gui.widgets.progress import progress
from rolecall_gui.widgets.tables.records import Records, RecordTable
from rolecall_gui.widgets.text import tr
from rolecall_gui.wizard.preview import SheetPreview
from rolecall_gui.workspace import Workspace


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
        self._library, self._done = workspace.library, done
        self._campaigns = {each.id: each for each in campaigns.list_all(self._library)}
        self._plan: ImportPlan | None = None
        self._importing = False
        self.into = DropDown(
            tr("Into"),
            {"": tr("The campaign that it names")}
            | {key: each.name for key, each in self._campaigns.items()},
        )
        self.game = DropDown(
            tr("Game"),
            {None: tr("Tell from the text"), **workspace.library.games.titles},
        )
        pasted = isinstance(what, str)
        self._inputs = (
            [Input(tr("The pasted text"), text=what)]
            if isinstance(what, str)
            else [Input(path.name, path) for path in what]
        )
        self.source, self.reading = SourcePane(self._inputs), ReadingPane(workspace.library.games)
        self.text = self.source.text
        self.problem, self.remarks = label(look="error", wrap=True), label(wrap=True)
        empty = tr("Nobody yet. Nothing is written until you click Import.")
        self.table = RecordTable(
            tr("What was understood"),
            preview_columns(),
            self._show_rows,
            empty,
            removable=False,
            scrolls=True,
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
        games = holder(headed(tr("Game"), self.game))
        if not isinstance(what, str) and all(path.suffix.lower() == ".rolecall" for path in what):
            games.hide()  # such a file names each sheet's game
        where = holder(row((headed(tr("Into"), self.into), 1), (games, 1)))
        found = Card(tr("What was understood"), (self.table, 1))
        middle = column(where, (found, 1), self.notice, self.problem, self.remarks)
        details = Card("", self.reading, (self.details, 1))
        body = row((self.source, 5), (middle, 6), (details, 5), gap=14)
        super().__init__(parent, tr("Import"), tr("Import"), self._import, (body, 1))
        self._read_timer = QTimer(self, singleShot=True, interval=250)
        self._read_timer.timeout.connect(self._read)
        self.source.edited.connect(self._read_timer.start)
        self.source.corrected.connect(self._read)
        self.source.pointed.connect(self._point_at)
        self.reading.corrected.connect(self._read_timer.start)  # not in the middle of a click on a row
        self.into.changed.connect(self._read)
        self.game.changed.connect(self._read)
        self.table.selectionModel().currentChanged.connect(self._show_preview)
        workspace.changed.connect(self._library_changed)
        self.into.show_value(campaign and campaign.id)
        self._read(first=True)
        if not pasted and self._has_only_games():
            for each in (self.source, where, found, details):
                each.hide()
        else:
            resize_for_text(self, 1300 if self.source.isVisibleTo(self) else 1060, 660)
        (self.text if pasted else self.table).setFocus()

    @property
    def _current(self) -> PreviewRow | None:
        rows = self.table.records
        return rows[max(0, self.table.currentIndex().row())] if rows else None

    def _has_only_games(self) -> bool:
        """Whether all that was read is game files, which the remarks describe."""
        plan = self._plan
        is_clean = not (self.table.records or self.problem.text())
        return bool(plan and is_clean and (plan.games.files or plan.games.found) and not plan.campaigns)

    def _read(self, first: bool = False) -> None:
        self._read_timer.stop()
        self.source.store_edit()
        chosen, was, problems = self._chosen(), self._current, []
        self._plan = None
        try:
            with progress(self, tr("Reading…")):
                for each in self._inputs:
                    each.read(self.game.value, self._library, self._campaigns.get(self.into.value))
                sources = [each.source for each in self._inputs if each.source]
                if first and any(source.bundle.campaigns for source in sources):
                    self.into.show_value("")
                if any(source.bundle.characters or not source.typed for source in sources):
                    self._plan = importing.plan(self._library, sources, self._campaigns.get(self.into.value))
        except RolecallError as error:
            problems.append(str(error))
        rows = preview_rows(self._plan, self._inputs)
        show_text(self.problem, "\n".join([*self._problems(rows), *problems][:3]))
        show_text(self.remarks, " ".join(self._plan.remarks) if self._plan else "")
        self.source.refresh()
        self.table.show_records(rows)
        self._select(rows, was)
        self._carry_over(chosen)

    def _problems(self, rows: Sequence[PreviewRow]) -> list[str]:
        """Returns why files can't be read, and what becomes of the characters who can't."""
        found = [each.problem for each in self._inputs if each.problem]
        refused = [each.reading.problem for each in rows if each.reading and each.reading.problem]
        if refused and self._plan:
            count = counted(len(refused), tr("character"))
            found.append(tr("{} can't be read, and will be left out unless you mend the text.").format(count))
        elif refused:
            found.append(
                tr("Which game is this for? Pick one above.")
                if isinstance(refused[0], GameUnknown)
                else str(refused[0])
            )
        return found

    def _select(self, rows: Sequence[PreviewRow], was: PreviewRow | None) -> None:
        """Selects the character who is being worked on, or else the first row with a question."""
        origin = was.origin if was else None
        line = self.text.line if self.text.hasFocus() else was.reading.first if was and was.reading else 0
        places = [
            at
            for at, each in enumerate(rows)
            if each.reading and each.origin is origin and each.reading.first <= line <= each.reading.last
        ]
        places += [at for at, each in enumerate(rows) if each.incoming and each.incoming.merged.conflicts]
        same = [
            at
            for at in places
            if was and was.reading and (read := rows[at].reading) and read.key == was.reading.key
        ]
        if rows:
            self.table.setCurrentIndex(self.table.model().index([*same, *places, 0][0], 0))

    def _point_at(self, reading: Reading) -> None:
        for place, each in enumerate(self.table.records):
            if each.reading is reading:
                self.table.setCurrentIndex(self.table.model().index(place, 0))

    def _library_changed(self, changes: Changes) -> None:
        if self._plan and self.isVisible() and not self._importing and self._plan.is_touched_by(changes):
            QTimer.singleShot(0, self, self._read_again)

    def _read_again(self) -> None:
        """Works the plan out afresh. What the user chose is kept for each record that has not changed."""
        self._campaigns = {each.id: each for each in campaigns.list_all(self._library)}
        self._read()
        show_text(self.notice, tr("The library has changed, so this preview is new. Look it over again."))

    def _chosen(self) -> list[PreviewRow]:
        """Returns the rows in which the user has departed from the plan."""
        planned = {id(each) for each in (*self._plan.incoming, *self._plan.settings)} if self._plan else set()
        rows = (each for each in self.table.records if each.incoming)
        return [each for each in rows if not each.taken or id(each.incoming) not in planned]

    def _carry_over(self, chosen: Sequence[PreviewRow]) -> None:
        earlier = {_key(each.incoming): each for each in chosen if each.incoming}
        rows = (
            each.chosen_as(old) if each.incoming and (old := earlier.get(_key(each.incoming))) else each
            for each in self.table.records
        )
        self._show_rows("", tuple(rows))

    def starting_point(self) -> object:
        return [(each.file, each.text) for each in self._inputs]

    def draft(self) -> dict[str, Any]:
        self.source.store_edit()
        return {
            "into": self.into.value,
            "game": self.game.value,
            "mended": [each.mending() for each in self._inputs],
            "chosen": self._chosen(),
        }

    def show_draft(self, draft: dict[str, Any]) -> None:
        self.source.store_edit()
        self.into.show_value(draft["into"])
        self.game.show_value(draft["game"])
        for each, mending in zip(self._inputs, draft["mended"], strict=True):
            each.restore(mending)
        self.table.show_records(())  # whose choices would otherwise be kept
        self._read()
        self._carry_over(draft["chosen"])

    def _answered(self, answered: Incoming) -> None:
        rows = (
            replace(each, incoming=answered)
            if each.incoming and _key(each.incoming) == _key(answered)
            else each
            for each in self.table.records
        )
        self._show_rows("", tuple(rows))

    def _show_rows(self, _: str, arrivals: Records) -> None:
        self.table.show_records(arrivals)
        is_all_left_out = bool(arrivals) and not any(each.taken for each in arrivals)
        self.confirm.setEnabled(self._plan is not None and not is_all_left_out)
        self._show_preview()

    def _show_preview(self) -> None:
        shown = self._current
        incoming, more_doubts = shown.incoming if shown else None, self.reading.show_row(shown)
        self.source.select(shown.origin if shown else None, shown.reading if shown else None)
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
            tr("More doubts"): more_doubts,
            tr("What would change"): incoming.changes,
            tr("Off the campaign's rules"): incoming.notices,
            tr("Notes"): getattr(record, "notes", "").splitlines(),
            tr("GM's notes"): getattr(record, "gm_notes", "").splitlines(),
        }
        sections = [
            Section(title, tuple((line, "") for line in lines if line)) for title, lines in lists.items()
        ]
        sheets = getattr(record, "sheets", {}).items()
        parts = [part for key, sheet in sheets for part in incoming.catalogue[key].describe(sheet)]
        self.preview.show_sheet(record.name, [*sections[:-2], *parts, *sections[-2:]], highlight=False)

    def _import(self) -> None:
        if self._read_timer.isActive():
            self._read()
        if self._plan is None:
            raise RolecallError(self.problem.text() or tr("There is nothing to import."))
        plan, self._importing = chosen_plan(self._plan, self.table.records), True
        try:
            with progress(self, tr("Importing…")):
                imported = importing.apply_plan(self._library, plan)
        except StalePlan as error:
            self._read_again()
            raise RolecallError(tr("{} Nothing was imported.").format(error)) from error
        finally:
            self._importing = False
        homes = [
            *(each.campaign_id for each in imported),
            *(each.id for each in (*plan.campaigns, *self._plan.campaigns)),
        ]
        if homes:
            self._done(homes[0], imported)
        elif window := self.parentWidget():  # it was only a game
            notify(window, " ".join(plan.remarks[:1]))
