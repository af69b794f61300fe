"""The wizard's pages for West Sector."""

from collections.abc import Sequence
from typing import Any, get_type_hints

from PySide6.QtCore import QSignalBlocker

from rolecall.dice.rolling import Die
from rolecall.dice.sources import Dice, pick
from rolecall.games.west_sector import creation, rebuilding
from rolecall.games.west_sector.checks import Check
from rolecall.games.west_sector.content import (
    ATTRIBUTES,
    SCORE_DICE,
    ArmourEntry,
    CharacterClass,
    Content,
    FormEntry,
    GearEntry,
    PowerEntry,
    WeaponEntry,
)
from rolecall.games.west_sector.creation import WizardDraft
from rolecall.games.west_sector.sheet import MAX_LEVEL, Sheet
from rolecall.packs.entries import Entry
from rolecall.packs.rules import Rules
from rolecall.structs import replace
from rolecall.text import percent
from rolecall_gui.games.base import Builder, WizardPage
from rolecall_gui.games.common.wizard_pages import EquipmentPicker, ScoreRoller
from rolecall_gui.games.west_sector.controls import entry_figures
from rolecall_gui.games.west_sector.wizard.force_page import ForcePage
from rolecall_gui.packs.entry_list import listed_entry
from rolecall_gui.widgets.controls import DropDown, Number, button, label
from rolecall_gui.widgets.drafts import from_plain, to_plain
from rolecall_gui.widgets.layout import Card, column, holder, row
from rolecall_gui.widgets.picker import Picker
from rolecall_gui.widgets.rolls.dice_faces import DiceRow
from rolecall_gui.widgets.rolls.odds_bar import if_odds
from rolecall_gui.widgets.rolls.roller import Roller
from rolecall_gui.widgets.text import tr

_MIXED = ("kit", "picked")  # the fields of a Draft whose entries JSON alone can't tell apart
_KINDS = {each.__name__: each for each in (WeaponEntry, ArmourEntry, GearEntry, FormEntry, PowerEntry)}


def _with_kinds(entries: Sequence[Entry]) -> list[Any]:
    """Returns entries of mixed kinds as plain JSON, each with the name of its kind."""
    return [[type(each).__name__, to_plain(each)] for each in entries]


def _by_kinds(saved: list[Any]) -> tuple[Any, ...]:
    """Returns the entries that `_with_kinds` was given."""
    return tuple(from_plain(entry, _KINDS[kind]) for kind, entry in saved)


class WestSectorBuilder(Builder):
    draft: WizardDraft

    def __init__(self, rules: Rules[Content], roller: Roller) -> None:
        super().__init__(rules, roller)
        self.draft = WizardDraft()
        self._attributes = AttributesPage(self)
        self.pages = [
            self._attributes,
            SpeciesPage(self),
            ClassPage(self),
            KitPage(self),
            ForcePage(self),
        ]

    def roll_everything(self, dice: Dice) -> None:
        self.draft = WizardDraft(level=self.draft.level)
        for page in self.pages:
            page.refresh()
            page.roll_for_me(dice)

    def reopen(self, sheet: Sheet) -> None:
        self.played, self.draft = sheet, rebuilding.draft_of(sheet)
        self.pages = [each for each in self.pages if not isinstance(each, KitPage)]
        self._attributes.scores.setEnabled(False)
        self._attributes.lead = tr("The rolls stay as they were. The swap can be made, changed or undone.")

    def saved(self) -> Any:
        mixed = {name: _with_kinds(getattr(self.draft, name)) for name in _MIXED}
        return {"draft": to_plain(self.draft) | mixed, "scores": self._attributes.scores.draft()}

    def restore(self, saved: Any) -> None:
        self._attributes.scores.show_draft(saved["scores"])
        kinds = get_type_hints(WizardDraft)
        fields: dict[str, Any] = {}
        for name, value in saved["draft"].items():
            fields[name] = _by_kinds(value) if name in _MIXED else from_plain(value, kinds[name])
        self.draft = WizardDraft(**fields)

    def sheet(self) -> Sheet | None:
        if self.played:
            return rebuilding.rebuilt(self.played, self.draft)
        if not self.draft.rolled:
            return None
        record, swap = self._attributes.scores.record, self.draft.swap
        return replace(creation.build(self.draft), score_rolls=record.swapped(*swap) if swap else record)


