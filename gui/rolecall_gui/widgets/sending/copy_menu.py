"""The "Copy as" menu, which puts text for a forum post on the clipboard."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from rolecall.exchange.forum_text import FORMATS
from rolecall_gui.widgets.controls import button, pop_up_under
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.sending.clipboard import copy_text
from rolecall_gui.widgets.text import tr


def copy_menu(
    parent: QWidget,
    title: str,
    write: Callable[[str], str],
    message_parent: QWidget | None = None,
    forum: Callable[[], str] = lambda: "text",
) -> QMenu:
    """Returns a menu with an item for each forum format, which copies the text that `write` returns for it.

    The campaign's `forum` comes first. The confirmation or error is shown over the window of
    `message_parent`, or else of `parent`.
    """

    def copy(format_id: str) -> None:
        with reporting(message_parent or parent):
            copy_text(message_parent or parent, write(format_id), format_id)

    def put_forum_first() -> None:
        for format_id in sorted(FORMATS, key=lambda each: each != forum()):
            menu.removeAction(items[format_id])
            menu.addAction(items[format_id])
        menu.setDefaultAction(items[forum()])

    menu = QMenu(title, parent)
    items = {key: menu.addAction(tr(name), partial(copy, key)) for key, name in FORMATS.items()}
    menu.aboutToShow.connect(put_forum_first)
    return menu


def menu_button(title: str, menu: QMenu, look: str = "link") -> QPushButton:
    """Returns a button that opens `menu`, with an arrow to say so."""
    made: QPushButton = button(title, lambda: pop_up_under(menu, made), look)
    made.setText(f"{title.removesuffix('…')} ▾")
    return made
