"""The line under a character's weapons: what they can't wield well, and whose figures ammunition uses."""

from PySide6.QtWidgets import QWidget

from rolecall.games.west_sector import outline
from rolecall.games.west_sector.content import NEEDS_TRAINING, WEIGHTS, Content
from rolecall.games.west_sector.proficiency import handicap
from rolecall.games.west_sector.sheet import Sheet
from rolecall.structs import replace
from rolecall.text import listed
from rolecall_gui.games.sheet.view import SheetView
from rolecall_gui.widgets.controls import button, check, label, show_text
from rolecall_gui.widgets.dialogs import Form
from rolecall_gui.widgets.layout import column, holder, row
from rolecall_gui.widgets.text import tr


class Training(QWidget):
    def __init__(self, view: SheetView[Sheet, Content]) -> None:
        super().__init__()
        self._view = view
        self.handicaps = label(look="error", wrap=True)
        self.ammunition = label(
            tr("The ammunition die is a stand-in, with the steps of The Black Hack."), "muted", True
        )
        self.sensitive = view.control(outline.SENSITIVE)
        self._characters_only = holder(
            row(self.sensitive, None, button(tr("Proficiencies…"), self._edit_proficiencies, "link"))
        )
        self.setLayout(column(self.handicaps, self.ammunition, self._characters_only, gap=4))

    def show_sheet(self, sheet: Sheet) -> None:
        awkward = [f"{each.name} ({why})" for each in sheet.weapons if (why := handicap(sheet, each.entry))]
        show_text(self.handicaps, tr("At Disadvantage with {}.").format(listed(awkward)) if awkward else "")
        self.ammunition.setVisible(any(each.entry.ammo for each in sheet.weapons))
        self._characters_only.setVisible(sheet.is_character)

    def _edit_proficiencies(self) -> None:
        ticks = {
            kind: check(
                tr("{} (Weight {})").format(tr(kind).capitalize(), WEIGHTS[kind]),
                checked=kind not in self._view.sheet.untrained,
            )
            for kind in NEEDS_TRAINING
        }

        def save() -> None:
            untrained = tuple(kind for kind, tick in ticks.items() if not tick.isChecked())
            self._view.host.edit(tr("Proficiencies"), lambda sheet: replace(sheet, untrained=untrained))

        lead = tr(
            "They attack at Disadvantage with a kind that is not ticked. Everyone is proficient with a "
            "pistol. The proficiencies of every class but the Bounty Hunter are stand-ins."
        )
        Form(
            self,
            tr("Proficiencies"),
            tr("Save"),
            save,
            label(lead, wrap=True),
            *ticks.values(),
            None,
        ).open()
