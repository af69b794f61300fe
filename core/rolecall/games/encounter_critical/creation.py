"""Making a character. The draft is a sheet, and any step can be taken again in any order."""

from collections.abc import Mapping, Sequence

from rolecall.dice.rolling import roll
from rolecall.dice.sources import Dice, pick
from rolecall.errors import RuleError
from rolecall.games.encounter_critical.content import SCORES, BodyForm, CharacterClass, Content, Item, Race
from rolecall.games.encounter_critical.figures import shrinkable, tidy
from rolecall.games.encounter_critical.levels import roll_hit_dice, starting_at
from rolecall.games.encounter_critical.mutations import MAX_MUTATIONS, mutate
from rolecall.games.encounter_critical.sheet import Career, Gear, Score, Sheet
from rolecall.games.encounter_critical.spells import random_spells
from rolecall.packs.entries import Entry
from rolecall.structs import replace
from rolecall.text import counted, fold

_CLASSLESS = CharacterClass(name="")


def roll_scores(sheet: Sheet, content: Content, dice: Dice, each: str = "3d6") -> Sheet:
    """Rolls all nine scores, with the dice notation `each` for every one."""
    rolls = {code: roll(each, dice, title) for code, title in SCORES.items()}
    faces = {
        code: tuple(d.face for d in rolled.dice if d.kept and d.sides == 6) for code, rolled in rolls.items()
    }
    return with_rolled(sheet, content, {code: rolled.total for code, rolled in rolls.items()}, faces)


def with_rolled(
    sheet: Sheet, content: Content, totals: Mapping[str, int], faces: Mapping[str, tuple[int, ...]]
) -> Sheet:
    """Returns the sheet with these rolled scores, by code. It copies the pack's charts if it has none."""
    scores = tuple(Score(code, totals[code], faces.get(code, ())) for code in SCORES if code in totals)
    return tidy(replace(sheet, scores=scores, charts=sheet.charts or content.charts))


def missing_scores(sheet: Sheet) -> list[str]:
    """Returns a phrase for the scores that are still to be rolled, or an empty list."""
    count = sum(not sheet.has_score(code) for code in SCORES)
    return [counted(count, "score")] if count else []


def set_races(sheet: Sheet, races: Sequence[Race]) -> Sheet:
    """Sets one or two races, dropping any half-human choice, JM's approval or form that no longer fits."""
    _check_one_or_two(races, "races")
    need_approval = {race.name for race in races if race.needs_approval}
    return tidy(
        replace(
            sheet,
            races=tuple(races),
            forms=tuple(form for form in sheet.forms if form.suits_hybrids or len(races) < 2),
            approved=sheet.approved
            and bool(need_approval)
            and need_approval <= {race.name for race in sheet.races},
        )
    )


def form_forbidden(sheet: Sheet, form: BodyForm) -> str:
    """Returns why the sheet's races can't take the form, or "" if they can."""
    clash = len(sheet.races) > 1 and not form.suits_hybrids
    return f"A character can be a hybrid or a {form.name}, but not both." if clash else ""


def set_forms(sheet: Sheet, forms: Sequence[BodyForm]) -> Sheet:
    """Sets the forms. Of two that exclude each other, such as Evolved and Cave, the later is kept."""
    for form in forms:
        if reason := form_forbidden(sheet, form):
            raise RuleError(reason)
    return replace(sheet, forms=tuple({form.group or form.name: form for form in forms}.values()))


def set_half_human(sheet: Sheet, bonus: str, penalty: str) -> Sheet:
    """Sets which racial bonus and penalty a half-human shrinks: codes from `shrinkable`, or "" for none."""
    for code, allowed, kind in zip((bonus, penalty), shrinkable(sheet), ("bonus", "penalty"), strict=True):
        if code and code not in allowed:
            raise RuleError(f"This character has no {code} {kind} to shrink.")
    return replace(sheet, shrunk_bonus=bonus, shrunk_penalty=penalty)


