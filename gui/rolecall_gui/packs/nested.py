"""Tables for the lists inside an entry: its effects, attacks and the like, and a chart's cells."""

from collections.abc import Callable, Sequence
from functools import partial
from operator import itemgetter
from typing import Any

from msgspec import Struct
from PySide6.QtWidgets import QStyledItemDelegate

from rolecall.packs import cells
from rolecall.packs.schema import FieldInfo, FieldRule, Grid, Schema, blank, fields_of
from rolecall.structs import replace
from rolecall.text import unused_name
from rolecall_gui.widgets.controls import DropDown, Field, button, suggest
from rolecall_gui.widgets.dialogs import Form
from rolecall_gui.widgets.layout import Card, clear, column, fill
from rolecall_gui.widgets.messages import notify
from rolecall_gui.widgets.tables.columns import CheckColumn, ChoiceColumn, Column, NumberColumn, TextColumn
from rolecall_gui.widgets.tables.records import Records, RecordTable
from rolecall_gui.widgets.text import tr

Known = Callable[[FieldRule], list[str]]  # the names that a field usually holds
Checker = Callable[[FieldInfo, FieldRule, str], None]  # called with the text after each keystroke


class _Pair(Struct, frozen=True):
    name: str
    value: int


def as_text(value: object) -> str:
    """Returns a field's value as text, with commas between the items of a tuple."""
    return ", ".join(map(str, value)) if isinstance(value, tuple) else str(value)


def choice_titles(info: FieldInfo) -> dict[Any, str]:
    """Returns the text to show for each value of a choice field. The empty value shows as a dash."""
    return {each: each or "–" for each in info.inner}


def _width(title: str) -> int:
    return max(48, 7 * len(title) + 18)


def _column(schema: Schema, info: FieldInfo, rule: FieldRule, known: Known, on_typing: Checker) -> Column:
    if info.shape == "flag":
        return CheckColumn(rule.title, info.name, _width(rule.title))
    if info.shape == "choice":
        return ChoiceColumn(rule.title, info.name, 84, choices=partial(choice_titles, info))
    if info.shape == "number":
        return NumberColumn(rule.title, info.name, _width(rule.title), low=rule.low, high=rule.high)
    return TextColumn(
        rule.title,
        lambda record: as_text(getattr(record, info.name)),
        64 if rule.dice else 0,
        lambda record, text: replace(record, **{info.name: cells.from_text(info, text, schema)}),
        suggestions=partial(known, rule),
        on_typing=partial(on_typing, info, rule),
    )


class _TabbingTable(RecordTable):
    """A table in which Tab goes from a cell that is being edited to the next, even under a list of names."""

    def focusNextPrevChild(self, forwards: bool) -> bool:
        # An open list of suggestions hands Tab straight to the editor, past the delegate that would do this.
        if editor := self.indexWidget(self.currentIndex()):
            hints = QStyledItemDelegate.EndEditHint
            self.commitData(editor)
            self.closeEditor(editor, hints.EditNextItem if forwards else hints.EditPreviousItem)
            return True
        return super().focusNextPrevChild(forwards)


class NestedList(Card):
    """A table for a field that holds a record, a list of records, or name and number pairs."""

    def __init__(
        self,
        schema: Schema,
        info: FieldInfo,
        rule: FieldRule,
        known: Known,
        on_typing: Checker,
        commit: Callable[[Any], object],
    ) -> None:
        self._add = button(tr("Add"), self._append, "link")
        self._add.setAccessibleName(tr("Add to {}").format(rule.title.lower()))
        super().__init__(rule.title, tools=(self._add,))
        self._schema, self._info, self._commit = schema, info, commit
        if info.shape == "pairs":
            parts = [
                (FieldInfo("name", "text"), replace(rule, title=tr("Name"))),
                (FieldInfo("value", "number"), replace(rule, title=tr("Value"))),
            ]
        else:
            shown = (each for each in fields_of(info.inner) if each.name not in ("aliases", "stand_in"))
            parts = [(each, schema.rule(info.inner, each.name)) for each in shown]
        self._names = [*known(parts[0][1])] or [tr("New")]
        self.table = _TabbingTable(
            rule.title,
            [_column(schema, *part, known, on_typing) for part in parts],
            self._edited,
            tr("None."),
        )
        fill(self.body, self.table)

    def show_value(self, value: Any) -> None:
        if self._info.shape == "pairs":
            value = [_Pair(*pair) for pair in value.items()]
        elif self._info.shape == "record":
            self._add.setEnabled(value is None)
            value = [value] if value else []
        self.table.show_records(value)

    def _append(self) -> None:
        if self._info.shape == "pairs":
            taken = [pair.name for pair in self.table.records]
            free = (name for name in self._names if name not in taken)
            self.table.append(_Pair(next(free, unused_name(self._names[0], taken)), 0))
        else:
            self.table.append(blank(self._info.inner, self._schema, self._names[0]))

    def _edited(self, _: str, rows: Records) -> None:
        if self._info.shape == "pairs":
            if len(pairs := {pair.name: pair.value for pair in rows}) < len(rows):
                notify(self, tr("Another row has that name already."))
            else:
                self._commit(pairs)
        else:
            self._commit(rows if self._info.shape == "records" else next(iter(rows), None))


