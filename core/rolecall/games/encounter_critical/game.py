"""The Game class for Encounter Critical."""

from collections.abc import Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, ClassVar

from rolecall.dice.notation import parse
from rolecall.dice.sources import Dice
from rolecall.dice.tree import bounds
from rolecall.figures import Figure
from rolecall.gamekit.game import Game
from rolecall.gamekit.levels import LevelRules
from rolecall.gamekit.outline.groups import Outline
from rolecall.gamekit.upgrade import ConditionsToSheets
from rolecall.games.encounter_critical.content import CRITICALS, HP, SAVE, SCORE_DICE, SCORES, Content, Item
from rolecall.games.encounter_critical.figures import (
    attacks,
    damage_text,
    figure,
    hp,
    skills,
    tidy,
    total_xp,
    values,
)
from rolecall.games.encounter_critical.mutations import MAX_MUTATIONS
from rolecall.games.encounter_critical.sheet import Sheet, foe_sheet
from rolecall.games.encounter_critical.upgrades import FromFormat1
from rolecall.model import Character, Health, Kind
from rolecall.packs.entries import Entry
from rolecall.packs.rules import Rules
from rolecall.packs.schema import Schema
from rolecall.structs import replace
from rolecall.text import counted, listed

if TYPE_CHECKING:
    from rolecall.games.encounter_critical.combat.posts import EncounterCriticalPosts
    from rolecall.games.encounter_critical.combat.rules import EncounterCriticalCombat
    from rolecall.games.encounter_critical.combat.tactics import EncounterCriticalTactics
    from rolecall.games.encounter_critical.party import EncounterCriticalParty
    from rolecall.games.encounter_critical.text.parser import EncounterCriticalParser


