"""A sensitive's card on the sheet: the Force die, forms and powers."""

from rolecall.games.west_sector import force, outline
from rolecall.games.west_sector.checks import own_check
from rolecall.games.west_sector.combat.usage import wear_chance
from rolecall.games.west_sector.content import Content
from rolecall.games.west_sector.sheet import Sheet
from rolecall.text import counted, listed, percent
from rolecall_gui.games.sheet.view import SheetView
from rolecall_gui.widgets.controls import label, show_text
from rolecall_gui.widgets.layout import Card, fill, row
from rolecall_gui.widgets.rolls.odds_bar import if_odds
from rolecall_gui.widgets.text import tr


def lessons_words(sheet: Sheet, content: Content) -> str:
    """Returns what they may still learn, such as "1 form and 2 powers", or ""."""
    due = zip(force.lessons_due(sheet, content), ("form", "power"), strict=True)
    return listed([counted(count, noun) for (count, _), noun in due if count])


class ForceCard(Card):
    def __init__(self, view: SheetView[Sheet, Content]) -> None:
        super().__init__(tr("The Force"), tools=(*view.adders(outline.FORMS), *view.adders(outline.POWERS)))
        self.forms, self.powers = view.table(outline.FORMS), view.table(outline.POWERS)
        self._view, self.die = view, view.control(outline.FORCE_DIE)
        self.about, self.due = label(look="muted", wrap=True), label(wrap=True)
        top = row(label(tr("Force die"), "muted"), self.die, (self.about, 1), gap=8)
        fill(self.body, top, self.due, self.forms, self.powers)
        view.show_when(self, lambda sheet: sheet.sensitive and sheet.is_character)

    def show_sheet(self, sheet: Sheet) -> None:
        if self.isHidden():
            return
        rules, die = self._view.rules, force.force_die(sheet)
        odds = tr(" A power passes {}, and wears the die {} of the time.").format(
            percent(own_check(sheet, "WIS").odds()["pass"]), percent(wear_chance(die) if die else 0)
        )
        bonus = tr("Form bonus {}.").format(force.form_bonus(sheet.level))
        self.about.setText(bonus + (if_odds(rules, odds) if die else ""))
        due = lessons_words(sheet, rules.content)
        show_text(self.due, due and tr("They may learn {}.").format(due))