def random_race(sheet: Sheet, content: Content, dice: Dice) -> Sheet:
    """Rolls races and forms. Standard races come up most, and a third of characters are hybrids."""
    table = [race for race in content.races for _ in range(1 if race.needs_approval else 4)]
    races = [pick(dice, table, "Race")]
    others = [race for race in table if race != races[0]]
    (birth,) = dice.roll(1, 6, "Birth (5 a hybrid, 6 a half-human)")
    if birth >= 5 and others:
        humans = [race for race in others if race.human and birth == 6]
        races.append(humans[0] if humans else pick(dice, others, "Second race"))
    sheet = set_races(replace(sheet, forms=()), races)
    suitable = [form for form in content.forms if not form_forbidden(sheet, form)]
    sheet = set_forms(sheet, [form for form in suitable if dice.roll(1, 8, f"{form.name} (on an 8)")[0] == 8])
    bonuses, penalties = shrinkable(sheet)
    return set_half_human(
        sheet,
        pick(dice, bonuses, "Bonus to shrink") if bonuses else "",
        pick(dice, penalties, "Penalty to shrink") if penalties else "",
    )


def missing_race(sheet: Sheet) -> list[str]:
    """Returns a phrase for each choice of race that is still to be made."""
    bonuses, penalties = shrinkable(sheet)
    wants = {
        "a race": not sheet.races,
        "a bonus to shrink": bonuses and sheet.shrunk_bonus not in bonuses,
        "a penalty to shrink": penalties and sheet.shrunk_penalty not in penalties,
    }
    return [want for want, lacking in wants.items() if lacking]


def roll_mutation(sheet: Sheet, content: Content, dice: Dice, granted: bool = False) -> Sheet:
    """Adds one rolled mutation, using the expanded chart too if `sheet.expanded` is set."""
    return mutate(sheet, content, dice, granted)[0]


def random_mutations(sheet: Sheet, content: Content, dice: Dice) -> Sheet:
    """Replaces the sheet's mutations with up to three random ones."""
    sheet = replace(sheet, mutations=())
    (count,) = dice.roll(1, MAX_MUTATIONS + 1, "How many mutations (one fewer than the face)")
    for _ in range(count - 1):
        sheet = roll_mutation(sheet, content, dice)
    return sheet


def set_classes(sheet: Sheet, classes: Sequence[CharacterClass]) -> Sheet:
    """Sets one or two classes. A class that the sheet already has keeps its level and XP."""
    _check_one_or_two(classes, "classes")
    held = {career.name: career for career in sheet.classes}
    if len(held) == 1 and (only := sheet.classes[0]).level > 1 and len(classes) > 1:
        held[only.name] = replace(only, alone_until=only.level)
    return replace(sheet, classes=tuple(held.get(entry.name) or Career(entry) for entry in classes))


def random_classes(sheet: Sheet, content: Content, dice: Dice) -> Sheet:
    """Picks a random class, and one time in four a second class unrelated to it."""
    first = pick(dice, content.classes, "Class")
    family = first.subclass_of or first.name
    others = [each for each in content.classes if family not in (each.name, each.subclass_of)]
    dual = others and dice.roll(1, 4, "Dual class (on a 4)")[0] == 4
    return set_classes(sheet, [first, pick(dice, others, "Second class")] if dual else [first])


def missing_classes(sheet: Sheet) -> list[str]:
    return [] if sheet.classes else ["a class"]


def credit_dice(sheet: Sheet) -> str:
    """Returns the dice for starting Gold Credits, which the first class decides."""
    return (sheet.classes[0].entry if sheet.classes else _CLASSLESS).credits


def roll_credits(sheet: Sheet, dice: Dice) -> Sheet:
    """Rolls starting Gold Credits in place of any earlier roll. Gear is kept, even if that leaves a debt."""
    rolled = roll(credit_dice(sheet), dice, "Starting Gold Credits")
    earlier = sheet.credits_roll.total if sheet.credits_roll else 0
    return replace(sheet, credits=sheet.credits - earlier + rolled.total, credits_roll=rolled)


