"""The outline of an Encounter Critical sheet."""

from collections.abc import Sequence

from rolecall.gamekit.abilities import abilities_group
from rolecall.gamekit.conditions import conditions_group, modified
from rolecall.gamekit.outline.groups import Group, Outline
from rolecall.gamekit.outline.parts import (
    AddEntry,
    Amount,
    Cell,
    Figures,
    Flag,
    Glance,
    History,
    Items,
    Remark,
)
from rolecall.gamekit.parsing.tokens import damage
from rolecall.games.encounter_critical import creation, downtime, figures, spells
from rolecall.games.encounter_critical.content import (
    HP,
    MELEE,
    MISSILE,
    MODIFIERS,
    SAVE,
    SCORES,
    AttackProfile,
    CharacterClass,
    Content,
    Item,
    Mutation,
    Trait,
    figure_text,
)
from rolecall.games.encounter_critical.figures import damage_text, figure
from rolecall.games.encounter_critical.sheet import Career, Gear, Mutated, Sheet
from rolecall.merge.fields import with_new_id
from rolecall.packs.entries import Entry
from rolecall.structs import replace
from rolecall.text import clauses


def _has_figures(sheet: Sheet) -> bool:
    """A draft has none before its scores are rolled."""
    return bool(sheet.scores or sheet.overrides)


def _figure(sheet: Sheet, name: str) -> str:
    # Every figure of a foe is set by hand, so saying so would only be noise.
    by_hand = sheet.kind == "character" and name in sheet.overrides
    return clauses(figure_text(name, figure(sheet, name).value), by_hand and "by hand")


def _score(sheet: Sheet, code: str) -> str:
    rolled = sheet.rolled(code)
    return clauses(
        _figure(sheet, code), rolled not in (None, figure(sheet, code).value) and f"rolled {rolled}"
    )


def _hit_points(sheet: Sheet) -> tuple[str, str] | None:
    has_any = sheet.classes or HP in sheet.overrides or sheet.damage
    return (HP, f"{figures.hp(sheet)}/{_figure(sheet, HP)}") if has_any else None


def _chance(title: str, skill: str) -> Glance[Sheet]:
    return Glance(title, 4, lambda sheet: f"{figure(sheet, skill).value}%")


def _usual_attack(sheet: Sheet) -> str:
    usual = figures.attacks(sheet)[0]
    return f"{usual.name} {damage_text(sheet, usual)}"


def _progress(sheet: Sheet, career: Career) -> list[str]:
    entry = career.entry
    xp = f"{figures.xp(sheet, career).value} of {entry.xp_for(career.level + 1)} XP"
    deed = f"{'Deed, done' if career.deed else 'Deed'}: {entry.deed}" if entry.deed else ""
    return [" · ".join(filter(None, (xp, deed)))]


def does(trait: Trait) -> str:
    return trait.does or trait.text


def _gear_title(gear: Gear) -> str:
    count = f" ×{gear.count}" if gear.count > 1 else ""
    return f"{gear.name}{count}{'' if gear.in_use else ' (not in use)'}"


def _with_careers(sheet: Sheet, careers: tuple[Career, ...]) -> Sheet:
    """Whatever came with a level goes when that is lowered."""
    for place, new in enumerate(careers):
        while sheet.classes[place].level > new.level:
            sheet = downtime.taken_back(sheet, sheet.classes[place])
            careers = sheet.classes
    return replace(sheet, classes=careers)


def _with_class(sheet: Sheet, entry: CharacterClass) -> Sheet:
    return creation.set_classes(sheet, [*(each.entry for each in sheet.classes), entry])


def _new_mutations(sheet: Sheet, content: Content) -> Sequence[Entry]:
    held = {each.name for each in sheet.mutations}
    return [each for each in content.mutations if each.name not in held]


def _with_mutation(sheet: Sheet, entry: Mutation) -> Sheet:
    return replace(sheet, mutations=(*sheet.mutations, with_new_id(Mutated(entry, granted=True))))


def _new_item(name: str) -> Item:
    return Item(name=name)


