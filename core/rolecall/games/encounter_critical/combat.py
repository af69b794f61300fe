"""Encounter Critical combat: a round's three rolls, and everything else that can be done in one."""

from typing import ClassVar, get_args

from rolecall.dice.sources import Dice
from rolecall.errors import RuleError
from rolecall.fight.actions import Action, EndTurn
from rolecall.fight.combat import Combat
from rolecall.fight.events import Event
from rolecall.fight.play import Rulings
from rolecall.games.encounter_critical import actions, grapple, initiative, limits
from rolecall.games.encounter_critical.checks import TOO_MANY
from rolecall.games.encounter_critical.content import CRITICALS, UNARMED, Content
from rolecall.games.encounter_critical.figures import attack_named, hp
from rolecall.games.encounter_critical.referee import Referee, announce, ruled_amount
from rolecall.games.encounter_critical.sheet import Sheet
from rolecall.games.encounter_critical.status import Fighter, Scene, State, Status, Turn, chips
from rolecall.games.encounter_critical.tactics import EncounterCriticalTactics
from rolecall.model import Chip
from rolecall.packs.rules import Rules
from rolecall.text import listed


class EncounterCriticalCombat(Combat[Sheet, Status, Scene]):
    sheet_type = Sheet
    status_type = Status
    scene_type = Scene
    action_types: ClassVar = get_args(actions.Move)

    def __init__(self, rules: Rules[Content]) -> None:
        self.criticals = rules.chosen(CRITICALS)

    def can_fight(self, combatant: Fighter) -> bool:
        return combatant.sheet.damage <= 0 or hp(combatant.sheet) > 0

    def tactics(self) -> EncounterCriticalTactics:
        return EncounterCriticalTactics(self.criticals)

    def chips(self, state: State, combatant: Fighter) -> list[Chip]:
        return chips(state, combatant)

    def describe_scene(self, scene: Scene) -> str:
        return "Percentile combat"

    def forbidden(self, state: State, action: Action) -> str:
        """Why the action would be refused, or nothing."""
        if isinstance(action, actions.Move):
            return limits.forbidden(state, self.current(state), action)
        return limits.unsettled(state) if isinstance(action, EndTurn) else ""

    def decide(
        self, state: State, action: Action, dice: Dice, rulings: Rulings | None = None
    ) -> tuple[str, list[Event]]:
        if reason := self.forbidden(state, action):
            raise RuleError(reason)
        return super().decide(state, action, dice, rulings)

    def act(self, play: Turn, action: actions.Move) -> None:
        if isinstance(action, actions.RollInitiative):
            announce(play, "Initiative is rolled again", action.narration)
            initiative.roll_for_all(play)
            return
        who, fighter = action.who, play[action.who]
        referee = Referee(play, self.criticals, who, actions.posted_with(action))

        def begin(doing: str) -> None:
            announce(play, f"{fighter.name} {doing}", action.narration)

        match action:
            case actions.RollRound():
                self._round(referee, action)
            case actions.PostSave():
                begin("posts a Saving Throw" + (f" with {action.combo.skill}" if action.combo else ""))
                referee.post_save(who, action.modifier, action.combo)
            case actions.RollAbilities():
                begin(f"tries {listed(each.skill for each in action.abilities)}")
                self._warn(play, len(action.abilities))
                made = [
                    referee.check(who, str(place), each)[1] for place, each in enumerate(action.abilities)
                ]
                play.say(f"{fighter.name} {'succeeds' if all(made) else 'fails'}.")
            case actions.Hurt():
                begin("is hurt" if action.save else "is hurt, with no save")
                damage = ruled_amount(
                    play, action.amount, "Damage before the save" if action.save else "Damage"
                )
                if action.save:
                    referee.hurt(who, damage, modifier=action.modifier)
                else:
                    referee.wound(who, damage)
            case actions.Heal():
                begin("is healed")
                referee.heal(who, ruled_amount(play, action.amount, "HP healed"))
            case actions.SetEffect(present=True):
                play.label = f"Put an effect on {fighter.name}"
                referee.add_effect(who, action.effect)
                play.narrate(action.narration)
            case actions.SetEffect():
                begin(f"is rid of an effect: {action.effect.rstrip('.')}")
                play.set_status(who, effects=tuple(e for e in fighter.status.effects if e != action.effect))
            case actions.RecoverWeapon():
                begin(f"recovers the {action.weapon}")
                play.set_status(who, dropped=tuple(e for e in fighter.status.dropped if e != action.weapon))
                if not action.free:
                    referee.post_save(who)
                    self.end_turn(play, who)
            case actions.StartGrapple():
                begin(f"tries to grapple {play[action.target].name}{_using(action.attack, '')}")
                grapple.start(referee, action)
            case actions.Oppose():
                grapple.oppose(referee, action)
            case actions.Declare():
                grapple.declare(play, action)
            case actions.Choose():
                grapple.choose(referee, action)
            case actions.Release():
                grapple.release(play, action)
            case actions.LeaveGrapple():
                begin("leaves the grapple")
                referee.end_grapple(who)

    def _round(self, referee: Referee, action: actions.RollRound) -> None:
        """All of the post is rolled before the target answers, which is the order a JM types them in."""
        play, who, target = referee.play, action.who, action.target
        name = play[who].name
        damage, combined = None, False
        if target is None:
            announce(play, f"{name} is not engaged", action.narration)
        else:
            doing = f"{name} attacks {play[target].name}{_using(action.attack, ' unarmed')}"
            announce(play, doing, action.narration)
            attack = attack_named(play[who].sheet, action.attack)
            damage, combined = referee.attack(who, attack, action.modifier, action.combo)
        referee.post_save(who, action.save_modifier, action.save_combo)
        for place, ability in enumerate(action.alongside):
            referee.check(who, f"alongside {place}", ability)
        self._warn(play, (target is not None) + (action.combo is not None) + len(action.alongside))
        if target is not None:
            referee.land(who, target, damage, action.combo if combined else None)
        self.end_turn(play, who)

    def _warn(self, play: Turn, rolls: int) -> None:
        if rolls > 2:
            play.say(TOO_MANY, "ruling")

    def on_round(self, play: Turn) -> None:
        if play.state.round == 1:
            play.say("Initiative.")
            initiative.roll_for_all(play)
        for fighter in play.state.lineup():
            if fighter.status.save:
                play.set_status(fighter.id, save=None)

    def on_join(self, play: Turn, who: int) -> None:
        if play.state.round:
            initiative.roll_for_latecomer(play, who)

    def on_amend(self, play: Turn, who: int, before: Sheet) -> None:
        was, now = hp(before), hp(play[who].sheet)
        if was and not now:
            Referee(play, self.criticals).fall(who)
        elif now and not was:
            play.say(f"{play[who].name} is back in the fight.", "good")

    def on_leave(self, play: Turn, who: int) -> None:
        Referee(play, self.criticals).end_grapple(who)


def _using(attack: str, bare: str) -> str:
    return bare if attack == UNARMED.name else f" with {attack}"
