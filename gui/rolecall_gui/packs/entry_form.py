"""A form for any entry of any pack, built from its fields."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QCheckBox, QFormLayout, QWidget

from rolecall.errors import RolecallError
from rolecall.packs import cells
from rolecall.packs.entries import Entry
from rolecall.packs.layers import after_edit
from rolecall.packs.schema import FieldInfo, FieldRule, Grid, Schema, fields_of
from rolecall.packs.validation import entry_problems, value_problem
from rolecall.structs import replace
from rolecall_gui.packs.nested import ChartGrid, NestedList, as_text, choice_titles
from rolecall_gui.widgets.controls import DropDown, Field, Number, check, label, show_text, suggest
from rolecall_gui.widgets.layout import Card, column, fill
from rolecall_gui.widgets.notes import Notes
from rolecall_gui.widgets.painting import line_height
from rolecall_gui.widgets.text import tr


class EntryForm(QWidget):
    """Edits one pack entry, and passes each edited copy to `commit`.

    Values are checked as they are typed. An edit that would make the entry unusable is refused with a
    message.
    """

    def __init__(
        self, schema: Schema, kind: type[Entry], commit: Callable[[Any], object], grid: Grid | None = None
    ) -> None:
        super().__init__()
        self._schema, self._kind, self._commit, self._grid = schema, kind, commit, grid
        self.entry: Any = None
        self._content: Any = None
        self.problem = label(look="error", wrap=True)
        self.controls: dict[str, Any] = {}
        self.chart = (
            ChartGrid(grid, lambda: self._suggestions(schema.rule(kind, grid.fields[0])), self._set_cells)
            if grid
            else None
        )
        self._page = column(self.problem, gap=10)
        self.setLayout(self._page)

    def show_entry(self, entry: Entry, content: Any) -> None:
        """Fills in the form. `content` is the game's pack content, which supplies the suggested names."""
        if self.entry and self.entry.name != entry.name:
            for lines in self.findChildren(Notes):
                lines.show_value("", fresh=True)  # so that nothing typed for one goes to another
        self.entry, self._content = entry, content
        if not self.controls:
            self._build()
        for name, control in self.controls.items():
            value = getattr(entry, name)
            if isinstance(control, QCheckBox):
                control.setChecked(value)
            else:
                control.show_value(as_text(value) if isinstance(control, Field) else value)
        if self.chart:
            self.chart.show_entry(entry)
        self.problem.hide()

    def _build(self) -> None:
        form, lists = QFormLayout(), []
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.ExpandingFieldsGrow)
        for info in fields_of(self._kind):
            if self._grid and info.name in (*self._grid.fields, "aliases"):
                continue
            rule = self._schema.rule(self._kind, info.name)
            control = self.controls[info.name] = self._control(info, rule)
            if isinstance(control, NestedList):
                lists.append(control)
            else:
                form.addRow(label("" if info.shape == "flag" else rule.title, "muted"), control)
        fill(self._page, Card("", form), *filter(None, [self.chart]), *lists, None)

    def _control(self, info: FieldInfo, rule: FieldRule) -> QWidget:
        change = partial(self._set, info.name)
        if info.shape in ("record", "records", "pairs"):
            return NestedList(self._schema, info, rule, self._suggestions, self._check_typing, change)
        if rule.has_lines:
            lines = Notes(
                rule.title, tr("Paste a table, or type a result on each line"), lambda text, _: change(text)
            )
            lines.setMinimumHeight(14 * line_height())
            return lines
        if info.shape == "flag":
            box = check(rule.title)
            box.clicked.connect(lambda checked: self._attempt(lambda: change(checked)))
            return box
        if info.shape == "choice":
            choice = DropDown(rule.title, choice_titles(info))
            choice.changed.connect(lambda: self._attempt(lambda: change(choice.value)))
            return choice
        if info.shape == "number":
            number = Number(rule.title, rule.low, rule.high)
            number.changed.connect(lambda value: self._attempt(lambda: change(value)))
            return number
        field = Field(rule.title, " " if info.shape == "text" else tr("With commas between"))
        if rule.known and info.shape == "text":
            suggest(field, self._suggestions(rule))
        field.textEdited.connect(partial(self._check_typing, info, rule))
        field.committed.connect(
            lambda text: self._attempt(lambda: change(cells.from_text(info, text, self._schema)))
        )
        return field

    def _suggestions(self, rule: FieldRule) -> list[str]:
        return list(rule.known(self._content)) if rule.known else []

    def _check_typing(self, info: FieldInfo, rule: FieldRule, text: str) -> None:
        try:
            value = cells.from_text(info, text, self._schema)
            faults = [
                value_problem(each, rule, self._content)[0]
                for each in (value if isinstance(value, tuple) else [value])
            ]
        except RolecallError as error:
            faults = [str(error)]
        show_text(self.problem, next((f"{rule.title}: {each}" for each in faults if each), ""))

    def _attempt(self, change: Callable[[], object]) -> None:
        """Runs `change`. If it is refused, shows the reason and leaves the typed value to be corrected."""
        try:
            change()
        except RolecallError as error:
            show_text(self.problem, str(error))

    def _set(self, name: str, value: object) -> None:
        self._propose(after_edit(self.entry, replace(self.entry, **{name: value})))

    def _set_cells(self, rows: list[list[str]]) -> None:
        if self._grid:
            self._propose(self._grid.read(self.entry, rows, self._content))

    def _propose(self, entry: Entry) -> None:
        for problem in entry_problems(self._schema, "", entry):
            if problem.fatal:
                title = self._schema.rule(self._kind, problem.field.rpartition(".")[2]).title
                raise RolecallError(f"{title}: {problem.message}")
        if entry != self.entry:
            self._commit(entry)
