"""A West Sector fight: turns of a Move and an Action."""

from collections.abc import Callable
from typing import get_args

from rolecall.errors import RuleError
from rolecall.fight.actions import Action
from rolecall.fight.events import Changed
from rolecall.forecast.tactics import AnyTactics
from rolecall.gamekit import ability_use
from rolecall.gamekit.abilities import AbilityEntry, Usable
from rolecall.gamekit.actions import Afflict, Hurt, UseAbility
from rolecall.gamekit.combat import GameCombat
from rolecall.games.west_sector.checks import Adjustments, Check, opposed_check, own_check
from rolecall.games.west_sector.combat import (
    ability_tests,
    actions,
    aim,
    attacks,
    conditions,
    duels,
    facts,
    forms,
    harm,
    initiative,
    interruptions,
    legality,
    powers,
)
from rolecall.games.west_sector.combat.actions import AnyAction, TurnAction
from rolecall.games.west_sector.combat.state import SPOTS, Context, Fighter, Scene, State, Status
from rolecall.games.west_sector.combat.wording import WestSectorWording
from rolecall.games.west_sector.content import ATTRIBUTES, Content
from rolecall.games.west_sector.sheet import Effect, Sheet
from rolecall.games.west_sector.supplies import supplies, with_supply_used
from rolecall.structs import replace
from rolecall.text import fold, one_line


def attempt_check(state: State, attempt: actions.Attempt) -> Check:
    sheet, terms = state.combatants[attempt.who].sheet, attempt.terms
    if attempt.against is None:
        return own_check(sheet, terms.attribute, terms)
    return opposed_check(sheet, terms.attribute, state.combatants[attempt.against].sheet, terms)


