"""About Rolecall: its version, where its data is, and the licences."""

import sys
from importlib import metadata
from pathlib import Path

from PySide6.QtCore import Qt, qVersion
from PySide6.QtWidgets import QWidget

from rolecall import __version__, folders
from rolecall_gui import theme
from rolecall_gui.widgets.controls import button, label, text_area
from rolecall_gui.widgets.dialogs import Dialog
from rolecall_gui.widgets.fitting import resize_for_text
from rolecall_gui.widgets.layout import column, row
from rolecall_gui.widgets.picker import Picker, PickerItem
from rolecall_gui.widgets.text import tr


def licences() -> dict[str, Path]:
    """Returns the path of each licence text, by component.

    The packaged app includes those of its dependencies. A pip installation lists only Rolecall's own.
    """
    if bundle := getattr(sys, "_MEIPASS", None):
        return {
            path.stem: path
            for path in sorted(Path(bundle, "licences").iterdir(), key=lambda p: p.name.lower())
        }
    titles = {"LICENSE": "Rolecall", "Games.txt": "Games"}
    installed = metadata.files("rolecall") or ()
    return {titles[each.name]: Path(each.locate()) for each in installed if each.name in titles}


class AboutDialog(Dialog):
    keeps_draft = False

    def __init__(self, parent: QWidget, library: Path) -> None:
        super().__init__(parent, tr("About Rolecall"))
        picture = label()
        picture.setPixmap(theme.icon("rolecall").pixmap(72))
        lines = (
            tr("A free, unofficial fan tool, under the MIT licence. It uses Qt {} under the LGPL 3.").format(
                qVersion()
            ),
            tr("Risus: The Anything RPG and Encounter Critical are by S. John Ross."),
            tr("West Sector is built on The Black Hack, by David Black."),
            tr("Cairn is by Yochai Gal, and it and our file for it are under CC BY-SA 4.0."),
            tr("Knave is by Ben Milton, and 24XX rules are CC BY Jason Tocci, both under CC BY 4.0."),
            tr("Data folder: {}").format(folders.data_folder()),
            tr("Library: {}").format(library),
        )
        self.facts = label("\n".join(lines), wrap=True)
        self.facts.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.components, self.text = (
            Picker(tr("Licences"), lines=1),
            text_area(tr("Licence text"), read_only=True),
        )
        found = licences()
        self.components.offer([PickerItem(path, name) for name, path in found.items()], found.get("Rolecall"))
        self.components.changed.connect(self._show)
        top = row(picture, (column(label(f"Rolecall {__version__}", "title"), self.facts, gap=2), 1), gap=16)
        body = row((self.components, 1), (self.text, 3))
        self.setLayout(column(top, (body, 1), row(None, button(tr("Close"), self.accept)), margin=18, gap=12))
        resize_for_text(self, 860, 580)
        self._show()

    def _show(self) -> None:
        if path := self.components.value:
            self.text.setPlainText(path.read_text(encoding="utf-8", errors="replace"))
