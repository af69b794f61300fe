"""A West Sector fight: turns of a Move and an Action."""

from typing import Any, ClassVar

from msgspec.structs import replace

from rolecall.errors import RuleError
from rolecall.fight.combat import Combat
from rolecall.fight.events import Changed
from rolecall.games.west_sector import attacks, effects, harm, initiative, limits, table
from rolecall.games.west_sector.checks import PLAIN, Check, opposed_check, own_check
from rolecall.games.west_sector.sheet import Sheet
from rolecall.games.west_sector.table import SPOTS, Deed, Fighter, Scene, State, Status, Turn
from rolecall.games.west_sector.tactics import WestSectorTactics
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

    def tactics(self) -> WestSectorTactics:
        return WestSectorTactics()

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
            ends = effects.ending(effect, sheet, effect.name in combatant.status.fresh)
            chips.append(Chip(f"{effect.name} {ends}", f"{effects.EFFECTS[effect.name]}.", True))
        if sheet.dazed:
            chips.append(Chip("Dazed", "Disadvantage on every test, for half an hour.", True))
        if sheet.cracked_bones:
            chips.append(
                Chip("Cracked bones", "Disadvantage on STR, DEX and CON until the mission ends.", True)
            )
        return chips

    def forbidden(self, state: State, deed: Deed) -> str:
        return limits.forbidden(state, deed, self._acting(state), self.is_over(state))

    def act(self, play: Turn, action: Any) -> None:
        if isinstance(action, Deed):
            self._do(play, action)
            return
        who = play[action.who]
        match action:
            case table.TakeCover(_, cover):
                play.label = f"{who.name} {'takes' if cover else 'leaves'} cover"
                play.say(f"{play.label}.", "aside")
                play.set_status(who.id, cover=cover)
            case table.Afflict(_, effect):
                play.label = f"{who.name}: {effect.name}"
                effects.afflict(play, who.id, effect, who.id == self._acting(play.state))
            case table.Lift(_, name):
                play.label = f"End {name} for {who.name}"
                effects.lift(play, who.id, name)
            case table.Hurt(_, amount, armour):
                play.label = f"Damage to {who.name}"
                play.say(f"{play.label}.")
                play.set_sheet(who.id, harm.hurt(play, who.name, who.sheet, amount, armour))
            case table.Heal(_, amount):
                play.label = f"Healing for {who.name}"
                play.say(f"{play.label}.")
                play.set_sheet(who.id, harm.heal(play, who.name, who.sheet, amount))

    def _acting(self, state: State) -> int | None:
        return current.id if (current := self.current(state)) else None

    def _do(self, play: Turn, deed: Deed) -> None:
        # Tactics only ever choose a lawful deed for whoever is to act.
        own_turn = play.quiet or deed.who == self._acting(play.state)
        if not play.quiet and (reason := self.forbidden(play.state, deed)):
            if not deed.overruled:
                raise RuleError(reason)
            play.say(f"The GM overrules: {reason}", "ruling")
        spent = {"acted": True}
        match deed:
            case table.Attack():
                attacks.resolve(play, deed)
                spent = {"extra_attack_made": True} if deed.feature else spent
            case table.Move():
                spent = self._move(play, deed, own_turn)
            case table.Reload():
                self._reload(play, deed)
            case table.Attempt():
                self._attempt(play, deed)
                spent = spent if deed.uses_action else {}
            case table.Aid():
                self._aid(play, deed)
            case table.ShakeOff():
                self._announce(play, deed, f"struggles against {deed.effect}")
                effects.shake_off(play, deed.who, deed.effect)
            case table.Recover():
                self._recover(play, deed)
        if own_turn:
            play.set_status(deed.who, **spent)
            if deed.end_turn:
                self.end_turn(play, deed.who)

    def _announce(self, play: Turn, deed: Deed, does: str) -> None:
        play.label = f"{play[deed.who].name} {does}"
        play.say(f"{play.label}.")
        play.narrate(deed.narration)

    def _move(self, play: Turn, move: table.Move, own_turn: bool) -> dict[str, bool]:
        status = play[move.who].status
        spots = abs(move.spot - status.spot)
        if not spots or not 0 <= move.spot < SPOTS:
            raise RuleError("There is no spot to move to there.")
        uses_action = status.moved or spots > 1
        if own_turn:
            self._announce(play, move, f"moves to spot {move.spot + 1}{', using the Action' * uses_action}")
        else:
            play.label = f"Place {play[move.who].name}"
            play.say(f"The GM places {play[move.who].name} at spot {move.spot + 1}.", "aside")
        play.set_status(move.who, spot=move.spot)
        return {"moved": True, "acted": status.acted or uses_action}

    def _reload(self, play: Turn, reload: table.Reload) -> None:
        sheet = play[reload.who].sheet
        if (weapon := sheet.weapon(reload.weapon)) is None or not weapon.entry.ammo:
            raise RuleError("That takes no ammunition.")
        self._announce(play, reload, f"reloads: {weapon.name} is back to d{weapon.entry.ammo}")
        play.set_sheet(reload.who, sheet.with_ammo(weapon.name, weapon.entry.ammo))

    def _attempt(self, play: Turn, attempt: table.Attempt) -> None:
        check = attempt_check(play.state, attempt)
        against = "" if attempt.against is None else f" against {play[attempt.against].name}"
        self._announce(play, attempt, f"tests {check.attribute}{against}")
        self._test(play, check, f"{check.attribute} test")

    def _test(self, play: Turn, check: Check, label: str) -> bool:
        rolled, verdict = check.roll(play.dice, label, PLAIN)
        play.say("", "plain", rolled)
        return play.outcome("test", label, verdict, PLAIN) == "pass"

    def _aid(self, play: Turn, aid: table.Aid) -> None:
        helper, patient = play[aid.who].sheet, play[aid.target]
        if not patient.sheet.out_of_action:
            raise RuleError(f"{patient.name} is not Out of Action.")
        self._announce(play, aid, f"gives {patient.name} first aid")
        if not helper.scores or self._test(play, own_check(helper, "INT", aid.terms), "First aid"):
            play.set_sheet(patient.id, harm.recover(play, patient.name, patient.sheet))

    def _recover(self, play: Turn, deed: table.Recover) -> None:
        who = play[deed.who]
        lost = self.is_over(play.state) and who.side not in self.sides_left(play.state)
        self._announce(play, deed, "is safe again")
        play.set_sheet(who.id, harm.recover(play, who.name, who.sheet))
        if lost and play[who.id].sheet.hp:
            play.emit(Changed(who.id, {"left": True}))  # or waking would start a lost fight again

    def _roll_missing_hp(self, play: Turn, who: int) -> None:
        if not play[who].sheet.max_hp:
            play.set_sheet(who, harm.roll_foe_hp(play, play[who].name, play[who].sheet))

    def on_join(self, play: Turn, who: int) -> None:
        fighter, state = play[who], play.state
        self._roll_missing_hp(play, who)
        lineup = map(state.combatants.__getitem__, reversed(state.order))
        comrade = next((e for e in lineup if e.id < who and e.side == fighter.side and not e.left), None)
        left = (SPOTS - 1 - state.scene.gap) // 2
        start = left if fighter.side == play[1].side else left + state.scene.gap
        play.set_status(who, spot=comrade.status.spot if comrade else start)
        if state.round:
            initiative.roll_for(play, (who,))

    def on_round(self, play: Turn) -> None:
        initiative.roll_for(play, play.state.order)

    def on_reorder(self, play: Turn) -> None:
        initiative.follow_order(play)

    def on_turn(self, play: Turn, who: int) -> None:
        play.set_status(who, moved=False, acted=False, extra_attack_made=False, fresh=())
        effects.open_turn(play, who)

    def on_turn_end(self, play: Turn, who: int) -> None:
        effects.close_turn(play, who)

    def on_amend(self, play: Turn, who: int, before: Sheet) -> None:
        self._roll_missing_hp(play, who)  # a fixed maximum may just have been removed
        new = tuple(each.name for each in play[who].sheet.effects if each not in before.effects)
        if new and who == self._acting(play.state):
            play.set_status(who, fresh=play[who].status.fresh + new)

    def on_finish(self, play: Turn, aftermath: None) -> None:
        for fighter in play.state.lineup():
            lasting = tuple(each for each in fighter.sheet.effects if not each.turns)
            play.set_sheet(fighter.id, replace(fighter.sheet, effects=lasting))
