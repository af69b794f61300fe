"""What a Roles fight asks before it starts and when it ends."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from PySide6.QtWidgets import QCheckBox

from rolecall.fight.actions import Entrant
from rolecall.fight.arrivals import Arrival
from rolecall.games.roles.combat.actions import Healing
from rolecall.games.roles.combat.state import Scene
from rolecall.games.roles.content import TEAMS, Content, FightType, RoleEntry
from rolecall.games.roles.sheet import MAX_RATING, Role, Sheet
from rolecall.packs.rules import Rules
from rolecall_gui.games.base import Aftermath, FoeForm, SceneEditor
from rolecall_gui.widgets.controls import DropDown, Field, Number, check, label, show_text, suggest
from rolecall_gui.widgets.drafts import from_plain, left_out_of_drafts
from rolecall_gui.widgets.layout import Card, clear, column, fill, headed, holder, row
from rolecall_gui.widgets.tables.columns import CheckColumn, Column
from rolecall_gui.widgets.tables.records import Records, RecordTable
from rolecall_gui.widgets.text import caption, tooltip, tr


class _Fit(Struct, frozen=True):
    role: RoleEntry
    appropriate: bool


class RolesSceneEditor(SceneEditor):
    def __init__(self, rules: Rules[Content], scene: Scene | None) -> None:
        super().__init__(rules, scene)
        packed = {each.name: each for each in rules.content.fight_types}
        self._start = scene or Scene(tuple(packed.values())[:1])
        self._flips = dict(self._start.flips)
        self._roles: dict[str, RoleEntry] = {}
        chosen = {each.name: each for each in self._start.types}
        self._types = []
        for each in (packed | chosen).values():
            box = check(caption(each.name), self._show_roles, each.name in chosen)
            box.setToolTip(tooltip(each.text))
            self._types.append((each, box))
        self.own = Field(tr("A type of your own"), tr("Or your own type"))
        self.stand_in = label(look="muted", wrap=True)
        self.aggressor, self.way = DropDown(tr("Aggressor")), DropDown(tr("Aggressor's role"))
        self.aggressor.changed.connect(self._offer_ways)
        self.way.changed.connect(self._suggest_type)
        self._content, self._allows_teams = rules.content, rules.chosen(TEAMS) == "on"
        self._ways: dict[str, list[RoleEntry]] = {}
        self._suggested = ""  # the name of a type of its own that a role suggested
        self._teams: dict[str, QCheckBox] = {}
        self._team_boxes = row(gap=6)
        columns = [Column(tr("Role"), "role.name"), CheckColumn(tr("Appropriate"), "appropriate", 86)]
        self.table = RecordTable(tr("Appropriate roles"), columns, self._flip, removable=False, scrolls=True)
        left_out_of_drafts(self.table).setMinimumHeight(150)  # the flips are kept in its place
        kinds = column(*(box for _, box in self._types), self.own, gap=4)
        self._opening = holder(
            column(row(label(tr("Aggressor"), "muted"), (self.aggressor, 1)), self.way, gap=4)
        )
        self._aggressor_to_show = self._start.aggressor  # once they are in the line-up
        fill(kinds, self._opening, self._team_boxes, None)
        self.setLayout(column((row((kinds, 2), (self.table, 3), gap=12), 1), self.stand_in))

    def show_entrants(self, entrants: Sequence[Entrant]) -> None:
        roles = [role.entry for each in entrants for role in each.sheet.roles]
        # Where a quick foe shares a role with someone else, the row is about that someone.
        self._roles = {role.name: role for role in sorted(roles, key=lambda role: not role.any_fight)}
        starters = [each for each in entrants if not (isinstance(each, Arrival) and each.round)]
        self._ways = {each.name: [role.entry for role in each.sheet.usable] for each in starters}
        self.aggressor.offer({each.name: each.name for each in starters})
        if self._aggressor_to_show in self._ways:
            self.aggressor.show_value(self._aggressor_to_show)
            self._aggressor_to_show = ""
        self._offer_ways()
        if self._allows_teams:
            self._offer_teams(starters)
        self._show_roles()

    def leave_out_the_opening(self) -> None:
        self._opening.hide()

    def _offer_teams(self, starters: Sequence[Entrant]) -> None:
        """Shows a box for each side that has enough fighters for a team."""
        sizes = Counter(each.side for each in starters for _ in range(each.count))
        sides = [side for side, size in sizes.items() if size > 1]
        if sides != list(self._teams):
            ticked = self.scene().teams
            clear(self._team_boxes)
            self._teams = {
                side: check(caption(tr("{} team").format(side)), checked=side in ticked) for side in sides
            }
            fill(self._team_boxes, *self._teams.values())
            for box in self._teams.values():
                box.setToolTip(tooltip(tr("This side starts the fight as one team")))

    def _offer_ways(self) -> None:
        roles = {entry: entry.name for entry in self._ways.get(self.aggressor.value, ())}
        self.way.offer({None: tr("Attacking as…")} | roles)

    def _suggest_type(self) -> None:
        """Ticks the type that the aggressor's role suggests. A role that suits none gets its own."""
        if (role := self.way.value) is None:
            return
        suggested = self._content.suggested_type(role)
        for each, box in self._types:
            box.setChecked(suggested is not None and each.name == suggested.name)
        if self.own.value == self._suggested or not suggested:
            self._suggested = "" if suggested else tr("{} contest").format(role.name)
            self.own.setText(self._suggested)
        self._show_roles()

    def scene(self) -> Scene:
        types = [each for each, box in self._types if box.isChecked()]
        if self.own.value:
            is_suggested = self._suggested and self.way.value
            types.append(FightType(name=self.own.value, roles=(self.way.value.name,) if is_suggested else ()))
        teams = tuple(side for side, box in self._teams.items() if box.isChecked())
        aggressor = self._start.aggressor if self._opening.isHidden() else self.aggressor.value or ""
        return Scene(tuple(types), dict(self._flips), aggressor, teams if self._teams else self._start.teams)

    def draft(self) -> dict[str, Any]:
        return {"controls": super().draft(), "flips": dict(self._flips)}

    def show_draft(self, draft: dict[str, Any]) -> None:
        super().show_draft(draft["controls"])
        self._flips = from_plain(draft["flips"], dict[str, bool])
        self._show_roles()

    def _show_roles(self) -> None:
        scene = self.scene()
        self.table.show_records(
            [_Fit(role, scene.appropriate(role)) for _, role in sorted(self._roles.items())]
        )
        made_up = any(each.stand_in for each in scene.types)
        show_text(self.stand_in, tr("The roles that suit this type are a stand-in.") if made_up else "")

    def _flip(self, _: str, rows: Records) -> None:
        scene = self.scene()
        self._flips = {
            fit.role.name: fit.appropriate for fit in rows if fit.appropriate != scene.by_type(fit.role)
        }
        self._show_roles()


