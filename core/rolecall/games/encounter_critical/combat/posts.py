"""Posts in Encounter Critical: an attack, its damage and a save, or a grapple, and any combined skills."""

from rolecall.errors import RuleError
from rolecall.fight.actions import Action
from rolecall.fight.posts import Plan
from rolecall.fight.steps import Step
from rolecall.fight.throws import RollRequest
from rolecall.gamekit.choices.ability import ABILITY
from rolecall.gamekit.choices.choice import AnyChoice, Selection
from rolecall.gamekit.posts import rules
from rolecall.gamekit.posts.rules import HOLD, Moment, PostMove, PostRules, Slot, chosen, kind_of, posted_as
from rolecall.games.encounter_critical.checks import TriedSkill, chance_of, damage_dice
from rolecall.games.encounter_critical.combat import actions
from rolecall.games.encounter_critical.combat.choices.base import WITH_ATTACK
from rolecall.games.encounter_critical.combat.choices.grappling import GrabChoice, LetGoChoice, OpposeChoice
from rolecall.games.encounter_critical.combat.choices.rounds import CheckChoice, PickUpChoice, RoundChoice
from rolecall.games.encounter_critical.combat.choices.rules import EncounterCriticalChoices
from rolecall.games.encounter_critical.combat.feats import CHOICES, TableChoice
from rolecall.games.encounter_critical.combat.initiative import initiative_dice
from rolecall.games.encounter_critical.combat.rolls import SkillTest
from rolecall.games.encounter_critical.combat.rules import skill_tested
from rolecall.games.encounter_critical.combat.state import (
    Fighter,
    Scene,
    State,
    Status,
    in_hand,
    next_feat,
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

_GRAPPLING = ("grapple", "grappling", "wrestle", "tackle", "headlock", "feat")
_REDIRECT_WORDS = (
    "redirect",
    "with my save",
    "pass the blow",
    "pass a blow",
    "take the blow",
    "take the hit",
    "takes the blow",
    "takes the hit",
)
_SAVE_WORDS = (SAVE, "save", "saving", "st", "sv")
_CHOICE_WORDS: dict[TableChoice, rules.Words] = {
    "manoeuvre": ("manoeuvre", "maneuver"),
    "hit": ("automatic hit", "auto hit"),
    "immobilize": ("immobilize", "immobilise", "pin", "pinning"),
    "attack": (*rules.UNARMED_NAMES,),
    "escape": ("escape", "get clear", "break free", "breaks free"),
    "break": ("break the hold", "breaks the hold"),
    "leave": ("leave the grapple", "leaves the grapple", "let go", "lets go"),
}


class EncounterCriticalPosts(PostRules[Sheet, Status, Scene]):
    choice_rules = EncounterCriticalChoices

    def ways_to_post(self, choice: AnyChoice) -> list[PostMove]:
        match choice:
            case RoundChoice(attack=attack) if attack and attack.name == UNARMED.name:
                return [posted_as(choice, (), rules.UNARMED_NAMES, _verbs(attack), 1)]
            case RoundChoice(attack=attack) if attack:
                return [posted_as(choice, (), (attack.name,), _verbs(attack))]
            case GrabChoice(means=means):
                names = () if means.name == UNARMED.name else (means.name,)
                move = posted_as(choice, _GRAPPLING, names, _verbs(means), 1 if names else 2)
                return [replace(move, detail="Manoeuvre")]
            case OpposeChoice():
                more = (*rules.ATTACK_WORDS, *_SAVE_WORDS) if choice.applies else ()
                return [replace(posted_as(choice, verbs=(*_GRAPPLING, *more)), detail="Manoeuvre")]
            case LetGoChoice():
                return [posted_as(choice, verbs=("release", "step away"), rank=1)]
            case PickUpChoice():
                return [posted_as(choice, ("recover", "pick up", "picks up"), (choice.weapon,))]
            case CheckChoice():
                tried = _other_skills(choice.who)
                return [PostMove(f"try:{skill}", f"Try {skill}", verbs=(skill,), rank=0) for skill in tried]
        return super().ways_to_post(choice)

    def selection(self, choice: AnyChoice, plan: Plan) -> Selection:
        tried = _alongside(plan)
        values = WITH_ATTACK.values(_attack_combo(plan)) | {
            "manoeuvre": plan.detail,
            "alongside": "\n".join(tried),
        }
        values |= {f"skill {place}": skill for place, skill in enumerate(tried)}
        return replace(super().selection(choice, plan), values=values)

    def extras(self, state: State, who: Fighter) -> list[PostMove]:
        others = _other_skills(who)
        return [
            PostMove("disarm", f"Disarm, with {actions.DISARM.skill}", needs=("disarm",)),
            PostMove("redirect", f"Pass a blow on, with {actions.REDIRECT.skill}", needs=_REDIRECT_WORDS),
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
        dice, usual = initiative_dice(bonus), is_first and not state.acted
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
                chances = next_feat(who)
                goal = f"Lesser at or under {chances.lesser}, Great {chances.great}"
                hints = ("grapple",) if kind == "struggle" else ()
                found.insert(1 + (kind == "grapple"), Slot("feat", "Feat", "d100", ("feat",), hints, goal))
            dice = damage_dice(who.sheet, attack if kind == "attack" else UNARMED)
            damage = Slot(
                "damage", "Damage", dice, rules.DAMAGE_WORDS, (attack.name,), after="attack", usual=usual
            )
            found += [replace(damage, repeats=kind != "attack")] if "d" in dice else []
        elif ability and ability.test:
            skill = skill_tested(who.sheet, ability)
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
        kind = kind_of(plan.move)[0]
        if who.status.grip and kind not in ("leave", ABILITY, HOLD):
            plan = replace(plan, move="struggle")
        elif kind in ("struggle", "leave") and not who.status.grip:
            raise RuleError("The grapple is over.")
        elif kind == HOLD:
            idle = super().actions(state, who, replace(plan, move="struggle" if who.status.grip else "idle"))
            if not self.combat.forbidden(state, idle[0]):
                return idle
        return super().actions(state, who, plan)

    def side_actions(self, state: State, who: Fighter, plan: Plan, moment: Moment) -> list[Action]:
        """A combined save has to be there before any foe strikes, and a manoeuvre declared as early."""
        found = super().side_actions(state, who, plan, moment)
        if moment == "round" and (combo := _save_combo(plan)):
            found.append(actions.PostSave(who.id, combo=combo))
        if moment == "round" and who.status.grip and plan.move == "struggle" and plan.detail:
            found.append(actions.Declare(who.id, plan.detail))
        return found

    def to_rule_on(self, plan: Plan, step: Step) -> list[str]:
        made = [each.label for each in step.outcomes if each.value == "made"]
        return [skill for skill in _alongside(plan) if any(label.endswith(skill) for label in made)]

    def allowed(self, action: Action) -> Action:
        return (
            replace(action, agreed=True)
            if isinstance(action, actions.LeaveGrapple)
            else super().allowed(action)
        )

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
