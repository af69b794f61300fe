"""Wizard pages that several games have: rolling scores, and choosing equipment."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from msgspec import Struct
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from rolecall.dice.notation import parse
from rolecall.dice.rolling import Die, Roll, roll
from rolecall.dice.sources import Dice, RandomDice
from rolecall.dice.tree import bounds
from rolecall.gamekit.score_rolls import ScoreRolls, Source
from rolecall.packs.entries import Entry as PackEntry
from rolecall.structs import replace
from rolecall_gui.packs.entry_list import EntryList, Figures, listed_entry
from rolecall_gui.widgets.controls import Number, action, button, label
from rolecall_gui.widgets.drafts import from_plain, to_plain
from rolecall_gui.widgets.layout import Card, column, headed, row
from rolecall_gui.widgets.messages import notify, reporting
from rolecall_gui.widgets.picker import Picker, PickerItem
from rolecall_gui.widgets.rolls.dice_faces import DiceRow
from rolecall_gui.widgets.text import tr


class _SavedScores(Struct, frozen=True):
    rolls: dict[str, Roll]
    record: ScoreRolls
    faces: dict[str, tuple[int, ...]]
    totals: dict[str, int]


class ScoreRoller(Card):
    """A row for each score, which is rolled with the dice in `each` or typed as a total.

    `names` maps each score's code to its name. When the user types one, `revise` gets all the totals so far.
    `own` has the dice of any score that differs. `record` follows every roll and every typed total.
    """

    def __init__(
        self,
        names: Mapping[str, str],
        revise: Callable[[dict[str, int]], object],
        each: str = "3d6",
        own: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__("")
        self._names, self._revise, self._each = names, revise, each
        self._dice = {code: (own or {}).get(code, each) for code in names}
        self._unrolled = {
            code: [replace(die, face=0) for die in roll(dice, RandomDice()).dice]
            for code, dice in self._dice.items()
        }
        self._rolls: dict[str, Roll] = {}
        self.record = ScoreRolls(each)
        ranges = {code: bounds(parse(dice).root) for code, dice in self._dice.items()}
        self._blank = {code: low - 1 for code, (low, _) in ranges.items()}
        self.faces: dict[str, tuple[int, ...]] = {}
        self.totals: dict[str, int] = {}
        self._rows: dict[str, tuple[DiceRow, Number, QLabel]] = {}
        grid = QGridLayout()
        grid.setHorizontalSpacing(18)
        grid.setColumnStretch(3, 1)
        for place, (code, name) in enumerate(names.items()):
            dice, total, remark = self._rows[code] = (
                DiceRow(42),
                Number(name, self._blank[code], ranges[code][1]),
                label(look="muted", wrap=True),
            )
            total.setSpecialValueText("–")
            total.changed.connect(partial(self._typed, code))
            grid.setRowStretch(place, 1)
            for across, widget in enumerate((label(name, "subtitle"), dice, total, remark)):
                grid.addWidget(widget, place, across)
        self.body.addLayout(grid, 1)

    def roll(self, dice: Dice, source: Source) -> dict[str, int]:
        """Rolls the blank scores, or all of them if none is blank, and returns every total."""
        wanted = [code for code in self._names if code not in self.totals] or list(self._names)
        self._rolls |= {code: roll(self._dice[code], dice, self._names[code]) for code in wanted}
        for code in wanted:
            self.faces[code] = tuple(
                die.face for die in self._rolls[code].dice if die.kept and die.sides == 6
            )
        rolled = {code: self._rolls[code].total for code in wanted}
        self.note_rolled(rolled, source)
        return self._ordered(self.totals | rolled)

    def note_rolled(self, totals: dict[str, int], source: Source) -> None:
        """Adds rolled totals to the record, whose dice may be out of date if it came from a draft."""
        self.record = replace(self.record, dice=self._each).with_totals(totals, source)

    def draft(self) -> Any:
        return to_plain(_SavedScores(self._rolls, self.record, self.faces, self.totals))

    def show_draft(self, draft: Any) -> None:
        saved = from_plain(draft, _SavedScores)
        self._rolls, self.record, self.faces = saved.rolls, saved.record, saved.faces
        self._revise(saved.totals)

    def show_scores(self, totals: dict[str, int], remarks: Mapping[str, str]) -> None:
        """Shows each total with its remark, and with its dice if they still add up to it."""
        self.totals = totals
        for code, (dice, total, remark) in self._rows.items():
            rolled, faces, score = (
                self._rolls.get(code),
                self.faces.get(code, ()),
                totals.get(code, self._blank[code]),
            )
            kept = [Die(6, face) for face in faces] if faces and sum(faces) == score else self._unrolled[code]
            dice.show_dice(rolled.dice if rolled and rolled.total == score else kept)
            total.show_value(score)
            remark.setText(remarks.get(code, ""))

    def _typed(self, code: str, total: int) -> None:
        self.record = self.record.with_totals({code: total}, "typed")
        others = {key: value for key, value in self.totals.items() if key != code}
        self._revise(self._ordered(others if total == self._blank[code] else others | {code: total}))

    def _ordered(self, totals: dict[str, int]) -> dict[str, int]:
        return {code: totals[code] for code in self._names if code in totals}


class EquipmentPicker(QWidget):
    """A catalogue of equipment, beside a list of what the character carries.

    `take` is called with the entry to add, and `give_back` with the index of the carried item to remove.
    `title` heads that list, where "Carried" won't do. `custom` makes an entry of a name that is not on offer.
    """

    def __init__(
        self,
        entries: Sequence[PackEntry],
        figures: Figures,
        take: Callable[[Any], object],
        give_back: Callable[[int], object],
        title: str = "",
        custom: Callable[[str], PackEntry] | None = None,
    ) -> None:
        super().__init__()
        title = title or tr("Carried")
        self._figures, self._take, self._give_back = figures, take, give_back
        self.catalogue = EntryList(tr("On offer"), entries, figures, custom)
        self.taken = Picker(title, empty=tr("Type a name and press Enter, or double-click something."))
        self.catalogue.list.chosen.connect(self._add)
        self.catalogue.search.take_enter(self._add_found)
        self.taken.chosen.connect(self._remove)
        action(self.taken, "", self._remove, "Del", local=True)
        left = column((self.catalogue, 1), row(None, button(tr("&Take"), self._add, icon="add")))
        right = column((headed(title, self.taken), 1), row(None, button(tr("&Put back"), self._remove)))
        self.setLayout(row((left, 3), (right, 2), gap=14))
        self.setFocusProxy(self.catalogue)

    def show_taken(self, entries: Sequence[PackEntry]) -> None:
        shown = (listed_entry(entry, self._figures(entry)) for entry in entries)
        self.taken.offer(
            [PickerItem(place, each.text, each.aside, "", each.tooltip) for place, each in enumerate(shown)]
        )

    def _add(self) -> None:
        if self.catalogue.list.value:
            with reporting(self):
                self._take(self.catalogue.list.value)

    def _add_found(self) -> None:
        """Takes what the search found, and leaves its words selected, for another Enter or the next name."""
        search = self.catalogue.search
        if search.value and self.catalogue.list.value is None:
            notify(self, tr("Nothing on offer matches “{}”.").format(search.value))
        elif search.value:
            self._add()
        search.selectAll()

    def _remove(self) -> None:
        if self.taken.value is not None:
            self._give_back(self.taken.value)
