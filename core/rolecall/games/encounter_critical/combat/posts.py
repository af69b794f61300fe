"""Posts in Encounter Critical: an attack, its damage and a save, or a grapple, and any combined skills."""

from rolecall.errors import RuleError
from rolecall.fight.actions import Action
from rolecall.fight.posts import Plan
from rolecall.fight.throws import RollRequest
from rolecall.gamekit.posts import rules
from rolecall.gamekit.posts.rules import HOLD, Moment, PostMove, PostRules, Slot, chosen, kind_of
from rolecall.games.encounter_critical.checks import TriedSkill, chance_of, damage_dice
from rolecall.games.encounter_critical.combat import actions
from rolecall.games.encounter_critical.combat.feats import CHOICES, Choice, feat_chances
from rolecall.games.encounter_critical.combat.rolls import SkillTest
from rolecall.games.encounter_critical.combat.state import (
    Fighter,
    Scene,
    State,
    Status,
    in_hand,
)
from rolecall.games.encounter_critical.content import (
    GREAT_FEAT,
    INITIATIVE,
    LESSER_FEAT,
    MELEE,
    MISSILE,
    SAVE,
    UNARMED,
    AttackProfile,
)
from rolecall.games.encounter_critical.figures import figure, skills
from rolecall.games.encounter_critical.sheet import Sheet
from rolecall.structs import replace
from rolecall.text import fold

_GRAPPLING = ("grapple", "grappling", "wrestle", "tackle", "headlock", "feat")
_SAVE_WORDS = (SAVE, "save", "saving", "st", "sv")
_CHOICE_WORDS: dict[Choice, rules.Words] = {
    "manoeuvre": ("manoeuvre", "maneuver"),
    "hit": ("automatic hit", "auto hit"),
    "immobilize": ("immobilize", "immobilise", "pin", "pinning"),
    "attack": (*rules.UNARMED_NAMES,),
    "escape": ("escape", "get clear", "break free", "breaks free"),
    "break": ("break the hold", "breaks the hold"),
    "leave": ("leave the grapple", "leaves the grapple", "let go", "lets go"),
}


