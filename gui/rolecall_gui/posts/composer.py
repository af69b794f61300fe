"""The dialog in which a player writes their post for a round."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from rolecall.dice.rolling import Result
from rolecall.dice.sources import Dice
from rolecall.exchange.posts.writing import Rolled, roll_slots, write_post
from rolecall.fight.posts import Plan
from rolecall.gamekit.posts.rules import Slot
from rolecall.library import campaigns
from rolecall.library.party import party_members
from rolecall.model import Character
from rolecall_gui.posts.forum import ForumChoice
from rolecall_gui.posts.plan_form import PlanForm
from rolecall_gui.widgets.controls import action, button, check, label, narrow_choice, show_text, text_area
from rolecall_gui.widgets.dialogs import Dialog
from rolecall_gui.widgets.drafts import from_plain, to_plain
from rolecall_gui.widgets.fitting import resize_for_text
from rolecall_gui.widgets.layout import Card, clear, column, row
from rolecall_gui.widgets.rolls.odds_bar import OddsBar
from rolecall_gui.widgets.rolls.roller import Roller
from rolecall_gui.widgets.sending.clipboard import copy_text
from rolecall_gui.widgets.text import caption, tr
from rolecall_gui.workspace import Workspace


class Composer(Dialog):
    """Each roll is made once and kept while the post is edited. `log` is given the rolls as they are made."""

    draft_outlasts_restart = True

    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        character: Character,
        game_id: str,
        roller: Roller,
        log: Callable[[Result, str], object],
    ) -> None:
        super().__init__(parent, tr("A post for {}").format(character.name))
        self.subject = f"{character.id}/{game_id}"
        game, campaign = (
            workspace.library.games[game_id],
            campaigns.get(workspace.library, character.campaign_id),
        )
        self._campaign_rules = campaigns.rules(workspace.library, campaign, game_id)
        self._rules = game.post_rules(game.combat(self._campaign_rules))
        sheet, members = character.sheets[game_id], party_members.members(workspace.library, campaign.id)
        others = {each.name: each.sheets[game_id] for each in members if game_id in each.sheets}
        self._state = self._rules.alone(character.name, sheet)
        self._stations = {tr("On foot"): self._state} | self._rules.stations(
            character.name, sheet, others, character.id
        )
        self.station = narrow_choice(tr("Posting as"))
        self.station.offer({title: title for title in self._stations})
        self.station.changed.connect(self._take_station)
        self._who, self._log, self.roller = self._state.combatants[1], log, roller
        self._ticks: dict[Slot, QCheckBox] = {}
        self._rolled: dict[Slot, Rolled] = {}
        self.form, self._slots = PlanForm(typed_target=True), QGridLayout()
        self.odds, self.working = OddsBar(lambda: self._campaign_rules), label(look="muted", wrap=True)
        self.prose = text_area(tr("Prose"), tr("What they do and say"))
        self.preview = text_area(tr("The post"), read_only=True)
        self.forum = ForumChoice(workspace, campaign.id)
        self.confirm = button(tr("Roll and copy"), self._roll_and_copy, "primary", "dice", "Ctrl+Enter")
        action(self, "", self.confirm.click, "Ctrl+Return")
        writing = column(
            self.station,
            self.form,
            self.odds,
            self.working,
            (self.prose, 1),
            Card(tr("Rolls"), self._slots, tools=(roller.switch,)),
        )
        reading = column(row(label(tr("The post"), "heading"), None, self.forum), (self.preview, 1))
        buttons = row(None, button(tr("Close"), self.reject), self.confirm)
        title = label(self.windowTitle(), "subtitle", wrap=True)
        self.setLayout(
            column(title, (row((writing, 1), (reading, 1), gap=16), 1), roller, buttons, margin=18, gap=12)
        )
        self.form.changed.connect(lambda: self._show_plan(self.form.plan))
        for signal in (
            self.form.target_name.textChanged,
            self.form.detail.textChanged,
            self.prose.textChanged,
            self.forum.changed,
        ):
            signal.connect(self._show_post)
        self.station.setVisible(len(self._stations) > 1)
        self._take_station()
        resize_for_text(self, 940, 600)
        self.form.action.setFocus()

    @property
    def _ticked(self) -> list[Slot]:
        return [slot for slot, box in self._ticks.items() if box.isChecked()]

    def starting_point(self) -> object:
        """Returns nothing of the sheet. Each roll is kept with its slot, and goes if that changes."""
        return None

    def draft(self) -> dict[str, Any]:
        return {
            "station": self.station.value,
            "plan": to_plain(self.form.plan),
            "target": self.form.target_name.text(),
            "prose": self.prose.toPlainText(),
            "ticks": {slot.label: box.isChecked() for slot, box in self._ticks.items()},
            "rolled": to_plain(list(self._rolled.items())),
        }

    def show_draft(self, draft: dict[str, Any]) -> None:
        self.roller.cancel()
        self._rolled = dict(from_plain(draft["rolled"], list[tuple[Slot, Rolled]]))
        self.station.show_value(draft["station"])
        self._take_station()
        plan = from_plain(draft["plan"], Plan)
        if self._rules.move(self._state, self._who, plan):
            self._show_plan(plan)
        for slot, box in self._ticks.items():
            box.setChecked(draft["ticks"].get(slot.label, slot.usual))
        self.form.target_name.setText(draft["target"])
        self.prose.setPlainText(draft["prose"])
        self._show_post()

    def draft_notice(self) -> str:
        if self._rolled:
            return tr("This is as you left it, with the same rolls. For a new round:")
        return super().draft_notice()

    def _take_station(self) -> None:
        self._state = self._stations[self.station.value]
        self._who = self._state.combatants[1]
        self._show_plan(Plan(self._rules.moves(self._state, self._who)[0].key))

    def _show_plan(self, plan: Plan) -> None:
        self.form.show_plan(self._rules, self._state, self._who.id, plan, {})
        cost, outlook = self._rules.prospect(self._state, self._who, plan)
        self.odds.show_odds(*((tr(name), chance, colour) for name, chance, colour in outlook.shares))
        takes = tr("Takes {}.").format(cost) if cost else ""
        show_text(self.working, f"{takes} {outlook.working}".strip())
        was = {slot: box.isChecked() for slot, box in self._ticks.items()}
        self._ticks, before = {}, self.roller.switch
        clear(self._slots)
        for place, slot in enumerate(self._rules.slots(self._state, self._who, plan)):
            box = self._ticks[slot] = check(
                caption(f"{slot.label}, {slot.dice}"), self._show_post, was.get(slot, slot.usual)
            )
            self._slots.addWidget(box, place // 2, place % 2)
            self.setTabOrder(before, before := box)
        self._show_post()

    def _show_post(self) -> None:
        ticked = self._ticked
        rolled = [each for slot in ticked for each in self._rolled.get(slot, ())]
        target, prose = self.form.target_name.value, self.prose.toPlainText()
        post = write_post(self._rules, self._state, self.form.plan, target, prose, rolled, self.forum.value)
        self.preview.setPlainText(post)
        self.confirm.setText(
            tr("Copy") if all(slot in self._rolled for slot in ticked) else tr("Roll and copy")
        )
        self.confirm.setAccessibleName(self.confirm.text())

    def _roll_and_copy(self) -> None:
        self.form.detail.commit()
        due = [slot for slot in self._ticked if slot not in self._rolled]

        def job(dice: Dice) -> None:
            if rolled := roll_slots(due, dice):
                self._log(Result(tr("Post"), tuple(roll for _, roll in rolled)), self._who.name)
            self._rolled |= {slot: [each for each in rolled if each[0] == slot] for slot in due}
            self._show_post()
            copy_text(self, self.preview.toPlainText(), self.forum.value)

        self.roller.run(job)
