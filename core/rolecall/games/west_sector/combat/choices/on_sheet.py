"""What a West Sector player can do from their sheet."""

import dataclasses
from collections.abc import Iterable, Iterator
from functools import partial
from typing import cast

from rolecall.gamekit.abilities import Reach
from rolecall.gamekit.choices.acts import ActPlace, ActRule, SheetAct, act_of, playing
from rolecall.gamekit.choices.choice import AnyChoice, ChoiceOption, Selection
from rolecall.gamekit.choices.practice import ENDLESS, FOE, OWN
from rolecall.games.west_sector.checks import Check, own_check
from rolecall.games.west_sector.combat import attacks, conditions, harm, usage
from rolecall.games.west_sector.combat.actions import Attack, Attempt
from rolecall.games.west_sector.combat.choices.base import adjustment_options, adjustments
from rolecall.games.west_sector.combat.choices.shooting import AttackChoice, ExtraAttackChoice
from rolecall.games.west_sector.combat.rules import WestSectorCombat
from rolecall.games.west_sector.combat.state import Context, State
from rolecall.games.west_sector.combat.turn_actions import attempt_check
from rolecall.games.west_sector.content import ATTRIBUTES, WeaponEntry
from rolecall.games.west_sector.description import feature_state
from rolecall.games.west_sector.force import known_forms
from rolecall.games.west_sector.proficiency import lightsaber, off_hands, pistols
from rolecall.games.west_sector.sheet import HP, MAX_LEVEL, Sheet, Weapon, figure
from rolecall.structs import replace
from rolecall.text import clauses, fold

_BLOWS = {"Close": "melee", "Faraway": "ranged"}  # by reach


def plain_foe(hit_dice: int) -> Sheet:
    """Returns a foe who can't be felled, and whose blows do no damage: that is the GM's to roll."""
    blows = tuple(
        Weapon(WeaponEntry(name=name, reach=cast(Reach, reach), damage="0")) for reach, name in _BLOWS.items()
    )
    return Sheet("foe", hit_dice, ENDLESS, overrides={HP: ENDLESS}, weapons=blows)


def options(sheet: Sheet) -> Iterator[ChoiceOption]:
    if not sheet.is_character:
        return
    yield from adjustment_options()
    yield ChoiceOption("foe", "The foe's HD", high=MAX_LEVEL, caption="Foe's HD", lasts=True)
    yield ChoiceOption("cover", "In cover", False, lasts=True)
    if lightsaber(sheet) and len(known := known_forms(sheet)) > 1:
        yield ChoiceOption(
            "form", "Lightsaber form", known[0].name, {e.name: e.name for e in known}, lasts=True
        )
    if len(pistols(sheet)) > 1:
        yield ChoiceOption("pair", "Both pistols", False, lasts=True)


def placed(state: State, picked: Selection) -> State:
    """Returns the state with their cover and form."""
    who = state.combatants[OWN]
    status = replace(who.status, cover=picked.tick("cover"), form=picked.text("form"))
    return state.with_combatant(replace(who, status=status))


def attack_acts(choices: Iterable[AnyChoice], picked: Selection) -> Iterator[SheetAct]:
    listed = {each.key: each for each in choices}
    for choice in listed.values():
        if isinstance(choice, ExtraAttackChoice):
            act = act_of(choice, replace(picked, end_turn=False), "Attack")
            die = next(each for each in choice.who.sheet.features if each.name == choice.feature)
            yield dataclasses.replace(
                act, name=choice.feature, aside=f"{act.aside}, {feature_state(die)} left"
            )
        elif isinstance(choice, AttackChoice) and choice.applies:
            others = off_hands(choice.who.sheet, choice.name) if picked.tick("pair") else []
            values = {**picked.values, "off hand": others[0].name if others else ""}
            act = act_of(choice, Selection(values=values, end_turn=True), "Attack")
            reload = listed.get(f"reload:{choice.name}")
            yield dataclasses.replace(
                act, second=act_of(reload, Selection(end_turn=True), "Reload") if reload else None
            )


def other_acts(combat: WestSectorCombat, state: State, picked: Selection) -> Iterator[SheetAct]:
    who = state.combatants[OWN]
    if who.sheet.is_character:
        reason = "" if combat.can_fight(who) else f"{who.name} is down."
        yield from (dataclasses.replace(each, reason=reason) for each in _tests(combat, state, picked))
    if who.sheet.out_of_action and not who.sheet.dead:
        chance, about = 1 - harm.death_chance(who.sheet), "Roll once they get aid, or are safe again."
        yield SheetAct(
            "Roll recovery", partial(harm.recover, who=OWN), place="button", chance=chance, about=about
        )
    if any(each.entry.drains or (each.test and not each.costs_action) for each in who.sheet.effects):
        about = "Ongoing Damage, and then each test that ends an effect."
        yield SheetAct("Start my turn", partial(conditions.open_turn, who=OWN), place="button", about=about)
    abilities = {fold(each.entry.name) for each in combat.abilities_of(who.sheet)}
    for each in who.sheet.features:
        if each.entry.uses and not each.entry.extra_attack_die and fold(each.name) not in abilities:
            spend, spent = partial(usage.use_feature, who=OWN, feature=each), f"{each.name} has no uses left."
            aside = clauses(feature_state(each), each.entry.text)
            yield SheetAct(each.name, spend, verb="Use", aside=aside, reason="" if each.left else spent)


def _tests(combat: WestSectorCombat, state: State, picked: Selection) -> Iterator[SheetAct]:
    who, terms = state.combatants[OWN], adjustments(picked)
    first = own_check(who.sheet, "DEX", terms)
    yield _tested("Initiative", first, partial(_initiative, first), "button", ("init",))
    for blow in _BLOWS.values():
        attack = Attack(who=FOE, target=OWN, weapon=blow, terms=terms)
        check = attacks.attack_check(state, attack)
        assert check
        yield _tested(
            f"Defend, {blow}", check, partial(_defend, combat, attack), "button", (f"defend {blow}", "dodge")
        )
    for code, title in ATTRIBUTES.items():
        against = FOE if picked.number("foe") else None
        attempt = Attempt(who=OWN, terms=replace(terms, attribute=code), against=against, uses_action=False)
        act = _tested(code, attempt_check(state, attempt), playing(combat, attempt), "tile", (title,))
        yield dataclasses.replace(act, title=f"{code} test", verb="Test", figure=figure(who.sheet, code))


def _tested(name: str, check: Check, rule: ActRule, place: ActPlace, words: tuple[str, ...]) -> SheetAct:
    return SheetAct(
        name, rule, place=place, words=words, chance=check.odds()["pass"], about=f"{check.words}."
    )


def _initiative(check: Check, context: Context) -> str:
    verdict, _ = conditions.make_test(context, "initiative", check, OWN)
    return "Before the foes." if verdict == "pass" else "After the foes."


def _defend(combat: WestSectorCombat, attack: Attack, context: Context) -> str:
    verdict = attacks.defend(context, attack, combat.content)
    return "Take double damage." if verdict == 2 else ""
