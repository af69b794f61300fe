"""A West Sector sheet."""

from functools import partial

from rolecall.errors import RuleError
from rolecall.gamekit.game import Game
from rolecall.games.west_sector import levels, outline
from rolecall.games.west_sector import sheet as rules
from rolecall.games.west_sector.content import (
    Content,
)
from rolecall.games.west_sector.sheet import HP, MAX_LEVEL, Sheet
from rolecall_gui.games.common.how_rolled import how_rolled_label
from rolecall_gui.games.sheet.host import SheetHost
from rolecall_gui.games.sheet.view import OwnCards, SheetView
from rolecall_gui.games.west_sector.controls import borrowed, entry_figures
from rolecall_gui.games.west_sector.sheet.conditions import conditions_card
from rolecall_gui.games.west_sector.sheet.force import ForceCard
from rolecall_gui.games.west_sector.sheet.hit_effects import HitEffects
from rolecall_gui.games.west_sector.sheet.level_up import open_level_up
from rolecall_gui.games.west_sector.sheet.training import Training
from rolecall_gui.widgets.cards.hit_points import HitPoints
from rolecall_gui.widgets.controls import DropDown, Number, button, label, show_text
from rolecall_gui.widgets.layout import Card, holder, row
from rolecall_gui.widgets.text import tooltip, tr


class WestSectorSheet(SheetView[Sheet, Content]):
    def __init__(self, host: SheetHost[Sheet], game: Game[Sheet, Content]) -> None:
        super().__init__(host, game, (*outline.PERSON, outline.CONDITIONS))

    def own_cards(self) -> OwnCards:
        self.hits, self.training, self.force = HitEffects(self), Training(self), ForceCard(self)
        arms = self.list_card(outline.WEAPONS, self.hits, self.training, tools=[self.hits.add])
        return {
            "Character": [self._level_and_class()],
            "Attributes": [self._attributes()],
            "Weapons": [self._health(), arms],
            "Conditions": [conditions_card(self)],
            "The Force": [self.force],
        }

    def entry_figures(self, entry: object) -> str:
        return entry_figures(entry)

    def start_level_up(self) -> None:
        if reason := levels.level_forbidden(self.sheet):
            raise RuleError(reason)
        open_level_up(self)

    def _level_and_class(self) -> Card:
        self.level = self.edits_by_hand(Number(tr("Level"), 1, MAX_LEVEL), outline.LEVEL)
        self.level.changed.connect(self._set_level)
        xp = self.control(outline.XP)
        self.level_up = button(tr("Level up…"), partial(open_level_up, self))
        self._level_word, self._needed = label(look="muted"), label(look="muted")
        growth = holder(row(label(tr("XP"), "muted"), xp, self._needed, self.level_up, gap=6))
        who = holder(row(self.control(outline.SPECIES), self.control(outline.CLASS), gap=0))
        for part in (who, growth):
            self.show_when(part, lambda sheet: sheet.is_character)
        return Card("", row(self._level_word, self.level, who, None, growth, gap=6))

    def _attributes(self) -> Card:
        self.how_rolled = how_rolled_label()
        return Card(tr("Attributes"), self.control(outline.SCORES), note=self.how_rolled)

    def _health(self) -> Card:
        host = self.host
        self.hp = HitPoints(
            host.setter(tr("Set HP"), outline.HIT_POINTS.with_value), self.by_hand(outline.SCORES)
        )
        self.edits_by_hand(self.hp, outline.HIT_POINTS)
        self.armour = self.edits_by_hand(DropDown(tr("Armour")), outline.ARMOUR)
        self.armour.changed.connect(
            lambda: host.setter(tr("Armour"), outline.ARMOUR.with_value)(self.armour.value)
        )
        self.points, self.healed = self.control(outline.ARMOUR_POINTS), self.control(outline.HEALED_TODAY)
        self.armour.setToolTip(tooltip(borrowed()))
        left = self.show_when(label(tr("left"), "muted"), outline.ARMOUR_POINTS.when)
        worn = row(self.armour, self.points, left, None, self.healed, gap=6)
        self.show_when(self.healed, lambda sheet: sheet.max_hp)
        return Card(tr("Health"), self.hp, worn)

    def refresh_own(self) -> None:
        sheet, character = self.sheet, self.sheet.is_character
        self._level_word.setText(tr("Level") if character else tr("Hit Dice"))
        self.level.show_value(sheet.level)
        show_text(self.how_rolled, sheet.how_rolled)
        self._needed.setText(tr("of {}").format(sheet.level))
        self.level_up.setEnabled(not levels.level_forbidden(sheet))
        self.level_up.setToolTip(tooltip(levels.level_forbidden(sheet)))
        unrolled = "" if sheet.max_hp else sheet.hp_dice
        self.hp.show_hp(sheet.hp, rules.figure(sheet, HP), HP in sheet.overrides, unrolled)
        worn = (*self.rules.content.armour, *filter(None, [sheet.armour]))
        self.armour.offer({None: tr("No armour")} | {each: f"{each.name} ({each.points})" for each in worn})
        self.armour.show_value(sheet.armour)
        self.hits.show_sheet(sheet)
        self.training.show_sheet(sheet)
        self.force.show_sheet(sheet)

    def _set_level(self, level: int) -> None:
        """A foe who already has HP rolls a Hit Die for each level that it gains."""
        if self.sheet.kind == "foe" and self.sheet.max_hp and level > self.sheet.level:
            self.level.show_value(self.sheet.level)  # in case the roll is cancelled
            self.host.play(lambda sheet, dice: levels.with_hit_dice(sheet, level, dice))
        else:
            self.host.edit(tr("Level"), lambda sheet: levels.with_level(sheet, level))
