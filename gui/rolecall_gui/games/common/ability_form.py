"""The dialog in which the GM writes or edits an ability."""

from collections.abc import Callable, Sequence
from typing import get_args

from PySide6.QtWidgets import QWidget

from rolecall.gamekit.abilities import PERIODS, TARGETS, AbilityEntry, Reach, ability_words
from rolecall.gamekit.combat import AnyGameCombat
from rolecall.packs.entries import find
from rolecall.structs import replace
from rolecall_gui.widgets.controls import DropDown, Field, Number, check, label, suggest
from rolecall_gui.widgets.dialogs import Form
from rolecall_gui.widgets.layout import Card, headed, holder, row
from rolecall_gui.widgets.painting import line_height, scaled
from rolecall_gui.widgets.text import tr

_BLANK = AbilityEntry(name="")


class AbilityEditor(Form):
    """Edits `entry`, or a new ability, and passes the result to `save`. `tests` are what it could test.

    It offers only the fields that the game uses, and reads the ability back in words as it is written.
    """

    def __init__(
        self,
        parent: QWidget,
        combat: AnyGameCombat,
        tests: Sequence[str],
        entry: AbilityEntry | None,
        save: Callable[[AbilityEntry], object],
    ) -> None:
        self._combat, self._tests = combat, tests
        self._make_fields()
        self.summary = label(wrap=True)
        self.summary.setMinimumHeight(2 * line_height())

        def titled(control: QWidget) -> QWidget:
            return holder(headed(control.accessibleName(), control))

        reach, until, piercing = titled(self.reach), titled(self.until), self.piercing
        modifier = holder(headed(tr("Modifier ({})").format(combat.modifier_unit), self.modifier))
        self._lasting = holder(row((titled(self.turns), 1), (until, 1), (modifier, 1)))
        super().__init__(
            parent,
            tr("Edit an ability") if entry else tr("Add an ability"),
            tr("Save") if entry else tr("Add"),
            lambda: save(self.value),
            titled(self.name),
            row((titled(self.targets), 1), (reach, 1), (titled(self.test), 1)),
            row(*((titled(each), 1) for each in (self.damage, self.healing, self.condition))),
            self._lasting,
            row((titled(self.uses), 1), (titled(self.per), 1), (titled(self.text), 2)),
            row(piercing, self.free, None, gap=16),
            Card("", self.summary),
        )
        reach.setVisible(combat.has_distances)
        until.setVisible(bool(combat.ending_tests))
        piercing.setVisible(bool(combat.protection))
        self.setMinimumWidth(scaled(580))
        self._show(entry or _BLANK)
        self.name.setFocus()

    def _make_fields(self) -> None:
        content = self._combat.content
        self.name, self.text = Field(tr("Name"), tr("Such as Stomp")), Field(tr("Note"), tr("Anything else"))
        self.targets = DropDown(
            tr("Affects"), {key: tr(words).capitalize() for key, words in TARGETS.items()}
        )
        self.reach = DropDown(tr("Reach"), {each: tr(each) for each in get_args(Reach)})
        self.test, self.until = DropDown(tr("Test")), DropDown(tr("Or until a test of"))
        self.damage = Field(tr("Damage"), tr("Dice, such as d6"))
        self.healing = Field(tr("Healing"), tr("Dice, or a number"))
        self.condition = Field(tr("Condition"), tr("Any name"))
        self.turns, self.uses = Number(tr("For turns"), 0, 99), Number(tr("Uses"), 0, 99)
        self.turns.setSpecialValueText(tr("Until ended"))
        self.uses.setSpecialValueText(tr("No limit"))
        self.modifier = Number(tr("Modifier"), -100, 100)
        self.per = DropDown(tr("Counted"), {key: tr(words).capitalize() for key, words in PERIODS.items()})
        self.piercing = check(tr("Ignores armour and saves"), self._refresh)
        self.free = check(tr("Takes no action"), self._refresh)
        suggest(self.name, (each.name for each in content.abilities))
        suggest(self.condition, (each.name for each in content.conditions))
        self.name.committed.connect(self._copy_from_pack)
        for field in (self.damage, self.healing, self.condition):
            field.textEdited.connect(self._refresh)
        for choice in (self.targets, self.reach, self.test, self.until, self.per):
            choice.changed.connect(self._refresh)
        for number in (self.turns, self.uses, self.modifier):
            number.setKeyboardTracking(True)
            number.changed.connect(self._refresh)

    @property
    def value(self) -> AbilityEntry:
        """The ability as it is now entered. A condition that the pack has takes the pack's spelling."""
        known = find(self._combat.content.conditions, self.condition.value)
        return replace(
            self._start,
            name=self.name.value,
            text=self.text.value,
            targets=self.targets.value,
            reach=self.reach.value,
            test=self.test.value,
            damage=self.damage.value,
            healing=self.healing.value,
            condition=known.name if known else self.condition.value,
            turns=self.turns.value(),
            until=self.until.value,
            modifier=self.modifier.value(),
            uses=self.uses.value(),
            per=self.per.value,
            piercing=self.piercing.isChecked(),
            free=self.free.isChecked(),
        )

    def draft(self) -> AbilityEntry:
        return self.value

    def show_draft(self, draft: AbilityEntry) -> None:
        self._show(draft)

    def _show(self, entry: AbilityEntry) -> None:
        self._start = entry
        for choice, tests, chosen in (
            (self.test, self._tests, entry.test),
            (self.until, self._combat.ending_tests, entry.until),
        ):
            choice.offer({"": tr("No test")} | {each: each for each in (*tests, chosen) if each})
        for name in ("name", "text", "damage", "healing", "condition"):
            getattr(self, name).setText(getattr(entry, name))
        for name in ("targets", "reach", "test", "turns", "until", "modifier", "uses", "per"):
            getattr(self, name).show_value(getattr(entry, name))
        self.piercing.setChecked(entry.piercing)
        self.free.setChecked(entry.free)
        self._refresh()

    def _copy_from_pack(self, name: str) -> None:
        """Fills a blank form from the pack's ability of that name, if there is one."""
        if replace(self.value, name="") == _BLANK and (packed := find(self._combat.content.abilities, name)):
            self._show(packed)

    def _refresh(self) -> None:
        entry = self.value
        self._lasting.setEnabled(bool(entry.condition))
        self.turns.setEnabled(not entry.until)
        self.reach.setEnabled(entry.targets != "self")
        self.per.setEnabled(entry.uses > 0)
        self.summary.setText(tr("Affects {}.").format(ability_words(entry, self._combat.has_distances)))
