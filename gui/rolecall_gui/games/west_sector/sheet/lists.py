"""The lists on a West Sector sheet: weapons, gear and class features."""

from functools import partial
from typing import Any

from rolecall.gamekit.parsing.tokens import damage
from rolecall.games.west_sector import odds
from rolecall.games.west_sector.combat import harm, usage
from rolecall.games.west_sector.combat.state import Context
from rolecall.games.west_sector.content import RANGES, Content, FeatureEntry, GearEntry, WeaponEntry
from rolecall.games.west_sector.description import feature_state, on_a_hit
from rolecall.games.west_sector.sheet import Feature, Gear, Sheet, Weapon, damage_dice
from rolecall.games.west_sector.sheet_edits import (
    with_ammo_die,
    with_new_weapon,
    with_uses_left,
    with_weapons,
)
from rolecall.structs import replace
from rolecall.text import percent, signed
from rolecall_gui.games.base import SheetView
from rolecall_gui.games.common.abilities import AbilityList
from rolecall_gui.games.west_sector.controls import RULES, entry_figures, usage_die_choices
from rolecall_gui.games.west_sector.sheet.force import ForceCard
from rolecall_gui.games.west_sector.sheet.hit_effects import HitEffects
from rolecall_gui.games.west_sector.sheet.training import Training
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
from rolecall_gui.widgets.layout import Card
from rolecall_gui.widgets.odds_bar import if_odds
from rolecall_gui.widgets.records import Records, RecordTable
from rolecall_gui.widgets.text import tooltip, tr


def _own_damage(weapon: Weapon, dice: str) -> Any:
    return with_field(weapon, "entry.damage", damage(dice) if dice else "")


class SheetLists:
    """Builds and fills the card of weapons, `arms`, and the `cards` of the other lists."""

    def __init__(self, view: SheetView[Sheet, Content], abilities: AbilityList) -> None:
        self._view, self._abilities, host = view, abilities, view.host
        self.hits, self.training, self.force = HitEffects(view), Training(view), ForceCard(view)
        ammo: dict[int | None, str] = {None: "–"}
        ammo |= usage_die_choices(tr("empty")).items()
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
                lambda each: each.ammo if each.entry.ammo else None,
                62,
                with_ammo_die,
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
        self.gear = RecordTable(
            tr("Gear"),
            gear,
            host.records(lambda sheet, rows: replace(sheet, gear=rows)),
            tr("Empty pockets."),
        )
        features = [
            TextColumn(tr("Feature"), "entry.name", 130, bold=True),
            TextColumn(tr("What it does"), "entry.text", placeholder="…"),
            NumberColumn(tr("Left"), "left", 54, with_uses_left, feature_state, placeholder="–", high=20),
            ButtonColumn(
                "",
                lambda each: tr("Use") if each.left else "",
                46,
                tooltip=lambda each: self._wear(each.left if each.entry.extra_attack_die else 0),
                press=self._use_feature,
            ),
        ]
        self.features = RecordTable(
            tr("Features"),
            features,
            host.records(lambda sheet, rows: replace(sheet, features=rows)),
            tr("None."),
        )
        new_feature = Feature(FeatureEntry(name=tr("Feature")))
        self._characters_only = (
            Card(
                tr("Features"),
                self.features,
                tools=(button(tr("Add a feature"), lambda: self.features.append(new_feature), "link"),),
            ),
            Card(tr("Gear"), self.gear, tools=(button(tr("Add gear"), self._add_gear, "link"),)),
        )
        self.arms = Card(
            tr("Weapons"),
            self.weapons,
            self.hits,
            self.training,
            tools=(
                self.hits.add,
                button(tr("Add a weapon"), self._add_weapon, "link"),
            ),
        )
        self.cards = (self.force, abilities, *self._characters_only)

    def show_sheet(self, sheet: Sheet) -> None:
        self.weapons.show_records(sheet.weapons)
        for part in (self.hits, self.training, self.force):
            part.show_sheet(sheet)
        self.gear.show_records(sheet.gear)
        self.features.show_records(sheet.features)
        for card in self._characters_only:
            card.setVisible(sheet.is_character)

    def _explain(self, weapon: Weapon) -> str:
        sheet = self._view.sheet
        if weapon.entry.damage:
            words = tr("The weapon's own dice")
        elif sheet.character_class:
            words = tr("The armed damage of a {}").format(sheet.character_class.name)
        else:
            words = tr("The Black Hack's damage for HD {}, as a stand-in").format(sheet.level)
        bonus = tr(", {} for the weapon").format(signed(weapon.entry.bonus)) if weapon.entry.bonus else ""
        twice = tr(", rolled twice for the higher") if weapon.entry.twice else ""
        leaves = on_a_hit(weapon.entry, self._view.rules.content)
        mean = if_odds(self._view.rules, tr(": {:.1f} on average").format(odds.mean_damage(sheet, weapon)))
        return tooltip(words + bonus + twice + mean + (tr(". On a hit: {}").format(leaves) if leaves else ""))

    def _wear(self, die: int) -> str:
        if not die:
            return ""
        words = tr("A {} chance that the d{} steps down").format(percent(usage.wear_chance(die)), die)
        return tooltip(if_odds(self._view.rules, words))

    def _set_weapons(self, words: str, weapons: Records) -> None:
        self._view.host.edit(words, lambda sheet: with_weapons(sheet, weapons))

    def _roll_damage(self, place: int) -> None:
        weapon = self._view.sheet.weapons[place]

        def rule(context: Context, who: int) -> None:
            harm.roll_damage(context, who, damage_dice(context[who].sheet, weapon), 0, weapon.entry.twice)

        self._view.host.run_rule(RULES, tr("{} damage").format(weapon.name), rule)

    def _ammo_verb(self, weapon: Weapon) -> str:
        return tr("Reload") if weapon.empty else tr("Shot") if weapon.ammo else ""

    def _use_ammo(self, place: int) -> None:
        weapon, host = self._view.sheet.weapons[place], self._view.host
        if weapon.empty:
            host.edit(tr("Reload"), lambda sheet: sheet.with_ammo(weapon.name, weapon.entry.ammo))
        else:
            host.run_rule(RULES, weapon.name, partial(usage.spend_ammo, weapon=weapon))

    def _use_feature(self, place: int) -> None:
        feature = self._view.sheet.features[place]
        if not feature.entry.extra_attack_die and (ability := self._abilities.named(feature.name)):
            self._abilities.use(ability)
        else:
            self._view.host.run_rule(RULES, feature.name, partial(usage.use_feature, feature=feature))

    def _add_weapon(self) -> None:
        def take(entry: WeaponEntry) -> None:
            self._view.host.edit(tr("Add {}").format(entry.name), lambda sheet: with_new_weapon(sheet, entry))

        ask_entry(
            self._view,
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
            self._view,
            tr("Add gear"),
            self._view.rules.content.gear,
            entry_figures,
            take,
            lambda name: GearEntry(name=name),
        )
