"""The line on a sheet that says how its scores were rolled."""

from PySide6.QtWidgets import QLabel

from rolecall_gui.widgets.controls import label
from rolecall_gui.widgets.text import tooltip, tr


def how_rolled_label() -> QLabel:
    """Returns an empty label for a sheet's `how_rolled`, to be the note of its card of scores."""
    made = label(look="small", wrap=True)
    made.setToolTip(tooltip(tr("How the scores were made, as the wizard recorded it")))
    return made
