"""Posts in West Sector: initiative, an Action with the Move that it needs, and the tests to defend."""

from collections.abc import Mapping

from rolecall.errors import RuleError
from rolecall.fight.actions import Action
from rolecall.fight.posts import Plan
from rolecall.fight.throws import RollRequest
from rolecall.gamekit.posts import rules
from rolecall.gamekit.posts.rules import Moment, PostMove, PostRules, Slot, kind_of
from rolecall.games.west_sector import force
from rolecall.games.west_sector.checks import Adjustments, own_check
from rolecall.games.west_sector.combat import actions, attacks, legality
from rolecall.games.west_sector.combat.state import SPOTS, Fighter, Scene, State, Status
from rolecall.games.west_sector.combat.techniques import forms, technique_posts
from rolecall.games.west_sector.proficiency import handicap
from rolecall.games.west_sector.sheet import Sheet, Weapon, attack_attribute
from rolecall.structs import replace

_TESTS = ("test", "check", "roll")
_DEFENCE = (*rules.DEFENCE_WORDS, "save", "resist")
_AMMO = ("ammunition", "ammo", "usage", "ud")


class WestSectorPosts(PostRules[Sheet, Status, Scene]):
    def own_moves(self, state: State, who: Fighter) -> list[PostMove]:
        sheet, abilities = who.sheet, {each.entry.name for each in self.combat.abilities_of(who.sheet)}
        return [
            *(_attack_move(each) for each in sheet.weapons if each.name not in abilities),
            PostMove("attack:", "Attack unarmed", "foe", (), rules.UNARMED_NAMES, _verbs(False), rank=1),
            *(
                PostMove(f"reload:{each.name}", f"Reload {each.name}", "", ("reload",), (each.name,))
                for each in sheet.weapons
                if each.entry.ammo
            ),
            *technique_posts.moves(state, who),
            PostMove("aid", "Give first aid", "friend", ("first aid", "bandage", "patch up", "revive")),
            PostMove(
                "close", "Close in", "foe", verbs=("close in", "closes in", "advance", "run toward"), rank=0
            ),
            PostMove("away", "Fall back", verbs=("fall back", "falls back", "retreat", "back away"), rank=0),
            *(
                PostMove(
                    f"shake:{each.name}",
                    f"Shake off {each.name}",
                    "",
                    ("shake off", "struggle", "break free"),
                )
                for each in sheet.effects
                if legality.can_shake_off(who, each.name)
            ),
            *(
                PostMove(
                    f"test:{code}", f"Test {code}", verbs=tuple(f"{code} {word}" for word in _TESTS), rank=0
                )
                for code in sheet.scores
            ),
        ]

    def extras(self, state: State, who: Fighter) -> list[PostMove]:
        found = [
            PostMove(
                "cover", "Take cover", needs=("take cover", "takes cover", "taking cover", "into cover")
            ),
            PostMove("leave cover", "Leave cover", needs=("leave cover", "leaves cover", "out of cover")),
        ]
        if feature := legality.extra_attack_feature(who):
            found.append(PostMove("extra", f"Extra attack, with {feature}", needs=("extra attack", feature)))
        return found + technique_posts.extras(who) + super().extras(state, who)

    def slots(self, state: State, who: Fighter, plan: Plan) -> list[Slot]:
        sheet, (kind, name), ability = who.sheet, kind_of(plan.move), self.ability(who, plan)
        if not sheet.is_character:
            return []
        powerful = tuple(max(0, each.sheet.level - sheet.level) for each in self.combat.foes(state, who))

        def test(purpose: str, label: str, code: str, words: rules.Words, *hints: str) -> Slot:
            check = own_check(sheet, code).hindered(*handicaps * (purpose == "attack"))
            added = (*(check.modifier + more + own for more in (0, *powerful) for own in own_modifiers),)
            goal = f"needs under {code} {check.score}"
            return Slot(purpose, label, check.dice, words, hints, goal, modifiers=added)

        off_hand = technique_posts.off_hand(who, plan) if kind == "attack" else None
        shot = actions.Attack(who=who.id, target=plan.target, off_hand=off_hand.name if off_hand else "")
        arms = [each for each in (sheet.weapon(name), off_hand) if each] if kind == "attack" else []
        handicaps = [why for each in arms if (why := handicap(sheet, each.entry))]
        own_modifiers = (
            0,
            sum(each.entry.strength_defence for each in sheet.features),
            attacks.off_hand_weight(who, shot),
            -force.form_bonus(sheet.level) * bool(forms.available(who)),
        )
        found = [test("initiative", "Initiative", "DEX", rules.INITIATIVE_WORDS)]
        if kind == "attack":
            weapon, times = sheet.weapon(name), 1 + ("extra" in plan.extras)
            code, twice = attack_attribute(sheet, weapon), bool(weapon and weapon.entry.twice)
            attack = test(
                "attack", "Attack", code, ("attack",), name, code, *rules.ATTACK_WORDS, *rules.UNARMED_NAMES
            )
            found.append(replace(attack, times=times))
            if "d" in (dice := attacks.attack_damage(who, shot, weapon)):
                found.append(
                    Slot("damage", "Damage", dice, rules.DAMAGE_WORDS, (name,), times=times * (1 + twice))
                )
            if weapon and weapon.ammo:
                found.append(
                    Slot("usage", "Ammunition", f"d{weapon.ammo}", _AMMO, times=times + bool(off_hand))
                )
        elif kind == "duel":
            code = max(("STR", "DEX"), key=lambda code: own_check(sheet, code).score)
            found.append(replace(test("duel", "Duel", code, ("duel",), name, code, *_TESTS), times=2))
        elif kind in ("aid", "test"):
            code = name or "INT"
            found.append(test(kind, f"{code} test" if name else "First aid", code, ("aid",), code, *_TESTS))
        elif ability and ability.test:
            code = ability.test.upper() if ability.test.upper() in sheet.scores else "DEX"
            purpose = "attack" if ability.is_hostile else "test"
            found.append(
                test(purpose, f"{code} test", code, ("attack",), code, ability.name, *rules.ATTACK_WORDS)
            )
        if ability and force.is_power(ability):
            die = f"d{force.force_die(sheet)}"
            found.append(
                Slot(f"usage:{force.FORCE_DIE}", force.FORCE_DIE, die, ("force die",), ("force", "usage"))
            )
        for each in sheet.features if "extra" in plan.extras else ():
            if each.left and each.name == legality.extra_attack_feature(who):
                found.append(Slot(f"usage:{each.name}", each.name, f"d{each.left}", (each.name,)))
        found += [
            test(f"shake off {each.name}", f"Against {each.name}", each.test, (each.name, "shake off"))
            for each in sheet.effects
            if each.test and (not each.costs_action or plan.move == f"shake:{each.name}")
        ]
        scores = " or ".join(f"{code} {own_check(sheet, code).score}" for code in ("STR", "DEX"))
        defence = replace(
            test("defence", "Defence", "DEX", _DEFENCE), goal=f"needs under {scores}", repeats=True
        )
        return [*found, *self.ability_slots(who, plan), defence]

    def purpose(self, request: RollRequest) -> str:
        feature = request.about[0] if request.key.name == "usage" and isinstance(request.about, tuple) else ""
        return f"usage:{feature}" if feature else request.key.name

    def own_actions(self, state: State, who: Fighter, plan: Plan) -> list[Action]:
        if technique := technique_posts.action(who, plan):
            return [technique]
        kind, name = kind_of(plan.move)
        match kind:
            case "attack":
                attack = actions.Attack(
                    who=who.id, target=plan.target, weapon=name, end_turn="extra" not in plan.extras
                )
                if off_hand := technique_posts.off_hand(who, plan):
                    attack = replace(attack, off_hand=off_hand.name)
                return [*filter(None, [legality.step_into_reach(state, attack)]), attack]
            case "aid":
                step = legality.step_into_reach(state, actions.Attack(who=who.id, target=plan.target))
                return [*filter(None, [step]), actions.Aid(who=who.id, target=plan.target, end_turn=True)]
            case "reload":
                return [actions.Reload(who=who.id, weapon=name, end_turn=True)]
            case "shake":
                return [actions.ShakeOff(who=who.id, effect=name, end_turn=True)]
            case "test":
                return [actions.Attempt(who=who.id, terms=Adjustments(name), end_turn=True)]
        if not state.scene.distances:
            raise RuleError("This fight has no distances.")
        foes = self.combat.foes(state, who)
        foe = state.combatants.get(plan.target) or min(
            foes, key=lambda each: legality.distance(state, who, each)
        )
        away = who.status.spot + (2 if foe.status.spot < who.status.spot else -2)
        spot = legality.towards(who, foe, 2).spot if kind == "close" else away
        return [actions.Move(who=who.id, spot=max(0, min(spot, SPOTS - 1)), end_turn=True)]

    def answered(self, state: State, action: Action, plans: Mapping[int, Plan]) -> Action:
        if isinstance(action, actions.Exchange) and (duel := state.combatants[action.who].status.duel):
            return technique_posts.with_posted_style(action, plans.get(duel.opponent, Plan()))
        return action

    def side_actions(self, state: State, who: Fighter, plan: Plan, moment: Moment) -> list[Action]:
        found = super().side_actions(state, who, plan, moment)
        if moment == "round":
            found += technique_posts.first_form(who, plan)
        if moment == "before" and ("leave cover" if who.status.cover else "cover") in plan.extras:
            found.append(actions.TakeCover(who.id, not who.status.cover))
        (kind, name), feature = kind_of(plan.move), legality.extra_attack_feature(who)
        if moment == "after" and kind == "attack" and "extra" in plan.extras and feature:
            found.append(
                actions.Attack(who=who.id, target=plan.target, weapon=name, feature=feature, end_turn=True)
            )
        return found


def _verbs(ranged: bool) -> rules.Words:
    return (*rules.ATTACK_VERBS, *(rules.RANGED_VERBS if ranged else rules.MELEE_VERBS))


def _attack_move(weapon: Weapon) -> PostMove:
    title, verbs = f"Attack with {weapon.name}", _verbs(weapon.entry.ranged)
    return PostMove(f"attack:{weapon.name}", title, "foe", (), (weapon.name, *weapon.entry.aliases), verbs)
