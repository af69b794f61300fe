"""Grappling: the grab, the opposed Feat roll, and what its winner does."""

from typing import Any, cast

from msgspec import Struct
from msgspec.structs import replace

from rolecall.dice.rolling import Die, Roll
from rolecall.figures import Figure
from rolecall.games.encounter_critical import actions
from rolecall.games.encounter_critical.checks import Ability, eased, flag_of
from rolecall.games.encounter_critical.content import SAVE, UNARMED
from rolecall.games.encounter_critical.feats import (
    CHOICES,
    GRADES,
    Choice,
    Feat,
    Grade,
    allowed,
    feat_chances,
    standing,
)
from rolecall.games.encounter_critical.figures import attack_named, figure
from rolecall.games.encounter_critical.referee import Referee, announce, ruled_amount
from rolecall.games.encounter_critical.status import Grip, Save, State, Turn, choosers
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


def start(referee: Referee, action: actions.StartGrapple) -> None:
    play, who, foe = referee.play, action.who, action.target
    attack = attack_named(play[who].sheet, action.attack)
    if manoeuvre := one_line(action.manoeuvre):
        play.say(f"{play[who].name} declares a manoeuvre: {manoeuvre}.")
    _, hit = referee.check(who, "attack", Ability(attack.skill, action.modifier), action.posted.attack)
    ours, save = _roll_feat(referee, who, action.feat_modifier, action.posted.save)
    grabs = hit and ours.grade != "failed"
    if grabs or not play[who].status.save:
        play.set_status(who, save=save)
    if not grabs:
        play.say(f"{'The Feat fails' if hit else 'The attack misses'}, so there is no grapple.")
        referee.end_turns(who)
        return
    play.say(f"{play[who].name} grabs {play[foe].name}.")
    theirs, save = _roll_feat(referee, foe, action.foe_modifier, action.foe_posted.save)
    play.set_status(who, grip=Grip(foe, manoeuvre=manoeuvre))
    play.set_status(foe, grip=Grip(who, grabbed=True), save=save)
    referee.hurt(foe, referee.damage(who, attack_named(play[who].sheet, UNARMED.name)), by=who)
    if play[who].status.grip:
        _read_table(referee, who, ours, foe, theirs)
    else:
        referee.end_turns(who)


def oppose(referee: Referee, action: actions.Oppose) -> None:
    play, who = referee.play, action.who
    foe = _grip(play.state, who).foe
    announce(play, f"{play[who].name} grapples with {play[foe].name}", action.narration)
    ours, our_save = _roll_feat(referee, who, action.modifier, action.posted.save)
    theirs, their_save = _roll_feat(referee, foe, action.foe_modifier, action.foe_posted.save)
    play.set_status(who, save=our_save)
    play.set_status(foe, save=their_save)
    _read_table(referee, who, ours, foe, theirs)


def _roll_feat(referee: Referee, who: int, modifier: int, posted: int | None = None) -> tuple[Feat, Save]:
    """One d100, read as a Feat after any STR bonus, and as a Saving Throw before it."""
    play, fighter = referee.play, referee.play[who]
    key, label = f"{who}.feat", f"{fighter.name}, Feat roll"
    chances = feat_chances(fighter.sheet, modifier, bool(fighter.status.grip and fighter.status.grip.edge))
    face = referee.face(who, "Feat roll", posted)
    feat, save = chances.read(face), figure(fighter.sheet, SAVE).value
    total = Figure.of("d100", face).plus("STR", -chances.bonus)
    margin = abs((chances.great if feat.grade == "great" else chances.lesser) - feat.roll)
    working = (
        f"Feat {chances.lesser}%/{chances.great}%{eased(modifier)}"
        + (f", STR {chances.bonus} off" if chances.bonus else "")
        + f": {feat.grade.capitalize()} by {margin}, save {'made' if face <= save else 'missed'}"
    )
    referee.show(who, Roll("Feat", (Die(100, face),), total.value, working, total.parts))
    fumbled = referee.fumbled(key, label, face, flag_of(face, chances.lesser, referee.criticals))
    grade = cast(Grade, play.outcome(key, label, "failed" if fumbled else feat.grade, GRADES))
    saved = referee.succeeds(f"{key}.save", f"{fighter.name}, {SAVE}", face <= save and not fumbled)
    return Feat(grade, feat.roll), Save(face, saved)


