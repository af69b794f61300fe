"""Every problem with tables that are about to join a pack, and the offer to add the names that they bring."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from rolecall.packs.additions import Addition
from rolecall.text import listed
from rolecall_gui.widgets.controls import check, label, restyle, show_text
from rolecall_gui.widgets.layout import Scroller, column, holder, row
from rolecall_gui.widgets.text import tr

_MOST_SHOWN = 500


class ProblemList(QWidget):
    """Lists the problems that stop an addition, then the warnings. `toggled` is called with the tick."""

    def __init__(self, toggled: Callable[[], object]) -> None:
        super().__init__()
        self.text = label(look="error", wrap=True)
        self.add_unknown = check(tr("Add the unknown skills to the pack"), toggled, checked=True)
        self.unknown = label(look="muted", wrap=True)
        self._area = Scroller(holder(column(self.text, None)))
        self._area.setAccessibleName(tr("Problems"))
        self._area.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # so that the keyboard can scroll a long list
        self.setLayout(column(row(self.add_unknown, (self.unknown, 1)), (self._area, 1), gap=6))

    def show_addition(self, addition: Addition | None) -> None:
        problems, unknown = (addition.problems, addition.unknown) if addition else ([], [])
        lines = [
            str(each) if each.fatal else tr("Warning: {}").format(each) for each in problems[:_MOST_SHOWN]
        ]
        if len(problems) > _MOST_SHOWN:
            lines.append(tr("There are {} more.").format(len(problems) - _MOST_SHOWN))
        restyle(self.text, "notice" if addition and addition.is_usable else "error")
        show_text(self.text, "\n".join(lines))
        self._area.setVisible(bool(lines))
        self.add_unknown.setVisible(bool(unknown))
        show_text(self.unknown, listed(unknown[:30]))
        self.setVisible(bool(lines or unknown))
