"""Using the fight window as a GM does."""

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from tests.gui.interact import (
    LEFT,
    PLAIN,
    Key,
    activate,
    choose,
    click,
    control,
    dialog,
    message,
    press,
    settle,
    texts,
    write,
)


def open_menu(fight, button):
    """Clicks a menu's button, and returns the menu."""
    activate(fight)
    click(fight, button)
    (opened,) = (each for each in fight.findChildren(QMenu) if each.isVisible())
    return opened


def from_menu(fight, button, title):
    """Clicks a menu's button, and then the item whose title starts so."""
    opened = open_menu(fight, button)
    item = next(each for each in opened.actions() if each.text().startswith(title) and each.isVisible())
    assert item.isEnabled(), f"{title} is disabled"
    QTest.mouseClick(opened, LEFT, pos=opened.actionGeometry(item).center())
    settle()


def member(fight, who):
    """Returns a combatant as the order of play shows them, by name or by id."""
    members = (each for row in fight.order.list.rows for each in row.members)
    return next(each for each in members if who in (each.combatant.id, each.combatant.name))


def select(fight, name, modifier=PLAIN):
    """Clicks a row of the order of play, or the pip of one copy."""
    order = fight.order.list
    activate(fight)
    if name in texts(order):
        index = order.model().index(texts(order).index(name), 0)
        rect, top = order.visualRect(index), order.layout_of(order.rows[index.row()]).top
        spot = QPoint(rect.center().x(), rect.top() + top + 8)
    else:
        spot = order.pip_rect(member(fight, name).combatant.id).center()
    QTest.mouseClick(order.viewport(), LEFT, modifier, spot)
    settle()


def do_to(fight, name, title):
    """Selects someone, and picks an item from their menu."""
    select(fight, name)
    from_menu(fight, "More", title)


def turn(fight):
    return fight.turn_bar.turn.text()


def log(fight):
    return fight.log.toPlainText().replace("\ufffc ", "").replace(" \ufffc", "").replace("\ufffc", "")


def click_log(fight, words):
    """Clicks on the last place in the log that has these words."""
    view, start = fight.log, fight.log.toPlainText().rindex(words)
    cursor = view.textCursor()
    cursor.setPosition(start + 1)
    view.setTextCursor(cursor)
    settle()
    QTest.mouseClick(view.viewport(), LEFT, pos=view.cursorRect(cursor).center())
    settle()


def roll(app, where, button, *faces):
    """Clicks a button, and checks that the app rolls exactly these faces and refuses nothing."""
    dice = app.script(*faces)
    click(where, button)
    assert (dice.left, message(app.window)) == ([], "")


def who_rolls(fight, mode):
    choose(control(fight, "Who rolls"), mode)
    activate(fight.parentWidget())  # offscreen, a closed drop-down never gives the keyboard back
    settle()
    activate(fight)
    settle()


def asked(fight):
    """Returns the label and the dice of each roll that the prompt still needs."""
    assert fight.prompt.isVisible()
    return [f"{each.label} {each.dice}" for each in fight.prompt.reading.missing]


def call(fight, line):
    """Types a line of real dice into the prompt, which must have the focus, and takes it."""
    activate(fight)
    assert QApplication.focusWidget() is fight.prompt.field
    write(fight.prompt.field, line)


def correcting(fight):
    """Opens the correction of the latest step."""
    press(fight, Key.Key_F2)
    return dialog(fight)


def keys(*presses):
    """Types text, keys, or pairs of a key and a modifier. Each goes wherever the focus then is."""
    for each in presses:
        for one in each if isinstance(each, str) else (each,):
            QTest.keyClick(QApplication.focusWidget(), *(one if isinstance(one, tuple) else (one,)))
            settle()
