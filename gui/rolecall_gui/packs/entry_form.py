"""A form for any entry of any pack, built from its fields."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QFormLayout, QWidget

from rolecall.errors import RolecallError
from rolecall.packs import cells
from rolecall.packs.entries import Entry
from rolecall.packs.layers import after_edit
from rolecall.packs.schema import FieldInfo, FieldRule, Grid, Schema, fields_of
from rolecall.packs.validation import entry_problems, value_problem
from rolecall_gui.packs.nested import ChartGrid, NestedList, as_text, choice_titles
from rolecall_gui.widgets.controls import Choice, Field, Number, check, label, show_text, suggest
from rolecall_gui.widgets.layout import Card, column, fill
from rolecall_gui.widgets.text import tr


class EntryForm(QWidget):
    """Edits are checked as typed. One that would break play is refused, and the rest go to `commit`."""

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
            ChartGrid(grid, lambda: self._known(schema.rule(kind, grid.fields[0])), self._set_cells)
            if grid
            else None
        )
        self._page = column(self.problem, gap=10)
        self.setLayout(self._page)

    def show_entry(self, entry: Entry, content: Any) -> None:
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
        for slot in fields_of(self._kind):
            if self._grid and slot.name in (*self._grid.fields, "aliases"):
                continue
            rule = self._schema.rule(self._kind, slot.name)
            control = self.controls[slot.name] = self._control(slot, rule)
            if isinstance(control, NestedList):
                lists.append(control)
            else:
                form.addRow(label("" if slot.shape == "flag" else rule.title, "muted"), control)
        fill(self._page, Card("", form), *filter(None, [self.chart]), *lists, None)

    def _control(self, slot: FieldInfo, rule: FieldRule) -> QWidget:
        change = partial(self._set, slot.name)
        if slot.shape in ("record", "records", "pairs"):
            return NestedList(self._schema, slot, rule, self._known, self._typing, change)
        if slot.shape == "flag":
            box = check(rule.title)
            box.clicked.connect(lambda checked: self._attempt(lambda: change(checked)))
            return box
        if slot.shape == "choice":
            choice = Choice(rule.title, choice_titles(slot))
            choice.changed.connect(lambda: self._attempt(lambda: change(choice.value)))
            return choice
        if slot.shape == "number":
            number = Number(rule.title, rule.low, rule.high)
            number.changed.connect(lambda value: self._attempt(lambda: change(value)))
            return number
        field = Field(rule.title, " " if slot.shape == "text" else tr("With commas between"))
        if rule.known and slot.shape == "text":
            suggest(field, self._known(rule))
        field.textEdited.connect(partial(self._typing, slot, rule))
        field.committed.connect(
            lambda text: self._attempt(lambda: change(cells.from_text(slot, text, self._schema)))
        )
        return field

    def _known(self, rule: FieldRule) -> list[str]:
        return list(rule.known(self._content)) if rule.known else []

    def _typing(self, slot: FieldInfo, rule: FieldRule, text: str) -> None:
        try:
            value = cells.from_text(slot, text, self._schema)
            faults = [
                value_problem(each, rule, self._content)[0]
                for each in (value if isinstance(value, tuple) else [value])
            ]
        except RolecallError as error:
            faults = [str(error)]
        show_text(self.problem, next((f"{rule.title}: {each}" for each in faults if each), ""))

    def _attempt(self, change: Callable[[], object]) -> None:
        """What was refused stays in its field, under the reason, to be put right."""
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
