"""A Roles sheet's own cards: its roles and its vehicle."""

from rolecall.games.roles import outline
from rolecall.games.roles import sheet as rules
from rolecall.games.roles.content import Content, RoleEntry
from rolecall.games.roles.sheet import Role, Sheet
from rolecall.packs.entries import find
from rolecall.structs import replace
from rolecall_gui.games.roles.sheet.dialogs import ask_advancement
from rolecall_gui.games.roles.wording import outcomes_line
from rolecall_gui.games.sheet.view import OwnCards, SheetView
from rolecall_gui.widgets.controls import label
from rolecall_gui.widgets.layout import Card, holder, row
from rolecall_gui.widgets.tables.columns import TextColumn
from rolecall_gui.widgets.text import tooltip, tr


class RolesSheet(SheetView[Sheet, Content]):
    def own_cards(self) -> OwnCards:
        return {"Roles": [self._roles_card()], "Vehicle": [self._vehicle_card()], "Advancement": []}

    def _roles_card(self) -> Card:
        name = TextColumn(
            tr("Role"),
            "name",
            write=self._renamed,
            detail=self._detail,
            tooltip=lambda role: tooltip("\n".join(filter(None, (role.name, role.entry.text, role.note)))),
            bold=True,
            suggestions=lambda: [entry.name for entry in self.rules.content.roles],
        )
        self.roles, self.outcomes = self.table(outline.ROLES, {0: name}), label(look="muted", wrap=True)
        return self.list_card(outline.ROLES, self.outcomes)

    def _vehicle_card(self) -> Card:
        name, self._shared, self.damage = map(
            self.control, (outline.VEHICLE, outline.PARTY_VEHICLE, outline.VEHICLE_DAMAGE)
        )
        damage = holder(row(self._shared, label(tr("Damage")), self.damage))
        return Card(tr("Vehicle"), row((name, 1), self.show_when(damage, outline.VEHICLE_DAMAGE.when)))

    def start_level_up(self) -> None:
        if not self.game.levels.next_level(self.sheet, self.rules).is_due:
            super().start_level_up()
        ask_advancement(self)

    def refresh_own(self) -> None:
        self.outcomes.setText(outcomes_line(self.rules.content))

    def _detail(self, role: Role) -> str:
        pool = rules.pool(self.sheet, role)
        return pool.working if len(pool.parts) > 1 else role.note or role.entry.text

    def _renamed(self, role: Role, name: str) -> Role:
        """Returns the catalogue's role of that name, or else a custom role with this one's details."""
        catalogue = self.rules.content.roles
        fallback = RoleEntry(name=name) if role.entry.numbers else replace(role.entry, name=name)
        return replace(role, entry=find(catalogue, name) or fallback)
