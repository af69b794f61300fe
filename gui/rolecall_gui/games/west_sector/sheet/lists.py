"""The lists on a West Sector sheet: weapons, gear and class features."""

from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from rolecall.gamekit.parsing.tokens import damage
from rolecall.games.west_sector import harm, odds
from rolecall.games.west_sector.combat import conditions
from rolecall.games.west_sector.content import (
    RANGES,
    USAGE_DICE,
    Content,
    FeatureEntry,
    GearEntry,
    WeaponEntry,
)
from rolecall.games.west_sector.game import feature_state
from rolecall.games.west_sector.sheet import (
    Feature,
    Gear,
    Sheet,
    Weapon,
    damage_dice,
    loaded_weapon,
    usage_die,
    with_weapons,
)
from rolecall.text import percent, signed, unused_name
from rolecall_gui.games.base import SheetView
from rolecall_gui.games.west_sector.controls import entry_figures
from rolecall_gui.packs.catalogue import ask_entry
from rolecall_gui.widgets.columns import (
    ButtonColumn,
    CheckColumn,
    ChoiceColumn,
    NumberColumn,
    TextColumn,
    with_field,
)
from rolecall_gui.widgets.controls import button
from rolecall_gui.widgets.layout import Card, column
from rolecall_gui.widgets.odds_bar import if_odds
from rolecall_gui.widgets.records import Records, RecordTable
from rolecall_gui.widgets.text import tooltip, tr


def _own_damage(weapon: Weapon, dice: str) -> Any:
    return with_field(weapon, "entry.damage", damage(dice) if dice else "")


def _set_ammo(weapon: Weapon, die: int) -> Weapon:
    """-1 is a weapon that takes none. A die above the loaded size raises that size."""
    size = 0 if die < 0 else max(weapon.entry.ammo or die or 8, die)
    return Weapon(replace(weapon.entry, ammo=size), max(die, 0))


def _set_left(feature: Feature, left: int) -> Feature:
    if feature.entry.extra_attack_die:
        return replace(feature, left=usage_die(left))
    return Feature(replace(feature.entry, uses=max(feature.entry.uses, left)), left)


