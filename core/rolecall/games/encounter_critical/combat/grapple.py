"""Grappling: the grab, the opposed Feat roll, and what its winner does."""

from typing import cast

from rolecall.gamekit.conditions import helpless
from rolecall.gamekit.sheet_conditions import end_turns
from rolecall.games.encounter_critical.checks import TriedSkill
from rolecall.games.encounter_critical.combat import actions, facts
from rolecall.games.encounter_critical.combat.feats import (
    Feat,
    Grade,
    offered_choices,
    table_row,
)
from rolecall.games.encounter_critical.combat.resolver import Resolver
from rolecall.games.encounter_critical.combat.rolls import FeatTest
from rolecall.games.encounter_critical.combat.state import (
    Context,
    Grip,
    Save,
    State,
    choosers,
    condition_modifier,
    next_feat,
)
from rolecall.games.encounter_critical.content import SAVE, UNARMED
from rolecall.games.encounter_critical.figures import attack_named, figure
from rolecall.structs import replace
from rolecall.text import one_line


def start(resolver: Resolver, action: actions.StartGrapple) -> None:
    context, who, foe = resolver.context, action.who, action.target
    attack = attack_named(context[who].sheet, action.attack)
    if manoeuvre := one_line(action.manoeuvre):
        context.report(facts.Declared(who, manoeuvre, part_of_grab=True))
    _, hit = resolver.check(who, "attack", TriedSkill(attack.skill, action.modifier))
    ours, save = _roll_feat(resolver, who, action.feat_modifier)
    grabs = hit and ours.grade != "failed"
    if grabs or not context[who].status.save:
        resolver.set_save(who, replace(save, grappler=foe) if grabs else save)
    context.report(facts.GrabDecided(who, foe, "grabbed" if grabs else "feat failed" if hit else "missed"))
    if not grabs:
        end_turns(resolver.context, who)
        return
    theirs, save = _roll_feat(resolver, foe, action.foe_modifier)
    _set_grip(context, who, Grip(foe, manoeuvre=manoeuvre))
    _set_grip(context, foe, Grip(who, grabbed=True))
    resolver.set_save(foe, replace(save, grappler=who))
    resolver.hurt(foe, resolver.damage(who, foe, attack_named(context[who].sheet, UNARMED.name)), by=who)
    if context[who].status.grip:
        _read_table(resolver, who, ours, foe, theirs)
    else:
        end_turns(resolver.context, who)


def oppose(resolver: Resolver, action: actions.Oppose) -> None:
    context, who = resolver.context, action.who
    foe = _grip(context.state, who).foe
    context.report(facts.Opposed(who, foe))
    context.narrate(who, action.narration)
    ours, our_save = _roll_feat(resolver, who, action.modifier)
    theirs, their_save = _roll_feat(resolver, foe, action.foe_modifier)
    resolver.set_save(who, replace(our_save, grappler=foe))
    resolver.set_save(foe, replace(their_save, grappler=who))
    _read_table(resolver, who, ours, foe, theirs)


def _roll_feat(resolver: Resolver, who: int, modifier: int) -> tuple[Feat, Save]:
    """Rolls one d100, which is read as a Feat after any STR bonus, and as a Saving Throw before it."""
    context, fighter = resolver.context, resolver.context[who]
    chances, helped = next_feat(fighter, modifier), condition_modifier(fighter)
    test = FeatTest(chances, modifier + helped, figure(fighter.sheet, SAVE).value + helped)
    grade, face = context.test("feat", test, who)
    fumbled = resolver.fumbled(who, "feat", "Feat roll", face, chances.lesser)
    grade = context.outcome("feat", who, "failed" if fumbled else grade, "Feat roll")
    saved = resolver.succeeds(who, "feat.save", SAVE, face <= test.save and not fumbled)
    return Feat(cast(Grade, grade), chances.read(face).roll), Save(face, saved)


def _read_table(resolver: Resolver, who: int, ours: Feat, foe: int, theirs: Feat) -> None:
    context = resolver.context
    if ours.grade == theirs.grade:
        context.report(facts.FeatsMatched(ours.grade))
    for one, feat, other, against in ((who, ours, foe, theirs), (foe, theirs, who, ours)):
        grip, row = _grip(context.state, one), table_row(feat, against)
        choices = offered_choices(
            row, grip.immobilized, _grip(context.state, other).immobilized, bool(grip.manoeuvre)
        )
        edge = feat.grade != "failed" and against.grade == "failed"
        if helpless(context[one].sheet.conditions):  # they roll only to resist
            choices, edge = (), False
        _set_grip(context, one, replace(grip, choices=choices, edge=edge))
        if row in ("great", "great over lesser", "wins"):
            context.report(facts.FeatWon(one, feat.grade))
        elif row == "lower":
            context.report(facts.LowerRoll(one, bool(choices)))
        if edge:
            context.report(facts.StrengthBonus(one, figure(context[one].sheet, "STR").value))
    if not choosers(context.state):
        _finish_roll(resolver, who, foe)


def choose(resolver: Resolver, action: actions.Choose) -> None:
    context, who = resolver.context, action.who
    grip = _grip(context.state, who)
    foe = grip.foe
    context.report(facts.Chose(who, foe, action.choice, grip.manoeuvre))
    context.narrate(who, action.narration)
    _finish_roll(resolver, who, foe)
    match action.choice:
        case "hit" | "attack":
            automatic = action.choice == "hit"
            attack = attack_named(context[who].sheet, action.attack if automatic else UNARMED.name)
            modifier = None if automatic else action.modifier
            damage, combined = resolver.attack(who, foe, attack, modifier, action.combo)
            resolver.land(who, foe, damage, action.combo if combined else None)
        case "manoeuvre":
            if action.damage.strip():
                resolver.hurt(foe, resolver.typed_amount("damage", foe, action.damage), by=who)
            if action.ends_grapple:
                resolver.end_grapple(who)
        case "immobilize":
            _set_immobilized(context, foe, True)
        case "break":
            _set_immobilized(context, who, False)
        case "escape" | "leave":
            resolver.end_grapple(who)


def declare(context: Context, action: actions.Declare) -> None:
    who, manoeuvre = action.who, one_line(action.manoeuvre)
    context.report(facts.Declared(who, manoeuvre))
    context.narrate(who, action.narration)
    if manoeuvre and context.state.acted and who not in context.state.acted:
        context.report(facts.DeclaredLate(who))
    _set_grip(context, who, replace(_grip(context.state, who), manoeuvre=manoeuvre))


def release(context: Context, action: actions.Release) -> None:
    foe = _grip(context.state, action.who).foe
    context.report(facts.Released(action.who, foe))
    context.narrate(action.who, action.narration)
    _set_immobilized(context, foe, False)


def _finish_roll(resolver: Resolver, *pair: int) -> None:
    """Clears both grapplers' choices and manoeuvres, and ends their turns."""
    context = resolver.context
    for who in pair:
        _set_grip(context, who, replace(_grip(context.state, who), choices=(), manoeuvre=""))
    end_turns(resolver.context, *pair)


def _grip(state: State, who: int) -> Grip:
    grip = state.combatants[who].status.grip
    assert grip is not None
    return grip


def _set_grip(context: Context, who: int, grip: Grip) -> None:
    context.set_status(who, replace(context[who].status, grip=grip))


def _set_immobilized(context: Context, who: int, immobilized: bool) -> None:
    _set_grip(context, who, replace(_grip(context.state, who), immobilized=immobilized))
