"""The printed layout of a Roles sheet."""

from rolecall.games.roles.game import RolesGame
from rolecall.games.roles.sheet import Role, Sheet, pool
from rolecall.text import signed
from rolecall_gui.games.common.abilities import abilities_block
from rolecall_gui.games.roles.wording import outcomes_line
from rolecall_gui.paper import drawing
from rolecall_gui.paper.blocks import Block, beside, blank_lines, entry, ruled, section, stack, table, text
from rolecall_gui.paper.boxes import Score, scores, stand_in_note, starred, ticks
from rolecall_gui.widgets.text import tr


def paper(sheet: Sheet) -> Block:
    """Returns the block that prints the sheet."""
    roles = (_role(sheet, role) for role in sheet.roles)
    entries = (*(role.entry for role in sheet.roles), *(each.entry for each in sheet.abilities))
    return stack(
        section(
            tr("Roles"), *roles, blank_lines(2 * (not sheet.roles)), aside=tr("Tick a box for each die lost")
        ),
        text(outcomes_line(RolesGame().shipped) + tr(" A pack may replace them."), drawing.SMALL),
        abilities_block(sheet.abilities),
        beside((_bonus_tools(sheet), 3), (_vehicle(sheet), 2)),
        stand_in_note(any(each.stand_in for each in entries)),
        gap=12,
    )


def _role(sheet: Sheet, role: Role) -> Block:
    about = " · ".join(filter(None, (tr("Combat role") * role.entry.combat, role.entry.text)))
    figure = pool(sheet, role)
    words = stack(
        text(starred(role.name, role.entry.stand_in), drawing.Style(13, True)),
        text(about, drawing.Style(8.5, color=drawing.MUTED)),
        text(_tools(role), drawing.Style(8.5)),
        text(role.note, drawing.Style(8.5)),
    )
    dice = stack(
        ticks(role.dice, role.lost, 20 if role.dice <= 5 else 11),
        text(tr("Pool: {}").format(figure.working), drawing.SMALL) if len(figure.parts) > 1 else None,
    )
    return ruled(
        beside((scores([Score(tr("Dice"), str(role.dice))]), 1), (words, 6), (dice, 2.5), middle=True), 5
    )


def _tools(role: Role) -> str:
    state = {"held": "", "lost": tr("lost"), "substitute": tr("using a substitute")}[role.tools]
    notes = ", ".join(filter(None, (tr("required") * role.tools_required, state)))
    words = " ".join(filter(None, (role.entry.tools, notes and f"({notes})")))
    return words and tr("Tools: {}").format(words)


def _bonus_tools(sheet: Sheet) -> Block:
    columns = (tr("Tool"), 4), (tr("For"), 3), (tr("Dice"), 1.1), (tr("In use"), 1.4)
    rows = [
        (
            entry(tool.name),
            text(tool.role),
            text(signed(tool.dice), drawing.STRONG),
            text(tr("Yes")) if tool.in_use else ticks(1),
        )
        for tool in sheet.bonus_tools
    ]
    return section(tr("Bonus tools"), table(columns, rows, max(1, 3 - len(rows))))


def _vehicle(sheet: Sheet) -> Block:
    damage = ticks(max(10, sheet.vehicle_damage), sheet.vehicle_damage, 13)
    if sheet.vehicle_damage > 30:
        damage = text(str(sheet.vehicle_damage), drawing.STRONG)
    name = ruled(entry(sheet.vehicle))
    return section(
        tr("Vehicle"),
        name,
        stack(text(tr("Damage").upper(), drawing.LABEL), damage),
        gap=6,
        aside=tr("The party's") * sheet.party_vehicle,
    )
