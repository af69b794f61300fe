"""The shape of a game file, as it is written. The manual's reference and the JSON Schema follow it."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from rolecall.dice.formulas import MAX_VALUE
from rolecall.gamekit.abilities import Period, Targets

GAME_FORMAT = 1
Whole = Annotated[int, Meta(ge=-MAX_VALUE, le=MAX_VALUE)]
Few = Annotated[int, Meta(ge=0, le=999)]
FormulaText = str | Whole
ChangeLines = str | list[str]
Words = str | list[str]
OTHERS = "others"  # the field that takes every key which a part has no field for


class _Part(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class _Field(_Part, frozen=True, kw_only=True):
    title: str = ""
    text: str = ""
    also: list[str] = []
    was: Words = []


class NumberSpec(_Field, frozen=True, kw_only=True):
    """A score or a tally. Written alone, a formula is its `start`."""

    start: FormulaText = 0
    min: Whole | None = None
    max: Whole | None = None
    signed: bool = False


class GaugeSpec(_Field, frozen=True, kw_only=True):
    """A number that drops from a maximum, which is rolled by `start` or worked out by `max`."""

    start: FormulaText = 0
    max: str = ""
    min: Whole = 0
    zero_when: str = ""


class FigureSpec(_Field, frozen=True, kw_only=True):
    """A number that is worked out."""

    formula: FormulaText
    signed: bool = False


class FoeSpec(_Field, frozen=True, kw_only=True):
    """One of a foe's numbers: typed for each foe, and otherwise `start`, or else worked out by `formula`."""

    start: Whole | bool = 0
    formula: str = ""
    signed: bool = False


class TickSpec(_Field, frozen=True, kw_only=True):
    """Something that is so or not. Written alone, words are its `text`, a hint."""


class TextSpec(_Field, frozen=True, kw_only=True):
    """A line of the player's own. Written alone, words are its `text`, a hint."""

    start: FormulaText = ""


class ChoiceSpec(_Field, frozen=True, kw_only=True):
    """One of some entries. Written alone, a list has their names."""

    options: list[str] = []
    stand_in: bool = False


class ListSpec(ChoiceSpec, frozen=True, kw_only=True):
    """A list of gear or, where it is not `carried` or has `ranks`, of things learned."""

    carried: bool = True
    slots: FormulaText = ""
    filled_by: str = ""
    sizes: dict[str, Few] = {}
    quality: Few = 0
    ranks: list[FormulaText] = []
    unranked: FormulaText = 0


class EntrySpec(_Part, frozen=True, kw_only=True):
    """An entry of a list or choice. Any other key is a figure, or with `true` a trait."""

    text: str = ""
    also: list[str] = []
    stand_in: bool = False
    damage: FormulaText = ""
    slots: Few = 1
    quality: Few | None = None
    worn: str = ""
    price: Annotated[int, Meta(ge=0, le=999_999)] = 0
    used_up: bool = False
    do: ChangeLines = []
    others: dict[str, Annotated[int, Meta(ge=-9_999, le=9_999)] | bool] = {}


class ConditionSpec(_Part, frozen=True, kw_only=True):
    """A condition. One with `when` holds by itself."""

    text: str = ""
    when: str = ""
    means: Literal["", "out", "dead"] = ""
    modifier: Annotated[int, Meta(ge=-100, le=100)] = 0
    cannot_act: bool = False


class OptionSpec(_Part, frozen=True, kw_only=True):
    """Something to set for a roll: a tick, a number, or one `pick` of several."""

    text: str = ""
    start: bool | Whole = False
    pick: dict[str, FormulaText] = {}
    when: str = ""


class _Goal(_Part, frozen=True, kw_only=True):
    roll: str = ""
    at_most: FormulaText = ""
    under: FormulaText = ""
    at_least: FormulaText = ""
    over: FormulaText = ""
    bands: dict[str, Whole] = {}
    passes_from: str = ""
    always_passes: list[Whole] = []
    always_fails: list[Whole] = []
    after: ChangeLines = []


class TestSpec(_Goal, frozen=True, kw_only=True):
    """A roll against a goal or into bands, perhaps for `each` of some scores, or of a list with ranks."""

    __test__ = False  # for pytest, which would collect it by its name

    text: str = ""
    each: Words = []
    resists: bool = False


class ActionSpec(_Part, frozen=True, kw_only=True):
    """Something that a character does, which only changes their sheet."""

    text: str = ""
    when: str = ""
    do: ChangeLines = []


class RestSpec(ActionSpec, frozen=True, kw_only=True):
    """A rest. A `new_day` also gives back the abilities that are used once a day."""

    new_day: bool = False


class StepSpec(ActionSpec, frozen=True, kw_only=True):
    """A step of making a character, or of gaining a level."""

    title: str
    roll: Words = []
    swaps: Annotated[int, Meta(ge=0, le=6)] = 0
    pick: str = ""
    trait: str = ""
    raises: Words = msgspec.field(default_factory=list, name="raise")
    count: FormulaText = 1
    different: bool = False


