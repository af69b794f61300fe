"""Writes a sheet of a game that is a file as the fields that its parser reads back."""

from weakref import WeakKeyDictionary

from rolecall.gamekit.ability_field import abilities_field
from rolecall.gamekit.condition_field import conditions_field
from rolecall.gamekit.parsing.parser import TypedField
from rolecall.gamekit.parsing.tokens import EntryIndex, Phrase, quote, written_text
from rolecall.games.from_file.content import Content, Thing
from rolecall.games.from_file.outline import LEFTOVERS, OWED
from rolecall.games.from_file.rules.fields import ListField, NumberField
from rolecall.games.from_file.rules.rulebook import Rulebook
from rolecall.games.from_file.sheet import Sheet
from rolecall.games.from_file.text.lines import written_line

BUILT_AS = "Built as"


def typed_fields(book: Rulebook, content: Content, sheet: Sheet) -> list[TypedField]:
    layout, shown = book.layout, book.layout.shown(sheet)
    lists = layout.lists.values()

    def lines(field: ListField) -> TypedField:
        known = _index(field, content)
        return TypedField(
            field.label, ", ".join(written_line(field, each, known) for each in field.lines(sheet))
        )

    owed = (str(Phrase(each.name, details=(f"{quote(each.table)} {each.total}",))) for each in sheet.owed)
    return [
        TypedField(BUILT_AS, "foe" if sheet.kind == "foe" else ""),
        *(lines(each) for each in lists if each.kind == "choice"),
        *(_number(each, sheet, each.label == layout.health) for each in shown if each.kind != "tick"),
        *(
            TypedField(each.label, "yes" if each.value(sheet) else "no" if each.usual else "")
            for each in shown
            if each.kind == "tick"
        ),
        *(TypedField(label, written_text(sheet.texts.get(label, ""))) for label in layout.texts),
        *(lines(each) for each in lists if each.kind != "choice"),
        abilities_field(sheet.abilities),
        conditions_field(sheet.conditions),
        TypedField(OWED, ", ".join(owed)),
        TypedField(LEFTOVERS, "; ".join(layout.leftovers(sheet))),
    ]


_INDEXES: WeakKeyDictionary[ListField, tuple[Content, EntryIndex[Thing]]] = WeakKeyDictionary()


def _index(field: ListField, content: Content) -> EntryIndex[Thing]:
    if field not in _INDEXES or _INDEXES[field][0] is not content:
        _INDEXES[field] = content, EntryIndex(field.offered(content))
    return _INDEXES[field][1]


def _number(field: NumberField, sheet: Sheet, is_health: bool) -> TypedField:
    label, most = field.label, field.most(sheet)
    if field.kind != "gauge":
        return TypedField(label, f"{most:+}" if field.is_signed else str(most), {label: str(most)})
    left = field.left(sheet)
    return TypedField(
        label,
        f"{left}/{most}" if is_health or left != most else str(left),
        {label: str(left), f"Max {label}": str(most)},
    )
