"""Check boxes and radio buttons whose text wraps."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QAbstractButton, QButtonGroup, QRadioButton, QWidget

from rolecall_gui import theme
from rolecall_gui.widgets.controls import label
from rolecall_gui.widgets.layout import Card, row

T = TypeVar("T")

_RADIO_STYLE = """
QRadioButton::indicator {{ width: 14px; height: 14px; border: 1px solid {colors.muted}; border-radius: 8px }}
QRadioButton::indicator:checked {{ width: 6px; height: 6px; border: 5px solid {colors.accent} }}
QRadioButton::indicator:focus {{ border-color: {colors.text} }}
"""


class Tickable(QWidget):
    """A check box or radio button beside text that wraps. A click on the text presses the button."""

    def __init__(self, control: QAbstractButton, words: str, on_click: Callable[[], object]) -> None:
        super().__init__()
        self._control = control
        control.setAccessibleName(words)
        control.clicked.connect(lambda: on_click())
        line = row(control, (label(words, wrap=True), 1), gap=2)
        line.setAlignment(control, Qt.AlignmentFlag.AlignTop)
        self.setLayout(line)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._control.setFocus()
        self._control.click()


def radio_card(prompt: str, replies: Mapping[str, T], chosen: T, pick: Callable[[T], object]) -> Card:
    """Returns a card that asks something, with a radio button for each reply, labelled by its key."""
    card = Card("", label(prompt, wrap=True), look="callout")
    card.setStyleSheet(_RADIO_STYLE.format(colors=theme.colors()))
    group = QButtonGroup(card)
    for words, reply in replies.items():
        radio = QRadioButton()
        radio.setChecked(reply == chosen)
        group.addButton(radio)
        card.body.addWidget(Tickable(radio, words, partial(pick, reply)))
    return card