class AdvancementSpec(_Part, frozen=True, kw_only=True):
    """How a character grows. `needs` is the experience at which the next level is due."""

    name: str = "Level up"
    text: str = ""
    level: str = ""
    experience: str = ""
    needs: FormulaText = ""
    steps: list[StepSpec] = []
    do: ChangeLines = []


class ForbiddenSpec(_Part, frozen=True, kw_only=True):
    when: str
    text: str


class AttackSpec(_Goal, frozen=True, kw_only=True):
    """How an attack is made. With no `roll` it always hits."""

    damage: FormulaText = "weapon damage"
    unarmed: FormulaText = ""
    defence: str = ""
    piercing: str = ""
    blast: str = ""
    only_highest: bool = False
    forbidden: list[ForbiddenSpec] = []


class MoraleSpec(_Part, frozen=True, kw_only=True):
    """When foes check their nerve, and what makes them flee."""

    checks: Words
    flees: str
    leader: str = ""
    leader_rolls: bool = False


class FightSpec(_Part, frozen=True, kw_only=True):
    text: str = ""
    initiative: str = ""
    side_first: str = ""
    character_first: str = ""
    each_round: bool = False
    armour: FormulaText = ""
    after_damage: ChangeLines = []
    flee: str = ""
    attack: AttackSpec = AttackSpec()
    morale: MoraleSpec | None = None


class RowSpec(_Part, frozen=True, kw_only=True):
    """A row of a table. Written alone, words are its `result`."""

    result: str = ""
    text: str = ""
    do: ChangeLines = []
    later: ChangeLines = []


class TableSpec(_Part, frozen=True, kw_only=True):
    """A table that the rules roll on. Each other key is a total or a range, such as 4-14."""

    roll: str = ""
    into: str = ""
    text: str = ""
    stand_in: bool = False
    rows: list[str | RowSpec] = []
    others: dict[str, str | RowSpec] = {}


class BestiarySpec(_Part, frozen=True, kw_only=True):
    """A foe. Written alone, words are its `sheet`, as one is typed."""

    sheet: str
    text: str = ""
    stand_in: bool = False


class AbilitySpec(_Part, frozen=True, kw_only=True):
    """An ability, which belongs to whoever has an entry of its name."""

    text: str = ""
    stand_in: bool = False
    targets: Targets = "foe"
    free: bool = False
    uses: Annotated[int, Meta(ge=0, le=99)] = 0
    per: Period = "fight"
    cost: str = ""
    test: str = ""
    damage: str = ""
    piercing: bool = False
    healing: str = ""
    condition: str = ""
    turns: Annotated[int, Meta(ge=0, le=99)] = 1


class ExampleSpec(_Part, frozen=True, kw_only=True):
    """A worked example: what to `try`, and the exact chances and averages that must come of it."""

    name: str
    sheet: str = ""
    against: str = ""
    copies: Annotated[int, Meta(ge=1, le=5)] = 1
    tried: str = msgspec.field(default="", name="try")
    options: dict[str, str | Whole | bool] = {}
    chance: dict[str, str | float] = {}
    average: dict[str, str | float] = {}


class GameSpec(_Part, frozen=True, kw_only=True):
    """A Rolecall game file."""

    game_format: int
    id: str
    title: str
    about: str = ""
    credit: str = ""
    licence: str = ""
    health: str = ""
    money: str = ""
    traits: list[str] = []
    scores: dict[str, FormulaText | NumberSpec] = {}
    gauges: dict[str, FormulaText | GaugeSpec] = {}
    figures: dict[str, FormulaText | FigureSpec] = {}
    tallies: dict[str, FormulaText | NumberSpec] = {}
    ticks: dict[str, str | TickSpec] = {}
    texts: dict[str, str | TextSpec] = {}
    choices: dict[str, list[str] | ChoiceSpec] = {}
    lists: dict[str, ListSpec] = {}
    foe: dict[str, FormulaText | bool | FoeSpec] = {}
    charts: dict[str, dict[str, Whole]] = {}
    conditions: dict[str, str | ConditionSpec] = {}
    options: dict[str, bool | Whole | OptionSpec] = {}
    tests: dict[str, TestSpec] = {}
    rests: dict[str, RestSpec] = {}
    actions: dict[str, ActionSpec] = {}
    creation: list[StepSpec] = []
    advancement: AdvancementSpec | None = None
    fight: FightSpec | None = None
    tables: dict[str, TableSpec] = {}
    entries: dict[str, dict[str, str | EntrySpec]] = {}
    abilities: dict[str, AbilitySpec] = {}
    bestiary: dict[str, str | BestiarySpec] = {}
    random_tables: dict[str, list[str]] = {}
    examples: list[ExampleSpec] = []


def as_list(words: Words) -> list[str]:
    return [words] if isinstance(words, str) else words


def game_file_schema() -> dict[str, Any]:
    """Returns the JSON Schema that is published for other editors."""
    schema = msgspec.json.schema(GameSpec)
    for part in schema["$defs"].values():
        if others := part.get("properties", {}).pop(OTHERS, None):
            part["additionalProperties"] = others["additionalProperties"]
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}
