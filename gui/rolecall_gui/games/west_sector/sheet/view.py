"""A West Sector sheet."""

from functools import partial

from rolecall.errors import RuleError
from rolecall.games.west_sector import levels, sheet_edits
from rolecall.games.west_sector import sheet as rules
from rolecall.games.west_sector.checks import Check, own_check, roll_check
from rolecall.games.west_sector.combat import harm
from rolecall.games.west_sector.content import (
    ATTRIBUTES,
    CharacterClass,
    Content,
    Species,
)
from rolecall.games.west_sector.game import WestSectorGame
from rolecall.games.west_sector.sheet import HP, MAX_LEVEL, Sheet
from rolecall.structs import replace
from rolecall.text import percent
from rolecall_gui.games.base import SheetHost, SheetView
from rolecall_gui.games.common.abilities import AbilityList
from rolecall_gui.games.common.how_rolled import how_rolled_label
from rolecall_gui.games.west_sector.controls import RULES, AdjustmentsRow, borrowed, entry_figures
from rolecall_gui.games.west_sector.sheet.conditions import Conditions
from rolecall_gui.games.west_sector.sheet.level_up import open_level_up
from rolecall_gui.games.west_sector.sheet.lists import SheetLists
from rolecall_gui.packs.catalogue import ask_entry
from rolecall_gui.widgets.controls import Choice, Number, button, check, label, show_text
from rolecall_gui.widgets.figures import ScoreGrid
from rolecall_gui.widgets.hit_points import HitPoints
from rolecall_gui.widgets.layout import Card, holder, row
from rolecall_gui.widgets.odds_bar import if_odds
from rolecall_gui.widgets.text import caption, tooltip, tr