class RolesFoeForm(FoeForm):
    def __init__(self, rules: Rules[Content]) -> None:
        super().__init__(rules)
        self.role, self.dice = (
            Field(tr("Foe's role"), tr("The same as the name")),
            Number(tr("Dice"), 1, MAX_RATING, 3),
        )
        suggest(self.role, (entry.name for entry in rules.content.roles))
        self.setLayout(row((headed(tr("Role"), self.role), 1), headed(tr("Dice"), self.dice)))

    def sheet(self, name: str) -> Sheet:
        return Sheet((Role(self.rules.content.role(self.role.value or name), self.dice.value()),))


class RolesAftermath(Aftermath):
    def __init__(self) -> None:
        super().__init__()
        rates = {
            "all": tr("All come back now"),
            "some": tr("Some come back now"),
            "none": tr("Later, from the sheet"),
        }
        self.rate, self.dice = DropDown(tr("Healing"), rates), Number(tr("Dice healed"), 1, 99, 1)
        self.dice.setSuffix(tr(" each"))
        self.dice.setEnabled(False)
        self.rate.changed.connect(self._rate_changed)
        self.dice.changed.connect(self.changed)
        self.setLayout(column(Card(tr("Lost dice"), row((self.rate, 1), self.dice), None)))

    def value(self) -> Healing:
        return Healing({"all": None, "some": self.dice.value(), "none": 0}[self.rate.value])

    def _rate_changed(self) -> None:
        self.dice.setEnabled(self.rate.value == "some")
        self.changed.emit()