class SheetLists(QWidget):
    def __init__(self, view: SheetView[Sheet, Content]) -> None:
        super().__init__()
        self._view, host = view, view.host
        ammo = {-1: "–"} | {die: f"d{die}" if die else tr("empty") for die in USAGE_DICE}
        weapons = [
            ButtonColumn(
                tr("Damage"),
                lambda each: damage_dice(view.sheet, each),
                70,
                tooltip=self._explain,
                press=self._roll_damage,
            ),
            TextColumn(
                tr("Weapon"),
                "entry.name",
                bold=True,
                tooltip=lambda each: tooltip(f"{each.name}\n{each.entry.text}".strip()),
            ),
            ChoiceColumn(tr("Reach"), "entry.reach", 80, choices=lambda: {each: tr(each) for each in RANGES}),
            TextColumn(tr("Dice"), "entry.damage", 56, write=_own_damage, placeholder="–", centred=True),
            NumberColumn(
                tr("Bonus"), "entry.bonus", 48, shown=lambda each: signed(each.entry.bonus), low=-20, high=20
            ),
            ChoiceColumn(
                tr("Ammo"),
                lambda each: each.ammo if each.entry.ammo else -1,
                62,
                _set_ammo,
                choices=lambda: ammo,
            ),
            ButtonColumn(
                "", self._ammo_verb, 58, tooltip=lambda each: self._wear(each.ammo), press=self._use_ammo
            ),
        ]
        self.weapons = RecordTable(tr("Weapons"), weapons, self._set_weapons, tr("Unarmed."))
        gear = [
            TextColumn(tr("Item"), "entry.name", 150),
            TextColumn(tr("Note"), "entry.text", placeholder="…"),
            NumberColumn(tr("Count"), "count", 50),
            CheckColumn(tr("Melee DEX"), "entry.melee_dex", 76),
        ]
        self.gear = RecordTable(tr("Gear"), gear, host.records("gear"), tr("Empty pockets."))
        features = [
            TextColumn(tr("Feature"), "entry.name", 130, bold=True),
            TextColumn(tr("What it does"), "entry.text", placeholder="…"),
            NumberColumn(tr("Left"), "left", 54, _set_left, feature_state, placeholder="–", high=20),
            ButtonColumn(
                "",
                lambda each: tr("Use") if each.left else "",
                46,
                tooltip=lambda each: self._wear(each.left if each.entry.extra_attack_die else 0),
                press=self._use_feature,
            ),
        ]
        self.features = RecordTable(tr("Features"), features, host.records("features"), tr("None."))
        new_feature = Feature(FeatureEntry(name=tr("Feature")))
        self._characters_only = (
            Card(
                tr("Features"),
                self.features,
                tools=(button(tr("Add a feature"), lambda: self.features.append(new_feature), "link"),),
            ),
            Card(tr("Gear"), self.gear, tools=(button(tr("Add gear"), self._add_gear, "link"),)),
        )
        arms = Card(
            tr("Weapons"), self.weapons, tools=(button(tr("Add a weapon"), self._add_weapon, "link"),)
        )
        self.setLayout(column(arms, *self._characters_only, gap=10))

    def show_sheet(self, sheet: Sheet) -> None:
        self.weapons.show_records(sheet.weapons)
        self.gear.show_records(sheet.gear)
        self.features.show_records(sheet.features)
        for card in self._characters_only:
            card.setVisible(bool(sheet.scores))

    def _explain(self, weapon: Weapon) -> str:
        sheet = self._view.sheet
        if weapon.entry.damage:
            words = tr("The weapon's own dice")
        elif sheet.character_class:
            words = tr("The armed damage of a {}").format(sheet.character_class.name)
        else:
            words = tr("The stand-in damage for HD {}").format(sheet.level)
        bonus = tr(", {} for the weapon").format(signed(weapon.entry.bonus)) if weapon.entry.bonus else ""
        twice = tr(", rolled twice for the higher") if weapon.entry.twice else ""
        leaves = conditions.on_a_hit(weapon.entry)
        mean = if_odds(self._view.rules, tr(": {:.1f} on average").format(odds.mean_damage(sheet, weapon)))
        return tooltip(words + bonus + twice + mean + (tr(". On a hit: {}").format(leaves) if leaves else ""))

    def _wear(self, die: int) -> str:
        if not die:
            return ""
        words = tr("A {} chance that the d{} steps down").format(percent(odds.wear_chance(die)), die)
        return tooltip(if_odds(self._view.rules, words))

    def _set_weapons(self, words: str, weapons: Records) -> None:
        self._view.host.edit(words, lambda sheet: with_weapons(sheet, weapons))

    def _roll_damage(self, place: int) -> None:
        weapon = self._view.sheet.weapons[place]

        def rule(judge: Any, name: str, sheet: Sheet) -> Sheet:
            harm.roll_damage(judge, damage_dice(sheet, weapon), Sheet(), weapon.name, weapon.entry.twice)
            return sheet

        self._view.host.judge(tr("{} damage").format(weapon.name), rule)

    def _ammo_verb(self, weapon: Weapon) -> str:
        return tr("Reload") if weapon.empty else tr("Shot") if weapon.ammo else ""

    def _use_ammo(self, place: int) -> None:
        weapon, host = self._view.sheet.weapons[place], self._view.host
        if weapon.empty:
            host.edit(tr("Reload"), lambda sheet: sheet.with_ammo(weapon.name, weapon.entry.ammo))
        else:
            host.judge(weapon.name, lambda judge, _, sheet: harm.spend_ammo(judge, sheet, weapon))

    def _use_feature(self, place: int) -> None:
        feature = self._view.sheet.features[place]
        self._view.host.judge(feature.name, lambda judge, _, sheet: harm.use_feature(judge, sheet, feature))

    def _add_weapon(self) -> None:
        def take(entry: WeaponEntry) -> None:
            name = unused_name(entry.name, (each.name for each in self._view.sheet.weapons))
            self.weapons.append(loaded_weapon(replace(entry, name=name)), edit=False)

        ask_entry(
            self,
            tr("Add a weapon"),
            self._view.rules.content.weapons,
            entry_figures,
            take,
            lambda name: WeaponEntry(name=name),
        )

    def _add_gear(self) -> None:
        def take(entry: GearEntry) -> None:
            self.gear.append(Gear(entry), edit=False)

        ask_entry(
            self,
            tr("Add gear"),
            self._view.rules.content.gear,
            entry_figures,
            take,
            lambda name: GearEntry(name=name),
        )
