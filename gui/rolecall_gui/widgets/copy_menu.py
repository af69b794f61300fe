"""Copy as: text for a forum post, on the clipboard."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QApplication, QMenu, QPushButton, QWidget

from rolecall.exchange.forum_text import FORMATS
from rolecall_gui.widgets.controls import button
from rolecall_gui.widgets.messages import notify, reporting
from rolecall_gui.widgets.text import tr


def copy_menu(parent: QWidget, title: str, write: Callable[[str], str], told: QWidget | None = None) -> QMenu:
    """`write` is given the format. The outcome shows over the window of `told`, or of the parent."""

    def copy(form: str) -> None:
        with reporting(told or parent):
            QApplication.clipboard().setText(write(form))
            notify(told or parent, tr("Copied as {}.").format(FORMATS[form]), seconds=2)

    menu = QMenu(title, parent)
    for form, name in FORMATS.items():
        menu.addAction(tr(name), partial(copy, form))
    return menu


def menu_button(title: str, menu: QMenu) -> QPushButton:
    made: QPushButton = button(title, lambda: menu.popup(made.mapToGlobal(made.rect().bottomLeft())), "link")
    return made
