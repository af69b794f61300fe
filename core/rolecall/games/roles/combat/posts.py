"""Posts in Roles: a role to attack with, and another to defend with."""

from collections.abc import Mapping
from typing import cast

from rolecall.fight.actions import Action
from rolecall.fight.posts import Plan
from rolecall.gamekit.choices.choice import AnyChoice, ChoiceValue, Selection
from rolecall.gamekit.posts.rules import (
    ATTACK_VERBS,
    ATTACK_WORDS,
    DEFENCE_WORDS,
    Moment,
    PostMove,
    PostRules,
    Slot,
    chosen,
    kind_of,
    posted_as,
)
from rolecall.games.roles.combat.actions import Attack, Disband, FormTeam, Intend, Pick, TakeLoss
from rolecall.games.roles.combat.choices import RoleChoice, RolesChoices
from rolecall.games.roles.combat.rules import RolesCombat
from rolecall.games.roles.combat.state import (
    Fighter,
    Intent,
    Scene,
    State,
    Status,
    best_role,
    fight_pool,
    open_loss,
    role_or_best,
    standing_on,
    sturdiest,
    takers,
    team_of,
)
from rolecall.games.roles.sheet import Role, Sheet
from rolecall.structs import replace

_TEAM_EXTRAS = [
    PostMove("team:join", "Team up", needs=("team up", "teams up", "join the team", "joins the team")),
    PostMove("team:disband", "Disband the team", needs=("disband",)),
    PostMove("team:loss", "Take the team's loss", needs=("take the loss", "take any loss", "takes the loss")),
    PostMove("team:volunteer", "Volunteer for double", needs=("volunteer",)),
]


class RolesPosts(PostRules[Sheet, Status, Scene]):
    choice_rules = RolesChoices

    def ways_to_post(self, choice: AnyChoice) -> list[PostMove]:
        if isinstance(choice, RoleChoice):
            return [posted_as(choice, (), (choice.name, *choice.role.entry.aliases), ATTACK_VERBS)]
        return super().ways_to_post(choice)

    def selection(self, choice: AnyChoice, plan: Plan) -> Selection:
        """Adds what their teammates posted. An inappropriate role on their side waits for the GM's tick."""
        picked = super().selection(choice, plan)
        if not isinstance(choice, RoleChoice):
            return picked
        state, picks = choice.state, _teammates_picks(choice.state, choice.who)
        roles = (choice.role, *(state.combatants[each.who].sheet.role(each.role) for each in picks))
        values: dict[str, ChoiceValue] = {f"pump:{choice.who.id}": _pump(plan)}
        values["allowed"] = all(state.scene.appropriate(role.entry) for role in roles)
        for each in picks:
            values |= {f"role:{each.who}": each.role, f"pump:{each.who}": each.pump}
        return replace(picked, values=values)

    def extras(self, state: State, who: Fighter) -> list[PostMove]:
        return [
            *(
                PostMove(f"defend:{role.name}", f"Defend as {role.name}", needs=_defending_as(role))
                for role in who.sheet.usable
            ),
            *self._optional_extras(who),
            *super().extras(state, who),
        ]

    def _optional_extras(self, who: Fighter) -> list[PostMove]:
        """Returns the extras of the campaign's options: pumping, and teams."""
        combat, most = cast(RolesCombat, self.combat), max((role.left for role in who.sheet.roles), default=0)
        pumps = [PostMove(f"pump:{dice}", f"Pump by {dice}", needs=_pumping(dice)) for dice in range(1, most)]
        return (pumps if combat.allows_pumping else []) + (_TEAM_EXTRAS if combat.allows_teams else [])

    def side_actions(self, state: State, who: Fighter, plan: Plan, moment: Moment) -> list[Action]:
        """Forms and breaks teams as the round starts, and notes each member's part."""
        found, wants = super().side_actions(state, who, plan, moment), chosen(plan, "team")
        if moment != "round" or not (wants or who.status.leader):
            return found
        if "disband" in wants:
            return [Disband(who.id), *found]
        kind, name = kind_of(plan.move)
        intent = Intent(
            name if kind == "attack" else "",
            _pump(plan),
            "join" in wants,
            "loss" in wants,
            "volunteer" in wants,
        )
        allies = [each for each in standing_on(state, who.side) if each.id != who.id]
        willing = [
            each.id
            for each in allies
            if each.status.leader or (each.status.intent and each.status.intent.joins)
        ]
        joins = intent.joins and bool(willing) and not who.status.leader
        return [Intend(who.id, intent), *([FormTeam((who.id, *willing[:1]))] if joins else []), *found]

    def choice_made(self, state: State, who: Fighter, plan: Plan) -> Action | None:
        """Gives a team's loss to a volunteer, or else to whoever offered, or else to the sturdiest."""
        if not (waiting := open_loss(state)):
            return None
        loss = waiting[1]
        offers = [(each.id, each.status.intent) for each, _ in takers(state, loss) if each.status.intent]
        volunteers = [TakeLoss(who, not loss.tie) for who, intent in offers if intent.volunteers]
        willing = [TakeLoss(who) for who, intent in offers if intent.takes_loss]
        return next(iter(volunteers + willing), None) or TakeLoss(sturdiest(state, loss).id)

    def slots(self, state: State, who: Fighter, plan: Plan) -> list[Slot]:
        if not who.sheet.usable:
            return []
        (kind, name), ability, found = kind_of(plan.move), self.ability(who, plan), []
        if kind == "attack" or (ability and ability.test and ability.is_hostile):
            role = role_or_best(state.scene, who, ability.test if ability else name)
            hints = (*role.entry.known_as, name, *ATTACK_WORDS)
            found.append(
                Slot(
                    "attack",
                    "Attack",
                    _pool(state, who, role, _pump(plan) if kind == "attack" else 0),
                    ("attack",),
                    hints,
                )
            )
        role = role_or_best(state.scene, who, *chosen(plan, "defend"))
        defence = Slot("defence", "Defence", _pool(state, who, role), DEFENCE_WORDS, repeats=True)
        return [*found, *self.ability_slots(who, plan), defence]

    def alone(self, name: str, sheet: Sheet) -> State:
        """A player who names no role to defend with is taken to be in a physical fight."""
        return replace(super().alone(name, sheet), scene=self.choices.practice_scene())

    def allowed(self, action: Action) -> Action:
        return replace(action, allowed=True) if isinstance(action, Attack) else super().allowed(action)

    def answered(self, state: State, action: Action, plans: Mapping[int, Plan]) -> Action:
        """An inappropriate role needs the GM's tick in defence too."""
        if not isinstance(action, Attack):
            return action
        picks = _teammates_picks(state, state.combatants[action.attacker])
        for each in team_of(state, state.combatants[action.target]):
            role = role_or_best(state.scene, each, *chosen(plans.get(each.id, Plan()), "defend"))
            if each.id != action.target and role != best_role(state.scene, each):
                picks += (Pick(each.id, role.name),)
            elif each.id == action.target and each.id in plans and role.name != action.target_role:
                action = replace(action, target_role=role.name, allowed=state.scene.appropriate(role.entry))
        return _with_picks(state, action, picks)


