"""A Roles sheet."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from rolecall.figures import Figure
from rolecall.games.roles import sheet as rules
from rolecall.games.roles.content import ADVANCEMENT, Content, RoleEntry
from rolecall.games.roles.game import RolesGame
from rolecall.games.roles.sheet import MAX_RATING, TOOLS, BonusTool, Role, Sheet
from rolecall.packs.entries import find
from rolecall.structs import replace
from rolecall.text import percent, signed, unused_name
from rolecall_gui import theme
from rolecall_gui.games.base import SheetHost, SheetView
from rolecall_gui.games.common.abilities import AbilityList
from rolecall_gui.games.roles.sheet.dialogs import ContestForm, ask_advancement
from rolecall_gui.games.roles.wording import outcomes_line
from rolecall_gui.widgets import painting
from rolecall_gui.widgets.columns import (
    ButtonColumn,
    CheckColumn,
    ChoiceColumn,
    Column,
    NumberColumn,
    PaintedColumn,
    TextColumn,
)
from rolecall_gui.widgets.controls import Field, Number, button, check, label
from rolecall_gui.widgets.layout import Card, row
from rolecall_gui.widgets.odds_bar import if_odds
from rolecall_gui.widgets.records import Records, RecordTable
from rolecall_gui.widgets.text import breakdown, tooltip, tr


def _paint_dice(painter: QPainter, rect: QRect, role: Role) -> None:
    """Paints a square for each die: solid while it can be rolled, and hollow once it can't."""
    colors = theme.colors()
    size = 13 if role.dice <= 5 else 9 if role.dice <= 12 else 7
    across = max(1, (rect.width() + 2) // (size + 2))
    top = rect.center().y() - ((role.dice - 1) // across + 1) * (size + 2) // 2 + 2
    for die in range(role.dice):
        square = QRect(rect.x() + die % across * (size + 2), top + die // across * (size + 2), size, size)
        solid = die < role.left
        painting.box(
            painter, square, colors.primary if solid else "", "" if solid else colors.faint, size / 4
        )


class RolesSheet(SheetView[Sheet, Content]):
    def __init__(self, host: SheetHost[Sheet]) -> None:
        super().__init__(host)
        self.roles = RecordTable(tr("Roles"), self._role_columns(), self._set_roles, tr("No roles yet."))
        tools = [
            Column(tr("Role"), "name", 104),
            TextColumn(tr("Tools"), "entry.tools", placeholder=tr("Its tools")),
            ChoiceColumn(
                tr("State"), "tools", 92, choices=lambda: {key: tr(text) for key, text in TOOLS.items()}
            ),
            CheckColumn(tr("Required"), "tools_required", 60),
            TextColumn(tr("Note"), "note", 76, placeholder="…"),
        ]
        self.tools = RecordTable(tr("Tools"), tools, self._set_roles, removable=False)
        bonus = [
            TextColumn(tr("Tool"), "name"),
            ChoiceColumn(
                tr("For"), "role", 150, choices=lambda: {role.name: role.name for role in self.sheet.roles}
            ),
            NumberColumn(
                tr("Dice"), "dice", 52, shown=lambda tool: signed(tool.dice), low=1, high=MAX_RATING
            ),
            CheckColumn(tr("In use"), "in_use", 54),
        ]
        empty = tr("A special tool adds dice to a role while it is in use.")
        self.bonus = RecordTable(
            tr("Bonus tools"),
            bonus,
            host.records(lambda sheet, rows: replace(sheet, bonus_tools=rows)),
            empty,
        )

        self.vehicle, self.damage = (
            Field(tr("Vehicle"), tr("None. Name one to track its damage")),
            Number(tr("Damage"), 0, 999),
        )
        self.vehicle.committed.connect(
            host.setter(tr("Name the vehicle"), lambda sheet, name: replace(sheet, vehicle=name))
        )
        self.damage.changed.connect(
            host.setter(tr("Vehicle damage"), lambda sheet, damage: replace(sheet, vehicle_damage=damage))
        )
        self.repair = button(
            tr("Repair"),
            lambda: host.edit(tr("Repair the vehicle"), lambda sheet: replace(sheet, vehicle_damage=0)),
        )
        self._healing = (
            button(
                tr("Heal one die"),
                lambda: host.edit(tr("Heal one die"), lambda old: rules.heal(old, 1)),
                "link",
            ),
            button(tr("Heal all"), lambda: host.edit(tr("Heal all"), rules.heal), "link"),
        )
        self._unfitted = button(tr("Roll with no role"), lambda: self._challenge(None), "link")
        self._add_bonus = button(tr("Add a bonus tool"), self._new_bonus, "link")
        self.situation = Number(tr("Dice for the situation"), -MAX_RATING, MAX_RATING)
        self.situation.setToolTip(tooltip(tr("Dice that the GM adds or takes away, for the next roll")))
        self.situation.changed.connect(self.refresh)
        self._advance = button(tr("Advance…"), lambda: ask_advancement(self), "link")
        contest = button(tr("Contest…"), lambda: ContestForm(self, self._take_situation()).open(), "link")
        self.outcomes = label(look="muted", wrap=True)
        self.shared = check(tr("The party's"), self._share_vehicle)
        self.shared.setToolTip(tooltip(tr("Its damage counts for whoever flies it")))
        self.ability_list = AbilityList(self, RolesGame())
        self.set_cards(
            Card(
                tr("Roles"),
                self.roles,
                row(
                    label(tr("Situation"), "muted"),
                    self.situation,
                    self._unfitted,
                    contest,
                    None,
                    self._advance,
                ),
                self.outcomes,
                tools=(*self._healing, button(tr("Add a role"), self._new_role, "link")),
            ),
            self.ability_list,
            Card(tr("Tools"), self.tools),
            Card(tr("Bonus tools"), self.bonus, tools=(self._add_bonus,)),
            Card(
                tr("Vehicle"),
                row((self.vehicle, 1), self.shared, label(tr("Damage")), self.damage, self.repair),
            ),
        )

    def start_level_up(self) -> None:
        if self._advance.isHidden():
            super().start_level_up()
        ask_advancement(self)

    def _role_columns(self) -> list[Column]:
        return [
            ButtonColumn(
                tr("Roll"),
                lambda role: f"{pool}d4" if (pool := self._pool(role).value) else "",
                56,
                tooltip=self._explain,
                press=lambda place: self._challenge(self.sheet.roles[place].name),
            ),
            TextColumn(
                tr("Role"),
                "name",
                write=self._renamed,
                detail=self._detail,
                tooltip=lambda role: tooltip(
                    "\n".join(filter(None, (role.name, role.entry.text, role.note)))
                ),
                bold=True,
                suggestions=lambda: [entry.name for entry in self.rules.content.roles],
            ),
            PaintedColumn(tr("Left"), "left", 84, tooltip=self._explain, draw=_paint_dice),
            NumberColumn(tr("Dice"), "dice", 46, bold=True, low=1, high=MAX_RATING),
            NumberColumn(tr("Lost"), "lost", 46, high=lambda role: role.dice),
            CheckColumn(tr("Combat"), "entry.combat", 58),
        ]

    def refresh(self) -> None:
        sheet = self.sheet
        unfitted = rules.pool_outside_fight(sheet, None, self.situation.value()).value
        self._unfitted.setToolTip(tooltip((f"{unfitted}d4\n{self._chances(unfitted)}").strip()))
        self._advance.setVisible(self.rules.chosen(ADVANCEMENT) == "on" and bool(sheet.roles))
        self.outcomes.setText(outcomes_line(self.rules.content))
        self.shared.setChecked(sheet.party_vehicle)
        self.shared.setEnabled(bool(sheet.vehicle))
        self.ability_list.refresh()
        self.roles.show_records(sheet.roles)
        self.tools.show_records(sheet.roles)
        self.bonus.show_records(sheet.bonus_tools)
        self.vehicle.show_value(sheet.vehicle)
        self.damage.show_value(sheet.vehicle_damage)
        self.damage.setEnabled(bool(sheet.vehicle))
        self.repair.setEnabled(sheet.vehicle_damage > 0)
        self._add_bonus.setEnabled(bool(sheet.roles))
        for each in self._healing:
            each.setEnabled(any(role.lost for role in sheet.roles))

    def _detail(self, role: Role) -> str:
        pool = rules.pool(self.sheet, role)
        return pool.working if len(pool.parts) > 1 else role.note or role.entry.text

    def _pool(self, role: Role) -> Figure:
        """Returns the dice of the role's next roll, with those for the situation."""
        pool = rules.pool(self.sheet, role)
        return rules.with_situation(pool, self.situation.value()) if pool.value else pool

    def _take_situation(self) -> int:
        """Returns the dice for the situation, which last one roll."""
        dice = self.situation.value()
        self.situation.setValue(0)
        return dice

    def _share_vehicle(self) -> None:
        shared = self.shared.isChecked()
        self.host.edit(tr("Whose vehicle it is"), lambda sheet: replace(sheet, party_vehicle=shared))

    def _explain(self, role: Role) -> str:
        pool = self._pool(role)
        return breakdown(tr("Pool"), pool, self._chances(pool.value))

    def _chances(self, dice: int) -> str:
        chances = rules.challenge_odds(dice, self.rules.content) if dice else {}
        return if_odds(self.rules, "\n".join(f"{name}: {percent(each)}" for name, each in chances.items()))

    def _renamed(self, role: Role, name: str) -> Role:
        """Returns the catalogue's role of that name, or else a custom role with this one's details."""
        catalogue = self.rules.content.roles
        fallback = RoleEntry(name=name) if role.entry.numbers else replace(role.entry, name=name)
        return replace(role, entry=find(catalogue, name) or fallback)

    def _set_roles(self, words: str, roles: Records) -> None:
        self.host.edit(words, lambda sheet: rules.with_roles(sheet, roles))

    def _new_role(self) -> None:
        self.roles.append(
            Role(RoleEntry(name=unused_name(tr("New role"), (role.name for role in self.sheet.roles))), 1)
        )

    def _new_bonus(self) -> None:
        self.bonus.append(BonusTool(tr("Special tool"), self.sheet.roles[0].name))

    def _challenge(self, name: str | None) -> None:
        content, situation = self.rules.content, self._take_situation()
        self.host.roll(
            lambda sheet, dice: rules.challenge(
                sheet, sheet.role(name) if name else None, content, dice, situation
            )
        )
