"""What a Roles fighter can choose to do."""

from collections.abc import Iterator
from functools import cached_property

from rolecall.fight.actions import Action
from rolecall.gamekit.choices.acts import SheetAct, ability_acts
from rolecall.gamekit.choices.choice import AnyChoice, Choice, ChoiceOption, Outlook, Selection
from rolecall.gamekit.choices.practice import OWN
from rolecall.gamekit.choices.rules import ChoiceRules
from rolecall.games.roles.combat import on_sheet
from rolecall.games.roles.combat.actions import Attack, Disband, Fly, FormTeam, Pick, TakeLoss
from rolecall.games.roles.combat.rules import RolesCombat
from rolecall.games.roles.combat.sides import Side, sides_of
from rolecall.games.roles.combat.state import (
    Fighter,
    Loss,
    Scene,
    State,
    Status,
    best_role,
    borrowed_vehicle,
    fight_pool,
    open_loss,
    physical_scene,
    standing_on,
    takers,
    team_of,
)
from rolecall.games.roles.content import RoleEntry
from rolecall.games.roles.sheet import MAX_RATING, Role, Sheet
from rolecall.structs import replace
from rolecall.text import clauses, counted, listed

_Choice = Choice[Sheet, Status, Scene, RolesCombat]


class RoleChoice(_Choice):
    """An attack with one role. Everyone else in the exchange uses their best, unless told otherwise."""

    verb, aims, picks, is_usual = "Roll the attack", "foe", "one", True

    def __init__(self, combat: RolesCombat, state: State, who: Fighter, role: Role) -> None:
        super().__init__(combat, state, who, f"attack:{role.name}", role.name, f"Attack as {role.name}")
        self.role, self.about = role, f"Pool: {fight_pool(state.scene, who, role).working}."

    def attack(self, picked: Selection) -> Attack:
        who, target = self.who, self.state.combatants[picked.target]
        picks = [
            Pick(each.id, self._role_of(each, picked), picked.number(f"pump:{each.id}"))
            for each in (*team_of(self.state, who), *team_of(self.state, target))
        ]
        return Attack(
            who.id,
            self.role.name,
            target.id,
            self._role_of(target, picked),
            picked.tick("allowed"),
            picks=tuple(each for each in picks if each.pump or each.who not in (who.id, target.id)),
            situation=picked.number("Attacker's situation"),
            target_situation=picked.number("Defender's situation"),
        )

    def _role_of(self, fighter: Fighter, picked: Selection) -> str:
        if fighter.id == self.who.id:
            return self.role.name
        usable = fighter.sheet.usable
        return (
            picked.text(f"role:{fighter.id}")
            or (best_role(self.state.scene, fighter) if usable else fighter.sheet.roles[0]).name
        )

    def actions(self, picked: Selection) -> list[Action]:
        return [self.attack(picked)]

    def options(self, picked: Selection) -> Iterator[ChoiceOption]:
        if not picked.target:
            return
        yield from self._side_options(self.who, "Attacking", "Attacker", picked)
        yield from self._side_options(self.state.combatants[picked.target], "Defending", "Defender", picked)
        if self._unfit(picked):
            yield ChoiceOption("allowed", "The GM allows it", False)

    def _side_options(
        self, first: Fighter, doing: str, doer: str, picked: Selection
    ) -> Iterator[ChoiceOption]:
        """Yields one side's options. In a team, a list says whose role and pump are on show."""
        team, member = team_of(self.state, first), f"member of {first.id}"
        yield ChoiceOption(
            f"{doer}'s situation",
            f"{doer}'s dice for the situation",
            low=-MAX_RATING,
            high=MAX_RATING,
            caption=f"{doer} ±",
            hint="Dice that the GM adds or takes away, for this roll",
            new_line=self.combat.allows_pumping or self.combat.allows_teams,
        )
        if len(team) > 1:
            yield ChoiceOption(member, f"{doing} member", first.id, {each.id: each.name for each in team})
        for each in team:
            shown = each.id == (picked.number(member) or first.id)
            if each.id != self.who.id:
                verb = "Attacks" if first is self.who else "Defends"
                roles = {
                    role.name: f"{verb} as {role.name}, {self._pool(each, role)}"
                    for role in each.sheet.usable
                }
                best = best_role(self.state.scene, each).name
                yield ChoiceOption(f"role:{each.id}", f"{doing} role", best, roles, shown=shown)
            if self.combat.allows_pumping:
                most = each.sheet.role(self._role_of(each, picked)).left - 1
                hint = "Dice added to this roll, and lost after it"
                pump = ChoiceOption(f"pump:{each.id}", f"{doer} pumps", high=most, caption="Pump", hint=hint)
                yield replace(pump, shown=shown)

    def _pool(self, fighter: Fighter, role: Role) -> str:
        dice = f"{fight_pool(self.state.scene, fighter, role).value}d6"
        is_unfit = not self.state.scene.appropriate(role.entry)
        return clauses(dice, is_unfit and "inappropriate", role.left == 1 and "last die")

    def _unfit(self, picked: Selection) -> list[str]:
        members = (each for side in sides_of(self.state, self.attack(picked)) for each in side.members)
        return [each.role.name for each in members if not self.state.scene.appropriate(each.role.entry)]

    def aside(self, picked: Selection) -> str:
        return self._pool(self.who, self.role)

    def chance(self, picked: Selection) -> float:
        ours, theirs = sides_of(self.state, self.attack(picked))
        return ours.odds(theirs)[0]

    def listed_chance(self, picked: Selection) -> float | None:
        return self.chance(picked) if picked.target else None

    def reaches(self, picked: Selection) -> bool:
        return True

    @cached_property
    def _is_best(self) -> bool:
        return self.role == best_role(self.state.scene, self.who)

    def merit(self, picked: Selection) -> tuple[float, ...]:
        return (self._is_best,)

    def outlook(self, picked: Selection) -> Outlook:
        ours, theirs = sides_of(self.state, self.attack(picked))
        win, tie, lose = ours.odds(theirs)
        words = [
            f"{side.leader.fighter.name} leads with {side.leader.pool.value}d6, "
            f"plus the sixes of {side.helping_dice} more."
            for side in (ours, theirs)
            if side.helpers
        ]
        words.append(f"Win, and {_stake(theirs, ours)}. Lose, and {_stake(ours, theirs)}.")
        if unfit := self._unfit(picked):
            words.append(f"Inappropriate here: {listed(unfit)}.")
        return Outlook((("Win", win, "good"), ("Tie", tie, "faint"), ("Lose", lose, "harm")), " ".join(words))