def _pump(plan: Plan) -> int:
    return max(map(int, chosen(plan, "pump")), default=0)


def _pumping(dice: int) -> tuple[str, ...]:
    return tuple(f"{verb}{by} {dice}" for verb in ("pump", "pumps", "pumping") for by in ("", " by"))


def _teammates_picks(state: State, who: Fighter) -> tuple[Pick, ...]:
    """Returns the role and pump that each teammate posted for the attack, as far as they still can."""
    picks = []
    for each in team_of(state, who)[1:]:
        if intent := each.status.intent:
            role = role_or_best(state.scene, each, intent.role)
            picks.append(Pick(each.id, role.name, min(intent.pump, role.left - 1)))
    return tuple(picks)


def _with_picks(state: State, attack: Attack, picks: tuple[Pick, ...]) -> Attack:
    """Returns the attack with these picks. One of an inappropriate role takes back the GM's tick."""
    roles = (state.combatants[each.who].sheet.role(each.role) for each in picks if each.role)
    is_fitting = all(state.scene.appropriate(role.entry) for role in roles)
    return replace(attack, picks=picks, allowed=attack.allowed and is_fitting) if picks else attack


def _pool(state: State, who: Fighter, role: Role, pump: int = 0) -> str:
    return f"{fight_pool(state.scene, who, role).value + pump}d6"


def _defending_as(role: Role) -> tuple[str, ...]:
    patterns = ("{1} {0}", "{1} as {0}", "{1} with {0}", "{1} using {0}", "{0} to {1}", "{0} {1}")
    return tuple(
        pattern.format(name, word)
        for name in role.entry.known_as
        for word in ("defend", "defence", "defense")
        for pattern in patterns
    )
