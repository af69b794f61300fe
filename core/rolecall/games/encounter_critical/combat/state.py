"""What a fight knows of a combatant beyond their sheet."""

from msgspec import Struct

from rolecall.fight.context import ActionContext
from rolecall.fight.state import Combatant, FightState
from rolecall.games.encounter_critical.combat.feats import FeatChances, TableChoice, feat_chances
from rolecall.games.encounter_critical.content import AttackProfile
from rolecall.games.encounter_critical.figures import attacks, hp
from rolecall.games.encounter_critical.sheet import Sheet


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
    grappler: int = 0  # where it is a Feat roll, the foe whose every blow it answers


class Grip(Struct, frozen=True, omit_defaults=True):
    """One side of a grapple. `edge` takes STR off the next Feat roll, and `choices` await an answer."""

    foe: int
    grabbed: bool = False  # the foe started it
    immobilized: bool = False
    edge: bool = False
    manoeuvre: str = ""
    choices: tuple[TableChoice, ...] = ()


class Status(Struct, frozen=True, omit_defaults=True):
    initiative: int | None = None
    save: Save | None = None
    grip: Grip | None = None
    wielding: str = ""  # the last weapon used, which is the one that a disarm takes
    dropped: tuple[str, ...] = ()


Fighter = Combatant[Sheet, Status]
State = FightState[Sheet, Status, Scene]
Context = ActionContext[Sheet, Status, Scene]


def is_active(fighter: Fighter) -> bool:
    return not fighter.left and hp(fighter.sheet) > 0


def in_hand(fighter: Fighter) -> list[AttackProfile]:
    """Returns their attacks, less any weapon that they were disarmed of."""
    return [each for each in attacks(fighter.sheet) if each.name not in fighter.status.dropped]


def grappling(state: State, fighter: Fighter) -> Fighter | None:
    """Returns whom they are in a grapple with."""
    return state.combatants[fighter.status.grip.foe] if fighter.status.grip else None


def immobilized(fighter: Fighter) -> bool:
    return bool(fighter.status.grip and fighter.status.grip.immobilized)


def choosers(state: State) -> list[Fighter]:
    """Returns those who have yet to choose from the grappling table.

    A choice that is owed after both grapplers' turns have ended holds nobody up until the round is over.
    """
    owing = [(each, grip.foe) for each in state.lineup() if (grip := each.status.grip) and grip.choices]
    pressing = [each for each, foe in owing if not {each.id, foe} <= state.acted]
    if (
        pressing
        or not owing
        or any(each.id not in state.acted and is_active(each) for each in state.lineup())
    ):
        return pressing
    return [each for each, _ in owing]


def condition_modifier(fighter: Fighter) -> int:
    """Returns what their conditions add to every chance."""
    return sum(each.entry.modifier for each in fighter.sheet.conditions)


def next_feat(fighter: Fighter, modifier: int = 0) -> FeatChances:
    """Returns the chances of their next Feat roll, with their conditions and any STR bonus counted."""
    grip = fighter.status.grip
    return feat_chances(fighter.sheet, modifier + condition_modifier(fighter), bool(grip and grip.edge))
