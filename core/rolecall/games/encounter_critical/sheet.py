"""An Encounter Critical sheet: choices and rolls only. `figures` derives the rest."""

from typing import Annotated, Literal

from msgspec import Struct

from rolecall.dice.notation import parse
from rolecall.dice.rolling import Roll
from rolecall.gamekit.abilities import Ability
from rolecall.gamekit.conditions import Condition
from rolecall.gamekit.score_rolls import ScoreRolls, how_rolled
from rolecall.games.encounter_critical.content import (
    HP,
    SAVE,
    UNARMED,
    AttackProfile,
    BodyForm,
    CharacterClass,
    Chart,
    Content,
    Foe,
    Item,
    Mutation,
    Race,
    Trait,
)
from rolecall.merge.fields import Gauge, Listed, Parts, Tally, Text
from rolecall.packs.entries import HeldEntry, find
from rolecall.structs import replace


class Score(Struct, frozen=True, omit_defaults=True):
    """A rolled score. `name` is its code, and `faces` is empty where the score was typed."""

    name: str
    rolled: int
    faces: tuple[int, ...] = ()


class Mutated(HeldEntry, frozen=True, omit_defaults=True):
    """A mutation on a sheet. `roll` is 0 if it was chosen. A `granted` one is beyond the usual three."""

    entry: Annotated[Mutation, Parts()]
    roll: int = 0
    chart_roll: int = 0
    granted: bool = False
    note: Text = ""

    @property
    def origin(self) -> str:
        """The chart and the rolls that gave it, in words."""
        if not self.roll:
            return "chosen"
        return f"{self.entry.chart} {self.roll:02}" + (f" (d6: {self.chart_roll})" if self.chart_roll else "")


class Career(HeldEntry, frozen=True, omit_defaults=True):
    """Progress in one class. `xp` leaves out the portrait's, and `hp_rolls` are faces from level 2 on."""

    entry: CharacterClass
    level: int = 1
    xp: Tally = 0
    deed: bool = False
    hp_rolls: tuple[int, ...] = ()
    alone_until: int = 0  # the level at which a second class was taken in play, whose HP stay whole

    @property
    def level_faces(self) -> tuple[int, ...]:
        """A face for each level after the first. A level that was set by hand takes half the die."""
        faces = (min(face, self.entry.hit_die) for face in self.hp_rolls)  # rolled, perhaps, in another class
        return (*faces, *[(self.entry.hit_die + 1) // 2] * self.level)[: self.level - 1]


class Gear(HeldEntry, frozen=True, omit_defaults=True):
    """An item on a sheet. Its effects count once, however many are carried."""

    entry: Annotated[Item, Parts()]
    count: Tally = 1
    in_use: bool = True
    note: Text = ""


class Sheet(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A character, whose figures follow from rolled `scores`, or a foe, whose figures are all `overrides`."""

    kind: Literal["character", "foe"] = "character"
    scores: Annotated[tuple[Score, ...], Listed(whole=True)] = ()
    charts: Annotated[tuple[Chart, ...], Listed(whole=True)] = ()
    races: tuple[Race, ...] = ()
    forms: Annotated[tuple[BodyForm, ...], Listed(lambda form: form.group or form.name, whole=True)] = ()
    shrunk_bonus: str = ""  # a half-human's choices, as score codes
    shrunk_penalty: str = ""
    approved: bool = False
    expanded: bool = False  # opted into the expanded mutation chart
    mutations: tuple[Mutated, ...] = ()
    classes: Annotated[tuple[Career, ...], Listed(chosen_together=True)] = ()
    gear: Annotated[tuple[Gear, ...], Listed(carried=True)] = ()
    # Typed in, where no item or mutation grants them.
    own_attacks: Annotated[tuple[AttackProfile, ...], Listed(unique_names=True)] = ()
    abilities: tuple[Ability, ...] = ()
    credits: Tally = 0
    credits_roll: Roll | None = None
    portrait: bool = False
    damage: Gauge = 0
    overrides: dict[str, int] = {}
    score_rolls: ScoreRolls | None = None  # None where the wizard did not make the scores
    conditions: Annotated[tuple[Condition, ...], Listed(whole=True)] = ()

    @property
    def how_rolled(self) -> str:
        """How the scores were made, in words, or "" where that is not known."""
        return how_rolled(self.score_rolls, {score.name: score.rolled for score in self.scores})

    @property
    def traits(self) -> list[Trait]:
        """Everything whose effects are in force."""
        mutations = [each.entry for each in self.mutations]
        return [*self.races, *self.forms, *mutations, *[each.entry for each in self.gear if each.in_use]]

    @property
    def awaiting_approval(self) -> bool:
        return not self.approved and any(race.needs_approval for race in self.races)

    @property
    def other_half(self) -> Race | None:
        """A half-human's other race."""
        if len(self.races) != 2 or self.races[0].human == self.races[1].human:
            return None
        return self.races[1] if self.races[0].human else self.races[0]

    @property
    def lineage(self) -> str:
        """The forms and races in words, such as "Cave Half-Human Wooky"."""
        other = self.other_half
        race = f"Half-Human {other.name}" if other else "/".join(race.name for race in self.races)
        return " ".join(filter(None, [*(form.name for form in self.forms), race]))

    def rolled(self, code: str) -> int | None:
        for score in self.scores:
            if score.name == code:
                return score.rolled
        return None

    def has_score(self, code: str) -> bool:
        return code in self.overrides or self.rolled(code) is not None

    def with_override(self, name: str, value: int | None) -> "Sheet":
        """Sets a figure by hand, or with None stops doing so."""
        kept = {key: old for key, old in self.overrides.items() if key != name}
        return replace(self, overrides=kept if value is None else self.overrides | {name: value})


def foe(
    hp: int, chance: int, saving_throw: int, *attacks: AttackProfile, figures: dict[str, int] | None = None
) -> Sheet:
    """Returns a foe's sheet. `chance` is its percentage with each attack. Bad dice raise DiceError."""
    for attack in attacks:
        parse(attack.dice)
    chances = {attack.skill: chance for attack in (*attacks, UNARMED)}
    return Sheet(
        kind="foe", own_attacks=attacks, overrides={HP: hp, **chances, SAVE: saving_throw, **(figures or {})}
    )


def foe_sheet(entry: Foe, content: Content) -> Sheet:
    """Returns the sheet of a pack's foe, with its own copy of each ability that it lists."""
    sheet = foe(entry.hp, entry.chance, entry.saving_throw, *entry.attacks, figures=entry.figures)
    specials = (find(content.abilities, name) for name in entry.specials)
    return replace(sheet, abilities=tuple(Ability(each) for each in specials if each))
