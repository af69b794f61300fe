"""What can be done in an Encounter Critical fight. A positive modifier always eases a roll."""

from typing import Literal

from msgspec import Struct

from rolecall.fight.actions import Action
from rolecall.games.encounter_critical.checks import TriedSkill
from rolecall.games.encounter_critical.combat.feats import TableChoice
from rolecall.games.encounter_critical.content import UNARMED


class Combo(Struct, frozen=True, omit_defaults=True):
    """An ability combined with an attack or a save, for an effect that needs both to succeed.

    A typed `effect` lands on the attack's target. With a save, `target` is whom it lands on (the saver
    if nobody), or the seduced foe (the attacker if nobody).
    """

    skill: str
    effect: str = ""
    kind: Literal["typed", "disarm", "redirect"] = "typed"
    modifier: int = 0
    target: int | None = None

    @property
    def ability(self) -> TriedSkill:
        return TriedSkill(self.skill, self.modifier)


DISARM = Combo("Command Matter", kind="disarm")
REDIRECT = Combo("Seduce", kind="redirect")


class RollRound(Action, frozen=True):
    """Rolls an attack, its damage and the round's save. Someone with no `target` is not engaged."""

    who: int
    target: int | None = None
    attack: str = UNARMED.name
    modifier: int = 0
    combo: Combo | None = None
    alongside: tuple[TriedSkill, ...] = ()
    save_modifier: int = 0
    save_combo: Combo | None = None
    narration: str = ""


class PostSave(Action, frozen=True):
    """Posts the round's save at any time, or combines an ability with one that is posted and unspent."""

    who: int
    modifier: int = 0
    combo: Combo | None = None
    narration: str = ""
    allowed: bool = False  # the JM's word, for a combination by someone immobilized


class RollAbilities(Action, frozen=True):
    """A check at any time, which uses no turn. `allowed` is the JM's word for someone immobilized."""

    who: int
    abilities: tuple[TriedSkill, ...]
    allowed: bool = False
    narration: str = ""


class RollInitiative(Action, frozen=True):
    narration: str = ""


class RecoverWeapon(Action, frozen=True):
    """Picks up a dropped weapon. It takes their turn, unless the JM makes it `free`."""

    who: int
    weapon: str
    free: bool = False
    narration: str = ""


class StartGrapple(Action, frozen=True):
    """Tries to grab a foe.

    `attack` is unarmed, or a lasso or the like. `manoeuvre` is declared for this first roll.
    """

    who: int
    target: int
    attack: str = UNARMED.name
    modifier: int = 0
    feat_modifier: int = 0
    manoeuvre: str = ""
    narration: str = ""
    foe_modifier: int = 0


class Declare(Action, frozen=True):
    """Names a manoeuvre for the next opposed roll. An empty one withdraws it."""

    who: int
    manoeuvre: str
    narration: str = ""


class Oppose(Action, frozen=True):
    """The round's opposed Feat roll, on the turn of `who`."""

    who: int
    modifier: int = 0
    foe_modifier: int = 0
    narration: str = ""


class Choose(Action, frozen=True):
    """Takes one of `grapple.offers`.

    `attack` is the melee attack for an automatic hit. `modifier` is for an unarmed attack, and `combo`
    for either. `damage` (a number or dice) and `ends_grapple` are the JM's ruling on a manoeuvre.
    """

    who: int
    choice: TableChoice
    attack: str = UNARMED.name
    modifier: int = 0
    combo: Combo | None = None
    damage: str = ""
    ends_grapple: bool = False
    narration: str = ""


class Release(Action, frozen=True):
    """Lets an immobilized foe move again. The grapple goes on."""

    who: int
    narration: str = ""


class LeaveGrapple(Action, frozen=True):
    """Ends a grapple. The foe must be immobilized, unless both let go or the JM says so (`agreed`)."""

    who: int
    agreed: bool = False
    narration: str = ""


AnyAction = (
    RollRound
    | PostSave
    | RollAbilities
    | RollInitiative
    | RecoverWeapon
    | StartGrapple
    | Declare
    | Oppose
    | Choose
    | Release
    | LeaveGrapple
)