def _stake(loser: Side, winner: Side) -> str:
    """Returns who would lose dice, and how many, counting any that a lone fighter pumps."""
    dice, leader = loser.at_stake(winner), loser.leader
    if loser.helpers:
        return f"{leader.fighter.name}'s team loses {counted(dice, 'die', 'dice')}"
    return f"{leader.fighter.name} loses {counted(min(dice + leader.pump, leader.role.left), 'die', 'dice')}"


class TeamUpChoice(_Choice):
    verb, cost, picks, can_be_posted = "Form the team", "", "several", False
    about = "A team has one turn, and is attacked as one. If a member has acted, it has had this round's."

    def actions(self, picked: Selection) -> list[Action]:
        return [FormTeam((self.who.id, *picked.targets))]

    def targets(self) -> list[Fighter]:
        team = team_of(self.state, self.who)
        return [each for each in standing_on(self.state, self.who.side) if each not in team]

    def first_targets(self, picked: Selection) -> tuple[int, ...]:
        allies = [each.id for each in self.targets()]
        return tuple([who for who in allies if who not in self.state.acted] or allies)

    def target_note(self, picked: Selection) -> str:
        return "has acted" if picked.target in self.state.acted else ""

    def outlook(self, picked: Selection) -> Outlook:
        return Outlook(working=self.about)


class DisbandChoice(_Choice):
    verb, cost, can_be_posted = "Disband", "a die from every member", False

    def actions(self, picked: Selection) -> list[Action]:
        return [Disband(self.who.id)]


