"""A West Sector fight: turns of a Move and an Action."""

from typing import Any, ClassVar

from msgspec.structs import replace

from rolecall.errors import RuleError
from rolecall.fight.engine import Combat
from rolecall.fight.events import Changed
from rolecall.games.west_sector import harm
from rolecall.games.west_sector.checks import PLAIN, Check, opposed_check, own_check
from rolecall.games.west_sector.combat import attacks, conditions, initiative, legality
from rolecall.games.west_sector.combat import state as table
from rolecall.games.west_sector.combat.state import SPOTS, Context, Fighter, Scene, State, Status, TurnAction
from rolecall.games.west_sector.sheet import Sheet
from rolecall.model import Chip
from rolecall.text import percent


def attempt_check(state: State, attempt: table.Attempt) -> Check:
    sheet, terms = state.combatants[attempt.who].sheet, attempt.terms
    if attempt.against is None:
        return own_check(sheet, terms.attribute, terms)
    return opposed_check(sheet, terms.attribute, state.combatants[attempt.against].sheet, terms)


class WestSectorCombat(Combat[Sheet, Status, Scene]):
    sheet_type = Sheet
    status_type = Status
    scene_type = Scene
    begins_at_once = False
    fates: ClassVar = ()
    action_types: ClassVar = (
        *(table.Move, table.Attack, table.Reload, table.Attempt, table.Aid, table.ShakeOff, table.Recover),
        *(table.TakeCover, table.Afflict, table.Lift, table.Hurt, table.Heal),
    )

    def can_fight(self, combatant: Fighter) -> bool:
        return combatant.sheet.hp > 0

    def band(self, state: State, combatant: Fighter) -> str:
        return initiative.BANDS[combatant.status.band] if state.round else ""

    def beside_health(self, combatant: Fighter) -> str:
        return f"armour {combatant.sheet.armour_left}" if combatant.sheet.armour_left else ""

    def describe_scene(self, scene: Scene) -> str:
        return "With distances" if scene.distances else "Without distances"

    def chips(self, state: State, combatant: Fighter) -> list[Chip]:
        sheet, chips = combatant.sheet, []
        if sheet.out_of_action:
            chips.append(
                Chip(
                    "Out of Action",
                    f"The recovery roll is fatal {percent(harm.death_chance(sheet))} of the time.",
                    bad=True,
                    gives_odds=True,
                )
            )
        elif not sheet.hp:
            return [Chip("Dead" if sheet.dead else "Defeated", bad=True)]
        if initiative.is_powerful(state, combatant):
            chips.append(Chip(f"★ Powerful, HD {sheet.level}", "Of higher level than anyone in the party."))
        if combatant.status.cover:
            chips.append(Chip("In cover"))
        for effect in sheet.effects:
            ends = conditions.ending(effect, sheet, effect.name in combatant.status.fresh)
            chips.append(Chip(f"{effect.name} {ends}", f"{conditions.EFFECTS[effect.name]}.", True))
        if sheet.dazed:
            chips.append(Chip("Dazed", "Disadvantage on every test, for half an hour.", True))
        if sheet.cracked_bones:
            chips.append(
                Chip("Cracked bones", "Disadvantage on STR, DEX and CON until the mission ends.", True)
            )
        return chips

    def forbidden(self, state: State, action: TurnAction) -> str:
        return legality.forbidden(state, action, self._acting(state), self.is_over(state))

    def act(self, context: Context, action: Any) -> None:
        if isinstance(action, TurnAction):
            self._do(context, action)
            return
        who = context[action.who]
        match action:
            case table.TakeCover(_, cover):
                context.label = f"{who.name} {'takes' if cover else 'leaves'} cover"
                context.say(f"{context.label}.", "aside")
                context.set_status(who.id, cover=cover)
            case table.Afflict(_, effect):
                context.label = f"{who.name}: {effect.name}"
                conditions.afflict(context, who.id, effect, who.id == self._acting(context.state))
            case table.Lift(_, name):
                context.label = f"End {name} for {who.name}"
                conditions.lift(context, who.id, name)
            case table.Hurt(_, amount, armour):
                context.label = f"Damage to {who.name}"
                context.say(f"{context.label}.")
                context.set_sheet(who.id, harm.hurt(context, who.name, who.sheet, amount, armour))
            case table.Heal(_, amount):
                context.label = f"Healing for {who.name}"
                context.say(f"{context.label}.")
                context.set_sheet(who.id, harm.heal(context, who.name, who.sheet, amount))

    def _acting(self, state: State) -> int | None:
        return current.id if (current := self.current(state)) else None

    def _do(self, context: Context, action: TurnAction) -> None:
        # Tactics only ever choose a lawful deed for whoever is to act.
        own_turn = context.quiet or action.who == self._acting(context.state)
        if not context.quiet and (reason := self.forbidden(context.state, action)):
            if not action.overruled:
                raise RuleError(reason)
            context.say(f"The GM overrules: {reason}", "ruling")
        spent = {"acted": True}
        match action:
            case table.Attack():
                attacks.resolve(context, action)
                spent = {"extra_attack_made": True} if action.feature else spent
            case table.Move():
                spent = self._move(context, action, own_turn)
            case table.Reload():
                self._reload(context, action)
            case table.Attempt():
                self._attempt(context, action)
                spent = spent if action.uses_action else {}
            case table.Aid():
                self._aid(context, action)
            case table.ShakeOff():
                self._announce(context, action, f"struggles against {action.effect}")
                conditions.shake_off(context, action.who, action.effect)
            case table.Recover():
                self._recover(context, action)
        if own_turn:
            context.set_status(action.who, **spent)
            if action.end_turn:
                self.end_turn(context, action.who)

    def _announce(self, context: Context, action: TurnAction, does: str) -> None:
        context.label = f"{context[action.who].name} {does}"
        context.say(f"{context.label}.")
        context.narrate(action.narration)

    def _move(self, context: Context, move: table.Move, own_turn: bool) -> dict[str, bool]:
        status = context[move.who].status
        spots = abs(move.spot - status.spot)
        if not spots or not 0 <= move.spot < SPOTS:
            raise RuleError("There is no spot to move to there.")
        uses_action = status.moved or spots > 1
        if own_turn:
            self._announce(
                context, move, f"moves to spot {move.spot + 1}{', using the Action' * uses_action}"
            )
        else:
            context.label = f"Place {context[move.who].name}"
            context.say(f"The GM places {context[move.who].name} at spot {move.spot + 1}.", "aside")
        context.set_status(move.who, spot=move.spot)
        return {"moved": True, "acted": status.acted or uses_action}

    def _reload(self, context: Context, reload: table.Reload) -> None:
        sheet = context[reload.who].sheet
        if (weapon := sheet.weapon(reload.weapon)) is None or not weapon.entry.ammo:
            raise RuleError("That takes no ammunition.")
        self._announce(context, reload, f"reloads: {weapon.name} is back to d{weapon.entry.ammo}")
        context.set_sheet(reload.who, sheet.with_ammo(weapon.name, weapon.entry.ammo))

    def _attempt(self, context: Context, attempt: table.Attempt) -> None:
        check = attempt_check(context.state, attempt)
        against = "" if attempt.against is None else f" against {context[attempt.against].name}"
        self._announce(context, attempt, f"tests {check.attribute}{against}")
        self._test(context, check, f"{check.attribute} test")

    def _test(self, context: Context, check: Check, label: str) -> bool:
        rolled, verdict = check.roll(context.dice, label, PLAIN)
        context.say("", "plain", rolled)
        return context.outcome("test", label, verdict, PLAIN) == "pass"

    def _aid(self, context: Context, aid: table.Aid) -> None:
        helper, patient = context[aid.who].sheet, context[aid.target]
        if not patient.sheet.out_of_action:
            raise RuleError(f"{patient.name} is not Out of Action.")
        self._announce(context, aid, f"gives {patient.name} first aid")
        if not helper.scores or self._test(context, own_check(helper, "INT", aid.terms), "First aid"):
            context.set_sheet(patient.id, harm.recover(context, patient.name, patient.sheet))

    def _recover(self, context: Context, action: table.Recover) -> None:
        who = context[action.who]
        lost = self.is_over(context.state) and who.side not in self.sides_left(context.state)
        self._announce(context, action, "is safe again")
        context.set_sheet(who.id, harm.recover(context, who.name, who.sheet))
        if lost and context[who.id].sheet.hp:
            context.emit(Changed(who.id, {"left": True}))  # or waking would start a lost fight again

    def _roll_missing_hp(self, context: Context, who: int) -> None:
        if not context[who].sheet.max_hp:
            context.set_sheet(who, harm.roll_foe_hp(context, context[who].name, context[who].sheet))

    def on_join(self, context: Context, who: int) -> None:
        fighter, state = context[who], context.state
        self._roll_missing_hp(context, who)
        lineup = map(state.combatants.__getitem__, reversed(state.order))
        comrade = next((e for e in lineup if e.id < who and e.side == fighter.side and not e.left), None)
        left = (SPOTS - 1 - state.scene.gap) // 2
        start = left if fighter.side == context[1].side else left + state.scene.gap
        context.set_status(who, spot=comrade.status.spot if comrade else start)
        if state.round:
            initiative.roll_for(context, (who,))

    def on_round(self, context: Context) -> None:
        initiative.roll_for(context, context.state.order)

    def on_reorder(self, context: Context) -> None:
        initiative.follow_order(context)

    def on_turn(self, context: Context, who: int) -> None:
        context.set_status(who, moved=False, acted=False, extra_attack_made=False, fresh=())
        conditions.open_turn(context, who)

    def on_turn_end(self, context: Context, who: int) -> None:
        conditions.close_turn(context, who)

    def on_amend(self, context: Context, who: int, before: Sheet) -> None:
        self._roll_missing_hp(context, who)  # a fixed maximum may just have been removed
        new = tuple(each.name for each in context[who].sheet.effects if each not in before.effects)
        if new and who == self._acting(context.state):
            context.set_status(who, fresh=context[who].status.fresh + new)

    def on_finish(self, context: Context, aftermath: None) -> None:
        for fighter in context.state.lineup():
            lasting = tuple(each for each in fighter.sheet.effects if not each.turns)
            context.set_sheet(fighter.id, replace(fighter.sheet, effects=lasting))