class AttributesPage(WizardPage):
    def __init__(self, builder: WestSectorBuilder) -> None:
        super().__init__()
        self._builder = builder
        self.title = tr("Attributes")
        dice = builder.rules.chosen(SCORE_DICE)
        self.lead = dice + tr(
            " in order, then one swap if you like (a stand-in: our own rule). Roll them, or type the totals."
        )
        self.scores = ScoreRoller(
            ATTRIBUTES, lambda totals: builder.revise(replace(builder.draft, rolled=totals)), dice
        )
        self.swap = [DropDown(name, {"": "–"} | ATTRIBUTES) for name in (tr("Swap"), tr("Swap with"))]
        for each in self.swap:
            each.changed.connect(self._swap)
        swapping = row(label(tr("Swap")), self.swap[0], label(tr("with")), self.swap[1], None)
        self.setLayout(column((self.scores, 1), Card("", swapping), gap=12))

    def missing(self) -> list[str]:
        return [] if len(self._builder.draft.rolled) == len(ATTRIBUTES) else [tr("attributes")]

    def roll_for_me(self, dice: Dice) -> None:
        rolled = self.scores.roll(dice, self._builder.roller.source_of(dice))
        self._builder.revise(replace(self._builder.draft, rolled=rolled))

    def refresh(self) -> None:
        draft, remarks = self._builder.draft, {}
        for code, score in draft.scores.items():
            chance = tr("passes {} of tests").format(percent(Check(code, score).odds()["pass"]))
            swapped = "" if score == draft.rolled[code] else tr("swapped to {}").format(score)
            remarks[code] = ": ".join(filter(None, (swapped, if_odds(self._builder.rules, chance))))
        self.scores.show_scores(draft.rolled, remarks)
        if draft.swap:
            for choice, code in zip(self.swap, draft.swap, strict=True):
                choice.show_value(code)
        elif all(each.value for each in self.swap):
            self.swap[1].show_value("")

    def _swap(self) -> None:
        first, second = (each.value for each in self.swap)
        self._builder.revise(replace(self._builder.draft, swap=(first, second) if first and second else None))


class SpeciesPage(WizardPage):
    def __init__(self, builder: WestSectorBuilder) -> None:
        super().__init__()
        self._builder = builder
        self.title, self.lead = tr("Species"), tr("These are stand-ins, and change no numbers.")
        self.list = Picker(tr("Species"))
        self.list.changed.connect(lambda: builder.revise(replace(builder.draft, species=self.list.value)))
        self.setLayout(column(self.list))
        self.templates = builder.rules.content.species
        self.setFocusProxy(self.list)
        self.finder = self.list

    def missing(self) -> list[str]:
        return [] if self._builder.draft.species else [tr("a species")]

    def take(self, entry: Any) -> None:
        self._builder.revise(replace(self._builder.draft, species=entry))

    def roll_for_me(self, dice: Dice) -> None:
        self._builder.revise(
            replace(self._builder.draft, species=pick(dice, self._builder.rules.content.species, "Species"))
        )

    def refresh(self) -> None:
        self.list.offer(
            list(map(listed_entry, self.on_offer(self._builder.draft.species))),
            self._builder.draft.species,
            False,
        )


def _class_words(chosen: CharacterClass) -> str:
    lines = [f"{each.name}: {each.text}" for each in chosen.features]
    if chosen.untrained:
        lines.append(tr("Not proficient: {}").format(", ".join(chosen.untrained)))
    return "\n".join(lines)