def give(sheet: Sheet, item: Item, count: int = 1) -> Sheet:
    """Adds an item free of charge, to the first line of its name. New armour replaces what is worn."""
    for place, each in enumerate(sheet.gear):
        if each.name == item.name:
            return _change_count(sheet, place, count)
    gear = [
        replace(each, in_use=False) if each.entry.kind == item.kind == "armour" else each
        for each in sheet.gear
    ]
    return replace(sheet, gear=(*gear, Gear(item, count)))


def buy(sheet: Sheet, item: Item) -> Sheet:
    """Pays for an item and adds it, or raises RuleError if it costs too much."""
    if item.price > max(0, sheet.credits):
        raise RuleError(f"{item.name} costs {item.price} Gold Credits, and the purse holds {sheet.credits}.")
    return give(replace(sheet, credits=sheet.credits - item.price), item)


def sell(sheet: Sheet, name: str) -> Sheet:
    """Sells one of an item at its full price, from the first line of that name."""
    for place, each in enumerate(sheet.gear):
        if each.name == name:
            return take_away(replace(sheet, credits=sheet.credits + each.entry.price), place)
    raise RuleError(f"This sheet has no {name} to sell.")


def take_away(sheet: Sheet, place: int, count: int = 1) -> Sheet:
    """Takes items from one line of gear. A character who loses the armour they wear puts on a spare."""
    lost = sheet.gear[place]
    sheet = _change_count(sheet, place, -count)
    suits = [each for each in sheet.gear if each.entry.kind == "armour"]
    if lost.entry.kind == "armour" and lost.in_use and suits and not any(each.in_use for each in suits):
        gear = (replace(each, in_use=True) if each is suits[-1] else each for each in sheet.gear)
        return replace(sheet, gear=tuple(gear))
    return sheet


def _change_count(sheet: Sheet, place: int, change: int) -> Sheet:
    line = replace(sheet.gear[place], count=sheet.gear[place].count + change)
    return replace(
        sheet, gear=(*sheet.gear[:place], *([line] if line.count > 0 else []), *sheet.gear[place + 1 :])
    )


def random_gear(sheet: Sheet, content: Content, dice: Dice) -> Sheet:
    """Sells everything back, then buys a weapon, armour, a second weapon and gear while money lasts."""
    refund = sum(each.entry.price * each.count for each in sheet.gear)
    sheet = replace(sheet, gear=(), credits=sheet.credits + refund)
    if sheet.credits_roll is None:
        sheet = roll_credits(sheet, dice)
    for kind in ("weapon", "armour", "weapon", "gear", "gear"):
        reaches = {each.entry.attack.reach for each in sheet.gear if each.entry.attack}
        stock = [
            item
            for item in content.items
            if item.kind == kind
            and item.price <= sheet.credits
            and not (item.attack and item.attack.reach in reaches)
            and all(each.name != item.name for each in sheet.gear)
        ]
        if stock:
            sheet = buy(sheet, pick(dice, stock, f"Which {kind} to buy"))
    return sheet


def missing_gear(sheet: Sheet) -> list[str]:
    """Returns a phrase for a debt or for unrolled Gold Credits, or an empty list."""
    if sheet.credits < 0:
        return [f"{counted(-sheet.credits, 'Gold Credit')} (sell something back)"]
    return [] if sheet.credits_roll else ["a roll for Gold Credits"]


def generate(content: Content, dice: Dice, score_dice: str = "3d6", level: int = 1) -> Sheet:
    """Returns a complete random character, with each class at `level`."""
    sheet = random_race(roll_scores(Sheet(), content, dice, score_dice), content, dice)
    sheet = replace(sheet, expanded=dice.roll(1, 6, "Use the expanded mutation chart (on 4–6)")[0] > 3)
    sheet = random_classes(random_mutations(sheet, content, dice), content, dice)
    sheet = starting_at(random_gear(sheet, content, dice), level)
    return random_spells(roll_hit_dice(sheet, dice), content, dice)


def _check_one_or_two(entries: Sequence[Entry], kind: str) -> None:
    if len(entries) > 2:
        raise RuleError(f"A character has at most two {kind}.")
    if len({fold(entry.name) for entry in entries}) < len(entries):
        raise RuleError(f"The two {kind} must differ.")