class LossChoice(_Choice):
    """One member takes their team's loss."""

    verb, cost, is_usual = "Take the loss", "", True

    def __init__(self, combat: RolesCombat, state: State, who: Fighter, role: Role, loss: Loss) -> None:
        super().__init__(combat, state, who, f"loss:{who.id}", who.name, f"{who.name} takes the loss")
        self._role, self._loss, dice = role, loss, counted(loss.dice, "die", "dice")
        reward = "A volunteer loses double, and doubles the leader's next attack."
        self.about = f"A tie. Who loses {dice}?" if loss.tie else f"The team lost. Who loses {dice}? {reward}"

    def actions(self, picked: Selection) -> list[Action]:
        return [TakeLoss(self.who.id, picked.tick("volunteer"))]

    def options(self, picked: Selection) -> Iterator[ChoiceOption]:
        if not self._loss.tie:
            yield ChoiceOption("volunteer", "Volunteer for double", False)

    def aside(self, picked: Selection) -> str:
        role, dice = self._role, self._loss.dice * (2 if picked.tick("volunteer") else 1)
        return f"{role.name} {role.left} → {max(0, role.left - dice)}"

    def merit(self, picked: Selection) -> tuple[float, ...]:
        return (self._role.left,)


class RolesChoices(ChoiceRules[Sheet, Status, Scene, RolesCombat]):
    def attacks(self, state: State, who: Fighter) -> list[AnyChoice]:
        return [RoleChoice(self.combat, state, who, role) for role in who.sheet.usable]

    def plain_foe(self, sheet: Sheet, strength: int) -> Sheet:
        dice = strength or max((role.dice for role in sheet.roles), default=1)
        return Sheet((Role(RoleEntry(name="Foe", combat=True), dice),))

    def sheet_options(self, sheet: Sheet, picked: Selection) -> Iterator[ChoiceOption]:
        return on_sheet.options(sheet, self.combat.allows_pumping, picked)

    def practice(self, name: str, sheet: Sheet, picked: Selection) -> State:
        """Every role counts as appropriate, since that is the GM's to say."""
        state = super().practice(name, sheet, picked)
        flying = tuple(
            each for each in self.combat.content.fight_types if each.vehicles and picked.tick("flying")
        )
        everyone = (role.name for each in state.lineup() for role in each.sheet.roles)
        return replace(state, scene=Scene(flying, dict.fromkeys(everyone, True)))

    def abilities_on_sheet(self, state: State, picked: Selection) -> list[SheetAct]:
        acts = ability_acts(self.combat, state, Selection(values={"help": picked.number("situation")}))
        held = self.combat.abilities_of(state.combatants[OWN].sheet)
        return [
            on_sheet.opposed(act, picked) if each.entry.is_hostile and each.entry.test else act
            for act, each in zip(acts, held, strict=True)
        ]

    def sheet_acts(self, state: State, picked: Selection) -> Iterator[SheetAct]:
        return on_sheet.acts(self.combat, state, picked)

    def practice_scene(self) -> Scene:
        return physical_scene(self.combat.content)

    def others(self, state: State, who: Fighter) -> list[AnyChoice]:
        team_up = TeamUpChoice(self.combat, state, who, "team up", "Team up")
        disband = DisbandChoice(self.combat, state, who, "disband", "Disband the team")
        team_up.applies, disband.applies = bool(team_up.targets()), len(team_of(state, who)) > 1
        return [team_up, disband]

    def owed(self, state: State, who: Fighter) -> list[AnyChoice]:
        if not (waiting := open_loss(state)):
            return []
        return [LossChoice(self.combat, state, *taker, waiting[1]) for taker in takers(state, waiting[1])]

    def gm_actions(self, state: State, who: Fighter) -> dict[str, Action]:
        found: dict[str, Action] = {}
        if who.status.leader == who.id:
            found["Disband their team"] = Disband(who.id)
        if state.scene.vehicles and who.status.party_vehicle:
            is_aboard = borrowed_vehicle(who) is not None
            found["Fly their own vehicle" if is_aboard else "Fly the party's vehicle"] = Fly(
                who.id, not is_aboard
            )
        return found