class EncounterCriticalGame(Game[Sheet, Content]):
    id = "encounter-critical"
    title = "Encounter Critical"
    blurb = "Science fantasy with mutants, warlocks and percentile dice."
    sheet_type = Sheet
    has_rolls = has_fights = True
    content_type = Content
    options = (CRITICALS, SCORE_DICE)
    upgrades: ClassVar = {1: FromFormat1(), 2: ConditionsToSheets()}
    has_levels = True

    @cached_property
    def outline(self) -> Outline[Sheet]:
        from rolecall.games.encounter_critical.outline import OUTLINE

        return OUTLINE

    @cached_property
    def schema(self) -> Schema:
        from rolecall.games.encounter_critical.pack_schema import SCHEMA

        return SCHEMA

    @cached_property
    def parser(self) -> "type[EncounterCriticalParser]":
        from rolecall.games.encounter_critical.text.parser import EncounterCriticalParser

        return EncounterCriticalParser

    @cached_property
    def post_rules(self) -> "type[EncounterCriticalPosts]":
        from rolecall.games.encounter_critical.combat.posts import EncounterCriticalPosts

        return EncounterCriticalPosts

    @cached_property
    def party(self) -> "EncounterCriticalParty":
        from rolecall.games.encounter_critical.party import EncounterCriticalParty

        return EncounterCriticalParty()

    @cached_property
    def levels(self) -> LevelRules[Sheet]:
        from rolecall.games.encounter_critical.downtime import EncounterCriticalLevels

        return EncounterCriticalLevels()

    def combat(self, rules: Rules[Content]) -> "EncounterCriticalCombat":
        from rolecall.games.encounter_critical.combat.rules import EncounterCriticalCombat

        return EncounterCriticalCombat(rules, partial(self.tactics, rules))

    def tactics(self, rules: Rules[Content]) -> "EncounterCriticalTactics":
        from rolecall.games.encounter_critical.combat.tactics import EncounterCriticalTactics

        return EncounterCriticalTactics(self.combat(rules), rules.chosen(CRITICALS))

    def generate(self, rules: Rules[Content], dice: Dice, level: int = 1) -> Sheet:
        from rolecall.games.encounter_critical import creation

        return creation.generate(rules.content, dice, rules.chosen(SCORE_DICE), level)

    def level(self, sheet: Sheet) -> int:
        return sum(career.level - 1 for career in sheet.classes)

    def is_built(self, sheet: Sheet) -> bool:
        return sheet.kind == "character" and bool(sheet.scores)

    def headline(self, sheet: Sheet) -> str:
        classes = "/".join(f"{career.name} {career.level}" for career in sheet.classes)
        if words := " ".join(filter(None, ["Mutant" if sheet.mutations else "", sheet.lineage, classes])):
            return words
        attack = attacks(sheet)[0]
        chance, save = figure(sheet, attack.skill).value, figure(sheet, SAVE).value
        return f"{attack.name} {chance}% ({damage_text(sheet, attack)}), save {save}%"

    def most_health(self, sheet: Sheet) -> Figure:
        return figure(sheet, HP)

    def health(self, sheet: Sheet) -> Health:
        now, most = hp(sheet), figure(sheet, HP).value
        return Health(now, most, f"{now}/{most} HP")

    def try_out(self, sheet: Sheet) -> None:
        """Leaves out the scores and skills, which are slow to work out, and only a broken chart can spoil."""
        has_sound_charts = all(
            chart.name in SCORES and {len(row.values) for row in chart.rows} <= {len(chart.columns)}
            for chart in sheet.charts
        )
        self.describe(replace(sheet, scores=(), overrides={}) if has_sound_charts else sheet)

    def summary(self, sheet: Sheet) -> dict[str, Any]:
        return {
            "hp": hp(sheet),
            "max_hp": figure(sheet, HP).value,
            "xp": total_xp(sheet),
            "scores": {code: figure(sheet, code).value for code in SCORES if sheet.has_score(code)},
            "skills": values(sheet, skills(sheet)),
            "races": [race.name for race in sheet.races],
            "forms": [form.name for form in sheet.forms],
            "classes": [career.name for career in sheet.classes],
            "mutations": [each.name for each in sheet.mutations],
            "credits": sheet.credits,
        }

    def tidy(self, sheet: Sheet) -> Sheet:
        return tidy(sheet)

    def reconcile(self, before: Character | None, after: Character) -> Character:
        sheet = replace(after.sheets[self.id], portrait=after.portrait_id is not None)
        return after.with_sheet(self.id, tidy(sheet))

    def notices(self, sheet: Sheet, kind: Kind, rules: Rules[Content]) -> list[str]:
        from rolecall.games.encounter_critical import creation

        if kind != "pc":
            return []
        found = []
        if sheet.awaiting_approval:
            found.append(
                f"{listed(r.name for r in sheet.races if r.needs_approval)}: awaiting approval by the JM."
            )
        lacks = [
            *creation.missing_scores(sheet),
            *creation.missing_race(sheet),
            *creation.missing_classes(sheet),
        ]
        if lacks:
            found.append(f"This character still needs {listed(lacks)}.")
        low, high = bounds(parse(rules.chosen(SCORE_DICE)).root)
        if odd := [score.name for score in sheet.scores if not low <= score.rolled <= high]:
            found.append(f"{rules.chosen(SCORE_DICE)} can't give the rolled {listed(odd)}.")
        found += filter(None, (creation.form_forbidden(sheet, form) for form in sheet.forms))
        if sum(not each.granted for each in sheet.mutations) > MAX_MUTATIONS:
            found.append(f"More than {MAX_MUTATIONS} mutations takes the JM's grant.")
        if sum(each.in_use and each.entry.kind == "armour" for each in sheet.gear) > 1:
            found.append("More than one suit of armour is in use.")
        if sheet.credits < 0:
            found.append(f"This character owes {counted(-sheet.credits, 'Gold Credit')}.")
        return found

    def bestiary(self, rules: Rules[Content]) -> Sequence[tuple[str, Sheet]]:
        return [(entry.name, foe_sheet(entry, rules.content)) for entry in rules.content.foes]

    def loot(self, content: Content) -> Sequence[Entry]:
        return content.items

    def carried(self, sheet: Sheet) -> Sequence[Entry]:
        return [each.entry for each in sheet.gear]

    def with_loot(self, sheet: Sheet, item: Entry) -> Sheet:
        from rolecall.games.encounter_critical import creation

        return creation.give(sheet, item if isinstance(item, Item) else Item(name=item.name, text=item.text))
