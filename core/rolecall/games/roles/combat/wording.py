"""A Roles fight in words."""

from typing import cast

from rolecall.fight.facts import Fact
from rolecall.fight.throws import RollRequest, Throw
from rolecall.fight.wording import GM_ONLY, Line, heading, name, names
from rolecall.figures import Figure
from rolecall.gamekit.conditions import condition_chip
from rolecall.gamekit.facts import GameWording
from rolecall.games.roles.combat import facts
from rolecall.games.roles.combat.sides import Sixes
from rolecall.games.roles.combat.state import Fighter, Scene, State, Status, borrowed_vehicle, team_of
from rolecall.games.roles.sheet import Sheet
from rolecall.model import Chip
from rolecall.structs import replace
from rolecall.text import counted, listed

_AMOUNTS = {"loss": "Dice lost", "damage": "Dice lost", "healing": "Dice healed"}


class RolesWording(GameWording[Sheet, Status, Scene]):
    """Puts the game's facts and rolls into words.

    A role's roll is `about` the Figure of its pool, whose first part is named after the role.
    """

    def chips(self, state: State, combatant: Fighter) -> list[Chip]:
        sheet, status = combatant.sheet, combatant.status
        chips = []
        if status.defeated:
            chips.append(Chip("Defeated", "A role was worn down to zero.", bad=True))
        elif not sheet.usable:
            chips.append(Chip("No role to pick", "Every role is unusable or still at zero.", bad=True))
        chips += [Chip(f"{role.name}: tools {role.tools}") for role in sheet.roles if role.tools != "held"]
        chips += map(condition_chip, combatant.sheet.conditions)
        if status.tie_dice:
            chips.append(Chip(f"+{len(status.tie_dice)} next round", "Tie dice come back as the round ends."))
        if len(team := team_of(state, combatant)) > 1:
            role = "Leads the team" if status.leader == combatant.id else "In a team"
            chips.append(Chip(role, f"With {listed(each.name for each in team[1:])}."))
            if status.avenging and status.leader == combatant.id:
                chips.append(Chip("Double dice", "A volunteer has doubled the leader's next attack."))
        if state.scene.vehicles and (flown := borrowed_vehicle(combatant)):
            damage = f" −{flown.damage}" if flown.damage else ""
            chips.append(Chip(flown.name + damage, f"The party's. Hits taken in it: {status.party_hits}."))
        elif state.scene.vehicles and sheet.vehicle:
            damage = f" −{sheet.vehicle_damage}" if sheet.vehicle_damage else ""
            chips.append(Chip(sheet.vehicle + damage, f"Hits taken in this fight: {status.vehicle_hits}."))
        elif state.scene.vehicles and combatant.character_id:
            chips.append(Chip("No vehicle", "Name one on their sheet for its damage to be kept."))
        return chips

    def scene(self, scene: Scene) -> str:
        words = [" + ".join(each.name for each in scene.types) or "No type"]
        for fit, verdict in ((True, "appropriate"), (False, "not appropriate")):
            if names := [name for name, flip in scene.flips.items() if flip == fit]:
                words.append(f"{listed(names)} {verdict}")
        return "; ".join(words)

    def roll_label(self, request: RollRequest) -> str:
        if request.about is None:
            return _AMOUNTS[request.key.name]
        return f"{name(request.key.who)}, {_pool_of(request).parts[0].label}"

    def roll_hint(self, request: RollRequest) -> str:
        return "Only sixes count, so give each face" if isinstance(request.about, Sixes) else ""

    def verdicts(self, request: RollRequest) -> dict[str, str]:
        return {"none": "No sixes"} if isinstance(request.about, Sixes) else {}

    def roll_line(self, request: RollRequest, throw: Throw) -> Line | None:
        if request.about is None:
            return Line("", rolls=(request.as_roll(throw),)) if request.sizes else None
        pool = _pool_of(request)
        working = f"Pool: {pool.working}" if len(pool.parts) > 1 else ""
        if isinstance(request.about, Sixes) and not throw.faces:
            is_unclear = throw.total and request.about.read((throw.total,))[0] == "unclear"
            called = (
                f"a total of {throw.total} does not show its sixes" if is_unclear else "no sixes, as called"
            )
            return Line(f"{self.roll_label(request)}: {called}.", "aside")
        rolled = replace(
            request.as_roll(throw), label=self.roll_label(request), working=working, parts=pool.parts
        )
        if isinstance(request.about, Sixes):
            dice = tuple(replace(die, kept=die.face == 6) for die in rolled.dice)
            rolled = replace(rolled, dice=dice, total=6 * throw.faces.count(6))
        return Line("", rolls=(rolled,))

    def ruling(self, result: str, target: int, about: object) -> tuple[str, dict[str, str]]:
        if result in _AMOUNTS:
            return _AMOUNTS[result], {}
        return "Exchange", {
            "win": f"{name(cast(int, about))} wins",
            "tie": "Tie",
            "lose": f"{name(target)} wins",
        }

    def line(self, state: State, fact: Fact) -> Line:
        match fact:
            case facts.Attacked(who, target, role, target_role, with_team, against_team):
                ours, theirs = (
                    name(who) + ("'s team" if with_team else ""),
                    name(target) + ("'s team" if against_team else ""),
                )
                return heading(f"{ours} attacks {theirs}", f": {role} against {target_role}")
            case facts.TeamFormed(team):
                return heading(f"{names(team)} form a team")
            case facts.Disbanded(team):
                return heading(f"The team of {names(team)} disbands")
            case facts.TeamTotal(who, total):
                return Line(f"{name(who)} leads, and the team makes {total}.")
            case facts.TeamOwes(_, dice):
                return Line(f"The team picks who loses {counted(dice, 'die', 'dice')}.")
            case facts.TookLoss(who, volunteer):
                return heading(f"{name(who)} {'volunteers for double' if volunteer else 'takes the loss'}")
            case facts.Pumped(who, dice):
                return Line(f"{name(who)} pays for pumping {counted(dice, 'die', 'dice')}.")
            case facts.Boarded(who, vehicle):
                return heading(f"{name(who)} flies {vehicle or 'a vehicle of their own'}")
            case facts.Challenged(who, role):
                return heading(f"{name(who)} takes a challenge: {role}")
            case facts.ChallengeDecided(_, result):
                return Line(f"{result}.")
            case facts.Tied():
                return Line("A tie.")
            case facts.TripleLoss(_, role):
                return Line(f"{role} is inappropriate here and beats an appropriate role: a triple loss.")
            case facts.DiceLost(who, dice, role, before, lasting):
                loss = (
                    f"{name(who)} loses {counted(dice, 'die', 'dice')}{'' if lasting else ' for this round'}"
                )
                change = f"{role} {before} → {before - dice}"
                return Line(f"{loss}: {change}.", "harm", f"{loss}.", brief=f"{change}." if lasting else "")
            case facts.LastDieKept(who, role):
                return Line(f"{name(who)} keeps the last die of {role}.", public=GM_ONLY)
            case facts.Defeated(who):
                return Line(f"{name(who)} is defeated.", "down", brief="Defeated.")
            case facts.TieDiceReturned(who, dice):
                return Line(f"{name(who)} gets {counted(dice, 'tie die', 'tie dice')} back.")
            case facts.Recovered(who, dice):
                return Line(f"{name(who)} recovers {counted(dice, 'die', 'dice')}.")
            case facts.VehicleDamaged(_, damage, vehicle):
                return Line(f"{vehicle} is left with {damage} damage.")
        return super().line(state, fact)


def _pool_of(request: RollRequest) -> Figure:
    return request.about.pool if isinstance(request.about, Sixes) else cast(Figure, request.about)
