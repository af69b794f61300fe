"""Encounter Critical combat: a round's three rolls, and everything else that can be done in one."""

from collections import Counter
from collections.abc import Callable
from typing import get_args

from rolecall.fight.actions import Action, EndTurn, GiveTurn
from rolecall.fight.facts import BackInFight, Fact
from rolecall.forecast.tactics import AnyTactics
from rolecall.gamekit.abilities import AbilityEntry
from rolecall.gamekit.actions import Hurt, UseAbility
from rolecall.gamekit.combat import GameCombat
from rolecall.games.encounter_critical.checks import TriedSkill
from rolecall.games.encounter_critical.combat import actions, facts, grapple, initiative, legality, odds
from rolecall.games.encounter_critical.combat.resolver import Resolver
from rolecall.games.encounter_critical.combat.state import Context, Fighter, Scene, State, Status, choosers
from rolecall.games.encounter_critical.combat.wording import EncounterCriticalWording
from rolecall.games.encounter_critical.content import CRITICALS, HP, Content
from rolecall.games.encounter_critical.figures import attack_named, figure, hp, skills
from rolecall.games.encounter_critical.sheet import Sheet
from rolecall.packs.rules import Rules
from rolecall.structs import replace
from rolecall.text import fold


class EncounterCriticalCombat(GameCombat[Sheet, Status, Scene, actions.AnyAction]):
    sheet_type = Sheet
    status_type = Status
    scene_type = Scene
    action_types = get_args(actions.AnyAction)
    wording = EncounterCriticalWording()
    protection = "They may save for half"
    modifier_unit = "percent"

    def __init__(self, rules: Rules[Content], new_tactics: Callable[[], AnyTactics]) -> None:
        super().__init__(rules.content, new_tactics)
        self.criticals = rules.chosen(CRITICALS)

    def can_fight(self, combatant: Fighter) -> bool:
        return combatant.sheet.damage <= 0 or hp(combatant.sheet) > 0

    def forbidden(self, state: State, action: Action) -> str:
        if isinstance(action, actions.AnyAction):
            return legality.forbidden(state, self.current(state), action)
        return (
            legality.unsettled(state)
            if isinstance(action, EndTurn | GiveTurn)
            else super().forbidden(state, action)
        )

    def choosers(self, state: State) -> list[Fighter]:
        return choosers(state)

    def health_share(self, sheet: Sheet) -> float:
        return hp(sheet) / max(1, figure(sheet, HP).value)

    def hurt(self, context: Context, action: Hurt) -> None:
        resolver, who = Resolver(context, self.criticals), action.who
        if action.protected:
            resolver.hurt(who, resolver.typed_amount("damage", who, action.amount), modifier=action.modifier)
        else:
            resolver.wound(who, resolver.typed_amount("direct damage", who, action.amount))

    def heal(self, context: Context, who: int, amount: str) -> None:
        healed = context.amount("healing", who, context.roll("healing", amount, who))
        Resolver(context, self.criticals).heal(who, healed)

    def ability_hits(self, context: Context, action: UseAbility, targets: list[int]) -> dict[int, int]:
        """Rolls the user's skill once, for all the targets."""
        name = "attack" if action.ability.is_hostile else "check"
        made = Resolver(context, self.criticals).check(
            action.who, name, _skill_of(context[action.who], action)
        )[1]
        return dict.fromkeys(targets if made else (), 1)

    def ability_chance(self, state: State, action: UseAbility, target: int) -> float:
        user = state.combatants[action.who]
        return odds.check_chance(user.sheet, [_skill_of(user, action)], self.criticals)

    def ability_damage(
        self, context: Context, action: UseAbility, target: int, rolled: int, times: int
    ) -> None:
        resolver = Resolver(context, self.criticals)
        if action.ability.piercing:
            resolver.wound(target, context.amount("direct damage", target, rolled))
        else:
            resolver.hurt(target, context.amount("damage", target, rolled), by=action.who)

    def save_chance(self, combatant: Fighter, modifier: int) -> float:
        return odds.save_chance(combatant, self.criticals, modifier)

    def supplies(self, sheet: Sheet) -> dict[str, int | None]:
        """Returns the count of each item, and no limit for each mutation or special of a class."""
        carried = Counter[str]()
        for gear in sheet.gear:
            carried[fold(gear.name)] += gear.count
        lasting = [each.name for each in sheet.mutations] + [
            name for each in sheet.classes for name in each.entry.specials
        ]
        return {**carried, **dict.fromkeys(map(fold, lasting))}

    def with_supply_used(self, sheet: Sheet, name: str) -> Sheet:
        used = next((each for each in sheet.gear if fold(each.name) == fold(name) and each.count > 0), None)
        gear = (each for each in sheet.gear if each is not used or each.count > 1)
        return replace(sheet, gear=tuple(replace(e, count=e.count - 1) if e is used else e for e in gear))

    def held_fast(self, who: Fighter) -> str:
        grip = who.status.grip
        return (
            f"{who.name} is immobilized, and can only make Feat rolls." if grip and grip.immobilized else ""
        )

    def turn_forbidden(self, state: State, who: Fighter) -> str:
        return legality.unsettled(state) or legality.tied_up(who)

    def spend_turn(self, context: Context, action: UseAbility) -> None:
        if self.can_fight(context[action.who]):
            Resolver(context, self.criticals).post_save(action.who)
        self.end_turn(context, action.who)

    def tests_for(self, combatant: Fighter) -> list[str]:
        return skills(combatant.sheet)

    def test_action(self, combatant: Fighter, name: str, modifier: int) -> actions.RollAbilities:
        return actions.RollAbilities(combatant.id, (TriedSkill(name, modifier),), allowed=True)

    def test_chance(self, state: State, combatant: Fighter, name: str, modifier: int) -> float:
        return odds.check_chance(combatant.sheet, [TriedSkill(name, modifier)], self.criticals)

    def act(self, context: Context, action: actions.AnyAction) -> None:
        if isinstance(action, actions.RollInitiative):
            context.report(facts.InitiativeBegan(again=True))
            context.narrate(0, action.narration)
            initiative.roll_for_all(context)
            return
        who, status = action.who, context[action.who].status
        resolver = Resolver(context, self.criticals)

        def begin(fact: Fact) -> None:
            context.report(fact)
            context.narrate(who, action.narration)

        match action:
            case actions.RollRound():
                begin(
                    facts.Attacked(who, action.target, action.attack)
                    if action.target
                    else facts.NotEngaged(who)
                )
                self._round(resolver, action)
            case actions.PostSave():
                begin(facts.SavePosted(who, action.combo.skill if action.combo else ""))
                resolver.post_save(who, action.modifier, action.combo)
            case actions.RollAbilities():
                begin(facts.Tried(who, tuple(each.skill for each in action.abilities)))
                _warn_of_too_many(context, len(action.abilities))
                made = [resolver.check(who, "check", each)[1] for each in action.abilities]
                context.report(facts.CheckDecided(who, "made" if all(made) else "missed"))
            case actions.RecoverWeapon():
                begin(facts.WeaponRecovered(who, action.weapon))
                dropped = tuple(each for each in status.dropped if each != action.weapon)
                context.set_status(who, replace(status, dropped=dropped))
                if not action.free:
                    resolver.post_save(who)
                    self.end_turn(context, who)
            case actions.StartGrapple():
                begin(facts.GrappleTried(who, action.target, action.attack))
                grapple.start(resolver, action)
            case actions.Oppose():
                grapple.oppose(resolver, action)
            case actions.Declare():
                grapple.declare(context, action)
            case actions.Choose():
                grapple.choose(resolver, action)
            case actions.Release():
                grapple.release(context, action)
            case actions.LeaveGrapple():
                begin(facts.LeftGrapple(who))
                resolver.end_grapple(who)

    def _round(self, resolver: Resolver, action: actions.RollRound) -> None:
        """Plays a round's rolls. The actor's all come before the target's, as a JM types them."""
        context, who, target = resolver.context, action.who, action.target
        damage, combined = None, False
        if target is not None:
            sheet = context[who].sheet
            attack = context.cached(
                (who, "attack", action.attack), lambda: attack_named(sheet, action.attack)
            )
            damage, combined = resolver.attack(who, target, attack, action.modifier, action.combo)
        resolver.post_save(who, action.save_modifier, action.save_combo)
        for ability in action.alongside:
            resolver.check(who, "alongside", ability)
        _warn_of_too_many(context, (target is not None) + (action.combo is not None) + len(action.alongside))
        if target is not None:
            resolver.land(who, target, damage, action.combo if combined else None)
        self.end_turn(context, who)

    def on_round(self, context: Context) -> None:
        if context.state.round == 1:
            context.report(facts.InitiativeBegan(again=False))
            initiative.roll_for_all(context)
        for fighter in context.state.lineup():
            if fighter.status.save:
                context.set_status(fighter.id, replace(fighter.status, save=None))

    def on_join(self, context: Context, who: int) -> None:
        if context.state.round:
            initiative.roll_for_latecomer(context, who)

    def on_amend(self, context: Context, who: int, before: Sheet) -> None:
        was, now = hp(before), hp(context[who].sheet)
        if was and not now:
            Resolver(context, self.criticals).fall(who)
        elif now and not was:
            context.report(BackInFight(who))

    def on_leave(self, context: Context, who: int) -> None:
        Resolver(context, self.criticals).end_grapple(who)


def skill_tested(sheet: Sheet, ability: AbilityEntry) -> str:
    """Returns the skill that an ability's test names, in whatever case it was typed."""
    return next((skill for skill in skills(sheet) if fold(skill) == fold(ability.test)), ability.test)


def _skill_of(user: Fighter, action: UseAbility) -> TriedSkill:
    return TriedSkill(skill_tested(user.sheet, action.ability), action.modifier)


def _warn_of_too_many(context: Context, rolls: int) -> None:
    if rolls > 2:
        context.report(facts.TooManyRolls())
