"""Grappling: the grab, the opposed Feat roll, and what its winner does."""

from typing import Any, cast

from msgspec import Struct
from msgspec.structs import replace

from rolecall.dice.rolling import Die, Roll
from rolecall.figures import Figure
from rolecall.games.encounter_critical.checks import Ability, flag_of, modifier_note
from rolecall.games.encounter_critical.combat import actions
from rolecall.games.encounter_critical.combat.feats import (
    CHOICES,
    GRADES,
    Choice,
    Feat,
    Grade,
    feat_chances,
    offered_choices,
    table_row,
)
from rolecall.games.encounter_critical.combat.resolver import Resolver, announce, ruled_amount
from rolecall.games.encounter_critical.combat.state import Context, Grip, Save, State, choosers
from rolecall.games.encounter_critical.content import SAVE, UNARMED
from rolecall.games.encounter_critical.figures import attack_named, figure
from rolecall.text import one_line


class Offer(Struct, frozen=True):
    who: int
    choice: Choice
    label: str


def offers(state: State) -> list[Offer]:
    """The choices that the table now allows. Taking any one settles the roll for both grapplers."""
    found, carry_on = [], []
    for fighter in choosers(state):
        grip = _grip(state, fighter.id)
        for choice in grip.choices:
            if choice == "hold":
                carry_on = [Offer(fighter.id, choice, CHOICES[choice])]
            else:
                label = f"{CHOICES[choice]}: {grip.manoeuvre}" if choice == "manoeuvre" else CHOICES[choice]
                found.append(Offer(fighter.id, choice, label))
    return found + carry_on


def start(resolver: Resolver, action: actions.StartGrapple) -> None:
    context, who, foe = resolver.context, action.who, action.target
    attack = attack_named(context[who].sheet, action.attack)
    if manoeuvre := one_line(action.manoeuvre):
        context.say(f"{context[who].name} declares a manoeuvre: {manoeuvre}.")
    _, hit = resolver.check(who, "attack", Ability(attack.skill, action.modifier), action.posted.attack)
    ours, save = _roll_feat(resolver, who, action.feat_modifier, action.posted.save)
    grabs = hit and ours.grade != "failed"
    if grabs or not context[who].status.save:
        context.set_status(who, save=save)
    if not grabs:
        context.say(f"{'The Feat fails' if hit else 'The attack misses'}, so there is no grapple.")
        resolver.end_turns(who)
        return
    context.say(f"{context[who].name} grabs {context[foe].name}.")
    theirs, save = _roll_feat(resolver, foe, action.foe_modifier, action.foe_posted.save)
    context.set_status(who, grip=Grip(foe, manoeuvre=manoeuvre))
    context.set_status(foe, grip=Grip(who, grabbed=True), save=save)
    resolver.hurt(foe, resolver.damage(who, attack_named(context[who].sheet, UNARMED.name)), by=who)
    if context[who].status.grip:
        _read_table(resolver, who, ours, foe, theirs)
    else:
        resolver.end_turns(who)


def oppose(resolver: Resolver, action: actions.Oppose) -> None:
    context, who = resolver.context, action.who
    foe = _grip(context.state, who).foe
    announce(context, f"{context[who].name} grapples with {context[foe].name}", action.narration)
    ours, our_save = _roll_feat(resolver, who, action.modifier, action.posted.save)
    theirs, their_save = _roll_feat(resolver, foe, action.foe_modifier, action.foe_posted.save)
    context.set_status(who, save=our_save)
    context.set_status(foe, save=their_save)
    _read_table(resolver, who, ours, foe, theirs)


def _roll_feat(resolver: Resolver, who: int, modifier: int, posted: int | None = None) -> tuple[Feat, Save]:
    """One d100, read as a Feat after any STR bonus, and as a Saving Throw before it."""
    context, fighter = resolver.context, resolver.context[who]
    key, label = f"{who}.feat", f"{fighter.name}, Feat roll"
    chances = feat_chances(fighter.sheet, modifier, bool(fighter.status.grip and fighter.status.grip.edge))
    face = resolver.face(who, "Feat roll", posted)
    feat, save = chances.read(face), figure(fighter.sheet, SAVE).value
    total = Figure.of("d100", face).plus("STR", -chances.bonus)
    margin = abs((chances.great if feat.grade == "great" else chances.lesser) - feat.roll)
    working = (
        f"Feat {chances.lesser}%/{chances.great}%{modifier_note(modifier)}"
        + (f", STR {chances.bonus} off" if chances.bonus else "")
        + f": {feat.grade.capitalize()} by {margin}, save {'made' if face <= save else 'missed'}"
    )
    resolver.show(who, Roll("Feat", (Die(100, face),), total.value, working, total.parts))
    fumbled = resolver.fumbled(key, label, face, flag_of(face, chances.lesser, resolver.criticals))
    grade = cast(Grade, context.outcome(key, label, "failed" if fumbled else feat.grade, GRADES))
    saved = resolver.succeeds(f"{key}.save", f"{fighter.name}, {SAVE}", face <= save and not fumbled)
    return Feat(grade, feat.roll), Save(face, saved)


