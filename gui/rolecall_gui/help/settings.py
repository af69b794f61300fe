"""Settings: theme, text size, paper and backups."""

from PySide6.QtWidgets import QApplication, QFormLayout, QWidget

from rolecall.library.safety import backups
from rolecall_gui import theme
from rolecall_gui.printing import pdf
from rolecall_gui.safety.backup_scheduler import MINUTES
from rolecall_gui.widgets.controls import DropDown, label
from rolecall_gui.widgets.dialogs import Form
from rolecall_gui.widgets.layout import Card
from rolecall_gui.widgets.text import tr
from rolecall_gui.workspace import Workspace


class SettingsDialog(Form):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        self._settings = workspace.settings
        themes = {"system": tr("The same as the system"), "light": tr("Light"), "dark": tr("Dark")}
        minutes = {str(each): tr("Every {} minutes").format(each) for each in sorted({5, MINUTES, 30, 60})}
        days = {str(each): tr("{} days").format(each) for each in sorted({30, 90, backups.DAYS, 3650})}
        offered = {
            "theme": (tr("Theme"), themes, "system"),
            "text_size": (
                tr("Text size"),
                {str(each): f"{each}%" for each in (90, 100, 110, 125, 150)},
                "100",
            ),
            "paper": (tr("Paper"), {each: each for each in pdf.PAPERS}, pdf.default_paper()),
            "backups/minutes": (tr("Back up changes"), minutes, str(MINUTES)),
            "backups/days": (tr("Keep a daily backup for"), days, str(backups.DAYS)),
        }
        self._choices: dict[str, DropDown] = {}
        form = QFormLayout(verticalSpacing=10, horizontalSpacing=16)
        for key, (title, choices, default) in offered.items():
            choice = self._choices[key] = DropDown(title, choices)
            choice.show_value(default)
            choice.show_value(str(self._settings.value(key)))
            form.addRow(label(title), choice)
        super().__init__(parent, tr("Settings"), tr("Apply"), self._apply, Card("", form))

    def _apply(self) -> None:
        for key, choice in self._choices.items():
            self._settings.setValue(key, choice.value)
        self._settings.sync()
        if isinstance(app := QApplication.instance(), QApplication):
            theme.refresh(app)
