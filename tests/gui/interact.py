"""Using the window as a person does: by what is written on it, with clicks and keys."""

from PySide6.QtCore import QEvent, QMimeData, QPointF, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QCheckBox, QDialog, QMenu, QWidget

from rolecall_gui.widgets.messages import Toast

Key = Qt.Key
LEFT, CTRL, ALT = (
    Qt.MouseButton.LeftButton,
    Qt.KeyboardModifier.ControlModifier,
    Qt.KeyboardModifier.AltModifier,
)
PLAIN = Qt.KeyboardModifier.NoModifier


def settle():
    for _ in range(2):
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def activate(widget):
    widget.window().activateWindow()
    assert QTest.qWaitForWindowActive(widget.window())


def control(parent, name, kind=QWidget):
    """The one visible control with this accessible name."""
    settle()
    found = [
        each
        for each in parent.findChildren(kind)
        if each.accessibleName() == name and each.isVisible() and each.window() is parent.window()
    ]
    assert len(found) == 1, f"{len(found)} controls are called {name}"
    return found[0]


def click(parent, name):
    target = control(parent, name, QAbstractButton)
    assert target.isEnabled(), f"{name} is disabled"
    spot = target.rect().center()
    if isinstance(target, QCheckBox):
        spot.setX(8)
    QTest.mouseClick(target, LEFT, pos=spot)
    settle()


def press(widget, key, modifier=PLAIN):
    activate(widget)
    QTest.keyClick(widget, key, modifier)
    settle()


def write(widget, text, enter=True):
    """Replaces what is in a field."""
    activate(widget)
    widget.setFocus()
    widget.selectAll()
    QTest.keyClick(widget, Key.Key_Delete)
    for letter in text:  # QTest.keyClicks takes only ASCII
        QApplication.sendEvent(widget, QKeyEvent(QEvent.Type.KeyPress, Key.Key_unknown, PLAIN, letter))
    if enter:
        QTest.keyClick(widget, Key.Key_Return)
    settle()


def choose(combo, text):
    wanted = [row for row in range(combo.count()) if combo.itemText(row).startswith(text)]
    assert wanted, f"{text} is not among {[combo.itemText(row) for row in range(combo.count())]}"
    combo.showPopup()
    combo.view().setCurrentIndex(combo.model().index(wanted[0], 0))
    QTest.keyClick(combo.view(), Key.Key_Return)
    settle()


def texts(view):
    return [view.model().index(row, 0).data() for row in range(view.model().rowCount())]


def click_index(view, index, double=False, modifier=PLAIN):
    view.scrollTo(index)
    settle()
    spot = view.visualRect(index).center()
    QTest.mouseClick(view.viewport(), LEFT, modifier, spot)
    if double:
        QTest.mouseDClick(view.viewport(), LEFT, modifier, spot)
    settle()


def pick(view, text, double=False, modifier=PLAIN):
    click_index(view, view.model().index(texts(view).index(text), 0), double, modifier)


def cell(table, row, title):
    """A title of "" is the last column, where rows are removed."""
    model = table.model()
    titles = [model.headerData(place, Qt.Orientation.Horizontal) for place in range(model.columnCount())]
    return model.index(row, titles.index(title) if title else len(titles) - 1)


def click_cell(table, row, title):
    activate(table)
    click_index(table, cell(table, row, title))


def edit_cell(table, row, title, text):
    click_cell(table, row, title)
    editor = table.indexWidget(cell(table, row, title))
    (choose if hasattr(editor, "showPopup") else write)(editor, text)


def tab(tabs, title):
    bar = tabs.tabBar() if hasattr(tabs, "tabBar") else tabs
    place = next(place for place in range(bar.count()) if bar.tabText(place).startswith(title))
    QTest.mouseClick(bar, LEFT, pos=bar.tabRect(place).center())
    settle()


def menu(window, *path):
    """Picks an item from the menu bar, by the start of each title."""
    holder = window.menuBar()
    for title in path:
        action = next(each for each in holder.actions() if each.text().replace("&", "").startswith(title))
        assert action.isEnabled(), f"{title} is disabled"
        holder = next((each for each in window.findChildren(QMenu) if each.menuAction() is action), None)
        holder.aboutToShow.emit() if holder else action.trigger()
    settle()


def dialog(window):
    """The dialog that was opened last."""
    settle()
    opened = [each for each in window.findChildren(QDialog) if each.isVisible()][-1]
    activate(opened)
    return opened


def drop(widget, data: QMimeData, spot):
    how = Qt.DropAction.CopyAction
    try:
        entering = QDragEnterEvent(QPointF(spot), how, data, LEFT, PLAIN)
    except TypeError:  # the oldest Qt that is allowed takes whole pixels, which the newest warns of
        entering = QDragEnterEvent(spot, how, data, LEFT, PLAIN)
    QApplication.sendEvent(widget, entering)
    QApplication.sendEvent(widget, QDropEvent(QPointF(spot), how, data, LEFT, PLAIN))
    settle()


def message(window):
    shown = [each for each in window.findChildren(Toast) if each.isVisible()]
    return shown[-1].text.text() if shown else ""


def campaign_notes(window):
    """Opens the campaign's notes for writing, and returns their text area."""
    tab(window.tabs, "Journal")
    pick(window.journal.page.list, "Campaign notes", double=True)
    return window.journal.page.view.editor


def editor(window):
    """Turns the Edit switch on, and returns the editor that is on show."""
    if window.sheet.playing:
        click(window.sheet, "Edit")
    return window.sheet.views[window.sheet.game_id]


def playing(window):
    """Turns the Edit switch off, and returns the sheet to play from."""
    if not window.sheet.playing:
        click(window.sheet, "Edit")
    return window.sheet.playing


def act(window, name):
    return next(each for each in playing(window).play.acts if each.name == name)


def verdict(window):
    """What came of the latest roll in the tray."""
    return window.workspace.rolls.recent[-1].result.verdict


def click_item(menu, text):
    item = next(each for each in menu.actions() if each.text().startswith(text))
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(item).center())
    settle()


def counters(window):
    editor(window)
    return window.sheet.counters.table
