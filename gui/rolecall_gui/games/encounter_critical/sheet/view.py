"""An Encounter Critical sheet."""

from rolecall.games.encounter_critical import creation, outline
from rolecall.games.encounter_critical.content import (
    HP,
    INITIATIVE,
    MELEE_DAMAGE,
    MISSILE_DAMAGE,
    SCORES,
    Content,
    figure_text,
)
from rolecall.games.encounter_critical.figures import figure, hp
from rolecall.games.encounter_critical.sheet import Sheet
from rolecall_gui.games.common.how_rolled import how_rolled_label
from rolecall_gui.games.common.wizard_pages import ScoreRoller
from rolecall_gui.games.encounter_critical.race_editor import RaceEditor
from rolecall_gui.games.encounter_critical.sheet.attacks_and_skills import AttacksAndSkills
from rolecall_gui.games.encounter_critical.sheet.lists import SheetLists
from rolecall_gui.games.encounter_critical.wording import entry_figures, stand_in_remark
from rolecall_gui.games.sheet.view import OwnCards, SheetView
from rolecall_gui.widgets.cards.figures import FigureTile, ScoreGrid
from rolecall_gui.widgets.cards.hit_points import HitPoints
from rolecall_gui.widgets.controls import button, show_text
from rolecall_gui.widgets.dialogs import Form
from rolecall_gui.widgets.fitting import resize_for_text
from rolecall_gui.widgets.layout import Card, row
from rolecall_gui.widgets.text import caption, tr


class EncounterCriticalSheet(SheetView[Sheet, Content]):
    def own_cards(self) -> OwnCards:
        host, by_hand = self.host, self.by_hand(outline.ROLLED_SCORES)
        self.race, self.approved = button(tr("Race"), self._edit_race, "link"), self.control(outline.APPROVED)
        self.scores, self.how_rolled = ScoreGrid(SCORES, by_hand), how_rolled_label()
        self.hp = HitPoints(host.setter(tr("Set HP"), outline.HIT_POINTS.with_value), by_hand)
        self.edits_by_hand(self.hp, outline.HIT_POINTS)
        titles = {MELEE_DAMAGE: tr("MELEE"), MISSILE_DAMAGE: tr("MISSILE"), INITIATIVE: tr("INIT.")}
        self.modifiers = {name: FigureTile(name, title, by_hand, low=-99) for name, title in titles.items()}
        for tile in (self.hp.most, *self.modifiers.values()):
            tile.keep_width(64)
        self.abilities, self.possessions = AttacksAndSkills(self, by_hand), SheetLists(self)
        rolls = button(tr("Rolled scores…"), self._edit_rolled, "link")
        scores = Card(
            tr("Scores"), self.scores, tools=(self.approved, self.race, rolls), note=self.how_rolled
        )
        health = row((self.hp, 1), *self.modifiers.values(), gap=4)
        return {
            "Scores": [scores],
            "Modifiers": [Card(tr("Health and modifiers"), health)],
            "Attacks": [self.abilities.cards[0]],
            "Skills": [self.abilities.cards[1]],
            **self.possessions.cards,
        }

    def entry_figures(self, entry: object) -> str:
        return entry_figures(entry)

    def start_level_up(self) -> None:
        self.possessions.start_level_up()

    def refresh_own(self) -> None:
        sheet = self.sheet
        self.race.setText(caption(sheet.lineage or tr("No race")))
        show_text(self.how_rolled, sheet.how_rolled)
        for code, tile in self.scores.tiles.items():
            final, rolled = figure(sheet, code), sheet.rolled(code)
            note = tr("rolled {}").format(rolled) if rolled and rolled != final.value else ""
            words = "" if sheet.has_score(code) or code == "STR" else "–"
            tile.show_figure(
                final, code in sheet.overrides, note, words, f"{SCORES[code]}. {stand_in_remark(sheet, code)}"
            )
        self.hp.show_hp(
            hp(sheet), figure(sheet, HP), HP in sheet.overrides, footer=stand_in_remark(sheet, HP)
        )
        for name, tile in self.modifiers.items():
            total, note = figure(sheet, name), "" if name == INITIATIVE else tr("damage")
            tile.show_figure(
                total,
                name in sheet.overrides,
                note,
                figure_text(name, total.value),
                stand_in_remark(sheet, name),
            )
        self.abilities.show_sheet()
        self.possessions.show_sheet(sheet)

    def _edit_race(self) -> None:
        draft = self.sheet

        def revise(sheet: Sheet) -> None:
            nonlocal draft
            draft = sheet
            editor.show_sheet(sheet)

        editor = RaceEditor(self.rules.content, revise)
        form = Form(
            self,
            tr("Race"),
            tr("Apply"),
            lambda: self.host.edit(tr("Race"), lambda _: draft),
            (editor, 1),
        )
        editor.show_sheet(draft)
        resize_for_text(form, 700, 640)
        form.open()

    def _edit_rolled(self) -> None:
        def apply() -> None:
            content = self.rules.content
            self.host.edit(
                tr("Rolled scores"),
                lambda old: creation.with_rolled(old, content, roller.totals, roller.faces),
            )

        roller: ScoreRoller = ScoreRoller(SCORES, lambda totals: roller.show_scores(totals, {}))
        roller.faces = {score.name: score.faces for score in self.sheet.scores}
        roller.show_scores({score.name: score.rolled for score in self.sheet.scores}, {})
        Form(self, tr("Rolled scores"), tr("Apply"), apply, roller).open()
