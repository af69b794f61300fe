"""Reads a game file's rules for fights."""

from rolecall.dice.tree import written
from rolecall.games.from_file.loading.rule_reader import GOAL_KEYS, RuleReader, formulas_in, names_in
from rolecall.games.from_file.loading.sheet_parts import plain_roll
from rolecall.games.from_file.loading.spec import AttackSpec, FightSpec, MoraleSpec, as_list
from rolecall.games.from_file.rules.calculations import UNARMED
from rolecall.games.from_file.rules.rulebook import (
    OF_ATTACK,
    OF_DAMAGE,
    OF_ITS_TEST,
    OF_MORALE,
    AttackRules,
    FightRules,
    MoraleRules,
)
from rolecall.structs import replace


def read_fight(reader: RuleReader, spec: FightSpec) -> FightRules:
    layout, problems = reader.book.layout, reader.problems
    if not layout.health:
        problems.add(("fight",), 'A fight needs something to lose. Add [gauges], with a line like HP = "d6".')
    elif not layout.numbers["foe"][layout.health].is_shown:
        problems.add(("foe",), f"A foe needs {layout.health} too, as a number or a formula.")
    if sum(map(bool, (spec.initiative, spec.side_first, spec.character_first))) > 1:
        problems.add(("fight",), "A fight has only one of initiative, side_first and character_first.")
    return FightRules(
        text=spec.text,
        attack=_attack(reader, spec.attack, "fight", "attack"),
        initiative=reader.formula(spec.initiative, (), "fight", "initiative"),
        side_first=reader.requirement(spec.side_first, (), "fight", "side_first"),
        character_first=reader.requirement(spec.character_first, (), "fight", "character_first"),
        each_round=spec.each_round,
        armour=reader.formula(spec.armour, (), "fight", "armour"),
        after_damage=reader.instructions(spec.after_damage, OF_DAMAGE, "fight", "after_damage"),
        flee=reader.requirement(spec.flee, (), "fight", "flee"),
        morale=_morale(reader, spec.morale, "fight", "morale") if spec.morale else None,
    )


def _attack(reader: RuleReader, spec: AttackSpec, *place: str) -> AttackRules:
    before = (*OF_ATTACK, *reader.book.options)
    after = (*before, *OF_ITS_TEST)
    has_test = spec.roll or spec.bands or any(getattr(spec, key) != "" for key in GOAL_KEYS)
    rules = AttackRules(
        damage=reader.formula(spec.damage, after, *place, "damage") or reader.zero,
        test=reader.test("attack", spec, *place) if has_test else None,
        piercing=reader.without_dice(spec.piercing, after, *place, "piercing"),
        blast=reader.without_dice(spec.blast, OF_ATTACK, *place, "blast"),
        only_highest=spec.only_highest,
        forbidden=[
            (reader.without_dice(each.when, before, *place, "forbidden", at) or reader.zero, each.text)
            for at, each in enumerate(spec.forbidden)
        ],
        after=reader.instructions(spec.after, after, *place, "after"),
    )
    with reader.problems.at(*place, "unarmed"):
        if spec.unarmed != "":
            rules.unarmed = replace(UNARMED, damage=written(plain_roll(spec.unarmed)))
    later = [rules.damage, rules.piercing, *formulas_in(rules.after)]
    uses_total = not names_in(later).isdisjoint(("roll", "margin"))
    with reader.problems.at(*place, "defence"):
        if spec.defence:
            test, subject = reader.book.find_test(spec.defence)
            rules.defence = test.title_for(subject)
            test.needs_face = test.needs_face or uses_total or "natural" in names_in(later)
    tested = (rules.test.roll, rules.test.goal) if rules.test else ()
    rules.options = reader.options_in(*tested, *later, *(when for when, _ in rules.forbidden))
    if rules.test:
        rules.test.needs_face = uses_total
    return rules


def _morale(reader: RuleReader, spec: MoraleSpec, *place: str) -> MoraleRules:
    checks = (reader.without_dice(each, OF_MORALE, *place, "checks") for each in as_list(spec.checks))
    return MoraleRules(
        checks=list(filter(None, checks)),
        flees=reader.requirement(spec.flees, OF_MORALE, *place, "flees"),
        leader=reader.on_sheet(spec.leader, *place, "leader"),
        leader_rolls=spec.leader_rolls,
    )
