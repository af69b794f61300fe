"""A control for each kind of part in an outline. Each comes with the function that shows a sheet in it."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtWidgets import QPushButton, QWidget

from rolecall.gamekit.outline.parts import (
    AddBlank,
    AddEntry,
    Amount,
    Cell,
    EntryPick,
    Figures,
    Flag,
    FreeText,
    Items,
    Setting,
    SheetPart,
    entry_of,
    name_of,
)
from rolecall.packs.entries import Entry
from rolecall_gui.games.sheet.shown import AnyShownSheet
from rolecall_gui.packs.entry_list import ask_entry
from rolecall_gui.widgets.balance import BalanceField
from rolecall_gui.widgets.cards.figures import ScoreGrid
from rolecall_gui.widgets.controls import DropDown, Field, Number, button, check, label, show_text
from rolecall_gui.widgets.tables.columns import CheckColumn, ChoiceColumn, Column, NumberColumn, TextColumn
from rolecall_gui.widgets.tables.records import RecordTable
from rolecall_gui.widgets.text import breakdown, caption, tooltip, tr

Editor = tuple[QWidget, Callable[[Any], object]]
Tooltips = Mapping[str, Callable[[Any], str]]  # by the title of a cell


def editor(view: AnyShownSheet, part: SheetPart[Any]) -> Editor:
    match part:
        case Items():
            return table(view, part, {}, {})
        case Figures():
            return _tiles(view, part)
        case EntryPick():
            return _picker(view, part)
        case Setting():
            control, show = _setting(view, part)
            if part.meaning:
                control.setToolTip(tooltip(tr(part.meaning)))
            return control, show
    words = label(look="muted", wrap=True)
    return words, lambda sheet: show_text(
        words, "\n".join(f"{tr(each.label)}: {each.value}" for each in part.lines(sheet))
    )


def _setting(view: AnyShownSheet, part: Setting[Any]) -> Editor:
    title = tr(part.label)
    store = view.host.setter(title, part.with_value)
    if choices := part.choices:
        choice = DropDown(title)
        choice.changed.connect(lambda: store(choice.value))

        def show_choice(sheet: object) -> None:
            choice.offer({value: tr(words) for value, words in choices(sheet).items()})
            choice.show_value(part.value(sheet))

        return choice, show_choice
    if isinstance(part, Flag):
        tick = check(caption(title), lambda: store(tick.isChecked()))
        return tick, lambda sheet: tick.setChecked(part.value(sheet))
    if isinstance(part, Amount):
        number = (BalanceField if part.balance else Number)(title, part.low, part.high)
        number.changed.connect(store)
        return number, lambda sheet: number.show_value(part.value(sheet))
    field = Field(title, tr(part.placeholder) if isinstance(part, FreeText) else "")
    field.committed.connect(store)
    return field, lambda sheet: field.show_value(part.value(sheet))


def _picker(view: AnyShownSheet, part: EntryPick[Any]) -> Editor:
    def ask() -> None:
        entries = list(filter(part.offers, getattr(view.rules.content, part.table)))
        ask_entry(
            view,
            view.game,
            title,
            entries,
            view.entry_figures,
            view.host.setter(title, part.with_value),
            part.custom,
        )

    title, none = tr(part.label), tr("No {}").format(tr(part.label).lower())
    link = button(title, ask, "link")
    return link, lambda sheet: link.setText(caption(entry.name if (entry := part.value(sheet)) else none))


def figures_in_words(part: Figures[Any]) -> Editor:
    """Returns a line such as "Armor 2 · Load 5", whose tooltip has the working."""
    line = label(look="subtitle")
    line.setAccessibleName(tr(part.label))

    def show(sheet: object) -> None:
        names = part.names(sheet)
        line.setText(" · ".join(f"{name} {part.text(sheet, name)}" for name in names))
        line.setToolTip("".join(breakdown(name, part.figure(sheet, name)) for name in names))

    return line, show


def _tiles(view: AnyShownSheet, part: Figures[Any]) -> Editor:
    grid = ScoreGrid((), view.by_hand(part) if part.by_hand else None, low=part.low)

    def show(sheet: object) -> None:
        grid.show_codes(list(part.names(sheet)))
        for name, tile in grid.tiles.items():
            figure = part.figure(sheet, name)
            is_by_hand = part.by_hand is not None and part.by_hand(sheet, name, None) != sheet
            tile.show_figure(
                figure, is_by_hand, "", part.text(sheet, name), tr((part.titles or {}).get(name, ""))
            )

    return grid, show


def table(
    view: AnyShownSheet, part: Items[Any, Any], own: Mapping[int, Column], tooltips: Tooltips
) -> Editor:
    """`own` are a game's further columns, by the place that each is to have."""

    def about(item: object) -> str:
        lines = [name_of(item), *part.about(view.sheet, item)]
        if (entry := entry_of(item)) and not any(entry.text in each for each in lines):
            lines.append(entry.text)
        return tooltip("\n".join(filter(None, (*lines, *view.remarks_on(item)))))

    cells = part.cells or (Cell(part.label, "name", fixed=True, bold=True), Cell("", part.state))
    columns = [_column(view, each) for each in cells]
    for cell, column in zip(cells, columns, strict=True):
        column.tooltip = tooltips.get(cell.title, about if cell.bold and cell.kind is str else None)
    for place, column in sorted(own.items()):
        columns.insert(place, column)
    commit = view.host.records(part.with_items)
    made = RecordTable(
        tr(part.label), columns, commit, tr(part.empty), removable=part.removable and not part.is_second_view
    )
    if not (part.empty or part.is_second_view):
        view.show_when(made, part.items)
    return made, lambda sheet: made.show_records(part.items(sheet))


def _column(view: AnyShownSheet, cell: Cell[Any, Any]) -> Column:
    def of_item(function: Callable[[Any, Any], Any] | None) -> Any:
        def bound(item: object) -> Any:
            return function and function(view.sheet, item)

        return function and bound

    source = cell.source if isinstance(cell.source, str) else of_item(cell.source)
    start = tr(cell.title), source, cell.width, cell.write, of_item(cell.words), of_item(cell.detail)
    look: dict[str, Any] = {"placeholder": tr(cell.placeholder), "bold": cell.bold}
    if cell.fixed or not (isinstance(cell.source, str) or cell.write):
        return Column(*start, **look, centred=cell.centred)
    if choices := cell.choices:
        return ChoiceColumn(
            *start, **look, choices=lambda: {value: tr(words) for value, words in choices(view.sheet).items()}
        )
    if cell.kind is int:
        return NumberColumn(*start, **look, low=cell.low, high=cell.high)
    return CheckColumn(*start) if cell.kind is bool else TextColumn(*start, **look, centred=cell.centred)


def blank_adder(view: AnyShownSheet, adding: AddBlank[Any, Any], rows: RecordTable) -> QPushButton:
    return button(tr(adding.verb), lambda: rows.append(adding.item(view.sheet)), "link")


def entry_adder(view: AnyShownSheet, adding: AddEntry[Any]) -> QPushButton:
    title = tr(adding.title or adding.verb)

    def take(entry: Entry) -> None:
        adding.take(view.sheet, entry)  # a refusal must come while the list is still open
        view.host.edit(f"{title}: {entry.name}", lambda sheet: adding.take(sheet, entry))

    def ask() -> None:
        offered = adding.offered(view.sheet, view.rules.content)
        ask_entry(view, view.game, title, offered, view.entry_figures, take, adding.custom)

    made = button(tr(adding.verb), ask, "link")
    made.setAccessibleName(title if adding.verb == "Add…" else made.accessibleName())
    return made
