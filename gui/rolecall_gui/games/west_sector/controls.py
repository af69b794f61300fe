"""Controls and wording that the sheet, the wizard and the fight share."""

from PySide6.QtWidgets import QWidget

from rolecall.games.west_sector.content import (
    ATTRIBUTES,
    ArmourEntry,
    CharacterClass,
    Content,
    FormEntry,
    PowerEntry,
    WeaponEntry,
)
from rolecall.games.west_sector.sheet import Effect
from rolecall.structs import replace
from rolecall.text import one_line, signed
from rolecall_gui.widgets.controls import DropDown, Number, check, label
from rolecall_gui.widgets.layout import column, row
from rolecall_gui.widgets.text import tr

CODES = {code: code for code in ATTRIBUTES}


def borrowed() -> str:
    """Returns the credit for a stand-in that Rolecall did not make up."""
    return tr("A stand-in, borrowed from The Black Hack.")


def entry_figures(entry: object) -> str:
    if isinstance(entry, WeaponEntry):
        damage = entry.damage + (signed(entry.bonus) if entry.bonus else "")
        return ", ".join(filter(None, (tr("melee") if entry.reach == "Close" else entry.reach, damage)))
    if isinstance(entry, ArmourEntry):
        return tr("armour {}").format(entry.points)
    if isinstance(entry, FormEntry | PowerEntry):
        return tr("form") if isinstance(entry, FormEntry) else tr("power")
    if isinstance(entry, CharacterClass):
        return tr("d{}+{} HP, damage {}/{}").format(entry.hit_die, entry.hp_bonus, entry.armed, entry.unarmed)
    return ""


class EffectForm(QWidget):
    """Takes a status effect, the pack's or one of any other name, with a modifier and how it ends."""

    def __init__(self, content: Content) -> None:
        super().__init__()
        self._content = content
        self.name, self.meaning = (
            DropDown(tr("Effect"), {each.name: each.name for each in content.conditions}),
            label("", "muted", True),
        )
        self.name.setEditable(True)
        self.name.setInsertPolicy(DropDown.InsertPolicy.NoInsert)
        self.name.setCompleter(None)  # type: ignore[arg-type]
        self.modifier = Number(tr("Modifier"), -20, 20)
        helps = row(label(tr("Modifier to their tests. Plus helps"), "muted"), None, self.modifier)
        self.ends = DropDown(tr("How it ends"))
        self.turns, self.test = Number(tr("Turns"), 1, 99, 1), DropDown(tr("Test that ends it"), CODES)
        self.test.show_value("CON")
        self.costs_action = check(tr("The test costs an Action"))
        self.name.currentTextChanged.connect(self._refresh)
        self.ends.changed.connect(self._refresh)
        self.setLayout(
            column(
                self.name,
                self.meaning,
                helps,
                row((self.ends, 1), self.turns, self.test),
                self.costs_action,
                gap=6,
            )
        )
        self._refresh()

    @property
    def value(self) -> Effect:
        entry = self._content.condition(one_line(self.name.currentText()))
        entry = replace(entry, modifier=self.modifier.value() or entry.modifier)
        if self.ends.value == "test":
            return Effect(
                entry.name, 0, entry=entry, test=self.test.value, costs_action=self.costs_action.isChecked()
            )
        return Effect(entry.name, self.turns.value() if self.ends.value == "turns" else 0, entry=entry)

    def _refresh(self) -> None:
        endings = {
            "turns": tr("For this many turns"),
            "test": tr("Until this test"),
            "hand": tr("Until ended by hand"),
        }
        self.ends.offer({"test": endings["test"]} if self.value.entry.drains else endings)
        if self.sender() is self.name:
            self.ends.setCurrentIndex(0)
        self.meaning.setText(
            self.value.entry.text or tr("One of your own. It does only what its modifier does.")
        )
        self.turns.setVisible(self.ends.value == "turns")
        self.test.setVisible(self.ends.value == "test")
        self.costs_action.setVisible(self.ends.value == "test")
