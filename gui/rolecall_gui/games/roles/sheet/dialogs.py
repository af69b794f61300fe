"""The dialog for advancement."""

from msgspec import Struct

from rolecall.dice.rolling import Result
from rolecall.dice.sources import Dice
from rolecall.games.roles.advancement import MOST_DICE, advance, advancement_chance
from rolecall.games.roles.content import Content
from rolecall.games.roles.sheet import Role, Sheet
from rolecall.text import percent
from rolecall_gui.games.sheet.roll_dialog import RollDialog
from rolecall_gui.games.sheet.view import SheetView
from rolecall_gui.widgets.rolls.odds_bar import if_odds
from rolecall_gui.widgets.tables.columns import CheckColumn, Column, TextColumn
from rolecall_gui.widgets.tables.records import RecordTable
from rolecall_gui.widgets.text import tr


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
