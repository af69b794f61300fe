"""Changing the wizard's choices on a character who has been played. Every roll is kept."""

from rolecall.games.west_sector import force
from rolecall.games.west_sector.content import CharacterClass
from rolecall.games.west_sector.creation import WizardDraft
from rolecall.games.west_sector.sheet import HP, Gain, Sheet, hit_dice_name
from rolecall.games.west_sector.sheet_edits import with_class
from rolecall.structs import replace


def draft_of(sheet: Sheet) -> WizardDraft:
    """Returns the choices that a sheet was made with, apart from its equipment."""
    codes = sheet.score_rolls.swap if sheet.score_rolls else ()
    swap = (codes[0], codes[1]) if len(codes) == 2 else None
    rolled = WizardDraft(sheet.scores, swap).scores  # a swap undoes itself
    powers: tuple[force.Lesson, ...] = tuple(each.entry for each in sheet.powers)
    return WizardDraft(
        rolled,
        swap,
        sheet.species,
        sheet.character_class,
        level=sheet.level,
        sensitive=_own_tick(sheet),
        picked=(*powers, *(each.entry for each in sheet.forms)),
    )


def _own_tick(sheet: Sheet) -> bool | None:
    by_class = bool(sheet.character_class and sheet.character_class.sensitive)
    return None if sheet.sensitive == by_class else sheet.sensitive


def rebuilt(sheet: Sheet, draft: WizardDraft) -> Sheet:
    """Returns the sheet with the draft's choices. Its wounds, gear, experience and levels stay."""
    wounds, old = sheet.max_hp - sheet.hp, draft_of(sheet)
    record = sheet.score_rolls
    for swap in (old.swap, draft.swap) if old.swap != draft.swap else ():
        record = record.swapped(*swap) if record and swap else record
    after = replace(sheet, scores=draft.scores, score_rolls=record, species=draft.species)
    if (chosen := draft.character_class) and chosen != sheet.character_class:
        after = _with_hit_die(with_class(after, chosen), sheet.character_class, chosen)
    if (draft.lessons, draft.is_sensitive) != (old.lessons, old.is_sensitive):
        forms = tuple(each for each in sheet.forms if each.entry in draft.lessons)
        powers = tuple(each for each in sheet.powers if each.entry in draft.lessons)
        new = (each for each in draft.lessons if each not in old.picked)
        after = force.with_lessons(replace(after, forms=forms, powers=powers), new)
        after = replace(  # in the order that they were picked, which is how levels take them back
            after,
            forms=tuple(sorted(after.forms, key=lambda each: draft.lessons.index(each.entry))),
            powers=tuple(sorted(after.powers, key=lambda each: draft.lessons.index(each.entry))),
        )
    hp = max(1, after.max_hp - wounds) if sheet.hp else 0
    return replace(after, sensitive=draft.is_sensitive, hp=min(hp, after.max_hp))


def _with_hit_die(sheet: Sheet, old: CharacterClass | None, new: CharacterClass) -> Sheet:
    """Moves the HP rolls to another class's die. One that is too high for it counts as its top face."""

    def moved(gain: Gain) -> Gain:
        if old is None or gain.target != HP:
            return gain
        if gain.name == old.name:
            return replace(gain, name=new.name, amount=new.hp_bonus)
        if not (dice := gain.hit_dice):
            return gain
        if not gain.rolled and gain.amount > dice * old.hit_die:
            return gain  # it came of rolling all their Hit Dice again
        rolled, most = gain.rolled or gain.amount, dice * new.hit_die
        name = gain.name if gain.level else hit_dice_name(dice, new.hit_die)
        return replace(gain, name=name, amount=min(rolled, most), rolled=rolled if rolled > most else 0)

    return replace(sheet, gains=tuple(map(moved, sheet.gains)))


def with_other_class(sheet: Sheet, chosen: CharacterClass) -> Sheet:
    return rebuilt(sheet, replace(draft_of(sheet), character_class=chosen))
