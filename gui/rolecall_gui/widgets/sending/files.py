"""The dialogs for opening and saving files. Each opens in the folder that was used last."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QDir, QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from rolecall.exchange.files import file_name, save
from rolecall.library.transfer.omissions import Omissions
from rolecall_gui.settings import user_settings
from rolecall_gui.widgets.controls import button, label
from rolecall_gui.widgets.dialogs import Dialog
from rolecall_gui.widgets.layout import column, row
from rolecall_gui.widgets.messages import notify
from rolecall_gui.widgets.text import tr

_Place = QStandardPaths.StandardLocation
# Pictures are seldom kept with sheets, so each of the two has a folder of its own.
DOCUMENTS, PICTURES = _Place.DocumentsLocation, _Place.PicturesLocation
_TEXT_SUFFIXES = {".txt", ".md", ".html", ".htm"}  # any one of these is taken as meant for any other


def ask_open(parent: QWidget, title: str, kinds: str) -> list[Path]:
    """Asks for files that match the filter `kinds`, and returns them. Cancelling returns none."""
    chosen = QFileDialog.getOpenFileNames(parent, title, _last_folder(DOCUMENTS), _or_any(kinds))[0]
    if chosen:
        _remember_folder(DOCUMENTS, Path(chosen[0]).parent)
    return list(map(Path, chosen))


def ask_one(parent: QWidget, title: str, kinds: str, place: _Place = DOCUMENTS) -> Path | None:
    """Asks for one file that matches the filter `kinds`, and returns it, or None if the user cancels."""
    chosen = QFileDialog.getOpenFileName(parent, title, _last_folder(place), _or_any(kinds))[0]
    if not chosen:
        return None
    _remember_folder(place, Path(chosen).parent)
    return Path(chosen)


def ask_folder(parent: QWidget, title: str) -> Path | None:
    """Asks for a folder, and returns it, or None if the user cancels."""
    if not (chosen := QFileDialog.getExistingDirectory(parent, title, _last_folder(DOCUMENTS))):
        return None
    _remember_folder(DOCUMENTS, Path(chosen))
    return Path(chosen)


def save_as(
    parent: QWidget,
    title: str,
    suffix: str,
    make: Callable[[], bytes],
    remark: str = "",
    omissions: Omissions | None = None,
) -> bool:
    """Asks for a file name, and saves what `make` returns there. Returns False if the user cancels.

    A failure raises, and leaves any existing file as it was. `remark` is added to the confirmation, and so
    are the `omissions` as they stand once the file is made.
    """
    path = _ask_save(parent, Path(_last_folder(DOCUMENTS), file_name(title, suffix)), suffix)
    if path:
        save(path, make())
        _remember_folder(DOCUMENTS, path.parent)
        saved = tr("Saved {}.").format(path)
        confirm_export(parent, f"{saved} {remark}".strip(), omissions)
    return path is not None


def confirm_export(parent: QWidget, words: str, omissions: Omissions | None) -> None:
    """Says that an export is done. If it lacks anything, a dialog says so, since a message can be missed."""
    if omissions:
        notice = Dialog(parent, tr("This copy is incomplete"))
        heading = label(notice.windowTitle(), "subtitle")
        text = label(f"{omissions}\n\n{words}".strip(), wrap=True)
        close = button(tr("Close"), notice.accept, "primary")
        close.setDefault(True)
        notice.setLayout(column(heading, text, row(None, close), margin=18, gap=12))
        notice.setAccessibleDescription(text.text())
        notice.setMinimumWidth(460)
        notice.open()
    elif words:
        notify(parent, words)


def _ask_save(parent: QWidget, suggested: Path, suffix: str) -> Path | None:
    """Returns the chosen path, with the suffix added if it was left out, or None if the user cancels."""
    accepted = tuple(_TEXT_SUFFIXES) if suffix in _TEXT_SUFFIXES else suffix
    while chosen := QFileDialog.getSaveFileName(parent, tr("Export"), str(suggested), f"*{suffix}")[0]:
        if chosen.lower().endswith(accepted):
            return Path(chosen)
        suggested = Path(chosen.rstrip(".") + suffix)
        # The dialog asked only about the name as it was typed.
        if not QDir().exists(str(suggested)) or _may_replace(parent, suggested):
            return suggested
    return None


def _may_replace(parent: QWidget, path: Path) -> bool:
    answers = QMessageBox.StandardButton
    question = tr("{} already exists. Replace it?").format(path.name)
    box = QMessageBox(QMessageBox.Icon.Warning, tr("Export"), question, answers.Yes | answers.No, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setDefaultButton(answers.No)
    answer = box.exec()
    box.deleteLater()
    return answer == answers.Yes


def _or_any(kinds: str) -> str:
    return kinds + ";;" + tr("All files (*)")


def _last_folder(place: _Place) -> str:
    """Returns the folder that was used last if it is still there, or else the system's own, or else home."""
    offered = (
        str(user_settings().value(f"folders/{place.name}", "")),
        QStandardPaths.writableLocation(place),
    )
    return next((folder for folder in offered if folder and QDir(folder).exists()), QDir.homePath())


def _remember_folder(place: _Place, folder: Path) -> None:
    user_settings().setValue(f"folders/{place.name}", str(folder.absolute()))
