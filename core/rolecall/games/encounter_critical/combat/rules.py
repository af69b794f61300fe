"""Encounter Critical combat: a round's three rolls, and everything else that can be done in one."""

from typing import ClassVar, get_args

from rolecall.dice.sources import Dice
from rolecall.errors import RuleError
from rolecall.fight.actions import Action, EndTurn
from rolecall.fight.context import Rulings
from rolecall.fight.engine import Combat
from rolecall.fight.events import Event
from rolecall.games.encounter_critical.checks import TOO_MANY
from rolecall.games.encounter_critical.combat import actions, grapple, initiative, legality
from rolecall.games.encounter_critical.combat.resolver import Resolver, announce, ruled_amount
from rolecall.games.encounter_critical.combat.state import Context, Fighter, Scene, State, Status, chips
from rolecall.games.encounter_critical.content import CRITICALS, UNARMED, Content
from rolecall.games.encounter_critical.figures import attack_named, hp
from rolecall.games.encounter_critical.sheet import Sheet
from rolecall.model import Chip
from rolecall.packs.rules import Rules
from rolecall.text import listed


class EncounterCriticalCombat(Combat[Sheet, Status, Scene]):
    sheet_type = Sheet
    status_type = Status
    scene_type = Scene
    action_types: ClassVar = get_args(actions.AnyAction)

    def __init__(self, rules: Rules[Content]) -> None:
        self.criticals = rules.chosen(CRITICALS)

    def can_fight(self, combatant: Fighter) -> bool:
        return combatant.sheet.damage <= 0 or hp(combatant.sheet) > 0

    def chips(self, state: State, combatant: Fighter) -> list[Chip]:
        return chips(state, combatant)

    def describe_scene(self, scene: Scene) -> str:
        return "Percentile combat"

    def forbidden(self, state: State, action: Action) -> str:
        """Why the action would be refused, or nothing."""
        if isinstance(action, actions.AnyAction):
            return legality.forbidden(state, self.current(state), action)
        return legality.unsettled(state) if isinstance(action, EndTurn) else ""

    def decide(
        self, state: State, action: Action, dice: Dice, rulings: Rulings | None = None
    ) -> tuple[str, list[Event]]:
        if reason := self.forbidden(state, action):
            raise RuleError(reason)
        return super().decide(state, action, dice, rulings)

    def act(self, context: Context, action: actions.AnyAction) -> None:
        if isinstance(action, actions.RollInitiative):
            announce(context, "Initiative is rolled again", action.narration)
            initiative.roll_for_all(context)
            return
        who, fighter = action.who, context[action.who]
        resolver = Resolver(context, self.criticals, who, actions.posted_with(action))

        def begin(doing: str) -> None:
            announce(context, f"{fighter.name} {doing}", action.narration)

        match action:
            case actions.RollRound():
                self._round(resolver, action)
            case actions.PostSave():
                begin("posts a Saving Throw" + (f" with {action.combo.skill}" if action.combo else ""))
                resolver.post_save(who, action.modifier, action.combo)
            case actions.RollAbilities():
                begin(f"tries {listed(each.skill for each in action.abilities)}")
                self._warn(context, len(action.abilities))
                made = [
                    resolver.check(who, str(place), each)[1] for place, each in enumerate(action.abilities)
                ]
                context.say(f"{fighter.name} {'succeeds' if all(made) else 'fails'}.")
            case actions.Hurt():
                begin("is hurt" if action.save else "is hurt, with no save")
                damage = ruled_amount(
                    context, action.amount, "Damage before the save" if action.save else "Damage"
                )
                if action.save:
                    resolver.hurt(who, damage, modifier=action.modifier)
                else:
                    resolver.wound(who, damage)
            case actions.Heal():
                begin("is healed")
                resolver.heal(who, ruled_amount(context, action.amount, "HP healed"))
            case actions.SetEffect(present=True):
                context.label = f"Put an effect on {fighter.name}"
                resolver.add_effect(who, action.effect)
                context.narrate(action.narration)
            case actions.SetEffect():
                begin(f"is rid of an effect: {action.effect.rstrip('.')}")
                context.set_status(
                    who, effects=tuple(e for e in fighter.status.effects if e != action.effect)
                )
            case actions.RecoverWeapon():
                begin(f"recovers the {action.weapon}")
                context.set_status(
                    who, dropped=tuple(e for e in fighter.status.dropped if e != action.weapon)
                )
                if not action.free:
                    resolver.post_save(who)
                    self.end_turn(context, who)
            case actions.StartGrapple():
                begin(f"tries to grapple {context[action.target].name}{_using(action.attack, '')}")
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
                begin("leaves the grapple")
                resolver.end_grapple(who)

    def _round(self, resolver: Resolver, action: actions.RollRound) -> None:
        """All of the post is rolled before the target answers, which is the order a JM types them in."""
        context, who, target = resolver.context, action.who, action.target
        name = context[who].name
        damage, combined = None, False
        if target is None:
            announce(context, f"{name} is not engaged", action.narration)
        else:
            doing = f"{name} attacks {context[target].name}{_using(action.attack, ' unarmed')}"
            announce(context, doing, action.narration)
            attack = attack_named(context[who].sheet, action.attack)
            damage, combined = resolver.attack(who, attack, action.modifier, action.combo)
        resolver.post_save(who, action.save_modifier, action.save_combo)
        for place, ability in enumerate(action.alongside):
            resolver.check(who, f"alongside {place}", ability)
        self._warn(context, (target is not None) + (action.combo is not None) + len(action.alongside))
        if target is not None:
            resolver.land(who, target, damage, action.combo if combined else None)
        self.end_turn(context, who)

    def _warn(self, context: Context, rolls: int) -> None:
        if rolls > 2:
            context.say(TOO_MANY, "ruling")

    def on_round(self, context: Context) -> None:
        if context.state.round == 1:
            context.say("Initiative.")
            initiative.roll_for_all(context)
        for fighter in context.state.lineup():
            if fighter.status.save:
                context.set_status(fighter.id, save=None)

    def on_join(self, context: Context, who: int) -> None:
        if context.state.round:
            initiative.roll_for_latecomer(context, who)

    def on_amend(self, context: Context, who: int, before: Sheet) -> None:
        was, now = hp(before), hp(context[who].sheet)
        if was and not now:
            Resolver(context, self.criticals).fall(who)
        elif now and not was:
            context.say(f"{context[who].name} is back in the fight.", "good")

    def on_leave(self, context: Context, who: int) -> None:
        Resolver(context, self.criticals).end_grapple(who)


def _using(attack: str, bare: str) -> str:
    return bare if attack == UNARMED.name else f" with {attack}"
