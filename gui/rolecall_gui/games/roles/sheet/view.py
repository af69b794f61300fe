"""A Roles sheet's own cards: its roles, with their rolls, and its vehicle."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from rolecall.figures import Figure
from rolecall.games.roles import outline
from rolecall.games.roles import sheet as rules
from rolecall.games.roles.content import ADVANCEMENT, Content, RoleEntry
from rolecall.games.roles.sheet import MAX_RATING, Role, Sheet
from rolecall.packs.entries import find
from rolecall.structs import replace
from rolecall.text import percent
from rolecall_gui import theme
from rolecall_gui.games.roles.sheet.dialogs import ContestForm, ask_advancement
from rolecall_gui.games.roles.wording import outcomes_line
from rolecall_gui.games.sheet.view import OwnCards, SheetView
from rolecall_gui.widgets import painting
from rolecall_gui.widgets.controls import Number, button, label
from rolecall_gui.widgets.layout import Card, row
from rolecall_gui.widgets.rolls.odds_bar import if_odds
from rolecall_gui.widgets.tables.columns import ButtonColumn, Column, PaintedColumn, TextColumn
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
    def own_cards(self) -> OwnCards:
        return {"Roles": [self._roles_card()], "Vehicle": [self._vehicle_card()], "Advancement": []}

    def _roles_card(self) -> Card:
        edit = self.host.edit
        self.roles = self.table(outline.ROLES, dict(enumerate(self._role_columns())))
        self._healing = (
            button(
                tr("Heal one die"), lambda: edit(tr("Heal one die"), lambda old: rules.heal(old, 1)), "link"
            ),
            button(tr("Heal all"), lambda: edit(tr("Heal all"), rules.heal), "link"),
        )
        self._unfitted = button(tr("Roll with no role"), lambda: self._challenge(None), "link")
        self.situation = Number(tr("Dice for the situation"), -MAX_RATING, MAX_RATING)
        self.situation.setToolTip(tooltip(tr("Dice that the GM adds or takes away, for the next roll")))
        self.situation.changed.connect(self.refresh)
        self._advance = button(tr("Advance…"), lambda: ask_advancement(self), "link")
        contest = button(tr("Contest…"), lambda: ContestForm(self, self._take_situation()).open(), "link")
        self.outcomes = label(look="muted", wrap=True)
        rolls = row(
            label(tr("Situation"), "muted"), self.situation, self._unfitted, contest, None, self._advance
        )
        return self.list_card(outline.ROLES, rolls, self.outcomes, tools=self._healing)

    def _vehicle_card(self) -> Card:
        name, self._shared, self.damage = map(
            self.control, (outline.VEHICLE, outline.PARTY_VEHICLE, outline.VEHICLE_DAMAGE)
        )
        self.repair = button(
            tr("Repair"),
            lambda: self.host.edit(tr("Repair the vehicle"), lambda sheet: replace(sheet, vehicle_damage=0)),
        )
        return Card(
            tr("Vehicle"), row((name, 1), self._shared, label(tr("Damage")), self.damage, self.repair)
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
        ]

    def refresh_own(self) -> None:
        sheet = self.sheet
        unfitted = rules.pool_outside_fight(sheet, None, self.situation.value()).value
        self._unfitted.setToolTip(tooltip(f"{unfitted}d4\n{self._chances(unfitted)}".strip()))
        self._advance.setVisible(self.rules.chosen(ADVANCEMENT) == "on" and bool(sheet.roles))
        self.outcomes.setText(outcomes_line(self.rules.content))
        for control in (self._shared, self.damage):
            control.setEnabled(bool(sheet.vehicle))
        self.repair.setEnabled(sheet.vehicle_damage > 0)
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

    def _challenge(self, name: str | None) -> None:
        content, situation = self.rules.content, self._take_situation()
        self.host.roll(
            lambda sheet, dice: rules.challenge(
                sheet, sheet.role(name) if name else None, content, dice, situation
            )
        )
