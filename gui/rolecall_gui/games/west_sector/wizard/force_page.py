"""The wizard's page for Force-sensitivity, forms and powers."""

from rolecall.dice.sources import Dice
from rolecall.games.west_sector import creation
from rolecall.games.west_sector.content import Content, FormEntry, PowerEntry
from rolecall.structs import replace
from rolecall_gui.games.base import Builder, WizardPage
from rolecall_gui.games.common.wizard_pages import EquipmentPicker
from rolecall_gui.games.west_sector.controls import entry_figures
from rolecall_gui.games.west_sector.sheet.force import lessons_words
from rolecall_gui.widgets.controls import check, label
from rolecall_gui.widgets.layout import column, row
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.text import tr


class ForcePage(WizardPage):
    def __init__(self, builder: Builder) -> None:
        super().__init__()
        self._builder = builder
        self._content: Content = builder.rules.content
        self.title = tr("The Force")
        self.lead = tr(
            "A sensitive knows Sii-Cho and two powers, then learns a form at each even level and a power at "
            "each odd one. Those numbers, and the powers, are stand-ins."
        )
        self.sensitive, self.due = check(tr("Force-sensitive"), self._toggle), label(look="muted")
        lessons = [*self._content.powers, *self._content.forms]
        self.shop = EquipmentPicker(lessons, entry_figures, self.take, self._put_back, tr("Learned"))
        self.setLayout(column(row(self.sensitive, (self.due, 1), gap=16), (self.shop, 100), None))
        self.setFocusProxy(self.sensitive)
        self.finder = self.shop.catalogue.search

    def missing(self) -> list[str]:
        due = lessons_words(creation.build(self._builder.draft), self._content)
        return [due] if due else []

    def roll_for_me(self, dice: Dice) -> None:
        self._builder.revise(creation.with_random_lessons(self._builder.draft, self._content, dice))

    def refresh(self) -> None:
        draft = self._builder.draft
        self.sensitive.setChecked(draft.is_sensitive)
        self.shop.setEnabled(draft.is_sensitive)
        self.shop.setVisible(draft.is_sensitive)
        self.shop.show_taken(draft.lessons)
        due = lessons_words(creation.build(draft), self._content)
        words = tr("Pick {} more.").format(due) if due else tr("They know all that their level allows.")
        self.due.setText(words if draft.is_sensitive else tr("Only a sensitive learns forms and powers."))

    def take(self, entry: FormEntry | PowerEntry) -> None:
        with reporting(self):
            self._builder.revise(creation.with_lesson(self._builder.draft, entry))

    def _toggle(self) -> None:
        self._builder.revise(replace(self._builder.draft, sensitive=self.sensitive.isChecked()))

    def _put_back(self, place: int) -> None:
        draft = self._builder.draft
        kept = tuple(each for each in draft.picked if each != draft.lessons[place])
        self._builder.revise(replace(draft, picked=kept))
