"""The left of the combat dialog: the order of play, and who comes and goes."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QWidget

from rolecall.dice.sources import RandomDice
from rolecall.errors import RolecallError
from rolecall.fight import actions, player_view
from rolecall.model import Chip
from rolecall.structs import replace
from rolecall_gui.combat.combatant import CombatantDialog
from rolecall_gui.combat.controller import FightController
from rolecall_gui.combat.lineup import Lineup
from rolecall_gui.combat.order import OrderList, OrderRow
from rolecall_gui.games.base import ActionPanel
from rolecall_gui.widgets.controls import action, button, check, label
from rolecall_gui.widgets.dialogs import Form, ask_text
from rolecall_gui.widgets.layout import column, holder, row
from rolecall_gui.widgets.odds_bar import odds_shown
from rolecall_gui.widgets.text import caption, tr
from rolecall_gui.workspace import Workspace


class OrderPane(QWidget):
    def __init__(self, workspace: Workspace, controller: FightController, panel: ActionPanel) -> None:
        super().__init__()
        self._workspace, self._controller, self._panel = workspace, controller, panel
        order = self.list = OrderList(workspace)
        order.reordered.connect(self._reorder)
        order.customContextMenuRequested.connect(self._show_menu)
        order.doubleClicked.connect(self._open_sheet)
        order.selectionModel().currentChanged.connect(self._name_actions)
        action(order, tr("Open the sheet…"), self._open_sheet, "Ctrl+O")
        action(order, tr("Move up"), lambda: order.shift(-1), "Alt+Up")
        action(order, tr("Move down"), lambda: order.shift(1), "Alt+Down")
        action(order, tr("Change side…"), self._change_side)
        self._leave_action = action(order, "", self._leave)
        self._hide_action = action(order, "", self._hide, "Ctrl+Shift+H")
        self._hide_side_action = action(order, "", partial(self._hide, whole_side=True))
        self._hide_button = button(
            tr("Hide"), self._hide, "link", hint=tr("Hide from the player view, or reveal")
        )
        self._leave_button = button(tr("Leave"), self._leave)
        self._add = button(tr("Add…"), self._join, "link", hint=tr("Add combatants"))
        self._tools = holder(
            row(
                button("", lambda: order.shift(-1), icon="up", hint=tr("Move up")),
                button("", lambda: order.shift(1), icon="down", hint=tr("Move down")),
                (button(tr("Sheet…"), self._open_sheet), 1),
                (self._leave_button, 1),
                gap=4,
            )
        )
        self.setLayout(
            column(
                row(label(tr("Order of play"), "heading"), None, self._hide_button, self._add, gap=0),
                (order, 1),
                self._tools,
                gap=4,
            )
        )

    def refresh(self) -> None:
        state, fight = self._controller.state, self._controller.fight
        combat, running = fight.record.combat, self._controller.running
        actor, places, band = combat.current(state) if running else None, [], ""
        aliases = player_view.public_names(fight.record, self._controller.known_as)
        for each in state.lineup():
            chips = (
                [Chip(tr("Left the fight"))]
                if each.left
                else list(map(self._told, combat.wording.chips(state, each)))
            )
            if each.hidden:
                chips.insert(0, Chip(tr("Hidden"), tr("The player view shows nothing of them.")))
            elif aliases[each.id] != each.name:
                chips.append(Chip(tr("Seen as {}").format(aliases[each.id]), tr("In the player view.")))
            health = fight.game.health(each.sheet)
            if figure := combat.wording.beside_health(each):
                health = replace(health, text=f"{health.text} · {figure}")
            previous, band = band, combat.wording.band(state, each)
            places.append(
                OrderRow(
                    each,
                    health,
                    fight.game.headline(each.sheet),
                    [*chips, Chip(each.fate)] if each.fate else chips,
                    band if band != previous else "",
                    acting=each is actor,
                    acted=each.id in state.acted,
                    is_active=combat.is_active(each),
                )
            )
        self.list.show_places(tuple(places))
        self.list.setDragEnabled(running)
        for control in (self._tools, self._add, self._hide_button):
            control.setVisible(running)
        for offered in self.list.actions():
            offered.setEnabled(running)

    def _told(self, chip: Chip) -> Chip:
        hidden = chip.gives_odds and not odds_shown(self._controller.fight.rules)
        return replace(chip, detail="") if hidden else chip

    def _show_menu(self, point: QPoint) -> None:
        if self.list.selected and self._controller.running:
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            for title, offered in self._panel.combatant_actions(self.list.selected).items():
                menu.addAction(caption(title), partial(self._controller.perform, offered))
            menu.addActions(self.list.actions())
            menu.popup(self.list.mapToGlobal(point))

    def _name_actions(self) -> None:
        away = self.list.selected is not None and self.list.selected.left
        self._leave_action.setText(tr("Return to the fight") if away else tr("Leave the fight"))
        self._leave_button.setText(tr("Return") if away else tr("Leave"))
        hidden = self.list.selected is not None and self.list.selected.hidden
        self._hide_action.setText(tr("Reveal to the players") if hidden else tr("Hide from the players"))
        self._hide_side_action.setText(
            tr("Reveal their whole side") if hidden else tr("Hide their whole side")
        )
        self._hide_button.setText(tr("Reveal") if hidden else tr("Hide"))
        self._hide_button.setAccessibleName(self._hide_button.text())

    def _hide(self, whole_side: bool = False) -> None:
        if who := self.list.selected:
            side = (each for each in self._controller.state.lineup() if each.side == who.side)
            group = [each for each in side if each.hidden == who.hidden] if whole_side else [who]
            self.list.setFocus()  # which keeps the selection on them
            self._controller.perform(actions.Hide(tuple(each.id for each in group), not who.hidden))

    def _reorder(self, order: tuple[int, ...]) -> None:
        self._controller.perform(actions.Reorder(tuple(order)))

    def _open_sheet(self) -> None:
        if self.list.selected and self._controller.running:
            CombatantDialog(self.window(), self._controller, self.list.selected.id).show()

    def _leave(self) -> None:
        if who := self.list.selected:
            self._controller.perform(actions.Return(who.id) if who.left else actions.Leave(who.id))

    def _change_side(self) -> None:
        if who := self.list.selected:

            def submit(side: str) -> None:
                self._controller.perform(actions.ChangeSide(who.id, side))

            ask_text(
                self, tr("Which side is {} on?").format(who.name), tr("Side"), tr("Change"), submit, who.side
            )

    def _join(self) -> None:
        fight, present = self._controller.fight, self._controller.state.lineup()
        ids, sides = {each.character_id for each in present}, [each.side for each in present]
        lineup = Lineup(self._workspace, fight.row.campaign_id, fight.game, fight.rules, ids, sides)
        hidden = check(tr("They join hidden from the players"))

        def submit() -> None:
            lineup.add_quick_foe()
            if not lineup.entrants:
                raise RolecallError(tr("Add someone to the line-up first."))
            join = actions.Join(lineup.entrants, hidden.isChecked())
            fight.record.plan(join, RandomDice())  # a refusal must come while the line-up is still on screen
            self._controller.perform(join)

        form = Form(self.window(), tr("Add combatants"), tr("Join the fight"), submit, (lineup, 1), hidden)
        form.resize(880, 560)
        form.open()