class EncounterCriticalPosts(PostRules[Sheet, Status, Scene]):
    def own_moves(self, state: State, who: Fighter) -> list[PostMove]:
        struggle = PostMove("struggle", "Keep grappling", verbs=_GRAPPLING, detail="Manoeuvre")
        if who.status.grip:
            leave = PostMove("leave", "Let go and step away", verbs=("release", "step away"), rank=1)
            return [replace(struggle, verbs=(*_GRAPPLING, *rules.ATTACK_WORDS, *_SAVE_WORDS)), leave]
        return [
            *map(_attack_move, sorted(in_hand(who), key=lambda each: each.name == UNARMED.name)),
            PostMove(
                f"grapple:{UNARMED.name}",
                "Start a grapple",
                "foe",
                _GRAPPLING,
                (),
                _verbs(UNARMED),
                detail="Manoeuvre",
            ),
            *(
                PostMove(
                    f"grapple:{each.name}",
                    f"Grapple with {each.name}",
                    "foe",
                    _GRAPPLING,
                    (each.name,),
                    _verbs(each),
                    1,
                )
                for each in in_hand(who)
                if each.grapples
            ),
            *([struggle] if len(state.combatants) == 1 else []),
            *(
                PostMove(
                    f"recover:{name}", f"Recover the {name}", "", ("recover", "pick up", "picks up"), (name,)
                )
                for name in who.status.dropped
            ),
            *(
                PostMove(f"try:{skill}", f"Try {skill}", verbs=(skill,), rank=0)
                for skill in _other_skills(who)
            ),
        ]

    def extras(self, state: State, who: Fighter) -> list[PostMove]:
        others = _other_skills(who)
        return [
            PostMove("disarm", f"Disarm, with {actions.DISARM.skill}", needs=("disarm",)),
            PostMove(
                "redirect", f"Pass a blow on, with {actions.REDIRECT.skill}", needs=("seduce", "seducing")
            ),
            *(
                PostMove(f"choice:{choice}", f"On winning a grapple: {CHOICES[choice]}", needs=words, rank=0)
                for choice, words in _CHOICE_WORDS.items()
            ),
            *super().extras(state, who),
            *(
                PostMove(f"with:{skill}", f"Combine with {skill}", names=(skill,), detail="Effect")
                for skill in others
            ),
            *(
                PostMove(f"save:{skill}", f"Combine the save with {skill}", detail="Effect")
                for skill in others
            ),
        ]

    def slots(self, state: State, who: Fighter, plan: Plan) -> list[Slot]:
        (kind, name), ability = kind_of(plan.move), self.ability(who, plan)
        bonus, is_first = figure(who.sheet, INITIATIVE).value, len(state.combatants) > 1 >= state.round
        dice, usual = f"d10{bonus:+}" if bonus else "d10", is_first and not state.acted
        found = [Slot("initiative", "Initiative", dice, rules.INITIATIVE_WORDS, usual=usual)]
        if kind in ("attack", "grapple", "struggle"):
            attack = next((each for each in in_hand(who) if each.name == name), UNARMED)
            usual = kind != "struggle" or "choice:attack" in plan.extras
            hints: rules.Words = (attack.name, *rules.ATTACK_WORDS, *rules.UNARMED_NAMES, "grab", "grapple")
            found.append(
                replace(
                    _check(who, "attack", attack.skill), hints=hints, usual=usual, repeats=kind != "attack"
                )
            )
            if kind != "attack":
                chances = feat_chances(who.sheet)
                goal = f"Lesser at or under {chances.lesser}, Great {chances.great}"
                hints = ("grapple",) if kind == "struggle" else ()
                found.insert(1 + (kind == "grapple"), Slot("feat", "Feat", "d100", ("feat",), hints, goal))
            dice = damage_dice(who.sheet, attack if kind == "attack" else UNARMED)
            damage = Slot(
                "damage", "Damage", dice, rules.DAMAGE_WORDS, (attack.name,), after="attack", usual=usual
            )
            found += [replace(damage, repeats=kind != "attack")] if "d" in dice else []
        elif ability and ability.test:
            skill = next(
                (each for each in skills(who.sheet) if fold(each) == fold(ability.test)), ability.test
            )
            purpose = "attack" if ability.is_hostile else f"skill:{skill}"
            found.append(replace(_check(who, purpose, skill), hints=(ability.name, *rules.ATTACK_WORDS)))
        combos = filter(None, (_attack_combo(plan), _save_combo(plan)))
        named = dict.fromkeys([*(each.skill for each in combos), *_alongside(plan)])
        found += [*self.ability_slots(who, plan), *(_check(who, f"skill:{each}", each) for each in named)]
        return [*found, replace(_check(who, "save", SAVE), words=_SAVE_WORDS, repeats=True)]

    def purpose(self, request: RollRequest) -> str:
        if isinstance(request.about, SkillTest) and request.key.name not in ("attack", "save"):
            return f"skill:{request.about.ability.skill}"
        return request.key.name

    def actions(self, state: State, who: Fighter, plan: Plan) -> list[Action]:
        """Someone who does nothing still owes a save, or in a grapple the opposed roll."""
        if plan.move == HOLD and not self.combat.forbidden(
            state, idle := self.own_actions(state, who, plan)[0]
        ):
            return [idle]
        return super().actions(state, who, plan)

    def own_actions(self, state: State, who: Fighter, plan: Plan) -> list[Action]:
        kind, name = kind_of(plan.move)
        if who.status.grip:
            return [actions.LeaveGrapple(who.id) if kind == "leave" else actions.Oppose(who.id)]
        alongside = tuple(map(TriedSkill, _alongside(plan)))
        match kind:
            case "attack":
                return [
                    actions.RollRound(
                        who.id, plan.target, name, combo=_attack_combo(plan), alongside=alongside
                    )
                ]
            case "grapple":
                return [actions.StartGrapple(who.id, plan.target, name, manoeuvre=plan.detail)]
            case "recover":
                return [actions.RecoverWeapon(who.id, name)]
            case "try":
                return [actions.RollAbilities(who.id, alongside), actions.RollRound(who.id)]
            case "struggle" | "leave":
                raise RuleError("The grapple is over.")
        return [actions.RollRound(who.id, alongside=alongside)]

    def side_actions(self, state: State, who: Fighter, plan: Plan, moment: Moment) -> list[Action]:
        """A combined save has to be there before any foe strikes, and a manoeuvre declared as early."""
        found = super().side_actions(state, who, plan, moment)
        if moment == "round" and (combo := _save_combo(plan)):
            found.append(actions.PostSave(who.id, combo=combo))
        if moment == "round" and who.status.grip and plan.move == "struggle" and plan.detail:
            found.append(actions.Declare(who.id, plan.detail))
        return found

    def allowed(self, action: Action) -> Action:
        return (
            replace(action, agreed=True)
            if isinstance(action, actions.LeaveGrapple)
            else super().allowed(action)
        )

    def choices(self, state: State, who: Fighter, plan: Plan) -> dict[str, Action]:
        offered = who.status.grip.choices if who.status.grip else ()
        return {CHOICES[each]: actions.Choose(who.id, each) for each in offered}

    def choice_made(self, state: State, who: Fighter, plan: Plan) -> Action | None:
        """After two failed Feats, someone who did not ask to leave grapples on."""
        offered = who.status.grip.choices if who.status.grip else ()
        wanted = (["manoeuvre"] if plan.detail else []) + chosen(plan, "choice")
        wanted += (["hit"] if "attack" in wanted else []) + (
            ["leave"] if plan.move == "leave" or "escape" in wanted else []
        )
        wanted += ["hold"] if "leave" in offered else []
        return next(
            (actions.Choose(who.id, each) for name in wanted for each in offered if each == name), None
        )

    def tied_to_choice(self, who: Fighter) -> tuple[int, ...]:
        return (who.id, who.status.grip.foe) if who.status.grip else (who.id,)


