"""One exchange: both rolls, who won, and who loses dice for it."""

from collections.abc import Callable

from rolecall.games.roles.combat import facts, losses, teams
from rolecall.games.roles.combat.actions import (
    Attack,
    TakeLoss,
)
from rolecall.games.roles.combat.sides import Side, sides_of
from rolecall.games.roles.combat.state import (
    TRIPLE_LOSS,
    Context,
    Fighter,
    Loss,
    dice_at_stake,
    fight_pool,
    open_loss,
    takers,
    team_of,
)
from rolecall.games.roles.sheet import Role
from rolecall.structs import replace


class Exchanges:
    """Plays attacks. With `ties_return`, dice lost in a tie come back when the round ends."""

    def __init__(self, ties_return: bool, end_turn: Callable[[Context, int], None]) -> None:
        self._ties_return, self._end_turn = ties_return, end_turn

    def attack(self, context: Context, action: Attack) -> None:
        attacker, target = context[action.attacker], context[action.target]
        if (
            attacker.status.leader
            or target.status.leader
            or action.picks
            or action.situation
            or action.target_situation
        ):
            self._attack_by_sides(context, action)
            return
        # One fighter against another needs no sides, and a forecast plays thousands of these.
        attack, defence = attacker.sheet.role(action.role), target.sheet.role(action.target_role)
        context.report(facts.Attacked(attacker.id, target.id, attack.name, defence.name))
        context.narrate(attacker.id, action.narration)
        ours = roll_pool(context, "attack", attacker, attack, target.id)
        theirs = roll_pool(context, "defence", target, defence, attacker.id)
        match _winner(context, action, ours, theirs):
            case "win":
                self._beat(context, attack, target, defence)
            case "lose":
                self._beat(context, defence, attacker, attack)
            case _:
                self.tie(context, attacker, attack)
                self.tie(context, target, defence)
        self._end_turn(context, attacker.id)

    def _beat(self, context: Context, winning: Role, loser: Fighter, role: Role) -> None:
        dice = dice_at_stake(context.state.scene, winning, role)
        losses.lose(context, loser, role, _dice_owed(context, loser.id, winning, dice))

    def _attack_by_sides(self, context: Context, action: Attack) -> None:
        who, target = action.attacker, action.target
        ours, theirs = sides_of(context.state, action)
        roles = ours.leader.role.name, theirs.leader.role.name
        context.report(facts.Attacked(who, target, *roles, bool(ours.helpers), bool(theirs.helpers)))
        context.narrate(who, action.narration)
        totals = (
            teams.roll_side(context, "attack", ours, target),
            teams.roll_side(context, "defence", theirs, who),
        )
        winner = _winner(context, action, *totals)
        teams.after_roll(context, ours, attacking=True)
        teams.after_roll(context, theirs, attacking=False)
        if winner == "tie":
            owed = [_loss(ours, 1, tie=True), _loss(theirs, 1, tie=True)]
        else:
            won, lost = (ours, theirs) if winner == "win" else (theirs, ours)
            owed = [
                _loss(lost, _dice_owed(context, lost.leader.fighter.id, won.leader.role, lost.at_stake(won)))
            ]
        teams.end_followers_turns(context, context[who])
        self._settle(context, who, tuple(owed))

    def take_loss(self, context: Context, action: TakeLoss) -> None:
        waiting = open_loss(context.state)
        assert waiting
        attacker, loss = waiting
        context.report(facts.TookLoss(action.who, action.volunteer))
        context.narrate(action.who, action.narration)
        taken = replace(loss, taker=action.who, doubled=action.volunteer)
        self._settle(
            context, attacker.id, tuple(taken if each is loss else each for each in attacker.status.losses)
        )

    def _settle(self, context: Context, attacker: int, owed: tuple[Loss, ...]) -> None:
        """Takes the dice and ends the attacker's turn, unless a team has yet to say who loses them."""
        waiting = next((each for each in owed if not each.taker and takers(context.state, each)), None)
        context.set_status(attacker, replace(context[attacker].status, losses=owed if waiting else ()))
        if waiting:
            context.report(facts.TeamOwes(tuple(who for who, _ in waiting.roles), waiting.dice))
            return
        for loss in owed:
            for fighter, role in takers(context.state, loss):
                if fighter.id == loss.taker:
                    self._pay_loss(context, loss, fighter, role)
        self._end_turn(context, attacker)

    def _pay_loss(self, context: Context, loss: Loss, fighter: Fighter, role: Role) -> None:
        if loss.tie:
            self.tie(context, fighter, role)
            return
        for each in team_of(context.state, fighter) if loss.doubled else ():
            context.set_status(each.id, replace(each.status, avenging=True))
        losses.lose(context, context[fighter.id], role, loss.dice * (2 if loss.doubled else 1))

    def tie(self, context: Context, fighter: Fighter, role: Role) -> None:
        """Applies a tie to one of the two who tied."""
        if not self._ties_return:
            losses.lose(context, fighter, role, 1)
        elif role.left == 1:
            context.report(facts.LastDieKept(fighter.id, role.name))
        else:
            losses.lose(context, fighter, role, 1, lasting=False)


def _winner(context: Context, action: Attack, ours: int, theirs: int) -> str:
    """Returns "win", "tie" or "lose" for the attacker, by the dice or by the GM's ruling."""
    rolled = "win" if ours > theirs else "lose" if ours < theirs else "tie"
    winner = context.outcome("winner", action.target, rolled, action.attacker)
    if winner == "tie":
        context.report(facts.Tied(action.attacker, action.target))
    return winner


def _dice_owed(context: Context, loser: int, winning: Role, dice: int) -> int:
    """Reports a triple loss, and lets the GM override how many dice are lost."""
    if dice == TRIPLE_LOSS:
        context.report(facts.TripleLoss(loser, winning.name))
    return context.amount("loss", loser, dice)


def _loss(side: Side, dice: int, tie: bool = False) -> Loss:
    """Returns what a side owes. Someone who fights alone takes it, and a team has to choose."""
    roles = tuple((each.fighter.id, each.role.name) for each in side.members)
    return Loss(roles, dice, tie, 0 if side.helpers else side.leader.fighter.id)


def roll_pool(context: Context, name: str, fighter: Fighter, role: Role, against: int) -> int:
    pool = fight_pool(context.state.scene, fighter, role)
    return context.roll(name, f"{pool.value}d6", fighter.id, against, pool)
