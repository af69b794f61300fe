"""Encounter Critical combat: a round's three rolls, and everything else that can be done in one."""

from typing import get_args

from rolecall.fight.actions import Action, EndTurn
from rolecall.fight.engine import Combat
from rolecall.fight.facts import BackInFight, Fact
from rolecall.games.encounter_critical.combat import actions, facts, grapple, initiative, legality
from rolecall.games.encounter_critical.combat.resolver import Resolver
from rolecall.games.encounter_critical.combat.state import Context, Fighter, Scene, State, Status
from rolecall.games.encounter_critical.combat.wording import EncounterCriticalWording
from rolecall.games.encounter_critical.content import CRITICALS, Content
from rolecall.games.encounter_critical.figures import attack_named, hp
from rolecall.games.encounter_critical.sheet import Sheet
from rolecall.packs.rules import Rules
from rolecall.structs import replace


class EncounterCriticalCombat(Combat[Sheet, Status, Scene, actions.AnyAction]):
    sheet_type = Sheet
    status_type = Status
    scene_type = Scene
    action_types = get_args(actions.AnyAction)
    wording = EncounterCriticalWording()

    def __init__(self, rules: Rules[Content]) -> None:
        self.criticals = rules.chosen(CRITICALS)

    def can_fight(self, combatant: Fighter) -> bool:
        return combatant.sheet.damage <= 0 or hp(combatant.sheet) > 0

    def forbidden(self, state: State, action: Action) -> str:
        if isinstance(action, actions.AnyAction):
            return legality.forbidden(state, self.current(state), action)
        return legality.unsettled(state) if isinstance(action, EndTurn) else ""

    def act(self, context: Context, action: actions.AnyAction) -> None:
        if isinstance(action, actions.RollInitiative):
            context.report(facts.InitiativeBegan(again=True))
            context.narrate(0, action.narration)
            initiative.roll_for_all(context)
            return
        who, status = action.who, context[action.who].status
        resolver = Resolver(context, self.criticals, actions.posted_with(action))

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
            case actions.Hurt():
                begin(facts.HurtByHand(who, action.save))
                if action.save:
                    resolver.hurt(
                        who, resolver.typed_amount("damage", who, action.amount), modifier=action.modifier
                    )
                else:
                    resolver.wound(who, resolver.typed_amount("direct damage", who, action.amount))
            case actions.Heal():
                begin(facts.HealedByHand(who))
                resolver.heal(who, resolver.typed_amount("healing", who, action.amount))
            case actions.SetEffect(present=True):
                resolver.add_effect(who, action.effect)
                context.narrate(who, action.narration)
            case actions.SetEffect():
                begin(facts.EffectEnded(who, action.effect))
                effects = tuple(each for each in status.effects if each != action.effect)
                context.set_status(who, replace(status, effects=effects))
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
        """All of the post is rolled before the target answers, which is the order a JM types them in."""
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


def _warn_of_too_many(context: Context, rolls: int) -> None:
    if rolls > 2:
        context.report(facts.TooManyRolls())
