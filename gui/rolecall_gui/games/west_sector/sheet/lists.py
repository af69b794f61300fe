"""The rolls that are made from a West Sector sheet's weapons and features."""

from functools import partial

from rolecall.games.west_sector import odds, outline
from rolecall.games.west_sector.combat import harm, usage
from rolecall.games.west_sector.combat.state import Context
from rolecall.games.west_sector.content import Content
from rolecall.games.west_sector.description import on_a_hit
from rolecall.games.west_sector.sheet import Sheet, Weapon, damage_dice
from rolecall.text import percent, signed
from rolecall_gui.games.sheet.view import SheetView
from rolecall_gui.games.west_sector.controls import RULES
from rolecall_gui.games.west_sector.sheet.hit_effects import HitEffects
from rolecall_gui.games.west_sector.sheet.training import Training
from rolecall_gui.widgets.rolls.odds_bar import if_odds
from rolecall_gui.widgets.tables.columns import (
    ButtonColumn,
)
from rolecall_gui.widgets.text import tooltip, tr


class SheetLists:
    """The rolls in the tables of weapons and features, and the card of weapons, `arms`."""

    def __init__(self, view: SheetView[Sheet, Content]) -> None:
        self._view = view
        self.hits, self.training = HitEffects(view), Training(view)
        damage = ButtonColumn(
            tr("Damage"),
            lambda each: damage_dice(view.sheet, each),
            70,
            tooltip=self._explain,
            press=self._roll_damage,
        )
        ammo = ButtonColumn(
            "", self._ammo_verb, 58, tooltip=lambda each: self._wear(each.ammo), press=self._use_ammo
        )
        self.weapons = view.table(outline.WEAPONS, {0: damage, 6: ammo})
        use = ButtonColumn(
            "",
            lambda each: tr("Use") if each.left else "",
            46,
            tooltip=lambda each: self._wear(each.left if each.entry.extra_attack_die else 0),
            press=self._use_feature,
        )
        self.features = view.table(outline.FEATURES, {3: use})
        self.arms = view.list_card(outline.WEAPONS, self.hits, self.training, tools=[self.hits.add])

    def show_sheet(self, sheet: Sheet) -> None:
        self.hits.show_sheet(sheet)
        self.training.show_sheet(sheet)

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
        if not feature.entry.extra_attack_die and (ability := self._view.ability_list.named(feature.name)):
            self._view.ability_list.use(ability)
        else:
            self._view.host.run_rule(RULES, feature.name, partial(usage.use_feature, feature=feature))
