"""The printed layouts of a Roles sheet."""

from rolecall.games.roles.content import Content
from rolecall.games.roles.game import RolesGame
from rolecall.games.roles.sheet import Role, Sheet, pool
from rolecall.packs.rules import Rules
from rolecall.text import signed
from rolecall_gui.games.common.paper import abilities_block, ability_entries, ability_items, condition_items
from rolecall_gui.games.roles.wording import outcomes_line
from rolecall_gui.paper import drawing
from rolecall_gui.paper.blocks import (
    Block,
    Strip,
    beside,
    blank_lines,
    entry,
    grid,
    indented,
    ruled,
    section,
    stack,
    table,
    text,
)
from rolecall_gui.paper.boxes import ScoreBox, for_each_copy, scores, ticks
from rolecall_gui.paper.drawing import Style, at
from rolecall_gui.paper.items import WIDEST_CARD, PrintedItem, full_list, packed_line, packed_list
from rolecall_gui.paper.layout import PaperLayout, stand_in_names
from rolecall_gui.widgets.text import tr

_GAME = RolesGame()
_BLANK_ROLES, _BLANK_DICE = 6, 5


def _full(sheet: Sheet, rules: Rules[Content]) -> Block:
    roles = [_role(sheet, role) for role in sheet.roles] or [blank_lines(2)]
    return _page(roles, abilities_block(_GAME.combat(rules), sheet), sheet, rules)


def _blank(rules: Rules[Content]) -> Block:
    lines = stack(
        ruled(text(tr("Role").upper(), drawing.LABEL), 5), ruled(text(tr("Tools").upper(), drawing.LABEL), 5)
    )
    role = _role_row("", lines, ticks(_BLANK_DICE, size=20))
    return _page([role] * _BLANK_ROLES, stack(), Sheet(), rules)


def _page(roles: list[Block], abilities: Block, sheet: Sheet, rules: Rules[Content]) -> Block:
    return stack(
        section(tr("Roles"), *roles, aside=tr("Tick a box for each die lost")),
        section(tr("Challenges"), text(outcomes_line(rules.content), Style(8))),
        abilities,
        full_list(tr("Conditions"), condition_items(_GAME, sheet)),
        beside((_bonus_tools(sheet), 3), (_vehicle(sheet), 2)),
        gap=12,
    )


def _brief(sheet: Sheet, rules: Rules[Content], copies: int) -> Block:
    roles = [_brief_role(sheet, role, copies) for role in sheet.roles]
    tools = [
        PrintedItem(each.name, (each.role, "" if each.in_use else tr("not in use")), figure=signed(each.dice))
        for each in sheet.bonus_tools
    ]
    about = (tr("The party's") if sheet.party_vehicle else "", tr("{} damage").format(sheet.vehicle_damage))
    outcomes = packed_line(tr("Challenges"), outcomes_line(rules.content))

    def top(width: float) -> list[Strip]:
        if width < WIDEST_CARD:  # a card is for a foe, who takes no challenges
            return stack(*roles, gap=4)(width)
        return stack(grid(roles, 116, 12, 4), outcomes, gap=3)(width)

    return stack(
        top,
        packed_list(tr("Bonus tools"), tools),
        packed_list(tr("Vehicle"), [PrintedItem(sheet.vehicle, about)] if sheet.vehicle else []),
        packed_list(tr("Abilities"), ability_items(_GAME.combat(rules), sheet)),
        packed_list(tr("Conditions"), condition_items(_GAME, sheet)),
        gap=3,
    )


def _stand_ins(sheet: Sheet, rules: Rules[Content]) -> list[str]:
    entries = (*_GAME.outline.entries(sheet), *ability_entries(_GAME.combat(rules), sheet))
    return stand_in_names(entries)


def _role(sheet: Sheet, role: Role) -> Block:
    about = " · ".join(filter(None, (tr("Combat role") if role.entry.combat else "", role.entry.text)))
    words = stack(
        text(role.name, Style(13, True)),
        text(about, Style(8.5, color=drawing.MUTED)),
        text(_tools(role), Style(8.5)),
        text(role.note, Style(8.5)),
    )
    dice = stack(
        ticks(role.dice, role.lost, 20 if role.dice <= 5 else 11), text(_pool(sheet, role), drawing.SMALL)
    )
    return _role_row(str(role.dice), words, dice)


def _role_row(dice: str, words: Block, boxes: Block) -> Block:
    return ruled(beside((scores([ScoreBox(tr("Dice"), dice)]), 1), (words, 6), (boxes, 2.5), middle=True), 5)


def _brief_role(sheet: Sheet, role: Role, copies: int) -> Block:
    number = drawing.line(str(role.dice), Style(15, True, align=drawing.CENTRE), 20)
    box = at(0, 1, drawing.box(24, 24, drawing.ACCENT, weight=1.4), at(2, 2, number))
    about = (tr("Combat role") if role.entry.combat else "", _tools(role), _pool(sheet, role), role.note)
    words = stack(
        text(role.name, drawing.STRONG),
        for_each_copy(copies, ticks(role.dice, role.lost)),
        text(" · ".join(filter(None, about)), Style(7, color=drawing.MUTED)),
    )
    return indented(30, box, words)


def _pool(sheet: Sheet, role: Role) -> str:
    figure = pool(sheet, role)
    return tr("Pool: {}").format(figure.working) if len(figure.parts) > 1 else ""


def _tools(role: Role) -> str:
    state = {"held": "", "lost": tr("lost"), "substitute": tr("using a substitute")}[role.tools]
    notes = ", ".join(filter(None, (tr("required") if role.tools_required else "", state)))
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
        aside=tr("The party's") if sheet.party_vehicle else "",
    )


paper = PaperLayout(_full, _brief, _blank, _stand_ins)