def _read_table(referee: Referee, who: int, ours: Feat, foe: int, theirs: Feat) -> None:
    play = referee.play
    if ours.grade == theirs.grade:
        play.say(_MATCHED[ours.grade])
    for one, feat, other, against in ((who, ours, foe, theirs), (foe, theirs, who, ours)):
        grip, name, stands = _grip(play.state, one), play[one].name, standing(feat, against)
        choices = allowed(
            stands, grip.immobilized, _grip(play.state, other).immobilized, bool(grip.manoeuvre)
        )
        edge = feat.grade != "failed" and against.grade == "failed"
        _set_grip(play, one, choices=choices, edge=edge)
        if stands in ("great", "wins"):
            play.say(f"{name} wins with a {GRADES[feat.grade]}.", "good")
        elif stands == "lower":
            play.say(f"{name} has the lower roll, {'and may attack' if choices else 'but is immobilized'}.")
        if edge:
            strength = figure(play[one].sheet, "STR").value
            play.say(f"STR {strength} comes off their next Feat roll.", "aside")
    if not choosers(play.state):
        _settle(referee, who, foe)


_MATCHED = {
    "failed": "Both Feats fail, so neither may attack.",
    "lesser": "Two Lesser Feats cancel.",
    "great": "Two Great Feats: the JM rules.",
}


def choose(referee: Referee, action: actions.Choose) -> None:
    play, who = referee.play, action.who
    grip = _grip(play.state, who)
    foe, name, foe_name = grip.foe, play[who].name, play[grip.foe].name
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
    announce(play, doing[action.choice], action.narration)
    _settle(referee, who, foe)
    match action.choice:
        case "hit" | "attack":
            automatic = action.choice == "hit"
            attack = attack_named(play[who].sheet, action.attack if automatic else UNARMED.name)
            modifier = None if automatic else action.modifier
            damage, combined = referee.attack(who, attack, modifier, action.combo)
            referee.land(who, foe, damage, action.combo if combined else None)
        case "manoeuvre":
            if action.damage.strip():
                referee.hurt(foe, ruled_amount(play, action.damage, "Damage before the save"), by=who)
            if action.ends_grapple:
                referee.end_grapple(who)
        case "immobilize":
            _set_grip(play, foe, immobilized=True)
        case "break":
            _set_grip(play, who, immobilized=False)
        case "escape" | "leave":
            referee.end_grapple(who)


def declare(play: Turn, action: actions.Declare) -> None:
    name, manoeuvre = play[action.who].name, one_line(action.manoeuvre)
    doing = f"declares a manoeuvre: {manoeuvre.rstrip('.')}" if manoeuvre else "withdraws the manoeuvre"
    announce(play, f"{name} {doing}", action.narration)
    if manoeuvre and play.state.acted and action.who not in play.state.acted:
        play.say("The JM takes it as declared at the start of the round.", "ruling")
    _set_grip(play, action.who, manoeuvre=manoeuvre)


def release(play: Turn, action: actions.Release) -> None:
    foe = _grip(play.state, action.who).foe
    announce(play, f"{play[action.who].name} releases the hold on {play[foe].name}", action.narration)
    _set_grip(play, foe, immobilized=False)


def _settle(referee: Referee, *pair: int) -> None:
    for who in pair:
        _set_grip(referee.play, who, choices=(), manoeuvre="")
    referee.end_turns(*pair)


def _grip(state: State, who: int) -> Grip:
    grip = state.combatants[who].status.grip
    assert grip is not None
    return grip


def _set_grip(play: Turn, who: int, **fields: Any) -> None:
    play.set_status(who, grip=replace(_grip(play.state, who), **fields))
