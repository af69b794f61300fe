"""The left of the fight window: the order of play, and what can be done to those who are selected."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QStackedWidget, QWidget

from rolecall.dice.sources import RandomDice
from rolecall.errors import RolecallError
from rolecall.fight import actions, player_view
from rolecall.fight.actions import Action
from rolecall.fight.groups import group_key
from rolecall.fight.state import AnyCombatant
from rolecall.gamekit.actions import Lift
from rolecall.model import Chip
from rolecall.structs import replace
from rolecall_gui.combat.controller import FightController
from rolecall_gui.combat.preparing.lineup import Lineup
from rolecall_gui.combat.turn_order.combatant import CombatantDialog
from rolecall_gui.combat.turn_order.crowd_forms import (
    ConditionForm,
    DamageForm,
    GroupAttackForm,
    GroupTestForm,
    as_one,
    called,
)
from rolecall_gui.combat.turn_order.order import OrderList
from rolecall_gui.combat.turn_order.order_rows import OrderMember, OrderRow
from rolecall_gui.games.base import FightHost
from rolecall_gui.widgets.controls import action, button, check, label
from rolecall_gui.widgets.dialogs import Form, ask_text
from rolecall_gui.widgets.fitting import FoldingRow, resize_for_text
from rolecall_gui.widgets.layout import column, holder, row
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.rolls.odds_bar import odds_shown
from rolecall_gui.widgets.sending.copy_menu import menu_button
from rolecall_gui.widgets.text import caption, tr
from rolecall_gui.workspace import Workspace


class OrderPane(QWidget):
    def __init__(self, workspace: Workspace, controller: FightController, host: FightHost) -> None:
        super().__init__()
        self._workspace, self._controller, self._host = workspace, controller, host
        self._unfolded = False
        self.menu = QMenu(self)
        order = self.list = OrderList(workspace)
        order.reordered.connect(lambda ids: controller.perform(actions.Reorder(tuple(ids))))
        order.customContextMenuRequested.connect(lambda point: self.menu.popup(order.mapToGlobal(point)))
        order.doubleClicked.connect(self._open_sheet)
        order.selection_changed.connect(self._show_tools)
        order.fold_toggled.connect(self._toggle_fold)
        self._forms = [
            action(order, tr("Damage or heal…"), partial(self._open, DamageForm), "Ctrl+D"),
            action(order, tr("Condition…"), partial(self._open, ConditionForm), "Ctrl+I"),
            action(order, tr("Test…"), partial(self._open, GroupTestForm), "Ctrl+T"),
        ]
        self._go_now = action(order, tr("Go now"), self._give_turn, "Ctrl+G")
        self._sheet = action(order, tr("Open the sheet…"), self._open_sheet, "Ctrl+O")
        self._moves = [
            action(order, tr("Move up"), lambda: order.shift(-1), "Alt+Up"),
            action(order, tr("Move down"), lambda: order.shift(1), "Alt+Down"),
        ]
        self._hide_action = action(order, "", self._hide, "Ctrl+Shift+H")
        self.menu.aboutToShow.connect(self._fill_menu)
        self._add = button(tr("Add…"), self._join, "link", hint=tr("Add combatants"))
        self._add.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # so that after a click, Enter still attacks
        titles = tr("Damage…"), tr("Condition…"), tr("Test…")
        tools = [button(title, each.trigger, "link") for title, each in zip(titles, self._forms, strict=True)]
        more = menu_button(tr("More"), self.menu)
        self._tools = holder(
            FoldingRow(row(*tools[:2], None, gap=0), row(tools[2], None, more, gap=0), gap=0)
        )
        self._hint = label(tr("Select anyone for damage, a condition or a test."), "small", wrap=True)
        self._foot = QStackedWidget()
        self._foot.addWidget(self._hint)
        self._foot.addWidget(self._tools)
        self.heading = label(tr("Order of play"), "heading")
        self.setLayout(column(row(self.heading, None, self._add, gap=0), (order, 1), self._foot, gap=4))
        controller.stepped.connect(self._stepped)

    def refresh(self) -> None:
        controller, running = self._controller, self._controller.running
        state, fight, combat, players = (
            controller.state,
            controller.fight,
            controller.combat,
            controller.players,
        )
        aliases = player_view.public_names(fight.record, controller.public_names)
        actor = combat.current(state) if running else None
        groups: dict[object, list[OrderMember]] = {}
        fallen = []
        for each in state.lineup():
            member = self._member(each, aliases, acting=each is actor)
            if member.is_active or (each.id in players and not each.left):
                groups.setdefault((group_key(each), each.hidden), []).append(member)
            else:
                fallen.append(member)
        rows, band = [], ""
        for members in groups.values():
            previous, band = band, combat.wording.band(state, members[0].combatant)
            rows.append(self._row(members, band if band != previous else ""))
        if fallen:
            words = tr("Out of the fight ({})").format(len(fallen))
            rows.append(OrderRow(f"{'▾' if self._unfolded or not running else '▸'} {words}"))
            rows += [self._row([each]) for each in fallen if self._unfolded or not running]
        self.list.show_rows(tuple(rows), state.order)
        self.list.setDragEnabled(running)
        for control in (self._foot, self._add):
            control.setVisible(running)
        for offered in self.list.actions():
            offered.setEnabled(running)

    def _member(self, each: AnyCombatant, aliases: dict[int, str], acting: bool) -> OrderMember:
        state, fight, combat = self._controller.state, self._controller.fight, self._controller.combat
        chips = [] if each.left else combat.wording.chips(state, each)
        if not odds_shown(fight.rules):
            chips = [replace(chip, detail="") if chip.gives_odds else chip for chip in chips]
        if each.fate or each.left:
            chips.append(Chip(each.fate or tr("Left the fight")))
        if each.hidden:
            chips.insert(0, Chip(tr("Hidden"), tr("The player view shows nothing of them.")))
        elif aliases[each.id] != each.name:
            chips.append(Chip(tr("Seen as {}").format(aliases[each.id]), tr("In the player view.")))
        health = fight.game.health(each.sheet)
        if figure := combat.wording.beside_health(each):
            health = replace(health, text=f"{health.text} · {figure}")
        return OrderMember(each, health, chips, acting, each.id in state.acted, combat.is_active(each))

    def _row(self, members: list[OrderMember], band: str = "") -> OrderRow:
        first = members[0].combatant
        title = first.stem if len(members) > 1 else first.name
        headline = self._controller.fight.game.headline(first.sheet)
        members = sorted(members, key=lambda each: each.combatant.id)
        return OrderRow(title, tuple(members), self._controller.is_friend(first), band, headline)

    @property
    def _chosen(self) -> list[AnyCombatant]:
        """Those who are selected or, with nobody selected, whoever is acting."""
        actor = self._controller.combat.current(self._controller.state)
        return self.list.selected or ([actor] if actor else [])

    def _stepped(self, action: object) -> None:
        if not isinstance(action, actions.Reorder | actions.Hide):
            self.list.select(())

    def _toggle_fold(self) -> None:
        self._unfolded = not self._unfolded
        self.refresh()

    def _show_tools(self) -> None:
        count = len(self.list.selected)
        self._foot.setCurrentIndex(1 if count else 0)
        self.heading.setText((tr("{} selected").format(count) if count > 1 else tr("Order of play")).upper())

    def _fill_menu(self) -> None:
        menu, controller, group = self.menu, self._controller, self._chosen
        menu.clear()
        if not (group and controller.running):
            return
        combat, first = controller.combat, group[0]
        waiting = [each for each in combat.waiting(controller.state) if each in group]

        def offer(title: str, action: Action) -> None:
            menu.addAction(caption(title), partial(controller.perform, action))

        menu.addActions(self._forms)
        for name in dict.fromkeys(each.name for who in group for each in combat.conditions_of(who)):
            holders = (who for who in group if any(each.name == name for each in combat.conditions_of(who)))
            offer(tr("End {}").format(name), as_one(Lift(who.id, name) for who in holders))
        menu.addSeparator()
        if waiting and (actor := combat.current(controller.state)):
            menu.addAction(tr("Attack with them…"), partial(self._attack_with, waiting))
            if len(group) == 1 and first.id != actor.id:
                menu.addAction(self._go_now)
        for title in controller.choices.gm_actions(controller.state, first):
            own = (controller.choices.gm_actions(controller.state, each).get(title) for each in group)
            offer(title, as_one(filter(None, own)))
        menu.addActions([self._sheet, *self._moves])
        menu.addSeparator()
        self._hide_action.setText(
            tr("Reveal to the players") if first.hidden else tr("Hide from the players")
        )
        menu.addAction(self._hide_action)
        menu.addAction(tr("Change side…"), self._change_side)
        comes_or_goes = actions.Return if first.left else actions.Leave
        alike = (comes_or_goes(each.id) for each in group if each.left == first.left)
        offer(tr("Return to the fight") if first.left else tr("Leave the fight"), as_one(alike))
        menu.addSeparator()
        side = [each for each in controller.state.lineup() if each.side == first.side]
        menu.addAction(tr("Select their whole side"), partial(self.list.select, [each.id for each in side]))
        if able := tuple(each.id for each in side if combat.is_active(each)):
            offer(tr("Their whole side flees"), actions.Withdraw(able))
            offer(tr("Their whole side surrenders"), actions.Withdraw(able, surrender=True))

    def _open(self, form: Callable[[QWidget, FightController, Sequence[AnyCombatant]], Form]) -> None:
        with reporting(self):
            if not (group := [each for each in self._chosen if not each.left]):
                raise RolecallError(tr("Select someone who is in the fight first."))
            form(self.window(), self._controller, group).open()

    def _attack_with(self, group: Sequence[AnyCombatant]) -> None:
        GroupAttackForm(self.window(), self._controller, self._host, group).open()

    def _give_turn(self) -> None:
        if selected := self.list.selected:
            self._controller.perform(actions.GiveTurn(selected[0].id))

    def _hide(self) -> None:
        if group := self._chosen:
            self._controller.perform(actions.Hide(tuple(each.id for each in group), not group[0].hidden))

    def _open_sheet(self) -> None:
        if self._chosen and self._controller.running:
            CombatantDialog(self.window(), self._controller, self._chosen[0].id).show()

    def _change_side(self) -> None:
        group = self._chosen

        def submit(side: str) -> None:
            self._controller.perform(as_one(actions.ChangeSide(each.id, side) for each in group))

        ask_text(
            self,
            tr("A new side for {}").format(called(group)),
            tr("Side"),
            tr("Change"),
            submit,
            group[0].side,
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
        resize_for_text(form, 880, 560)
        form.open()