def _other_skills(who: Fighter) -> list[str]:
    return [each for each in skills(who.sheet) if each not in (MELEE, MISSILE, SAVE, LESSER_FEAT, GREAT_FEAT)]


def _verbs(attack: AttackProfile) -> rules.Words:
    return (*rules.ATTACK_VERBS, *(rules.MELEE_VERBS if attack.reach == "melee" else rules.RANGED_VERBS))


def _attack_move(attack: AttackProfile) -> PostMove:
    move = PostMove(
        f"attack:{attack.name}", f"Attack with {attack.name}", "foe", (), (attack.name,), _verbs(attack)
    )
    return (
        replace(move, title="Attack unarmed", names=rules.UNARMED_NAMES, rank=1)
        if attack.name == UNARMED.name
        else move
    )


def _check(who: Fighter, purpose: str, skill: str) -> Slot:
    chance = chance_of(who.sheet, TriedSkill(skill)).value
    words = (skill, "disarm") if skill == actions.DISARM.skill else (skill,)
    return Slot(purpose, skill, "d100", words, goal=f"at or under {chance}", chance=chance)


def _attack_combo(plan: Plan) -> actions.Combo | None:
    if kind_of(plan.move)[0] != "attack":
        return None
    if "disarm" in plan.extras:
        return actions.DISARM
    return next((actions.Combo(skill, plan.detail) for skill in chosen(plan, "with") if plan.detail), None)


def _save_combo(plan: Plan) -> actions.Combo | None:
    if "redirect" in plan.extras:
        return actions.REDIRECT
    return next((actions.Combo(skill, plan.detail or skill) for skill in chosen(plan, "save")), None)


def _alongside(plan: Plan) -> list[str]:
    """Returns the skills that are rolled with no lasting effect."""
    kind, name = kind_of(plan.move)
    combined = {each.skill for each in (_attack_combo(plan), _save_combo(plan)) if each}
    tried = dict.fromkeys(([name] if kind == "try" else []) + chosen(plan, "with"))
    return [each for each in tried if each not in combined]
