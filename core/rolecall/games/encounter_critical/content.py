"""What an Encounter Critical pack holds, and the names of the figures that the rules use."""

from typing import Literal

from msgspec import Struct

from rolecall.gamekit.abilities import AbilityEntry
from rolecall.gamekit.conditions import ConditionEntry
from rolecall.packs.entries import Entry, find
from rolecall.packs.rules import Option, score_dice_option
from rolecall.packs.table_entries import TableEntry
from rolecall.text import fold, one_line, signed

CRITICALS = Option(
    "encounter-critical.criticals",
    "Criticals and fumbles",
    {"ask": "Flag them for the JM to confirm", "always": "Always count", "never": "Never count"},
)

SCORE_DICE = score_dice_option("encounter-critical")

SCORES = {
    "ADA": "Adaptation",
    "DEX": "Dexterity",
    "ESP": "ESP",
    "INT": "Intellect",
    "LEA": "Leadership",
    "LUC": "Luck",
    "MAG": "Magic Power",
    "ROB": "Robot Nature",
    "STR": "Strength",
}

MELEE = "Melee Attack"
MISSILE = "Missile Attack"
SAVE = "Saving Throw"
LESSER_FEAT = "Lesser Feat"
GREAT_FEAT = "Great Feat"
FIGHTING_SKILLS = (MELEE, MISSILE, SAVE, LESSER_FEAT, GREAT_FEAT)

HP = "HP"
MELEE_DAMAGE = "Melee Damage"
MISSILE_DAMAGE = "Missile Damage"
INITIATIVE = "Initiative"
MODIFIERS = (MELEE_DAMAGE, MISSILE_DAMAGE, INITIATIVE)

NOT_SKILLS = frozenset({*SCORES, HP, *MODIFIERS})

Reach = Literal["melee", "missile"]
ItemKind = Literal["weapon", "armour", "gear"]


def figure_text(name: str, value: int) -> str:
    """Returns a figure as a sheet writes it: 12, +2 or 70%."""
    return signed(value) if name in MODIFIERS else str(value) if name in NOT_SKILLS else f"{value}%"


class TraitEffect(Struct, frozen=True, array_like=True):
    """Adds `amount` to a score, skill or other figure, or scales it to `amount` percent."""

    target: str
    amount: int
    operation: Literal["add", "percent"] = "add"

    def __str__(self) -> str:
        change = signed(self.amount) if self.operation == "add" else f"× {self.amount / 100:g}"
        return f"{self.target} {change}"


