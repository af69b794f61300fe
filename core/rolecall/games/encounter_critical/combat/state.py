"""What a fight knows of a combatant beyond their sheet."""

from msgspec import Struct

from rolecall.fight.context import ActionContext
from rolecall.fight.state import Combatant, FightState
from rolecall.games.encounter_critical.combat.feats import Choice
from rolecall.games.encounter_critical.content import Attack
from rolecall.games.encounter_critical.figures import attacks, figure, hp
from rolecall.games.encounter_critical.sheet import Sheet
from rolecall.model import Chip


class Scene(Struct, frozen=True):
    """The game has no settings for a fight."""


class Save(Struct, frozen=True, omit_defaults=True):
    """The round's posted Saving Throw. With `redirects`, the `seduced` foe or else the attacker is hurt."""

    face: int
    made: bool
    spent: bool = False
    combined: bool = False
    redirects: bool = False
    seduced: int | None = None


class Grip(Struct, frozen=True, omit_defaults=True):
    """One side of a grapple. `edge` takes STR off the next Feat roll, and `choices` await an answer."""

    foe: int
    grabbed: bool = False  # the foe started it
    immobilized: bool = False
    edge: bool = False
    manoeuvre: str = ""
    choices: tuple[Choice, ...] = ()


class Status(Struct, frozen=True, omit_defaults=True):
    initiative: int | None = None
    save: Save | None = None
    grip: Grip | None = None
    wielding: str = ""  # the last weapon used, which is the one that a disarm takes
    dropped: tuple[str, ...] = ()
    effects: tuple[str, ...] = ()


Fighter = Combatant[Sheet, Status]
State = FightState[Sheet, Status, Scene]
Context = ActionContext[Sheet, Status, Scene]


def is_active(fighter: Fighter) -> bool:
    return not fighter.left and hp(fighter.sheet) > 0


def in_hand(fighter: Fighter) -> list[Attack]:
    """Their attacks, less any weapon that they were disarmed of."""
    return [each for each in attacks(fighter.sheet) if each.name not in fighter.status.dropped]


def grappling(state: State, fighter: Fighter) -> Fighter | None:
    """Whom they are in a grapple with."""
    return state.combatants[fighter.status.grip.foe] if fighter.status.grip else None


def immobilized(fighter: Fighter) -> bool:
    return bool(fighter.status.grip and fighter.status.grip.immobilized)


def choosers(state: State) -> list[Fighter]:
    """Those whose choice from the grappling table play is waiting on."""
    return [each for each in state.lineup() if each.status.grip and each.status.grip.choices]


def chips(state: State, fighter: Fighter) -> list[Chip]:
    status = fighter.status
    if not hp(fighter.sheet):
        return [Chip("Down", "At 0 HP. Their fate is the JM's call.", bad=True)]
    found = _grip_chips(state, fighter, status.grip) if status.grip else []
    found += [
        Chip(f"Dropped {name}", "It can't be used until it is recovered.", True) for name in status.dropped
    ]
    found += [Chip(effect, "A lasting effect, until the JM ends it.") for effect in status.effects]
    if (save := status.save) and not save.spent:
        text = "Redirect ready" if save.redirects else "Save made" if save.made else "Save failed"
        found.append(
            Chip(text, f"Posted a {save.face}, which meets the next damage this round.", not save.made)
        )
    return found


def _grip_chips(state: State, fighter: Fighter, grip: Grip) -> list[Chip]:
    foe = state.combatants[grip.foe]
    held = grip.immobilized or (grip.grabbed and not immobilized(foe))
    found = [
        Chip(f"{'Held by' if held else 'Holds'} {foe.name}", "One opposed Feat roll uses both their turns.")
    ]
    if grip.immobilized:
        found.append(Chip("Immobilized", "Only Feat rolls, until the hold is broken or released.", bad=True))
    if grip.edge:
        strength = figure(fighter.sheet, "STR").value
        found.append(Chip(f"Next Feat −{strength}", "Their STR comes off their next Feat roll."))
    if grip.manoeuvre:
        found.append(Chip(f"Declared: {grip.manoeuvre}", "It takes a Great Feat."))
    if grip.choices:
        found.append(Chip("To choose", "Play waits on their choice from the grappling table."))
    return found
