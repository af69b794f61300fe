"""The one note, at the foot of a page, that says which figures are stand-ins."""

from collections.abc import Sequence

from rolecall.text import listed
from rolecall_gui.paper import drawing
from rolecall_gui.paper.blocks import Strip, text
from rolecall_gui.printing.subject import GameSheet
from rolecall_gui.widgets.text import tr

_MOST_NAMED, _LONGEST_NAME = 40, 40


def stand_in_note(sheets: Sequence[GameSheet], width: float, by_name: bool = True) -> list[Strip]:
    """Returns the note for the sheets, or nothing if they use no stand-ins. `by_name` lists those."""
    found = [(each.layout, each.layout.stand_ins(each.sheet, each.rules)) for each in sheets]
    names = list(dict.fromkeys(name for _, names in found for name in names))
    if not names:
        return []
    if by_name and len(names) <= _MOST_NAMED and max(map(len, names)) <= _LONGEST_NAME:
        words = tr("Stand-ins, not the book's own: {}.").format(listed(names))
    else:
        words = tr("Some of these figures are stand-ins, not the book's own.")
    credits = dict.fromkeys(filter(None, (layout.credit() for layout, names in found if names)))
    return [Strip(7), *text(" ".join([words, *credits]), drawing.Style(6.5, color=drawing.MUTED))(width)]
