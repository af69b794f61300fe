"""The dialogs of a Roles sheet: a contest, and advancement."""

from msgspec import Struct

from rolecall.dice.rolling import Result
from rolecall.dice.sources import Dice
from rolecall.games.roles.advancement import MOST_DICE, advance, advancement_chance
from rolecall.games.roles.combat.odds import exchange_odds
from rolecall.games.roles.content import Content
from rolecall.games.roles.sheet import MAX_RATING, Role, Sheet, contest, pool_outside_fight
from rolecall.text import percent
from rolecall_gui.games.sheet.roll_dialog import RollDialog
from rolecall_gui.games.sheet.view import SheetView
from rolecall_gui.widgets.controls import DropDown, Number, label
from rolecall_gui.widgets.dialogs import Form
from rolecall_gui.widgets.layout import headed, row
from rolecall_gui.widgets.rolls.odds_bar import OddsBar, if_odds
from rolecall_gui.widgets.tables.columns import CheckColumn, Column, TextColumn
from rolecall_gui.widgets.tables.records import RecordTable
from rolecall_gui.widgets.text import tr


class ContestForm(Form):
    """Asks for a role and the opposing dice, shows the odds, and rolls the contest."""

    def __init__(self, view: SheetView[Sheet, Content], situation: int) -> None:
        roles = {role.name: role.name for role in view.sheet.usable} | {"": tr("No fitting role")}
        role, extra = (
            DropDown(tr("Role"), roles),
            Number(tr("Dice for the situation"), -MAX_RATING, MAX_RATING, situation),
        )
        against, odds = Number(tr("Opposing dice"), 1, 2 * MAX_RATING, 3), OddsBar(lambda: view.rules)
        lead = label(tr("One opposed roll of d6 pools. Nobody loses a die."), "muted")
        choices = row(
            (headed(tr("Role"), role), 1), headed(tr("Situation"), extra), headed(tr("Against"), against)
        )
        super().__init__(view, tr("Contest"), tr("Roll"), self._roll, lead, choices, odds)
        self._view, self.role, self.situation, self.against, self.odds = view, role, extra, against, odds
        for control in (role, extra, against):
            control.changed.connect(self._show_odds)
        self._show_odds()

    def _show_odds(self) -> None:
        sheet, name = self._view.sheet, self.role.value
        pool = pool_outside_fight(sheet, sheet.role(name) if name else None, self.situation.value())
        win, tie, lose = exchange_odds(pool.value, self.against.value())
        self.odds.show_odds((tr("Win"), win, "good"), (tr("Tie"), tie, "faint"), (tr("Lose"), lose, "harm"))

    def _roll(self) -> None:
        name, against, situation = self.role.value, self.against.value(), self.situation.value()
        self._view.host.roll(
            lambda sheet, dice: contest(sheet, sheet.role(name) if name else None, against, dice, situation)
        )


class _Use(Struct, frozen=True):
    role: Role
    used: bool = False
    new_role: str = ""


def ask_advancement(view: SheetView[Sheet, Content]) -> None:
    """Asks which roles were used in the adventure, and rolls for each."""
    content = view.rules.content

    def rule(sheet: Sheet, dice: Dice) -> tuple[Sheet, Result]:
        return advance(
            sheet, {each.role.name: each.new_role for each in table.records if each.used}, content, dice
        )

    def odds(use: _Use) -> str:
        return if_odds(view.rules, f" · {percent(advancement_chance(use.role))}")

    columns = [
        CheckColumn(tr("Used"), "used", 46),
        Column(tr("Role"), "role.name", bold=True),
        Column(tr("Roll"), lambda each: f"{each.role.dice}d6{odds(each)}", 96),
        TextColumn(
            tr("Or start a new role"),
            "new_role",
            140,
            placeholder="…",
            suggestions=lambda: [each.name for each in content.roles],
        ),
    ]
    table: RecordTable = RecordTable(
        tr("Roles used"),
        columns,
        lambda _, rows: table.show_records(rows),
        removable=False,
        scrolls=len(view.sheet.roles) > 7,
    )
    table.show_records([_Use(role) for role in view.sheet.roles])
    lead = tr("Tick the roles used. One whose dice are all even gains a die, up to {}, or starts a new role.")
    RollDialog(view, tr("Advancement"), lead.format(MOST_DICE), rule, table).open()
