"""What an Encounter Critical player can do from their sheet."""

import dataclasses
from collections.abc import Iterable, Iterator
from typing import cast

from rolecall.gamekit.choices.acts import SheetAct, act_of, playing
from rolecall.gamekit.choices.choice import AnyChoice, ChoiceOption, ChoiceValue, Selection
from rolecall.gamekit.choices.practice import OWN
from rolecall.games.encounter_critical.checks import TriedSkill, chance_of
from rolecall.games.encounter_critical.combat import odds
from rolecall.games.encounter_critical.combat.actions import RollAbilities
from rolecall.games.encounter_critical.combat.choices.base import modifier_option
from rolecall.games.encounter_critical.combat.choices.rounds import RoundChoice
from rolecall.games.encounter_critical.combat.initiative import initiative_dice
from rolecall.games.encounter_critical.combat.rules import EncounterCriticalCombat
from rolecall.games.encounter_critical.combat.state import Context, State
from rolecall.games.encounter_critical.content import INITIATIVE, SAVE, Content
from rolecall.games.encounter_critical.figures import damage_text, figure, rests_on_stand_in, skills
from rolecall.games.encounter_critical.sheet import Sheet
from rolecall.games.encounter_critical.skill_groups import main_skills
from rolecall.text import listed, percent


def options(sheet: Sheet) -> Iterator[ChoiceOption]:
    yield modifier_option("modifier", "Modifier", "Modifier")
    titles = {"": "No other skill"} | {name: f"With {name}" for name in skills(sheet)}
    yield ChoiceOption("with", "Roll another skill with it", "", titles)


def round_acts(choices: Iterable[AnyChoice], picked: Selection) -> Iterator[SheetAct]:
    """Yields a round's rolls with each attack. The modifier is the attack's."""
    values: dict[str, ChoiceValue] = {
        "attack modifier": picked.number("modifier"),
        "alongside": picked.text("with"),
    }
    for choice in choices:
        if isinstance(choice, RoundChoice) and choice.attack:
            act = act_of(choice, Selection(values=values), "My round")
            about = "The attack, its damage and the round's Saving Throw."
            yield dataclasses.replace(act, aside=damage_text(choice.who.sheet, choice.attack), about=about)


def other_acts(combat: EncounterCriticalCombat, state: State, picked: Selection) -> Iterator[SheetAct]:
    sheet, modifier = state.combatants[OWN].sheet, picked.number("modifier")
    bonus = figure(sheet, INITIATIVE)
    dice = initiative_dice(bonus.value)

    def initiative(context: Context) -> None:
        context.roll("initiative", dice, OWN, 0, bonus.value)

    yield SheetAct("Initiative", initiative, place="button", words=("init",), aside=dice, about=bonus.working)
    known_as = {each.name: tuple(each.known_as) for each in cast(Content, combat.content).skills}
    main = set(main_skills(sheet))
    for name in sorted(skills(sheet), key=lambda each: each not in main):
        tried = tuple(
            TriedSkill(each, modifier) for each in dict.fromkeys((name, picked.text("with"))) if each
        )
        chance = chance_of(sheet, tried[0])
        act = SheetAct(
            name,
            playing(combat, RollAbilities(OWN, tried, allowed=True)),
            place="button" if name == SAVE else "list",
            title=listed(each.skill for each in tried),
            words=("save",) if name == SAVE else known_as.get(name, ()),
            aside=f"{chance.value}%",
            figure=chance,
            about="It rests on stand-in figures." if rests_on_stand_in(sheet, name) else "",
            is_usual=name in main,
        )
        if len(tried) > 1:
            both = percent(odds.check_chance(sheet, tried, combat.criticals))
            act = dataclasses.replace(act, about=f"Both succeed {both} of the time.")
        yield act
