"""The dialogs for opening and saving files."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from rolecall.exchange.files import file_name, save
from rolecall_gui.widgets.messages import notify
from rolecall_gui.widgets.text import tr


def ask_open(parent: QWidget, title: str, kinds: str) -> list[Path]:
    """Asks for files that match the filter `kinds`, and returns them. Cancelling returns none."""
    filters = kinds + ";;" + tr("All files (*)")
    return list(map(Path, QFileDialog.getOpenFileNames(parent, title, "", filters)[0]))


def save_as(parent: QWidget, title: str, suffix: str, make: Callable[[], bytes], remark: str = "") -> bool:
    """Asks for a file name, and saves what `make` returns there. Returns False if the user cancels.

    A failure raises, and leaves any existing file as it was. `remark` is added to the confirmation.
    """
    chosen = QFileDialog.getSaveFileName(parent, tr("Export"), file_name(title, suffix), f"*{suffix}")[0]
    if chosen:
        save(Path(chosen), make())
        saved = tr("Saved {}.").format(chosen)
        notify(parent, f"{saved} {remark}".strip())
    return bool(chosen)