RACE = Remark[Sheet]("Race", words=lambda sheet: sheet.lineage)
ORIGINS = Items[Sheet, Trait](
    "Race",
    "races",
    also=("forms",),
    keyword="Race",
    is_second_view=True,
    read=lambda sheet: [*sheet.races, *sheet.forms],
)
APPROVED = Flag[Sheet](
    "JM approves",
    "approved",
    when=lambda sheet: any(race.needs_approval for race in sheet.races),
    line=lambda sheet: ("JM", "approved" if sheet.approved else "awaiting approval"),
)
EXPANDED = Flag[Sheet](
    "Expanded chart",
    "expanded",
    line=lambda sheet: ("Mutation charts", "core and expanded") if sheet.expanded else None,
)
CLASSES = Items[Sheet, Career](
    "Classes",
    "classes",
    also=("portrait",),
    keyword="Class",
    state=lambda sheet, each: clauses(
        f"level {each.level}", f"{figures.xp(sheet, each).value} XP", each.deed and "deed done"
    ),
    title=lambda each: f"{each.name}, level {each.level}",
    details=_progress,
    write=_with_careers,
    removable=False,
    cells=(
        Cell("Class", "name", bold=True, fixed=True, detail=lambda _, each: f"Deed: {each.entry.deed}"),
        Cell("Level", "level", 44, kind=int, low=1, high=figures.MAX_LEVEL),
        Cell("Next at", lambda _, each: each.entry.xp_for(each.level + 1), 60, centred=True),
        Cell("Deed", "deed", 44, kind=bool),
    ),
    adding=(
        AddEntry(
            "Add a class",
            lambda _, content: content.classes,
            _with_class,
            when=lambda sheet: len(sheet.classes) < 2,
        ),
    ),
    empty="No class.",
    glances=(
        Glance("Level", 3, lambda sheet: "/".join(str(each.level) for each in sheet.classes)),
        Glance("XP", 6, lambda sheet: f"{figures.total_xp(sheet):,}" if sheet.classes else ""),
    ),
)
SUBCLASSES = Items[Sheet, Entry](
    "Subclass of",
    keyword="Subclass of",
    is_second_view=True,
    read=lambda sheet: [
        Entry(name=each.entry.subclass_of) for each in sheet.classes if each.entry.subclass_of
    ],
)
LEARN_SPELL = AddEntry[Sheet]("Learn a spell…", spells.learnable, spells.learn, title="Learn a spell")
HIT_POINTS = Amount[Sheet](
    HP,
    "damage",
    read=figures.hp,
    write=lambda sheet, left: replace(sheet, damage=figure(sheet, HP).value - left),
    line=_hit_points,
)
ROLLED_SCORES = Figures[Sheet](
    "Scores",
    "scores",
    also=("overrides",),
    names=lambda sheet: [code for code in SCORES if sheet.has_score(code)],
    figure=figure,
    words=_score,
    by_hand=Sheet.with_override,
    titles=SCORES,
    in_play=True,
)
MUTATIONS = Items[Sheet, Mutated](
    "Mutations",
    "mutations",
    keyword="Mutation",
    state=lambda _, each: clauses(each.origin, each.granted and "granted", each.note),
    details=lambda _, each: [does(each.entry), each.note],
    cells=(
        Cell("Mutation", "name", bold=True, fixed=True, detail=lambda _, each: does(each.entry)),
        Cell("Chart and roll", "origin", 160, fixed=True),
        Cell("Granted", "granted", 60, kind=bool),
        Cell("Note", "note", 90, placeholder="…"),
    ),
    adding=(
        AddEntry(
            "Choose one",
            _new_mutations,
            _with_mutation,
            lambda name: Mutation(name=name),
            title="Choose a mutation",
        ),
    ),
    empty="None, so far.",
    in_play=True,
)
ATTACKS = Items[Sheet, AttackProfile](
    "Attacks",
    when=_has_figures,
    read=figures.attacks,
    write=figures.with_attacks,
    state=lambda sheet, each: f"{figure(sheet, each.skill).value}%, {damage_text(sheet, each)}",
    cells=(
        Cell("Attack", "name", bold=True),
        Cell("Kind", "reach", 70, choices=lambda _: {"melee": "Melee", "missile": "Missile"}),
        Cell(
            "Hit",
            lambda sheet, each: f"{modified(figure(sheet, each.skill), sheet.conditions).value}%",
            42,
            centred=True,
        ),
        Cell(
            "Damage",
            "dice",
            64,
            write=lambda each, dice: replace(each, dice=damage(dice)),
            words=damage_text,
            centred=True,
        ),
        Cell("Grabs", "grapples", 44, kind=bool),
        Cell("Natural", "natural", 52, kind=bool),
    ),
    glances=(
        _chance("Melee", MELEE),
        _chance("Missile", MISSILE),
        _chance("Save", SAVE),
        Glance("Attack", 18, _usual_attack),
    ),
)
OWN_ATTACKS = Items[Sheet, AttackProfile]("Attacks", "own_attacks", keyword="Attack", is_second_view=True)
DAMAGE_MODIFIERS = Figures[Sheet](
    "Modifiers",
    when=_has_figures,
    names=lambda _: MODIFIERS,
    figure=figure,
    words=_figure,
    by_hand=Sheet.with_override,
)
SKILLS = Figures[Sheet](
    "Skills",
    when=_has_figures,
    names=figures.skills,
    figure=figure,
    words=_figure,
    by_hand=Sheet.with_override,
)
GEAR = Items[Sheet, Gear](
    "Gear",
    "gear",
    keyword="Gear",
    state=lambda _, each: clauses(
        each.count > 1 and f"× {each.count}", not each.in_use and "not in use", each.note
    ),
    title=_gear_title,
    details=lambda _, each: [does(each.entry), each.note],
    cells=(
        Cell("Item", "entry.name", bold=True, detail=lambda _, each: does(each.entry)),
        Cell("Count", "count", 48, kind=int, low=1, in_play=True),
        Cell("In use", "in_use", 50, kind=bool, in_play=True),
        Cell("Note", "note", 90, placeholder="…"),
    ),
    adding=(
        AddEntry("Buy…", lambda _, content: content.items, creation.buy, _new_item, title="Buy"),
        AddEntry(
            "Add for free…", lambda _, content: content.items, creation.give, _new_item, title="Add for free"
        ),
    ),
    empty="Nothing but ambition.",
    in_play=True,
)
CREDITS = Amount[Sheet](
    "Gold Credits",
    "credits",
    also=("credits_roll",),
    low=-999_999,
    high=99_999_999,
    balance=True,
    line=lambda sheet: ("Gold Credits", str(sheet.credits)) if sheet.credits or sheet.credits_roll else None,
)
_SHRINKS = Remark[Sheet](
    "Shrinks",
    "shrunk_bonus",
    also=("shrunk_penalty",),
    words=lambda sheet: clauses(sheet.shrunk_bonus, sheet.shrunk_penalty),
)
_HOW_ROLLED = Remark[Sheet]("How rolled", "score_rolls", words=lambda sheet: sheet.how_rolled)

OUTLINE = Outline[Sheet](
    Group(
        "Character",
        [
            History("Kind", "kind"),
            RACE,
            ORIGINS,
            _SHRINKS,
            APPROVED,
            _HOW_ROLLED,
            EXPANDED,
            CLASSES,
            SUBCLASSES,
            HIT_POINTS,
        ],
        2,
    ),
    Group("Scores", [ROLLED_SCORES, History("Score charts", "charts")], 9),
    Group("Mutations", [MUTATIONS], 1),
    Group("Attacks", [ATTACKS, OWN_ATTACKS], 7),
    Group("Modifiers", [DAMAGE_MODIFIERS], 8),
    Group("Skills", [SKILLS], 6),
    Group("Gear", [GEAR, CREDITS], 3),
    abilities_group(4),
    conditions_group(0, "%"),
)
