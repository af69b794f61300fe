"""Joins West Sector's rules to the fight engine: which rule plays each action, and each moment of a round."""

from collections.abc import Callable
from typing import get_args

from rolecall.fight.actions import Action
from rolecall.forecast.tactics import AnyTactics
from rolecall.gamekit.abilities import AbilityEntry, Usable
from rolecall.gamekit.actions import Afflict, Hurt, UseAbility
from rolecall.gamekit.combat import GameCombat
from rolecall.games.west_sector import force
from rolecall.games.west_sector.checks import Adjustments
from rolecall.games.west_sector.combat import (
    ability_tests,
    actions,
    conditions,
    facts,
    harm,
    initiative,
    interruptions,
    legality,
    powers,
    turn_actions,
)
from rolecall.games.west_sector.combat.actions import AnyAction, TurnAction
from rolecall.games.west_sector.combat.state import Context, Fighter, Scene, State, Status, starting_spot
from rolecall.games.west_sector.combat.techniques import duels
from rolecall.games.west_sector.combat.wording import WestSectorWording
from rolecall.games.west_sector.content import ATTRIBUTES, Content, EffectEntry
from rolecall.games.west_sector.sheet import Effect, Sheet, Weapon
from rolecall.games.west_sector.ships import crew
from rolecall.games.west_sector.ships.rules import SpaceBattles
from rolecall.games.west_sector.supplies import supplies, with_supply_used
from rolecall.structs import replace
from rolecall.text import fold, one_line


