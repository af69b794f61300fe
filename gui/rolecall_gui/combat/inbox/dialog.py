"""The inbox of a round: who has posted, each post beside its reading, and resolving them all."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QApplication,
    QGridLayout,
    QPushButton,
    QStackedWidget,
    QWidget,
)

from rolecall.errors import RolecallError
from rolecall.exchange.forum_text import forum_of, markup_for
from rolecall.exchange.posts.reading import read_thread
from rolecall.fight.posts import Inbox, Post
from rolecall.fight.steps import Step
from rolecall.gamekit.posts.inbox import changes_inbox
from rolecall.gamekit.posts.resolving import Asking, GmQuestion, resolve_after_doubts
from rolecall.library import campaigns, characters
from rolecall.structs import replace
from rolecall.text import counted
from rolecall_gui.combat.controller import FightController
from rolecall_gui.combat.inbox.reading import PostReading
from rolecall_gui.combat.inbox.report import open_report, posted_fight
from rolecall_gui.posts.plan_form import PlanForm
from rolecall_gui.widgets.controls import action, button, label, text_area, without_double_click
from rolecall_gui.widgets.dialogs import Dialog
from rolecall_gui.widgets.fitting import ColumnScroller, resize_for_text
from rolecall_gui.widgets.layout import Card, clear, column, holder, row
from rolecall_gui.widgets.messages import notify, reporting
from rolecall_gui.widgets.notes import commit_typing
from rolecall_gui.widgets.painting import scaled
from rolecall_gui.widgets.picker import Picker, PickerItem
from rolecall_gui.widgets.sending.clipboard import copy_text
from rolecall_gui.widgets.text import caption, tr
from rolecall_gui.workspace import Workspace

_ANSWERS_ACROSS = 5


class InboxDialog(Dialog):
    """Every change is stored as a step of the fight, so closing it loses nothing."""

    keeps_draft = False

    def __init__(self, window: QWidget, workspace: Workspace, controller: FightController) -> None:
        super().__init__(window, tr("Posts"))
        self._window, self._workspace, self._controller = window, workspace, controller
        self._fight = posted_fight(controller)
        self._rows: list[tuple[int, Post | None]] = []  # a combatant, and their post if they have one
        self._resolving: Asking[Step] | None = None
        self.title, self.summary = label(look="subtitle"), label(look="muted", wrap=True)
        self.paste = button(tr("Paste the thread"), self._paste, icon="import", hint="Ctrl+V")
        self._remind = button(tr("Copy “waiting on…”"), self._copy_waiting)
        self._undo = button(tr("Undo"), controller.undo, icon="undo")
        self.resolve = button(tr("Resolve the round"), self._resolve, "primary", "swords", "Ctrl+Enter")
        action(self, "", self.paste.click, QKeySequence.StandardKey.Paste)
        action(self, "", self._undo.click, QKeySequence.StandardKey.Undo)
        action(self, "", self.resolve.click, "Ctrl+Return")
        self.question, self._answers = label(wrap=True), QGridLayout()
        self._asking = Card("", self.question, row(self._answers, None), look="callout")
        top = row((column(self.title, self.summary, gap=0), 1), self._undo, self._remind, self.paste)
        self._body = holder(column(top, (self._make_pages(), 1), gap=12))
        buttons = row(None, button(tr("Close"), self.reject), self.resolve)
        self.setLayout(column((self._body, 1), self._asking, buttons, margin=16, gap=10))
        controller.changed.connect(self._refresh)
        resize_for_text(self, min(1200, window.width() - 40), min(640, window.height() - 40))
        self._refresh()
        (self.resolve if self._fight.inbox.posts else self.paste).setFocus()

    def _make_pages(self) -> QWidget:
        self.list = Picker(tr("Who has posted"))
        self.list.setFixedWidth(min(scaled(250), 320))
        self.list.changed.connect(self._show_row)
        self.text, self.reading = text_area(tr("As posted"), read_only=True), PostReading()
        self.reading.corrected.connect(self._correct)
        remove = without_double_click(button(tr("Remove this post"), self._remove, "link"))
        posted = Card(tr("As posted"), (self.text, 1), tools=(remove,))
        self.order, self._absent = PlanForm(), label(wrap=True)
        self.order.changed.connect(self._change_order)
        hint = tr("Copy the thread from your forum and paste it here. One paste can hold everyone's posts.")
        waiting = column(
            Card(tr("Standing order"), self._absent, self.order), label(hint, "muted", wrap=True), None
        )
        self._pages = QStackedWidget()
        self._pages.addWidget(holder(row((waiting, 3), None)))
        self._pages.addWidget(holder(row((posted, 4), (ColumnScroller(self.reading), 5), gap=12)))
        return holder(row(self.list, (self._pages, 1), gap=12))

    @property
    def _place(self) -> int:
        return max(0, self.list.currentIndex().row())

    @property
    def _post(self) -> Post | None:
        return self._rows[self._place][1] if self._rows else None

    def _refresh(self) -> None:
        fight = self._fight = posted_fight(self._controller)
        inbox, place = fight.inbox, self._place
        self._stop_resolving()
        ids = [each.id for each in fight.posters]
        self._rows = [(who, inbox.post_of(who)) for who in ids]
        self._rows += [(post.who, post) for post in inbox.posts if post.who not in ids]
        self._list_rows(min(place, len(self._rows) - 1))
        self._pages.setVisible(bool(self._rows))
        self.title.setText(tr("Posts for round {}").format(inbox.round))
        doubts, waiting = sum(map(fight.count_doubts, inbox.posts)), fight.waiting_on
        parts = [tr("{} in").format(counted(len(inbox.posts), "post"))]
        parts += [tr("{} to come").format(len(waiting))] if waiting else []
        parts += [tr("{} to look at").format(counted(doubts, "doubt"))] if doubts else []
        self.summary.setText(" · ".join(parts) if self._rows else tr("No player character is in this fight."))
        self._remind.setVisible(bool(waiting))
        last = self._controller.fight.record.last
        self._undo.setEnabled(last is not None and changes_inbox(last) and not last.earlier)

    def _list_rows(self, selected: int) -> None:
        self.list.offer([self._item(place, *each) for place, each in enumerate(self._rows)], selected)
        self._show_row()

    def _item(self, place: int, who: int, post: Post | None) -> PickerItem:
        fight = self._fight
        name = fight.state.combatants[who].name if who else (post and post.author) or tr("Someone")
        if post is None:
            waiting = any(each.id == who for each in fight.waiting_on)
            return PickerItem(place, name, tr("Waiting") if waiting else tr("No turn to come"), dim=True)
        move = fight.rules.move(fight.state, fight.state.combatants[who], post.plan) if who else None
        doubts = fight.count_doubts(post)
        words, note = move.title if move else tr("Posted"), counted(doubts, "doubt") if doubts else ""
        return PickerItem(place, name, words, "" if doubts else "✓", note=note)

    def _show_row(self) -> None:
        if not self._rows:
            return
        fight, (who, post) = self._fight, self._rows[self._place]
        self._pages.setCurrentIndex(int(post is not None))
        if post:
            if self.text.toPlainText() != post.text:
                self.text.setPlainText(post.text)
            self.reading.show_post(fight, post)
        else:
            words = tr("{} has not posted. In any round with no post, they do this.")
            self._absent.setText(words.format(fight.state.combatants[who].name))
            self.order.show_plan(fight.rules, fight.state, who, fight.order_of(who), fight.names)

    def _store(self, inbox: Inbox) -> None:
        self._controller.keep(self._fight.step_for(inbox))

    def _select(self, post: Post) -> None:
        self._list_rows(next((n for n, (_, each) in enumerate(self._rows) if each == post), 0))

    def _paste(self) -> None:
        with reporting(self):
            fight = self._fight
            ids = {each.character_id: each.id for each in fight.posters if each.character_id}
            players = {
                ids[each.id]: each.player for each in characters.get_many(self._workspace.library, list(ids))
            }
            thread = read_thread(QApplication.clipboard().text(), fight, players)
            if not thread.posts:
                raise RolecallError(
                    thread.left_out or tr("The clipboard holds no post. Copy the thread first.")
                )
            # Pasting the thread again, once more have posted, keeps the corrections to the earlier posts.
            known = {post.text for post in fight.inbox.posts}
            if not (new := [post for post in thread.posts if post.text not in known]):
                raise RolecallError(tr("These posts are already in the inbox."))
            self._store(fight.with_posts(new))
            self._select(next((post for post in new if self._fight.count_doubts(post)), new[0]))
            self.resolve.setFocus()
            if thread.left_out:
                notify(self, thread.left_out)

    def _correct(self, post: Post) -> None:
        with reporting(self):
            self._store(self._fight.with_posts([post], without=self._post))
            self._select(post)

    def _remove(self) -> None:
        with reporting(self):
            self._store(self._fight.with_posts([], without=self._post))

    def _change_order(self) -> None:
        inbox, (who, _) = self._fight.inbox, self._rows[self._place]
        with reporting(self):
            self._store(replace(inbox, orders=inbox.orders | {who: self.order.plan}))

    def _copy_waiting(self) -> None:
        with reporting(self):
            forum = forum_of(campaigns.get(self._workspace.library, self._controller.fight.row.campaign_id))
            copy_text(self, markup_for(forum).line("", self._fight.waiting_line()).strip(), forum)

    def _resolve(self) -> None:
        commit_typing(self)
        fight, controller = self._fight, self._controller
        if unready := next((post for post in fight.inbox.posts if fight.lacks(post)), None):
            self._select(unready)
        self._resolving = resolve_after_doubts(
            fight, controller.fight.game.tactics(controller.fight.rules), controller.dice
        )
        self._go_on(None)

    def _go_on(self, answer: int | None) -> None:
        """Plays on with the GM's answer, to the next question or to the report."""
        if not (resolving := self._resolving):
            return
        self._stop_resolving()
        with reporting(self):
            try:
                self._ask(next(resolving) if answer is None else resolving.send(answer))
                self._resolving = resolving
            except StopIteration as done:
                self._controller.keep(done.value)
                self.accept()
                open_report(self._window, self._workspace, self._controller)

    def _ask(self, question: GmQuestion) -> None:
        if question.post:
            self._select(question.post)
        self.question.setText(question.text)
        clear(self._answers)
        answers = [
            button(caption(title), partial(self._go_on, n)) for n, title in enumerate(question.options)
        ]
        cancel = button(
            tr("Stop resolving"), self._stop_resolving, "link", hint=tr("Nothing has been played yet")
        )
        for place, each in enumerate([*answers, cancel]):
            self._answers.addWidget(each, place // _ANSWERS_ACROSS, place % _ANSWERS_ACROSS)
        self._asking.show()
        self._body.setEnabled(False)
        self.resolve.setEnabled(False)
        answers[0].setFocus()

    def _stop_resolving(self) -> None:
        self._resolving = None
        self._asking.hide()
        self._body.setEnabled(True)
        self.resolve.setEnabled(
            self._controller.running and not self._fight.combat.is_over(self._fight.state)
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = self.focusWidget()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and isinstance(focused, QPushButton):
            focused.click()
        elif event.key() == Qt.Key.Key_Escape and self._resolving:
            self._stop_resolving()
        else:
            super().keyPressEvent(event)
