"""Rolls on a random table, with each row's odds in view, and acts on the result."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtWidgets import QWidget

from rolecall.dice.rolling import Result
from rolecall.dice.sources import Dice
from rolecall.dice.tables import MOST_DRAWS, RandomTable, draw
from rolecall.errors import RolecallError
from rolecall.journal.secrets import unmarked
from rolecall.library import campaigns, random_tables, table_results
from rolecall.library.kept_rolls import KeptRoll
from rolecall.model import Campaign
from rolecall.text import fold, listed, percent
from rolecall_gui.widgets.controls import Number, button, check, label, show_text
from rolecall_gui.widgets.dialogs import Dialog
from rolecall_gui.widgets.fitting import ShortScroller
from rolecall_gui.widgets.flow import Flow
from rolecall_gui.widgets.layout import Card, column, row
from rolecall_gui.widgets.messages import announce, reporting
from rolecall_gui.widgets.painting import line_height, scaled
from rolecall_gui.widgets.picker import Picker, PickerItem
from rolecall_gui.widgets.rolls.odds_bar import odds_shown
from rolecall_gui.widgets.rolls.roller import Roller
from rolecall_gui.widgets.text import caption, tooltip, tr
from rolecall_gui.workspace import Workspace

_MOST_LINES = 9  # of results, beyond which they scroll


class TableDialog(Dialog):
    """Rolls once as it opens, with real dice if the window behind it uses them."""

    keeps_draft = False

    def __init__(self, parent: QWidget, workspace: Workspace, campaign: Campaign, table: RandomTable) -> None:
        super().__init__(parent, table.name)
        self._workspace, self._campaign, self._table = workspace, campaign, table
        self._result = Result("", ())
        self._loot: dict[str, Callable[[], str]] = {}
        is_real = any(each.switch.isChecked() for each in parent.window().findChildren(Roller))
        self.roller = Roller(workspace.dice)
        self.roller.switch.setChecked(is_real)
        self.verdict, self.working = label(look="subtitle", wrap=True), label(look="muted", wrap=True)
        self.fight = button(tr("Fight"), self._fight, icon="swords")
        self.take = button(tr("Take"), self._take, icon="tag")
        self.keep = button(tr("Keep in the journal"), self._keep, "link", hint=tr("As a secret passage"))
        drawn, offers = QWidget(), Flow()
        drawn.setLayout(column(self.verdict, self.working))
        self._drawn = ShortScroller(drawn, lambda: _MOST_LINES * line_height())
        for each in (self.fight, self.take, self.keep):
            offers.addWidget(each)
        self._shown = Card("", self._drawn, offers)
        self.rows = Picker(tr("Rows"), lines=1, look="")
        self.rows.setMinimumHeight(min(len(table.rows), 8) * (line_height() + 13))
        self.modifier = Number(tr("Modifier"), -100, 100)
        self.draws, self.no_repeats = Number(tr("Draws"), 1, MOST_DRAWS, 1), check(tr("No repeats"))
        doubts = label(look="error", wrap=True)
        again = button(tr("Roll {}").format(table.dice), self._roll, "primary", "dice")
        terms = (label(tr("Modifier")), self.modifier, label(tr("Draws")), self.draws, self.no_repeats)
        buttons = row(self.roller.switch, None, button(tr("Close"), self.reject), again)
        parts = self._shown, self.roller, (self.rows, 1), doubts, row(*terms, None), buttons
        self.setLayout(column(*parts, margin=16, gap=10))
        self.setMinimumWidth(scaled(560))
        show_text(doubts, " ".join(table.doubts))
        again.setDefault(True)
        again.setFocus()
        self._shown.hide()
        self.modifier.changed.connect(self._list_rows)
        self._list_rows()

    def open(self) -> None:
        super().open()
        self._roll()

    def _list_rows(self) -> None:
        items = []
        for each, chance in self._table.odds(self.modifier.value()).items():
            numbers = f"{each.low}–{each.high}" if each.high > each.low else each.low
            words = f"{numbers}   {unmarked(each.text)}"
            odds = percent(chance) if odds_shown(self._campaign) else ""
            items.append(PickerItem(each, words, aside=odds, tooltip=tooltip(each.text), dim=not chance))
        self.rows.offer(items, first=False)

    def _roll(self) -> None:
        self.draws.interpretText()
        self.modifier.interpretText()
        self.roller.run(self._draw)

    def _draw(self, dice: Dice) -> None:
        library, campaign = self._workspace.library, self._campaign
        tables = random_tables.on_hand(library, campaign)
        terms = self.modifier.value(), self.draws.value(), not self.no_repeats.isChecked()
        result = self._result = draw(self._table, dice, lambda name: tables.get(fold(name)), *terms)
        self._workspace.rolls.recent.append(KeptRoll(result))
        self._workspace.keep_rolls()
        self.verdict.setText(unmarked(result.verdict))
        self.working.setText("  ·  ".join(f"{each.label}: {each.total}" for each in result.rolls[:12]))
        self.rows.select([self._table.row_at(result.rolls[0].total)])
        foes = [
            f"{each.count} × {each.name}"
            for each in table_results.foes_in(library, campaign, result.verdict)[1]
        ]
        self._loot = table_results.loot_in(library, campaign, result.verdict)
        for control, words, things in (
            (self.fight, tr("Fight {}"), foes),
            (self.take, tr("Take {}"), [*self._loot]),
        ):
            control.setText(caption(words.format(listed(things) if len(things) < 3 else tr("them all"))))
            control.setToolTip(tooltip(listed(things)))
            control.setVisible(bool(things))
        for each in (self.take, self.keep):
            each.setEnabled(True)
        self._shown.show()
        self._fit()

    def _fit(self) -> None:
        """Makes the window tall enough for the results."""
        self._drawn.fit()
        self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))

    def _report(self, done: str) -> None:
        """Says what was done, under the result. In so small a window, a toast would cover that."""
        self.working.setText(done)
        self._fit()
        self._drawn.ensureWidgetVisible(self.working)
        announce(self.working, done)

    def _keep(self) -> None:
        with reporting(self):
            entry = table_results.keep(self._workspace.library, self._campaign.id, self._result)
            self.keep.setEnabled(False)
            self._report(tr("It is in {}, as a secret.").format(entry))

    def _take(self) -> None:
        with reporting(self):
            told = []
            for words, give in list(self._loot.items()):
                told.append(give())
                del self._loot[words]  # so that after a failure, another click gives only the rest
            self.take.setEnabled(False)
            self._report(" ".join(told))

    def _fight(self) -> None:
        with reporting(self):
            workspace = self._workspace
            started = table_results.fight(workspace.library, self._campaign, self._result, workspace.dice)
            self.accept()
            workspace.fight_wanted.emit(started)


class TableFinder:
    """Finds a campaign's table by name.

    It reads the tables when it is first asked, so make one for each use.
    """

    def __init__(self, parent: QWidget, workspace: Workspace, campaign_id: str) -> None:
        self._parent, self._workspace, self._campaign_id = parent, workspace, campaign_id
        self._tables: random_tables.Tables = {}

    def named(self, typed: str) -> tuple[str, Callable[[], object]] | None:
        """Returns the name of the table that some words ask for, and what rolls on it."""
        library = self._workspace.library
        if typed.strip() and not self._tables:
            with suppress(RolecallError):  # there is no campaign, or it can't be read
                self._tables = random_tables.on_hand(library, campaigns.get(library, self._campaign_id))
        table = random_tables.called(self._tables, typed)
        return (table.name, partial(self._open, table)) if table else None

    def roll(self, typed: str) -> bool:
        """Rolls on that table, and returns whether there is one."""
        if found := self.named(typed):
            found[1]()
        return found is not None

    def _open(self, table: RandomTable) -> None:
        with reporting(self._parent):
            campaign = campaigns.get(self._workspace.library, self._campaign_id)
            TableDialog(self._parent, self._workspace, campaign, table).open()