class WestSectorCombat(GameCombat[Sheet, Status, Scene, AnyAction]):
    sheet_type = Sheet
    status_type = Status
    scene_type = Scene
    action_types = get_args(AnyAction)
    begins_at_once = False
    fates = ()

    protection = "Armour absorbs it"
    modifier_unit = "off the d20"
    ending_tests = tuple(ATTRIBUTES)
    turn_cost = "the Action"
    has_distances = True
    content: Content

    def __init__(
        self,
        content: Content | None = None,
        new_tactics: Callable[[], AnyTactics] | None = None,
        space: SpaceBattles | None = None,
    ) -> None:
        """Without `space` it knows nothing of ships, and is a little quicker."""
        self.space, self.wording = space, space.wording if space else WestSectorWording()
        super().__init__(content or Content(), new_tactics)
        # A weapon that is named after one of the pack's abilities is used up by it, as a grenade is.
        self.thrown = {fold(each.name) for each in self.content.abilities}

    @property
    def all_action_types(self) -> tuple[type[Action], ...]:
        return (*super().all_action_types, *SpaceBattles.action_types)

    def can_fight(self, combatant: Fighter) -> bool:
        sheet = combatant.sheet
        return sheet.hp > 0 or (sheet.ship is not None and crew.is_flying(combatant))

    def forbidden(self, state: State, action: Action) -> str:
        if self.space and (reason := self.space.forbidden(self, state, action)):
            return reason
        if isinstance(action, actions.DeclareDuel):
            return duels.forbidden(state, action)
        if isinstance(action, actions.EndDuel) and not state.combatants[action.who].status.duel:
            return f"{state.combatants[action.who].name} is not in a duel."
        if (
            isinstance(action, UseAbility)
            and action.ability.is_hostile
            and (user := state.combatants[action.who]).status.duel
        ):
            return legality.in_a_duel(user)
        if not isinstance(action, TurnAction):
            return super().forbidden(state, action)
        return legality.forbidden(state, action, self._acting(state), self.is_over(state))

    def play(self, context: Context, action: Action) -> None:
        if not (self.space and self.space.play(self, context, action)):
            super().play(context, action)
            if self.space:
                self.space.after(context, action)

    def play_on_turn(self, context: Context, action: Action) -> None:
        if isinstance(action, TurnAction):
            turn_actions.play(self, context, action, self.content, True)
        else:
            self.play(context, action)

    def act(self, context: Context, action: AnyAction) -> None:
        who = action.who
        match action:
            case TurnAction():
                turn_actions.play(self, context, action, self.content, self.is_next(context.state, who))
            case actions.DeclareDuel():
                duels.declare(context, action)
            case actions.EndDuel():
                interruptions.end_duel(context, who)
            case actions.TakeCover(_, cover):
                context.report(facts.TookCover(who, cover))
                context.set_status(who, replace(context[who].status, cover=cover))

    def health_share(self, sheet: Sheet) -> float:
        return sheet.hp / max(1, sheet.max_hp)

    def hurt(self, context: Context, action: Hurt) -> None:
        if not (self.space and self.space.hurt(context, action)):
            harm.hurt(context, action.who, action.amount, action.protected)

    def heal(self, context: Context, who: int, amount: str) -> None:
        if not (self.space and self.space.heal(context, who, amount)):
            harm.heal(context, who, amount)

    def keep_conditions(self, context: Context, who: int, held: tuple[Effect, ...]) -> None:
        context.set_sheet(who, replace(context[who].sheet, effects=held))

    def condition_entry(self, action: Afflict) -> EffectEntry:
        entry = self.content.condition(one_line(action.name))
        return replace(entry, modifier=action.modifier or entry.modifier)

    def afflict(self, context: Context, action: Afflict, by: int = 0) -> None:
        entry = self.condition_entry(action)
        test = action.until.upper() if action.until.upper() in ATTRIBUTES else ""
        effect = Effect(entry.name, action.turns, entry=entry, test=test, costs_action=action.costs_action)
        conditions.afflict(context, action.who, effect, self.is_next(context.state, action.who), by)

    def usual_ending_test(self, condition: str) -> str:
        return self.content.condition(condition).test

    def ability_hits(self, context: Context, action: UseAbility, targets: list[int]) -> dict[int, int]:
        hits = ability_tests.hits(context, action, targets, self.content)
        powers.tell_if_only_words(context, action, hits)
        return hits

    def own_effect(self, context: Context, name: str, who: int, target: int) -> bool:
        return powers.apply_effect(context, name, who, target)

    def after_ability(self, context: Context, action: UseAbility, targets: list[int]) -> None:
        powers.interrupt_for(context, action, targets)

    def cost_unpaid(self, user: Fighter, cost: str) -> str:
        if fold(cost) != fold(force.FORCE_DIE) or not user.sheet.sensitive:
            return super().cost_unpaid(user, cost)
        return "" if force.force_die(user.sheet) else f"{user.name}'s Force die is gone."

    def pay_cost(self, context: Context, who: int, cost: str) -> None:
        if context[who].sheet.sensitive:
            powers.spend_force(context, who)

    def rank(self, sheet: Sheet) -> int:
        return sheet.level

    def ability_chance(self, state: State, action: UseAbility, target: int) -> float:
        return 1 - ability_tests.multiples(state, action, target)[0]

    def ability_damage(
        self, context: Context, action: UseAbility, target: int, rolled: int, times: int
    ) -> None:
        rolled = harm.roll_damage(context, action.who, action.ability.damage, target, first=rolled)
        if times > 1:
            context.report(facts.Doubled(target, rolled))
        harm.wound(
            context, target, context.amount("damage", target, rolled * times), not action.ability.piercing
        )

    def abilities_of(self, sheet: Sheet) -> list[Usable]:
        """Adds each feature that has uses to spend, though the pack has no ability for it."""
        found = powers.usable(sheet) + super().abilities_of(sheet)
        known = {fold(each.entry.name) for each in found}
        bare = (each for each in sheet.features if each.entry.uses and fold(each.name) not in known)
        return found + [
            Usable(AbilityEntry(name=each.name, text=each.entry.text, targets="self"), each.left)
            for each in bare
        ]

    def weapons_of(self, sheet: Sheet) -> list[Weapon]:
        """Returns their weapons, apart from any that is used as an ability, as a grenade is."""
        abilities = self.thrown
        if sheet.abilities:
            abilities = abilities | {fold(each.name) for each in sheet.abilities}
        return [each for each in sheet.weapons if fold(each.name) not in abilities]

    def supplies(self, sheet: Sheet) -> dict[str, int | None]:
        return supplies(sheet, self.thrown)

    def with_supply_used(self, sheet: Sheet, name: str) -> Sheet:
        return with_supply_used(sheet, name, self.thrown)

    def spot_of(self, state: State, combatant: Fighter) -> int | None:
        return combatant.status.spot if state.scene.distances else None

    def can_be_helped(self, combatant: Fighter) -> bool:
        sheet = combatant.sheet
        return not (combatant.left or sheet.ship) and (sheet.hp > 0 or sheet.out_of_action)

    def turn_forbidden(self, state: State, who: Fighter) -> str:
        return f"{who.name} has used their Action." if who.status.acted else ""

    def spend_turn(self, context: Context, action: UseAbility) -> None:
        context.set_status(action.who, replace(context[action.who].status, acted=True))
        if action.end_turn:
            self.end_turn(context, action.who)

    def tests_for(self, combatant: Fighter) -> list[str]:
        return list(combatant.sheet.scores)

    def test_action(self, combatant: Fighter, name: str, modifier: int) -> actions.Attempt:
        return actions.Attempt(who=combatant.id, terms=Adjustments(name, -modifier), uses_action=False)

    def test_chance(self, state: State, combatant: Fighter, name: str, modifier: int) -> float:
        attempt = self.test_action(combatant, name, modifier)
        return turn_actions.attempt_check(state, attempt).odds()["pass"]

    def _acting(self, state: State) -> int | None:
        return current.id if (current := self.current(state)) else None

    def _roll_missing_hp(self, context: Context, who: int) -> None:
        if not (context[who].sheet.max_hp or context[who].sheet.ship):
            harm.roll_foe_hp(context, who)

    def on_join(self, context: Context, who: int) -> None:
        self._roll_missing_hp(context, who)
        if self.space and self.space.on_join(context, who):
            return
        fighter = context[who]
        context.set_status(who, replace(fighter.status, spot=starting_spot(context.state, fighter)))
        if context.state.round:
            initiative.roll_for(context, (who,))

    def on_round(self, context: Context) -> None:
        if not (self.space and self.space.on_round(context)):
            initiative.roll_for(context, context.state.order)

    def open_turn(self, context: Context, who: int) -> bool:
        if self.space and context[who].status.space and self.space.passes_turn_to_crew(context, context[who]):
            context.mark_opened(who)
            self.end_turn(context, who)
            return False
        return super().open_turn(context, who)

    def on_reorder(self, context: Context) -> None:
        initiative.follow_order(context)

    def on_turn(self, context: Context, who: int) -> None:
        fighter = context.state.combatants[who]
        status = fighter.status
        if status.acted or status.moved or status.extra_attack_made or status.fresh:
            context.set_status(
                who, replace(status, moved=False, acted=False, extra_attack_made=False, fresh=())
            )
        if fighter.sheet.effects:
            conditions.open_turn(context, who)

    def on_turn_end(self, context: Context, who: int) -> None:
        conditions.close_turn(context, who)

    def on_leave(self, context: Context, who: int) -> None:
        interruptions.interrupt(context, who)
        if self.space:
            self.space.on_leave(context, who)

    def on_finish(self, context: Context, aftermath: None) -> None:
        if self.space:
            self.space.on_finish(context)
        super().on_finish(context, aftermath)

    def on_amend(self, context: Context, who: int, before: Sheet) -> None:
        if self.space and self.space.on_amend(context, who, before):
            return
        if not context[who].sheet.hp:
            interruptions.interrupt(context, who)
        elif context[who].sheet.hp < before.hp:
            interruptions.lose_aim(context, who)
        self._roll_missing_hp(context, who)  # a fixed maximum may just have been removed
        new = tuple(each.name for each in context[who].sheet.effects if each not in before.effects)
        if new and who == self._acting(context.state):
            status = context[who].status
            context.set_status(who, replace(status, fresh=status.fresh + new))