class WestSectorCombat(GameCombat[Sheet, Status, Scene, AnyAction]):
    sheet_type = Sheet
    status_type = Status
    scene_type = Scene
    action_types = get_args(AnyAction)
    wording = WestSectorWording()
    begins_at_once = False
    fates = ()

    protection = "Armour absorbs it"
    modifier_unit = "off the d20"
    ending_tests = tuple(ATTRIBUTES)
    has_distances = True
    content: Content

    def __init__(
        self, content: Content | None = None, new_tactics: Callable[[], AnyTactics] | None = None
    ) -> None:
        super().__init__(content or Content(), new_tactics)
        # A weapon that is named after one of the pack's abilities is used up by it, as a grenade is.
        self.thrown = {fold(each.name) for each in self.content.abilities}

    def can_fight(self, combatant: Fighter) -> bool:
        return combatant.sheet.hp > 0

    def forbidden(self, state: State, action: Action) -> str:
        if isinstance(action, actions.DeclareDuel):
            return duels.forbidden(state, action)
        if isinstance(action, actions.EndDuel) and not state.combatants[action.who].status.duel:
            return f"{state.combatants[action.who].name} is not in a duel."
        if isinstance(action, UseAbility) and (reason := powers.forbidden(state, action)):
            return reason
        if not isinstance(action, TurnAction):
            return super().forbidden(state, action)
        return legality.forbidden(state, action, self._acting(state), self.is_over(state))

    def play(self, context: Context, action: Action) -> None:
        if isinstance(action, self.action_types):
            self.act(context, action)
        elif isinstance(action, UseAbility):
            self._use_ability(context, action)
        else:
            super().play(context, action)

    def act(self, context: Context, action: AnyAction) -> None:
        who = action.who
        match action:
            case TurnAction():
                self._take_turn_action(context, action)
            case actions.DeclareDuel():
                duels.declare(context, action)
            case actions.EndDuel():
                interruptions.end_duel(context, who)
            case actions.TakeCover(_, cover):
                context.report(facts.TookCover(who, cover))
                context.set_status(who, replace(context[who].status, cover=cover))

    def hurt(self, context: Context, action: Hurt) -> None:
        harm.hurt(context, action.who, action.amount, action.protected)

    def heal(self, context: Context, who: int, amount: str) -> None:
        harm.heal(context, who, amount)

    def conditions_of(self, combatant: Fighter) -> tuple[Effect, ...]:
        return combatant.sheet.effects

    def afflict(self, context: Context, action: Afflict) -> None:
        entry = self.content.condition(one_line(action.name))
        entry = replace(entry, modifier=action.modifier or entry.modifier)
        test = action.until.upper() if action.until.upper() in ATTRIBUTES else ""
        effect = Effect(entry.name, action.turns, entry=entry, test=test, costs_action=action.costs_action)
        conditions.afflict(context, action.who, effect, action.who == self._acting(context.state))

    def usual_ending_test(self, condition: str) -> str:
        return self.content.condition(condition).test

    def lift(self, context: Context, who: int, name: str) -> None:
        conditions.lift(context, who, name)

    def ability_hits(self, context: Context, action: UseAbility, targets: list[int]) -> dict[int, int]:
        hits = ability_tests.hits(context, action, targets)
        if power := powers.power_of(context.state, action):
            for target in hits:
                powers.affect(context, power, action.who, target, self.content)
        return hits

    def _use_ability(self, context: Context, action: UseAbility) -> None:
        """Uses an ability, and settles the Force die and whatever it interrupts before the turn ends."""
        power = powers.power_of(context.state, action)
        targets = [each.id for each in ability_use.caught(self, context.state, action)]
        spends_turn = action.who == self._acting(context.state) and not action.ability.free
        super().play(context, replace(action, end_turn=False))
        powers.interrupt_for(context, action, targets)
        if power:
            powers.spend_force(context, action.who)
        if spends_turn and action.end_turn:
            self.end_turn(context, action.who)

    def use_from_sheet(self, context: Context, who: int, ability: AbilityEntry) -> None:
        action = UseAbility(who, ability)
        if reason := powers.forbidden(context.state, action):
            raise RuleError(reason)
        power = powers.power_of(context.state, action)
        if power and ability.is_hostile:
            powers.roll_from_sheet(context, action)
        else:
            super().use_from_sheet(context, who, ability)
        if power:
            powers.spend_force(context, who)

    def ability_chance(self, state: State, action: UseAbility, target: int) -> float:
        return ability_tests.chance(state, action, target)

    def ability_damage(self, context: Context, action: UseAbility, target: int, rolled: int) -> None:
        if any(each.entry.vulnerable for each in context[target].sheet.effects):
            rolled = max(rolled, context.roll("damage", action.ability.damage, action.who, target))
        harm.wound(context, target, context.amount("damage", target, rolled), not action.ability.piercing)

    def abilities_of(self, sheet: Sheet) -> list[Usable]:
        """Adds each feature that has uses to spend, though the pack has no ability for it."""
        found = powers.usable(sheet) + super().abilities_of(sheet)
        known = {fold(each.entry.name) for each in found}
        bare = (each for each in sheet.features if each.entry.uses and fold(each.name) not in known)
        return found + [
            Usable(AbilityEntry(name=each.name, text=each.entry.text, targets="self"), each.left)
            for each in bare
        ]

    def supplies(self, sheet: Sheet) -> dict[str, int | None]:
        return supplies(sheet, self.thrown)

    def with_supply_used(self, sheet: Sheet, name: str) -> Sheet:
        return with_supply_used(sheet, name, self.thrown)

    def spot_of(self, state: State, combatant: Fighter) -> int | None:
        return combatant.status.spot if state.scene.distances else None

    def can_be_helped(self, combatant: Fighter) -> bool:
        return not combatant.left and (combatant.sheet.hp > 0 or combatant.sheet.out_of_action)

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
        return attempt_check(state, self.test_action(combatant, name, modifier)).odds()["pass"]

    def _acting(self, state: State) -> int | None:
        return current.id if (current := self.current(state)) else None

    def _take_turn_action(self, context: Context, action: TurnAction) -> None:
        who = action.who
        own_turn = self.is_next(context.state, who)
        acted, moved, extra_attack = True, False, False
        if own_turn and context[who].status.aim and aim.is_spoiled_by(action):
            interruptions.lose_aim(context, who)
        match action:
            case actions.Attack():
                attacks.resolve(context, action, self.content)
                acted, extra_attack = not action.feature, bool(action.feature)
            case actions.Move():
                acted, moved = self._move(context, action, own_turn), True
            case actions.TakeAim():
                aim.take(context, action)
                moved = extra_attack = True
            case actions.TakeForm():
                acted = moved = extra_attack = not forms.is_free(context[who])
                forms.take(context, action)
            case actions.Exchange():
                duels.resolve(context, action)
            case actions.Reload():
                self._reload(context, action)
            case actions.Attempt():
                self._attempt(context, action)
                acted = action.uses_action
            case actions.Aid():
                self._aid(context, action)
            case actions.ShakeOff():
                context.report(facts.Struggled(who, action.effect))
                context.narrate(who, action.narration)
                conditions.shake_off(context, who, action.effect)
            case actions.Recover():
                self._recover(context, action)
        if own_turn:
            status = context[who].status
            spent = replace(
                status,
                acted=status.acted or acted,
                moved=status.moved or moved,
                extra_attack_made=status.extra_attack_made or extra_attack,
            )
            context.set_status(who, spent)
            if action.end_turn:
                self.end_turn(context, who)

    def _move(self, context: Context, move: actions.Move, own_turn: bool) -> bool:
        """Moves them, and returns whether that took the Action too."""
        status = context[move.who].status
        spots = abs(move.spot - status.spot)
        if not spots or not 0 <= move.spot < SPOTS:
            raise RuleError("There is no spot to move to there.")
        uses_action = status.moved or spots > 1
        if own_turn:
            context.report(facts.Moved(move.who, move.spot, uses_action))
            context.narrate(move.who, move.narration)
        else:
            context.report(facts.Placed(move.who, move.spot))
        context.set_status(move.who, replace(status, spot=move.spot))
        if status.duel:
            interruptions.end_duel(context, move.who)
        return uses_action

    def _reload(self, context: Context, reload: actions.Reload) -> None:
        sheet = context[reload.who].sheet
        if (weapon := sheet.weapon(reload.weapon)) is None or not weapon.entry.ammo:
            raise RuleError("That takes no ammunition.")
        context.report(facts.Reloaded(reload.who, weapon.name, weapon.entry.ammo))
        context.narrate(reload.who, reload.narration)
        context.set_sheet(reload.who, sheet.with_ammo(weapon.name, weapon.entry.ammo))

    def _attempt(self, context: Context, attempt: actions.Attempt) -> None:
        check = attempt_check(context.state, attempt)
        context.report(facts.Tested(attempt.who, attempt.against or 0, check.attribute))
        context.narrate(attempt.who, attempt.narration)
        _passes(context, "test", check, attempt.who)

    def _aid(self, context: Context, aid: actions.Aid) -> None:
        helper, patient = context[aid.who].sheet, context[aid.target]
        if not patient.sheet.out_of_action:
            raise RuleError(f"{patient.name} is not Out of Action.")
        context.report(facts.GaveAid(aid.who, aid.target))
        context.narrate(aid.who, aid.narration)
        if helper.is_character:
            works = _passes(context, "aid", own_check(helper, "INT", aid.terms), aid.who)
        else:  # with no INT to test, it works unless the GM rules otherwise
            works = context.outcome("aid", aid.who, "pass") == "pass"
        if works:
            harm.recover(context, patient.id)

    def _recover(self, context: Context, action: actions.Recover) -> None:
        who = context[action.who]
        lost = self.is_over(context.state) and who.side not in self.sides_left(context.state)
        context.report(facts.SafeAgain(who.id))
        context.narrate(who.id, action.narration)
        harm.recover(context, who.id)
        if lost and context[who.id].sheet.hp:
            context.emit(Changed(who.id, {"left": True}))  # or waking would start a lost fight again

    def _roll_missing_hp(self, context: Context, who: int) -> None:
        if not context[who].sheet.max_hp:
            harm.roll_foe_hp(context, who)

    def on_join(self, context: Context, who: int) -> None:
        fighter, state = context[who], context.state
        self._roll_missing_hp(context, who)
        lineup = map(state.combatants.__getitem__, reversed(state.order))
        comrade = next((e for e in lineup if e.id < who and e.side == fighter.side and not e.left), None)
        left = (SPOTS - 1 - state.scene.gap) // 2
        start = left if fighter.side == context[1].side else left + state.scene.gap
        context.set_status(who, replace(fighter.status, spot=comrade.status.spot if comrade else start))
        if state.round:
            initiative.roll_for(context, (who,))

    def on_round(self, context: Context) -> None:
        initiative.roll_for(context, context.state.order)

    def on_reorder(self, context: Context) -> None:
        initiative.follow_order(context)

    def on_turn(self, context: Context, who: int) -> None:
        status = context[who].status
        if status.acted or status.moved or status.extra_attack_made or status.fresh:
            context.set_status(
                who, replace(status, moved=False, acted=False, extra_attack_made=False, fresh=())
            )
        conditions.open_turn(context, who)

    def on_turn_end(self, context: Context, who: int) -> None:
        conditions.close_turn(context, who)

    def on_leave(self, context: Context, who: int) -> None:
        interruptions.interrupt(context, who)

    def on_amend(self, context: Context, who: int, before: Sheet) -> None:
        if not context[who].sheet.hp:
            interruptions.interrupt(context, who)
        elif context[who].sheet.hp < before.hp:
            interruptions.lose_aim(context, who)
        self._roll_missing_hp(context, who)  # a fixed maximum may just have been removed
        new = tuple(each.name for each in context[who].sheet.effects if each not in before.effects)
        if new and who == self._acting(context.state):
            status = context[who].status
            context.set_status(who, replace(status, fresh=status.fresh + new))

    def on_finish(self, context: Context, aftermath: None) -> None:
        super().on_finish(context, aftermath)
        for fighter in context.state.lineup():
            lasting = tuple(each for each in fighter.sheet.effects if not each.turns)
            context.set_sheet(fighter.id, replace(fighter.sheet, effects=lasting))


def _passes(context: Context, name: str, check: Check, who: int) -> bool:
    verdict = context.outcome(name, who, conditions.make_test(context, name, check, who)[0], check.attribute)
    context.report(facts.TestDecided(who, verdict))
    return verdict == "pass"
