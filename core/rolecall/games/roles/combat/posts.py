"""Posts in Roles: a role to attack with, and another to defend with."""

from collections.abc import Mapping
from typing import cast

from rolecall.fight.actions import Action
from rolecall.fight.posts import Plan
from rolecall.gamekit.posts.rules import (
    ATTACK_VERBS,
    ATTACK_WORDS,
    DEFENCE_WORDS,
    Move,
    PostRules,
    Slot,
    chosen,
    kind_of,
)
from rolecall.games.roles.combat.actions import Attack
from rolecall.games.roles.combat.state import Fighter, Scene, State, Status, best_role, fight_pool
from rolecall.games.roles.content import Content
from rolecall.games.roles.sheet import Role, Sheet
from rolecall.packs.entries import find
from rolecall.structs import replace
from rolecall.text import fold


class RolesPosts(PostRules[Sheet, Status, Scene]):
    def own_moves(self, state: State, who: Fighter) -> list[Move]:
        return [
            Move(
                f"attack:{role.name}",
                f"Attack as {role.name}",
                "foe",
                (),
                (role.name, *role.entry.aliases),
                ATTACK_VERBS,
            )
            for role in who.sheet.usable
        ]

    def extras(self, state: State, who: Fighter) -> list[Move]:
        return [
            *(
                Move(f"defend:{role.name}", f"Defend as {role.name}", needs=_defending_as(role))
                for role in who.sheet.usable
            ),
            *super().extras(state, who),
        ]

    def slots(self, state: State, who: Fighter, plan: Plan) -> list[Slot]:
        if not who.sheet.usable:
            return []
        (kind, name), ability, found = kind_of(plan.move), self.ability(who, plan), []
        if kind == "attack" or (ability and ability.test and ability.is_hostile):
            role = _role(state, who, ability.test if ability else name)
            hints = (*role.entry.known_as, name, *ATTACK_WORDS)
            found.append(Slot("attack", "Attack", _pool(state, who, role), ("attack",), hints))
        role = _role(state, who, *chosen(plan, "defend"))
        defence = Slot("defence", "Defence", _pool(state, who, role), DEFENCE_WORDS, repeats=True)
        return [*found, *self.ability_slots(who, plan), defence]

    def own_actions(self, state: State, who: Fighter, plan: Plan) -> list[Action]:
        target = state.combatants[plan.target]
        defence = best_role(state.scene, target) if target.sheet.usable else target.sheet.roles[0]
        role = who.sheet.role(kind_of(plan.move)[1])
        return [Attack(who.id, role.name, target.id, defence.name, state.scene.appropriate(role.entry))]

    def alone(self, name: str, sheet: Sheet) -> State:
        """A player who names no role to defend with is taken to be in a physical fight."""
        physical = find(cast(Content, self.combat.content).fight_types, "Physical")
        return replace(super().alone(name, sheet), scene=Scene((physical,) if physical else ()))

    def allowed(self, action: Action) -> Action:
        return replace(action, allowed=True) if isinstance(action, Attack) else super().allowed(action)

    def answered(self, state: State, action: Action, plans: Mapping[int, Plan]) -> Action:
        """An inappropriate role needs the GM's tick in defence too."""
        if not (isinstance(action, Attack) and action.target in plans):
            return action
        role = _role(state, state.combatants[action.target], *chosen(plans[action.target], "defend"))
        if role.name == action.target_role:
            return action
        return replace(action, target_role=role.name, allowed=state.scene.appropriate(role.entry))


def _role(state: State, who: Fighter, *names: str) -> Role:
    """Returns the first of the named roles that they can pick, or else their best."""
    named = (role for name in names for role in who.sheet.usable if fold(role.name) == fold(name))
    return next(named, None) or best_role(state.scene, who)


def _pool(state: State, who: Fighter, role: Role) -> str:
    return f"{fight_pool(state.scene, who, role).value}d6"


def _defending_as(role: Role) -> tuple[str, ...]:
    patterns = ("{1} {0}", "{1} as {0}", "{1} with {0}", "{1} using {0}", "{0} to {1}", "{0} {1}")
    return tuple(
        pattern.format(name, word)
        for name in role.entry.known_as
        for word in ("defend", "defence", "defense")
        for pattern in patterns
    )