def text_table(
    name: str,
    headings: list[str],
    commit: Callable[[str, Records], object] | None = None,
    widths: Sequence[int] = (),
) -> RecordTable:
    """Returns a table whose records are tuples of text. It is read-only unless `commit` is given."""

    def write(place: int, row: tuple[str, ...], text: str) -> tuple[str, ...]:
        return (*row[:place], text, *row[place + 1 :])

    if not widths:  # the first column of a chart holds a range
        widths = [
            _width(each if place else each.ljust(7)) if commit else 0 for place, each in enumerate(headings)
        ]
    kind = TextColumn if commit else Column
    columns = [
        kind(
            heading,
            itemgetter(place),
            widths[place],
            partial(write, place),
            centred=bool(commit),
            bold=not place,
        )
        for place, heading in enumerate(headings)
    ]
    return RecordTable(name, columns, commit or (lambda *_: None), removable=commit is not None)


class ChartGrid(Card):
    """Edits the cells of a chart. After each edit, `commit` gets every row, with the headings first."""

    def __init__(
        self, grid: Grid, known: Callable[[], list[str]], commit: Callable[[list[list[str]]], object]
    ) -> None:
        tools = {
            tr("Add a row"): self._add_row,
            tr("Add a column"): self._add_column,
            tr("Remove a column"): self._remove_column,
        }
        super().__init__(
            tr("Chart"), tools=tuple(button(title, slot, "link") for title, slot in tools.items())
        )
        self._grid, self._known, self._commit = grid, known, commit
        self._name = ""
        self._headings: list[str] = []
        self._holder = column()
        fill(self.body, self._holder)

    def show_entry(self, entry: Any) -> None:
        self._name = entry.name
        headings, *rows = self._grid.cells(entry)
        if list(headings) != self._headings:
            self._headings = list(headings)
            self.table = text_table(tr("Chart"), self._headings, self._edited)
            clear(self._holder)
            fill(self._holder, self.table)
        self.table.show_records([tuple(row) for row in rows])

    def _edited(self, _: str, rows: Records) -> None:
        self._commit([self._headings, *map(list, rows)])

    def _add_row(self) -> None:
        last = self.table.records[-1] if self.table.records else ("0", *["0"] * (len(self._headings) - 1))
        self.table.append((str(cells.span(last[0])[1] + 1), *last[1:]))

    def _add_column(self) -> None:
        name = Field(tr("Skill or figure"))
        suggest(name, self._known())

        def add() -> None:
            self._commit(
                [[*self._headings, name.value], *([*row, "0"] for row in self.table.records or [("1",)])]
            )

        self._open(Form(self, tr("Add a column"), tr("Add"), add, name))
        name.setFocus()

    def _remove_column(self) -> None:
        which = DropDown(tr("Column"), dict(list(enumerate(self._headings))[1:]))

        def remove() -> None:
            rows = (self._headings, *self.table.records)
            self._commit([[text for place, text in enumerate(row) if place != which.value] for row in rows])

        self._open(Form(self, tr("Remove a column"), tr("Remove"), remove, which))

    def _open(self, form: Form) -> None:
        form.subject += f"/{self._name}"
        form.open()
