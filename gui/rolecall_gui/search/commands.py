"""The menus' commands, as things that the search can find."""

import re
from collections.abc import Iterable, Iterator

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from rolecall.library.search_index import Findable, findable
from rolecall.structs import replace


def available(actions: Iterable[QAction]) -> dict[Findable, QAction]:
    """Returns the commands among the actions, and in their menus, that can be used just now."""
    found: dict[QAction, Findable] = {}
    for path, action in _commands(actions, ()):
        keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        command = findable("command", "", str(len(found)), ": ".join([*path[1:], _title(action)]), keys)
        if action not in found:
            found[action] = replace(command, where="".join(path[:1]))
    return {command: action for action, command in found.items()}


def _commands(actions: Iterable[QAction], path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], QAction]]:
    """Yields each action that is not a menu, with the titles of the menus that lead to it."""
    for action in actions:
        if action.isEnabled() and action.isVisible() and action.text():
            if menu := _menu_of(action):
                menu.aboutToShow.emit()  # some menus are filled only as they open
                yield from _commands(menu.actions(), (*path, _title(action)))
            else:
                yield path, action


def _menu_of(action: QAction) -> QMenu | None:
    """Returns the menu that the action opens. `QAction.menu` would hand it to Python, to be deleted."""
    owner = action.parent()
    return owner if isinstance(owner, QMenu) and owner.menuAction() is action else None


def _title(action: QAction) -> str:
    """Returns the action's text, without the marks for its Alt key."""
    return re.sub("&(.)", r"\1", action.text())
