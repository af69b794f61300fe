"""Posts in West Sector: initiative, an Action with the Move that it needs, and the tests to defend."""

from collections.abc import Mapping

from rolecall.fight.actions import Action
from rolecall.fight.posts import Plan
from rolecall.fight.throws import RollRequest
from rolecall.gamekit.choices.choice import AnyChoice, Selection
from rolecall.gamekit.posts import rules
from rolecall.gamekit.posts.rules import Moment, PostMove, PostRules, Slot, kind_of, posted_as
from rolecall.games.west_sector import force
from rolecall.games.west_sector.checks import own_check
from rolecall.games.west_sector.combat import ability_tests, actions, attacks, legality
from rolecall.games.west_sector.combat.choices.rules import WestSectorChoices
from rolecall.games.west_sector.combat.choices.shooting import AttackChoice
from rolecall.games.west_sector.combat.rules import WestSectorCombat
from rolecall.games.west_sector.combat.state import Fighter, Scene, State, Status
from rolecall.games.west_sector.combat.techniques import forms, technique_posts
from rolecall.games.west_sector.proficiency import handicap
from rolecall.games.west_sector.sheet import Sheet, attack_attribute
from rolecall.games.west_sector.ships import posts as ship_posts
from rolecall.games.west_sector.ships.choices import at_post
from rolecall.structs import replace

_TESTS = ("test", "check", "roll")
_DEFENCE = (*rules.DEFENCE_WORDS, "save", "resist")
_NEEDS = {
    "reload": ("reload",),
    "aid": ("first aid", "bandage", "patch up", "revive"),
    "shake": ("shake off", "struggle", "break free"),
}
_MOVING = {
    "close": ("close in", "closes in", "advance", "run toward"),
    "away": ("fall back", "falls back", "retreat", "back away"),
}
_AMMO = ("ammunition", "ammo", "usage", "ud")


class WestSectorPosts(PostRules[Sheet, Status, Scene]):
    choice_rules = WestSectorChoices
    combat: WestSectorCombat

    def ways_to_post(self, choice: AnyChoice) -> list[PostMove]:
        kind, name = kind_of(choice.key)
        if isinstance(choice, AttackChoice) and (weapon := choice.weapon):
            return [posted_as(choice, (), (weapon.name, *weapon.entry.aliases), _verbs(weapon.entry.ranged))]
        if kind == "attack":
            return [posted_as(choice, (), rules.UNARMED_NAMES, _verbs(False), 1)]
        if kind == "test":
            tests = {code: tuple(f"{code} {word}" for word in _TESTS) for code in choice.who.sheet.scores}
            return [PostMove(f"test:{code}", f"Test {code}", verbs=tests[code], rank=0) for code in tests]
        if kind in _NEEDS:
            return [posted_as(choice, _NEEDS[kind], (name,) if kind == "reload" else ())]
        if kind in _MOVING:
            return [posted_as(choice, verbs=_MOVING[kind], rank=0)]
        move = ship_posts.move(choice) if kind == "ship" else technique_posts.move(kind, choice)
        return [move] if move else super().ways_to_post(choice)

    def selection(self, choice: AnyChoice, plan: Plan) -> Selection:
        (kind, name), picked = kind_of(plan.move), super().selection(choice, plan)
        if kind != "attack":
            return replace(picked, values={"tested": name, f"action:{choice.who.id}": True, "run": True})
        off_hand = technique_posts.off_hand(choice.who, plan)
        values = {"off hand": off_hand.name if off_hand else ""}
        return replace(picked, values=values, end_turn="extra" not in plan.extras)

    def stations(
        self, name: str, sheet: Sheet, party: Mapping[str, Sheet], character_id: str | None = None
    ) -> dict[str, State]:
        return ship_posts.stations(self.alone(name, sheet), party, character_id)

    def extras(self, state: State, who: Fighter) -> list[PostMove]:
        if who.sheet.ship or who.status.space:
            return ship_posts.extras(at_post(self.combat, state, who))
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
            check = own_check(sheet, code).hindered(*(handicaps if purpose == "attack" else ()))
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
            -force.form_bonus(sheet.level) if forms.available(who) else 0,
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
                found.append(Slot("usage", "Ammunition", f"d{weapon.ammo}", _AMMO, times=1 + bool(off_hand)))
        elif kind == "duel":
            code = max(("STR", "DEX"), key=lambda code: own_check(sheet, code).score)
            found.append(replace(test("duel", "Duel", code, ("duel",), name, code, *_TESTS), times=2))
        elif kind in ("aid", "test"):
            code = name or "INT"
            found.append(test(kind, f"{code} test" if name else "First aid", code, ("aid",), code, *_TESTS))
        elif ability and ability.test:
            code = ability_tests.attribute_tested(ability)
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
        found += [*self.ability_slots(who, plan), defence]
        if who.status.space:
            return ship_posts.slots(state, who, at_post(self.combat, state, who), plan, found)
        return found

    def purpose(self, request: RollRequest) -> str:
        feature = request.about[0] if request.key.name == "usage" and isinstance(request.about, tuple) else ""
        return f"usage:{feature}" if feature else request.key.name

    def answered(self, state: State, action: Action, plans: Mapping[int, Plan]) -> Action:
        if isinstance(action, actions.Exchange) and (duel := state.combatants[action.who].status.duel):
            return technique_posts.with_posted_style(action, plans.get(duel.opponent, Plan()))
        return action

    def side_actions(self, state: State, who: Fighter, plan: Plan, moment: Moment) -> list[Action]:
        if who.status.space:
            first = (each for each in at_post(self.combat, state, who) if each.key in plan.extras)
            return [each.action(Selection((who.id,))) for each in first if moment == "before"]
        found = super().side_actions(state, who, plan, moment)
        if moment == "round":
            found += technique_posts.first_form(who, plan)
        if moment == "before" and ("leave cover" if who.status.cover else "cover") in plan.extras:
            found.append(actions.TakeCover(who.id, not who.status.cover))
        kind, feature = kind_of(plan.move)[0], legality.extra_attack_feature(who)
        if moment == "after" and kind == "attack" and "extra" in plan.extras and feature:
            found.append(actions.Attack(who=who.id, target=plan.target, feature=feature, end_turn=True))
        return found


def _verbs(ranged: bool) -> rules.Words:
    return (*rules.ATTACK_VERBS, *(rules.RANGED_VERBS if ranged else rules.MELEE_VERBS))