class ClassPage(WizardPage):
    def __init__(self, builder: WestSectorBuilder) -> None:
        super().__init__()
        self._builder = builder
        self.title = tr("Class")
        self.lead = tr(
            "It sets hit points, damage and proficiencies. All but the Bounty Hunter are stand-ins, with "
            "dice from The Black Hack."
        )
        self.templates = builder.rules.content.classes
        self.list, self.about = Picker(tr("Class")), label(wrap=True)
        self.list.changed.connect(
            lambda: builder.revise(replace(builder.draft, character_class=self.list.value))
        )
        self.die, self.face, self.total = (
            DiceRow(38),
            Number(tr("Hit Die roll"), 0, 20),
            label(look="subtitle"),
        )
        self.face.setSpecialValueText("–")
        self.face.changed.connect(self._typed)
        roll = button(tr("Roll &HP"), lambda: builder.roller.run(self._roll_hp), icon="dice")
        self.level = Number(tr("Starting level"), 1, MAX_LEVEL, 1)
        self.level.changed.connect(lambda level: builder.revise(creation.with_level(builder.draft, level)))
        self._hp = holder(
            row(label(tr("Rolled"), "muted"), self.die, self.face, (self.total, 1), roll, gap=12)
        )
        self._start = Card(
            tr("Level and hit points"), row(label(tr("Level"), "muted"), self.level, (self._hp, 1), gap=12)
        )
        self.setLayout(column((self.list, 1), Card(tr("Features"), self.about), self._start, gap=10))
        self.setFocusProxy(self.list)
        self.finder = self.list

    def missing(self) -> list[str]:
        draft = self._builder.draft
        is_done = draft.hp_roll or self._builder.played
        return [] if is_done else [tr("hit points") if draft.character_class else tr("a class")]

    def roll_for_me(self, dice: Dice) -> None:
        draft = self._builder.draft
        if draft.character_class is None or draft.hp_roll:
            draft = replace(draft, character_class=pick(dice, self._builder.rules.content.classes, "Class"))
        self._builder.revise(creation.roll_hp(draft, dice))

    def refresh(self) -> None:
        draft, classes = self._builder.draft, self.on_offer(self._builder.draft.character_class)
        chosen = draft.character_class
        self.list.offer([listed_entry(each, entry_figures(each)) for each in classes], chosen, False)
        self._start.setVisible(not self._builder.played)
        self._hp.setEnabled(chosen is not None)
        self.about.setText(_class_words(chosen) if chosen else tr("Pick a class."))
        self.level.show_value(draft.level)
        self.die.show_dice([Die(chosen.hit_die, draft.hp_roll)] if chosen else [])
        self.die.setVisible(draft.level == 1)
        with QSignalBlocker(self.face):
            self.face.setRange(draft.level - 1, draft.level * (chosen.hit_die if chosen else 20))
            self.face.setValue(draft.hp_roll)
        dice = f"({draft.level}d{chosen.hit_die}) " if chosen and draft.level > 1 else ""
        total = (
            f"+ {chosen.hp_bonus} = {draft.hp_roll + chosen.hp_bonus} HP" if chosen and draft.hp_roll else ""
        )
        self.total.setText(dice + total)

    def take(self, entry: Any) -> None:
        self._builder.revise(replace(self._builder.draft, character_class=entry))

    def _roll_hp(self, dice: Dice) -> None:
        self._builder.revise(creation.roll_hp(self._builder.draft, dice))

    def _typed(self, face: int) -> None:
        draft = self._builder.draft
        face = face if face >= draft.level else 0  # the lowest value of the box is its blank
        if draft.character_class:
            self._builder.revise(
                replace(self._builder.draft, hp_rolls=draft.hp_rolls | {draft.character_class.hit_die: face})
            )


class KitPage(WizardPage):
    def __init__(self, builder: WestSectorBuilder) -> None:
        super().__init__()
        self._builder = builder
        self.title = tr("Equipment")
        self.lead = tr(
            "Take what your GM allows. Melee weapons, gear and the ammunition die are stand-ins, and "
            "so is armour, with points from The Black Hack."
        )
        content = builder.rules.content
        self.templates = [*content.weapons, *content.armour, *content.gear]
        self.shop = EquipmentPicker(self.templates, entry_figures, self.take, self._put_back)
        self.setLayout(column(self.shop))
        self.setFocusProxy(self.shop)
        self.finder = self.shop.catalogue.search

    def roll_for_me(self, dice: Dice) -> None:
        builder = self._builder
        self._carry(creation.random_kit(builder.rules.content, dice, builder.draft.character_class))

    def refresh(self) -> None:
        self.shop.show_taken(self._builder.draft.kit)

    def take(self, entry: Any) -> None:
        self._carry((*self._builder.draft.kit, entry))

    def _put_back(self, place: int) -> None:
        kit = self._builder.draft.kit
        self._carry(kit[:place] + kit[place + 1 :])

    def _carry(self, kit: creation.Kit) -> None:
        self._builder.revise(creation.with_kit(self._builder.draft, kit))