class WestSectorSheet(SheetView[Sheet, Content]):
    def __init__(self, host: SheetHost[Sheet]) -> None:
        super().__init__(host)
        self.fallen = label(wrap=True)
        recover = button(
            tr("Roll recovery"),
            partial(host.run_rule, RULES, tr("Recovery"), harm.recover),
            "primary",
            "dice",
        )
        self._fallen = Card("", row((self.fallen, 1), recover), look="callout")
        self.ability_list = AbilityList(self, WestSectorGame())
        self.conditions, self.lists = Conditions(self), SheetLists(self, self.ability_list)
        cards = self._level_and_class(), self._attributes(), self._health()
        self.set_cards(self._fallen, *cards, self.lists.arms, self.conditions, *self.lists.cards)

    def start_level_up(self) -> None:
        if reason := levels.level_forbidden(self.sheet):
            raise RuleError(reason)
        open_level_up(self)

    def _level_and_class(self) -> Card:
        host = self.host
        self.species = button(tr("Species"), self._pick_species, "link")
        self.character_class = button(tr("Class"), self._pick_class, "link")
        self.level, self.xp = Number(tr("Level"), 1, MAX_LEVEL), Number(tr("Experience"), 0, 999)
        self.level.changed.connect(self._set_level)
        self.xp.changed.connect(host.setter(tr("Experience"), lambda sheet, xp: replace(sheet, xp=xp)))
        self.level_up = button(tr("Level up…"), partial(open_level_up, self))
        self._level_word, self._needed = label(look="muted"), label(look="muted")
        self._growth = holder(row(label(tr("XP"), "muted"), self.xp, self._needed, self.level_up, gap=6))
        self._who = holder(row(self.species, self.character_class, gap=0))
        return Card("", row(self._level_word, self.level, self._who, None, self._growth, gap=6))

    def _attributes(self) -> Card:
        self.scores, self.terms = ScoreGrid(ATTRIBUTES, self._by_hand, self._test), AdjustmentsRow()
        self.against = Number(tr("Opposing HD"), 0, MAX_LEVEL)
        self.against.setSpecialValueText("–")
        self.terms.changed.connect(self._show_scores)
        self.against.changed.connect(self._show_scores)
        controls = row(self.terms, label(tr("Against HD"), "muted"), self.against, None, gap=6)
        self.how_rolled = how_rolled_label()
        self._scores = Card(
            tr("Attributes"),
            self.scores,
            controls,
            tools=(label(tr("Click one to test it"), "muted"),),
            note=self.how_rolled,
        )
        return self._scores

    def _health(self) -> Card:
        host = self.host
        self.hp = HitPoints(
            lambda hp: host.edit(tr("Set HP"), lambda sheet: rules.with_hp(sheet, hp)),
            self._by_hand,
            lambda amount: host.run_rule(RULES, tr("Damage"), partial(harm.hurt, amount=amount)),
            lambda amount: host.run_rule(RULES, tr("Healing"), partial(harm.heal, amount=amount)),
        )
        self.armour, self.points = Choice(tr("Armour")), Number(tr("Armour points left"), 0, 99)
        self.armour.changed.connect(
            lambda: host.edit(
                tr("Armour"), lambda sheet: replace(sheet, armour=self.armour.value, armour_spent=0)
            )
        )
        self.points.changed.connect(host.setter(tr("Armour points"), sheet_edits.with_armour_points))
        self.healed = check(
            tr("Healed today"),
            lambda: host.edit(
                tr("Healed today"), lambda sheet: replace(sheet, healed_today=self.healed.isChecked())
            ),
        )
        self._rest = button(tr("Rest an hour"), partial(host.run_rule, RULES, tr("Rest"), harm.rest))
        self._rest.setToolTip(
            tooltip(tr("Restores armour and, once a day, heals one roll of the Hit Die.") + f" {borrowed()}")
        )
        self.armour.setToolTip(tooltip(borrowed()))
        worn = row(self.armour, self.points, label(tr("left"), "muted"), None, self.healed, self._rest, gap=6)
        return Card(tr("Health"), self.hp, worn)

    def refresh(self) -> None:
        sheet, character = self.sheet, self.sheet.is_character
        self._fallen.setVisible(sheet.out_of_action and not self.is_dead)
        risk = if_odds(self.rules, tr(": a {} chance of death").format(percent(harm.death_chance(sheet))))
        self.fallen.setText(tr("Out of Action. Roll once they get aid or are safe{}.").format(risk))
        for part in (self._who, self._growth, self._scores):
            part.setVisible(character)
        self.species.setText(caption(sheet.species.name if sheet.species else tr("No species")))
        self.character_class.setText(
            caption(sheet.character_class.name if sheet.character_class else tr("No class"))
        )
        self._level_word.setText(tr("Level") if character else tr("Hit Dice"))
        self.level.show_value(sheet.level)
        show_text(self.how_rolled, sheet.how_rolled)
        self.xp.show_value(sheet.xp)
        self._needed.setText(tr("of {}").format(sheet.level))
        self.level_up.setEnabled(not levels.level_forbidden(sheet))
        self.level_up.setToolTip(tooltip(levels.level_forbidden(sheet)))
        self._show_scores()
        unrolled = "" if sheet.max_hp else sheet.hp_dice
        self.hp.show_hp(sheet.hp, rules.figure(sheet, HP), HP in sheet.overrides, unrolled)
        worn = (*self.rules.content.armour, *filter(None, [sheet.armour]))
        self.armour.offer({None: tr("No armour")} | {each: f"{each.name} ({each.points})" for each in worn})
        self.armour.show_value(sheet.armour)
        self.points.show_value(sheet.armour_left)
        self.healed.setChecked(sheet.healed_today)
        for control in (self.healed, self._rest):
            control.setVisible(not unrolled)
        self.ability_list.refresh()
        self.lists.show_sheet(sheet)
        self.conditions.show_sheet(sheet)

    def _check(self, sheet: Sheet, code: str) -> Check:
        return own_check(sheet, code, self.terms.value, self.against.value())

    def _show_scores(self) -> None:
        for code in self.sheet.scores:
            test = self._check(self.sheet, code)
            figure, chance = rules.figure(self.sheet, code), if_odds(self.rules, percent(test.odds()["pass"]))
            self.scores.tiles[code].show_figure(
                figure,
                code in self.sheet.overrides,
                chance,
                footer=f"{test.words}: {chance}" if chance else test.words,
            )

    def _test(self, code: str) -> None:
        test = self._check(self.sheet, code)
        self.host.roll(lambda _, dice: roll_check(test, dice))
        self.terms.reset()  # or they would follow the GM, unnoticed, to the next character's test
        self.against.show_value(0)
        self._show_scores()

    def _by_hand(self, name: str, value: int | None) -> None:
        self.host.edit(
            tr("Set {} by hand").format(name), lambda sheet: sheet_edits.with_override(sheet, name, value)
        )

    def _pick_species(self) -> None:
        def take(entry: Species) -> None:
            self.host.edit(tr("Species"), lambda sheet: replace(sheet, species=entry))

        ask_entry(
            self,
            tr("Species"),
            self.rules.content.species,
            entry_figures,
            take,
            lambda name: Species(name=name),
        )

    def _pick_class(self) -> None:
        def take(entry: CharacterClass) -> None:
            self.host.edit(tr("Class"), lambda sheet: sheet_edits.with_class(sheet, entry))

        ask_entry(self, tr("Class"), self.rules.content.classes, entry_figures, take)

    def _set_level(self, level: int) -> None:
        """A foe who already has HP rolls a Hit Die for each level that it gains."""
        if self.sheet.kind == "foe" and self.sheet.max_hp and level > self.sheet.level:
            self.level.show_value(self.sheet.level)  # in case the roll is cancelled
            self.host.play(lambda sheet, dice: levels.with_hit_dice(sheet, level, dice))
        else:
            self.host.edit(tr("Level"), lambda sheet: levels.with_level(sheet, level))