class AttackProfile(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """An attack. A `natural` one can't be disarmed, and one that `grapples` can start a grapple."""

    name: str
    dice: str
    reach: Reach = "melee"
    natural: bool = False
    grapples: bool = False

    @property
    def skill(self) -> str:
        return MELEE if self.reach == "melee" else MISSILE

    @property
    def damage_figure(self) -> str:
        return MELEE_DAMAGE if self.reach == "melee" else MISSILE_DAMAGE


UNARMED = AttackProfile("Unarmed", "d3", natural=True)


class Trait(Entry, frozen=True, kw_only=True):
    """Anything that changes figures or grants an attack for as long as a sheet has it."""

    effects: tuple[TraitEffect, ...] = ()
    attack: AttackProfile | None = None

    @property
    def does(self) -> str:
        """Its effects and attack in a line, which is empty where it is only text."""
        attack = [f"{self.attack.reach} {self.attack.dice}"] if self.attack else []
        return ", ".join([*attack, *map(str, self.effects)])


class Race(Trait, frozen=True, kw_only=True):
    """A race. `human` marks the one that makes a hybrid a half-human."""

    needs_approval: bool = False
    human: bool = False


class BodyForm(Trait, frozen=True, kw_only=True):
    """Modifiers laid over a race. Forms of one `group` exclude each other."""

    group: str = ""
    suits_hybrids: bool = True


class Mutation(Trait, frozen=True, kw_only=True):
    """A mutation, which comes up on `low` to `high` of a d100. With no range it is never rolled."""

    chart: str = "core"
    low: int = 0
    high: int = 0


class Item(Trait, frozen=True, kw_only=True):
    kind: ItemKind = "gear"
    price: int = 0


class Skill(Entry, frozen=True, kw_only=True):
    pass


def gained_by(level: int, gains: tuple[int, ...]) -> int:
    """Returns the sum of what each level adds. The last of `gains` repeats for the levels after it."""
    return sum(gains[:level]) + sum(gains[-1:]) * max(0, level - len(gains))


class SkillBonus(Struct, frozen=True, array_like=True):
    """A class's bonus to a skill or a damage modifier. `gains` has what each level adds."""

    skill: str
    gains: tuple[int, ...]

    def at(self, level: int) -> int:
        return gained_by(level, self.gains)


class CharacterClass(Entry, frozen=True, kw_only=True):
    """A class. `xp` has the totals from level 2 on. `quick` counts the missile bonus towards initiative."""

    hit_die: int = 6
    melee_damage: int = 0
    missile_damage: int = 0
    quick: bool = False
    skills: tuple[SkillBonus, ...] = ()
    xp: tuple[int, ...] = (1000,)
    deed: str = ""
    subclass_of: str = ""
    credits: str = "3d6 * 10"
    specials: tuple[str, ...] = ()  # the names of abilities that come with the class
    spells: tuple[str, ...] = ()  # the names of abilities that it can learn
    spells_gained: tuple[int, ...] = ()  # how many of those each level adds

    @property
    def follows_pack(self) -> bool:
        """No sheet edits a class, and earlier releases shipped other stand-ins. One's own class is kept."""
        return self.stand_in

    def bonus(self, name: str, level: int) -> int:
        total = sum([each.at(level) for each in self.skills if each.skill == name])
        if name == MELEE_DAMAGE:
            return total + self.melee_damage
        if name == MISSILE_DAMAGE:
            return total + self.missile_damage
        return total + self.bonus(MISSILE_DAMAGE, level) if name == INITIATIVE and self.quick else total

    def xp_for(self, level: int) -> int:
        """Returns the XP that a level needs. Past the end of `xp`, each level costs what the last one did."""
        totals = (0, 0, *self.xp)
        if level < len(totals):
            return totals[level]
        return totals[-1] + (totals[-1] - totals[-2]) * (level - len(totals) + 1)


class ChartRow(Struct, frozen=True, array_like=True):
    """A row of a chart. Among stand-ins, `own` names the columns whose figures the JM has replaced."""

    low: int
    high: int
    values: tuple[int, ...]
    own: tuple[str, ...] = ()


class Chart(Entry, frozen=True, kw_only=True):
    """What one score adds to each figure in `columns`. Its name is the score's code, and its rows rise."""

    columns: tuple[str, ...] = ()
    rows: tuple[ChartRow, ...] = ()

    @property
    def follows_pack(self) -> bool:
        """No sheet edits a chart, and its rows mean nothing without its columns."""
        return True

    def look_up(self, score: int, column: str) -> int:
        return self._row(score).values[self.columns.index(column)] if self.rows else 0

    def is_stand_in(self, score: int, column: str) -> bool:
        return self.stand_in and not (self.rows and column in self._row(score).own)

    def _row(self, score: int) -> ChartRow:
        """Returns a score's row, or the nearest end row for a score beyond the chart."""
        for row in self.rows:
            if score <= row.high:
                return row
        return self.rows[-1]


class Foe(Entry, frozen=True, kw_only=True):
    """A foe. `chance` is its percentage with each attack, and `figures` sets any others by name."""

    hp: int
    chance: int
    saving_throw: int
    attacks: tuple[AttackProfile, ...] = ()
    figures: dict[str, int] = {}  # noqa: RUF012 (msgspec copies it)
    specials: tuple[str, ...] = ()  # the names of its abilities

    @property
    def is_foe(self) -> bool:
        return True


class Content(Struct, frozen=True, forbid_unknown_fields=True):
    skills: tuple[Skill, ...] = ()
    charts: tuple[Chart, ...] = ()
    races: tuple[Race, ...] = ()
    forms: tuple[BodyForm, ...] = ()
    mutations: tuple[Mutation, ...] = ()
    classes: tuple[CharacterClass, ...] = ()
    items: tuple[Item, ...] = ()
    foes: tuple[Foe, ...] = ()
    abilities: tuple[AbilityEntry, ...] = ()
    conditions: tuple[ConditionEntry, ...] = ()
    random_tables: tuple[TableEntry, ...] = ()

    def figure_name(self, typed: str) -> str:
        """Returns the standard name of a figure that someone typed. An unknown name is a custom skill."""
        known = {fold(name): name for name in NOT_SKILLS} | {"intelligence": "INT"}
        known |= {fold(title): code for code, title in SCORES.items()}
        skill = find(self.skills, typed)
        return known.get(fold(typed)) or (skill.name if skill else one_line(typed))
