"""Lightsaber forms and duels, as choices."""

from collections.abc import Iterator
from typing import cast

from rolecall.fight.actions import Action
from rolecall.gamekit.choices.choice import ChoiceOption, Outlook, Selection, pass_or_fail
from rolecall.games.west_sector.combat.actions import STYLES, DeclareDuel, EndDuel, Exchange, Style, TakeForm
from rolecall.games.west_sector.combat.choices.base import WestSectorChoice, adjustment_options, adjustments
from rolecall.games.west_sector.combat.rules import WestSectorCombat
from rolecall.games.west_sector.combat.state import Fighter, State, always_tests
from rolecall.games.west_sector.combat.techniques import duels, forms
from rolecall.games.west_sector.combat.techniques.technique_wording import momentum_words
from rolecall.games.west_sector.content import FormEntry
from rolecall.games.west_sector.force import form_bonus
from rolecall.text import percent

_FOE_STYLES = {"": "Foe's style: rolled unseen"} | {each: f"Foe's style: {each}" for each in STYLES}


class FormChoice(WestSectorChoice):
    verb = "Take the form"

    def __init__(self, combat: WestSectorCombat, state: State, who: Fighter, form: FormEntry) -> None:
        super().__init__(
            combat, state, who, f"form:{form.name}", f"{form.name} form", f"Switch to {form.name}"
        )
        self.form, self.applies = form.name, form != forms.held(who)
        self.about = f"{form.text}. The form bonus is {form_bonus(who.sheet.level)}."
        self.cost = "" if forms.is_free(who) else "the whole turn"

    def actions(self, picked: Selection) -> list[Action]:
        return self.on_turn(TakeForm(who=self.who.id, form=self.form), picked)


class DeclareDuelChoice(WestSectorChoice):
    verb, cost, picks, can_be_posted = "Declare the duel", "", "one", False
    about = "It replaces their attacks. Momentum of +2 wins it, and −2 loses."

    def actions(self, picked: Selection) -> list[Action]:
        return [DeclareDuel(self.who.id, picked.target)]

    def targets(self) -> list[Fighter]:
        return duels.challengers(self.state, self.who)

    def chance(self, picked: Selection) -> float:
        one, other = self.who, self.state.combatants[picked.target]
        return duels.win_chance(one, other) if always_tests(one, other) else 1 - duels.win_chance(other, one)

    def outlook(self, picked: Selection) -> Outlook:
        return Outlook(pass_or_fail(self.chance(picked), ("Wins", "Loses")), self.about)


class ExchangeChoice(WestSectorChoice):
    """An exchange in a duel. `style` is the character's, whichever duellist's turn it is."""

    verb, is_usual = "Roll the exchange", True

    def __init__(self, combat: WestSectorCombat, state: State, who: Fighter, style: Style) -> None:
        super().__init__(combat, state, who, f"duel:{style}", style, f"Duel with {style}")
        self.style, self.applies = style, who.status.duel is not None
        if self.applies:
            character, foe = duels.duellists(state, who.id)
            momentum = momentum_words(duels.momentum(character))
            self.about = f"{character.name}'s style against {foe.name}. Momentum is {momentum}."

    def _exchange(self, picked: Selection) -> Exchange:
        foe_style = cast(Style, picked.text("foe's style"))
        return Exchange(who=self.who.id, style=self.style, foe_style=foe_style, terms=adjustments(picked))

    def actions(self, picked: Selection) -> list[Action]:
        return self.on_turn(self._exchange(picked), picked)

    def options(self, picked: Selection) -> Iterator[ChoiceOption]:
        hint = "To pick it yourself, do so before the player says theirs."
        yield ChoiceOption("foe's style", "Foe's style", "", _FOE_STYLES, hint=hint)
        yield from adjustment_options(attribute=True)

    def aside(self, picked: Selection) -> str:
        return f"beats {duels.BEATS[self.style]}"

    def outlook(self, picked: Selection) -> Outlook:
        if not self.applies:
            return Outlook()
        (character, foe), exchange = duels.duellists(self.state, self.who.id), self._exchange(picked)
        swings = duels.swing_odds(character, foe, exchange)
        return Outlook(
            pass_or_fail(swings[1] + swings[2], ("Gain", "Lose")),
            f"{duels.exchange_check(character, foe, exchange).words}. A natural 1 or 20 counts twice.",
            f"{character.name} wins {percent(duels.win_chance(character, foe))} of duels from here.",
        )


class EndDuelChoice(WestSectorChoice):
    cost, can_be_posted = "", False

    def actions(self, picked: Selection) -> list[Action]:
        return [EndDuel(self.who.id)]