def _read_table(resolver: Resolver, who: int, ours: Feat, foe: int, theirs: Feat) -> None:
    context = resolver.context
    if ours.grade == theirs.grade:
        context.say(_MATCHED[ours.grade])
    for one, feat, other, against in ((who, ours, foe, theirs), (foe, theirs, who, ours)):
        grip, name, stands = _grip(context.state, one), context[one].name, table_row(feat, against)
        choices = offered_choices(
            stands, grip.immobilized, _grip(context.state, other).immobilized, bool(grip.manoeuvre)
        )
        edge = feat.grade != "failed" and against.grade == "failed"
        _set_grip(context, one, choices=choices, edge=edge)
        if stands in ("great", "wins"):
            context.say(f"{name} wins with a {GRADES[feat.grade]}.", "good")
        elif stands == "lower":
            context.say(
                f"{name} has the lower roll, {'and may attack' if choices else 'but is immobilized'}."
            )
        if edge:
            strength = figure(context[one].sheet, "STR").value
            context.say(f"STR {strength} comes off their next Feat roll.", "aside")
    if not choosers(context.state):
        _settle(resolver, who, foe)


_MATCHED = {
    "failed": "Both Feats fail, so neither may attack.",
    "lesser": "Two Lesser Feats cancel.",
    "great": "Two Great Feats: the JM rules.",
}


def choose(resolver: Resolver, action: actions.Choose) -> None:
    context, who = resolver.context, action.who
    grip = _grip(context.state, who)
    foe, name, foe_name = grip.foe, context[who].name, context[grip.foe].name
    doing = {
        "hit": f"{name} lands an automatic hit on {foe_name}",
        "manoeuvre": f"{name} makes the manoeuvre on {foe_name}: {grip.manoeuvre.rstrip('.')}",
        "immobilize": f"{name} immobilizes {foe_name}",
        "attack": f"{name} attacks {foe_name} unarmed",
        "break": f"{name} breaks {foe_name}'s hold",
        "escape": f"{name} breaks {foe_name}'s hold and gets clear",
        "leave": f"{name} leaves the grapple",
        "hold": f"{name} and {foe_name} grapple on",
    }
    announce(context, doing[action.choice], action.narration)
    _settle(resolver, who, foe)
    match action.choice:
        case "hit" | "attack":
            automatic = action.choice == "hit"
            attack = attack_named(context[who].sheet, action.attack if automatic else UNARMED.name)
            modifier = None if automatic else action.modifier
            damage, combined = resolver.attack(who, attack, modifier, action.combo)
            resolver.land(who, foe, damage, action.combo if combined else None)
        case "manoeuvre":
            if action.damage.strip():
                resolver.hurt(foe, ruled_amount(context, action.damage, "Damage before the save"), by=who)
            if action.ends_grapple:
                resolver.end_grapple(who)
        case "immobilize":
            _set_grip(context, foe, immobilized=True)
        case "break":
            _set_grip(context, who, immobilized=False)
        case "escape" | "leave":
            resolver.end_grapple(who)


def declare(context: Context, action: actions.Declare) -> None:
    name, manoeuvre = context[action.who].name, one_line(action.manoeuvre)
    doing = f"declares a manoeuvre: {manoeuvre.rstrip('.')}" if manoeuvre else "withdraws the manoeuvre"
    announce(context, f"{name} {doing}", action.narration)
    if manoeuvre and context.state.acted and action.who not in context.state.acted:
        context.say("The JM takes it as declared at the start of the round.", "ruling")
    _set_grip(context, action.who, manoeuvre=manoeuvre)


def release(context: Context, action: actions.Release) -> None:
    foe = _grip(context.state, action.who).foe
    announce(
        context, f"{context[action.who].name} releases the hold on {context[foe].name}", action.narration
    )
    _set_grip(context, foe, immobilized=False)


def _settle(resolver: Resolver, *pair: int) -> None:
    for who in pair:
        _set_grip(resolver.context, who, choices=(), manoeuvre="")
    resolver.end_turns(*pair)


def _grip(state: State, who: int) -> Grip:
    grip = state.combatants[who].status.grip
    assert grip is not None
    return grip


def _set_grip(context: Context, who: int, **fields: Any) -> None:
    context.set_status(who, grip=replace(_grip(context.state, who), **fields))
