"""The dialog in which a character gains a level."""

from rolecall.dice.rolling import Result
from rolecall.dice.sources import Dice
from rolecall.games.west_sector import force, levels, odds
from rolecall.games.west_sector.content import ATTRIBUTES, HP_METHOD, Content
from rolecall.games.west_sector.sheet import Sheet
from rolecall.structs import replace
from rolecall.text import percent
from rolecall_gui.games.sheet.roll_dialog import RollDialog
from rolecall_gui.games.sheet.view import SheetView
from rolecall_gui.widgets.controls import DropDown, label
from rolecall_gui.widgets.rolls.odds_bar import if_odds
from rolecall_gui.widgets.text import tr


def open_level_up(view: SheetView[Sheet, Content]) -> None:
    sheet, method = view.sheet, view.rules.chosen(HP_METHOD)
    favoured = sheet.character_class.rolls_twice if sheet.character_class else ()
    twice = DropDown(
        tr("Rolls twice"), {code: tr("{} rolls twice").format(ATTRIBUTES[code]) for code in favoured}
    )
    hp = tr("Hit points rise by {}.") if method == "add" else tr("Hit points become {}, if that is more.")
    lead = hp.format(levels.hp_dice(sheet, method)) + tr(" Each attribute rises by 1 if a d20 rolls over it.")
    if spare := max(0, sheet.xp - sheet.level):
        lead += tr(" Experience goes back to 0, so the {} to spare is lost.").format(spare)
    chances = label(look="muted", wrap=True)
    lessons = _lesson_choices(replace(sheet, level=sheet.level + 1), view.rules.content)

    def show_chances() -> None:
        rises = (f"{code} {percent(each)}" for code, each in odds.rise_chances(sheet, twice.value).items())
        chances.setText(if_odds(view.rules, tr("Chance to rise: {}.").format(", ".join(rises))))

    def level_up(old: Sheet, dice: Dice) -> tuple[Sheet, Result]:
        return levels.level_up(old, method, twice.value, dice, [each.value for each in lessons if each.value])

    twice.changed.connect(show_chances)
    show_chances()
    RollDialog(view, tr("Level {}").format(sheet.level + 1), lead, level_up, twice, chances, *lessons).open()


def _lesson_choices(sheet: Sheet, content: Content) -> list[DropDown]:
    """Returns a drop-down for a form and another for a power, each only where the sheet may learn one."""
    titles = (
        (tr("Form to learn"), tr("Pick a new form, or leave it for later")),
        (tr("Power to learn"), tr("Pick a new power, or leave it for later")),
    )
    choices = []
    for (title, later), (due, shelf) in zip(titles, force.lessons_due(sheet, content), strict=True):
        if due:
            offered = {each: tr("Learn {}: {}").format(each.name, each.text).rstrip(": ") for each in shelf}
            choices.append(DropDown(title, {None: later, **offered}))
    return choices
